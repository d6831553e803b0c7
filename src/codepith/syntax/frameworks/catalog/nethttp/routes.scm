((call_expression function: (selector_expression field: (_) @_f)) @group
 (#eq? @_f "NewServeMux"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @route
 (#any-of? @_f "Handle" "HandleFunc")
 (#set! path "0") (#set! handler "1"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f) arguments: (argument_list (call_expression function: (_) @_strip))) @mount
 (#eq? @_f "Handle") (#eq? @_strip "http.StripPrefix")
 (#set! path "1.0") (#set! child "1.1"))
