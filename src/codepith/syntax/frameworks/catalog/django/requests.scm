((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @link
 (#any-of? @_f "reverse" "reverse_lazy" "redirect" "resolve_url")
 (#set! name "0 viewname"))
