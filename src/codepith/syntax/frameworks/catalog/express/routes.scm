((call_expression function: [(identifier) @_f (member_expression property: (_) @_f)]) @group
 (#any-of? @_f "express" "Router"))

((new_expression constructor: [(identifier) @_f (member_expression property: (_) @_f)]) @group
 (#eq? @_f "Router"))

((call_expression function: (member_expression object: (_) @router property: (_) @_f)) @group
 (#eq? @_f "route")
 (#set! path "0"))

((call_expression function: (member_expression object: (_) @router property: (_) @_f)) @mount
 (#eq? @_f "use")
 (#set! path "0") (#set! optional_path) (#set! child "-1"))

((call_expression function: (member_expression object: (_) @router property: (_) @method) arguments: (arguments . (_) (_) .)) @route
 (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "all")
 (#set! path "0") (#set! handler "-1"))

; `router.route("/books").get(list).post(add)`
((call_expression function: (member_expression object: (call_expression) @router property: (_) @method)) @route
 (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "all") (#match? @router "^[\\w.\\s]*\\.route\\(")
 (#set! handler "-1"))
