; In `await client.get<Book>(url)`, TypeScript's grammar puts the `await` inside the call.
((call_expression function: [(member_expression object: (_) @_client property: (_) @method)
                             (await_expression (member_expression object: (_) @_client property: (_) @method))]) @request
 (#any-of? @method "get" "post" "put" "patch" "delete" "head")
 (#match? @_client "(?is)(axios|http|client|api|request|agent|instance|service|supertest|ky|got)\\w*(\\(.*\\))?$")
 (#set! url "0"))

; Options that are not written out may hold any method.
((call_expression function: (_) @_f arguments: (arguments . (_) . (object)? .)) @request
 (#match? @_f "(?i)^[\\w.$ ]*(fetch|axios|api|request|ajax)$")
 (#set! url "0.url 1.url 0") (#set! method "0.method 1.method 0.type =GET"))

((call_expression function: (_) @_f arguments: (arguments . (_) . [(identifier) (call_expression) (member_expression)] .)) @request
 (#match? @_f "(?i)^[\\w.$ ]*fetch$")
 (#set! url "0") (#set! method "1.method"))

; `http.request("POST", url)`
((call_expression function: (member_expression property: (_) @_f) arguments: (arguments . (string) @_method . (_))) @request
 (#any-of? @_f "request" "open") (#match? @_method "^.(?:GET|POST|PUT|PATCH|DELETE|get|post|put|patch|delete).$")
 (#set! method "0") (#set! url "1"))

((call_expression function: (identifier) @_f) @request
 (#match? @_f "^useSWR(Immutable)?$")
 (#set! url "0") (#set! method "=GET"))
