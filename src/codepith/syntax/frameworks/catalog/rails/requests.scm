((call !receiver method: (_) @method arguments: (argument_list . (_) @_first)) @request
 (#any-of? @method "get" "post" "put" "patch" "delete" "head") (#not-match? @_first "^:")
 (#set! url "0"))

; A controller's test names the action: `get :show`.
((call !receiver method: (_) @method arguments: (argument_list . (simple_symbol) @action)) @request
 (#any-of? @method "get" "post" "put" "patch" "delete" "head")
 (#set! url "0"))

((call !receiver method: (_) @_f) @request
 (#eq? @_f "visit")
 (#set! url "0") (#set! method "=GET"))

((identifier) @helper @link
 (#match? @helper "_(path|url)$")
 (#set! receivers "(?:helpers|routes|main_app|view_context|controller|\\bh)$"))
