((call_expression function: (selector_expression field: (_) @_name)) @call
 (#any-of? @_name "ExecuteTemplate" "HTML") (#set! template "1") (#set! data "2"))
; Most applications wrap the library in a function of their own, and call it render.
((call_expression function: [(identifier) @_name (selector_expression field: (_) @_name)]
   arguments: (argument_list (interpreted_string_literal) @template . (_)? @data))
 (#match? @_name "^[Rr]ender"))

; Keys of a map.
(keyed_element . (literal_element (interpreted_string_literal) @key) (literal_element (_) @value))
(assignment_statement left: (expression_list . (index_expression index: (interpreted_string_literal) @key) .) right: (expression_list . (_) @value .))
((call_expression function: (selector_expression field: (_) @_name) arguments: (argument_list . (interpreted_string_literal) @key . (_) @value .))
 (#eq? @_name "Set"))

((composite_literal type: (_) @_type body: (literal_value (keyed_element . (literal_element (interpreted_string_literal) @key) (literal_element (_) @value))))
 (#match? @_type "FuncMap$") (#set! space "function"))
