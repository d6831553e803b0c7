((call_expression function: (_) @_f) @group
 (#any-of? @_f "gin.New" "gin.Default"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @group
 (#eq? @_f "Group")
 (#set! path "0"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @method) arguments: (argument_list . (_) (_) .)) @route
 (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Any")
 (#set! path "0") (#set! handler "-1"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f) arguments: (argument_list . (_) . (_) (_) .)) @route
 (#any-of? @_f "Handle" "Match")
 (#set! method "0") (#set! path "1") (#set! handler "-1"))
