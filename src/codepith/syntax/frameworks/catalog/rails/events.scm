((call !receiver method: (_) @_name arguments: (argument_list (simple_symbol) @callback)) @call
 (#match? @_name "^(prepend_|append_)?(before|after|around)_action$") (#set! only "only") (#set! except "except"))
; A model's callback listens to the event of its own name.
((call !receiver method: (_) @listens arguments: (argument_list (simple_symbol) @receiver))
 (#match? @listens "^(validate|(before|after|around)_(validation|save|create|update|destroy|\\w*commit))$"))
((call receiver: [(constant) @runs (scope_resolution) @runs (call receiver: [(constant) (scope_resolution)] @runs)] method: (_) @_name)
 (#match? @_name "^perform_(later|now|async|in|at)$"))
; No method below this is an action.
((body_statement (identifier) @hides) (#any-of? @hides "private" "protected"))
