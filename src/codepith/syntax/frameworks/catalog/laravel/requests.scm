([(member_call_expression object: (_) @_client name: (_) @method) (function_call_expression function: (name) @method @_client)] @request
 (#match? @method "^(get|post|put|patch|delete|head)(Json)?$")
 (#match? @_client "^(\\$this($|\\s*->\\w+\\()|\\w+($|\\())")
 (#set! url "0 uri"))

((member_call_expression name: (_) @_f) @request
 (#any-of? @_f "json" "call")
 (#set! method "0") (#set! url "1"))

((member_call_expression name: (_) @_f) @request
 (#eq? @_f "visit")
 (#set! url "0") (#set! method "=GET"))

((function_call_expression function: (name) @_f) @link
 (#any-of? @_f "route" "to_route")
 (#set! name "0"))

((member_call_expression object: (_) @_redirect name: (_) @_f) @link
 (#eq? @_f "route") (#match? @_redirect "^redirect\\(")
 (#set! name "0"))
