((invocation_expression function: (member_access_expression name: [(identifier) @method (generic_name (identifier) @method)])) @request
 (#match? @method "^(Get|Post|Put|Patch|Delete)(String|Stream|ByteArray|FromJson|AsJson)?Async$")
 (#set! url "0 requestUri"))

((object_creation_expression type: (_) @_type) @request
 (#eq? @_type "HttpRequestMessage")
 (#set! method "0") (#set! url "1"))
