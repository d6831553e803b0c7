((call function: (attribute object: [(identifier) (attribute)] @runs attribute: (_) @_name))
 (#any-of? @_name "delay" "delay_on_commit" "apply_async" "s" "si" "signature"))

; A task's own name is its dotted path, unless it is given another.
((call function: (attribute attribute: (_) @_name) arguments: (argument_list . (string) @runs)) (#eq? @_name "send_task"))
((pair key: (string (string_content) @_key) value: (string) @runs) (#eq? @_key "task"))
