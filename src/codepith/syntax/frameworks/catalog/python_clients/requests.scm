((call function: (attribute object: (_) @_client attribute: (identifier) @method)) @request
 (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options")
 (#match? @_client "(?i)(client|requests|httpx|http|session|app|api|browser)\\w*(\\(.*\\))?$|^self$|^((self|cls)\\.)?(c|ac|s)$")
 (#set! url "0 url path"))

((call function: (attribute object: (_) @_client attribute: (identifier) @_f)) @request
 (#any-of? @_f "request" "generic" "stream")
 (#match? @_client "(?i)client|requests|httpx|session")
 (#set! method "0 method") (#set! url "1 url path"))

((call function: (attribute object: (_) @_client attribute: (identifier) @_f)) @request
 (#eq? @_f "open")
 (#match? @_client "(?i)client$")
 (#set! url "0 path") (#set! method "method =GET"))
