((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @group
 (#match? @_f "(APIRouter|FastAPI)$")
 (#set! path "prefix"))

((call function: (attribute object: (_) @router attribute: (identifier) @_f)) @mount
 (#eq? @_f "include_router")
 (#set! child "0 router") (#set! path "prefix"))

((call function: (attribute object: (_) @router attribute: (identifier) @_f)) @mount
 (#eq? @_f "mount")
 (#set! path "0 path") (#set! child "1 app"))

((decorated_definition
   (decorator (call function: (attribute object: (_) @router attribute: (identifier) @method)) @route)
   definition: (function_definition name: (identifier) @function))
 (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "trace")
 (#set! path "0 path") (#set! name "name"))

((decorated_definition
   (decorator (call function: (attribute object: (_) @router attribute: (identifier) @_f)) @route)
   definition: (function_definition name: (identifier) @function))
 (#any-of? @_f "api_route" "websocket")
 (#set! path "0 path") (#set! method "methods =GET") (#set! name "name"))

((call function: (attribute object: (_) @router attribute: (identifier) @_f)) @route
 (#eq? @_f "add_api_route")
 (#set! path "0 path") (#set! handler "1 endpoint") (#set! method "methods =GET") (#set! name "name"))
