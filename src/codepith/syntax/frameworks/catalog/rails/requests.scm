((call !receiver method: (_) @method) @request
 (#any-of? @method "get" "post" "put" "patch" "delete" "head")
 (#set! url "0"))

((call !receiver method: (_) @_f) @request
 (#eq? @_f "visit")
 (#set! url "0") (#set! method "=GET"))

((identifier) @helper @link
 (#match? @helper "_(path|url)$"))
