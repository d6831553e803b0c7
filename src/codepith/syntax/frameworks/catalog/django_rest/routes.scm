((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @group
 (#match? @_f "^[A-Z]\\w*Router"))

((call function: (attribute object: (_) @router attribute: (identifier) @_f) arguments: (argument_list . (string) (_))) @resource
 (#eq? @_f "register")
 (#set! noun "0") (#set! controller "1 viewset") (#set! name "2 basename") (#set! regex))

((decorated_definition
   (decorator (call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @action)
   definition: (function_definition name: (identifier) @function))
 (#eq? @_f "action")
 (#set! method "methods 0 =GET") (#set! detail "detail") (#set! path "url_path") (#set! name "url_name") (#set! regex))
