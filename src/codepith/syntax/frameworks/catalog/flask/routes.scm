((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @group
 (#match? @_f "Blueprint$")
 (#set! name "0 name") (#set! path "url_prefix"))

((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @group
 (#eq? @_f "Flask"))

((call function: (attribute object: (_) @router attribute: (identifier) @_f)) @mount
 (#eq? @_f "register_blueprint")
 (#set! child "0 blueprint") (#set! path "url_prefix") (#set! name "name"))

((decorated_definition
   (decorator (call function: (attribute object: (_) @router attribute: (identifier) @_f)) @route)
   definition: (function_definition name: (identifier) @function))
 (#eq? @_f "route")
 (#set! path "0 rule") (#set! method "methods =GET") (#set! name "endpoint"))

((decorated_definition
   (decorator (call function: (attribute object: (_) @router attribute: (identifier) @_f)) @route)
   definition: (class_definition name: (identifier) @function))
 (#eq? @_f "route")
 (#set! path "0 rule") (#set! method "methods") (#set! name "endpoint"))

((decorated_definition
   (decorator (call function: (attribute object: (_) @router attribute: (identifier) @method)) @route)
   definition: (function_definition name: (identifier) @function))
 (#any-of? @method "get" "post" "put" "patch" "delete")
 (#set! path "0 rule") (#set! name "endpoint"))

((call function: (attribute object: (_) @router attribute: (identifier) @_f)) @route
 (#eq? @_f "add_url_rule")
 (#set! path "0 rule") (#set! handler "view_func 2") (#set! method "methods") (#set! name "endpoint 1 view_func.0")
 (#set! otherwise "GET"))

; Flask-RESTful and Flask-RESTX.
((call function: (attribute object: (_) @router attribute: (identifier) @_f)) @route
 (#eq? @_f "add_resource")
 (#set! handler "0") (#set! path "1") (#set! name "endpoint"))

((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @group
 (#eq? @_f "Api")
 (#set! router "0 app") (#set! path "prefix"))

((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @group
 (#eq? @_f "Namespace")
 (#set! path "path 0"))

((call function: (attribute object: (_) @router attribute: (identifier) @_f)) @group
 (#eq? @_f "namespace")
 (#set! path "path 0"))

((call function: (attribute object: (_) @router attribute: (identifier) @_f)) @mount
 (#eq? @_f "add_namespace")
 (#set! child "0") (#set! path "1 path"))
