; MockMvc, REST Assured and RestTemplate.
((method_invocation name: (_) @method arguments: (argument_list . [(string_literal) (binary_expression) (identifier) (field_access)])) @request
 (#match? @method "^(get|post|put|patch|delete|head)(For(Entity|Object|Location))?$")
 (#set! url "0"))

((method_invocation name: (_) @_f) @request
 (#eq? @_f "exchange")
 (#set! url "0") (#set! method "1"))

; WebTestClient and RestClient.
((method_invocation object: (method_invocation name: (_) @method) name: (_) @_f) @request
 (#eq? @_f "uri")
 (#set! url "0"))
