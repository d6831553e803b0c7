((call_expression function: (_) @_f) @group
 (#eq? @_f "mux.NewRouter"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @group
 (#any-of? @_f "PathPrefix" "Path")
 (#set! path "0"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @route
 (#any-of? @_f "Handle" "HandleFunc")
 (#set! path "0") (#set! handler "1"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @route
 (#any-of? @_f "Handler" "HandlerFunc") (#match? @router "\\.Path(Prefix)?\\(")
 (#set! handler "0"))

((call_expression function: (selector_expression field: (_) @_f)) @option
 (#eq? @_f "Methods")
 (#set! method "*"))
