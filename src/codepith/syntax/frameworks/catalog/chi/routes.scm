((call_expression function: (_) @_f) @group
 (#any-of? @_f "chi.NewRouter" "chi.NewMux"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @mount
 (#any-of? @_f "Route" "Mount")
 (#set! path "0") (#set! child "1"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @mount
 (#eq? @_f "Group")
 (#set! child "0"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @method) arguments: (argument_list . (_) (_) .)) @route
 (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "Handle" "HandleFunc")
 (#set! path "0") (#set! handler "1"))

((call_expression function: (selector_expression operand: (_) @router field: (_) @_f)) @route
 (#any-of? @_f "Method" "MethodFunc")
 (#set! method "0") (#set! path "1") (#set! handler "2"))
