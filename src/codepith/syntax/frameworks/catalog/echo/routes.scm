((call_expression function: (_) @_f) @group
 (#eq? @_f "echo.New"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @group
 (#eq? @_f "Group")
 (#set! path "0"))

; Middleware follows the handler.
((call_expression function: (selector_expression operand: (_) @router field: (_) @method) arguments: (argument_list . (_) . (_))) @route
 (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Any")
 (#set! path "0") (#set! handler "1"))
