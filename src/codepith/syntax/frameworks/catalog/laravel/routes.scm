([(scoped_call_expression scope: (_) @router name: (_) @method) (member_call_expression object: (_) @router name: (_) @method)] @route
 (#any-of? @method "get" "post" "put" "patch" "delete" "options" "any") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b")
 (#set! path "0 uri") (#set! handler "1.uses 1 action") (#set! name "1.as"))

([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @route
 (#eq? @_f "match") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b")
 (#set! method "0") (#set! path "1") (#set! handler "2.uses 2"))

([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @route (#eq? @_f "view") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b") (#set! method "=GET") (#set! path "0"))
([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @route (#any-of? @_f "redirect" "permanentRedirect") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b") (#set! path "0"))

([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @resource
 (#eq? @_f "resource") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b")
 (#set! noun "0") (#set! controller "1") (#set! only "2.only") (#set! except "2.except") (#set! names "2.names"))

([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @resource
 (#eq? @_f "apiResource") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b")
 (#set! noun "0") (#set! controller "1") (#set! only "2.only") (#set! except "2.except") (#set! names "2.names")
 (#set! without "create edit"))

([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @group (#eq? @_f "prefix") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b") (#set! path "0"))
([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @group (#any-of? @_f "name" "as") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b") (#set! name "0"))
([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @group (#eq? @_f "namespace") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b") (#set! module "0"))
([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @group (#eq? @_f "controller") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b") (#set! controller "0"))

; The last argument is a function, or a file as in `base_path("routes/api.php")`.
([(scoped_call_expression scope: (_) @router name: (_) @_f) (member_call_expression object: (_) @router name: (_) @_f)] @mount
 (#eq? @_f "group") (#match? @router "^([\\w\\\\]*\\bRoute|\\$router)\\b")
 (#set! path "0.prefix") (#set! name "0.as") (#set! module "0.namespace") (#set! controller "0.controller")
 (#set! child "-1.0 -1"))

([(require_expression (_) @child) (require_once_expression (_) @child) (include_expression (_) @child)] @mount)

((member_call_expression name: (_) @_f) @option (#eq? @_f "name") (#set! name "0"))
((member_call_expression name: (_) @_f) @option (#eq? @_f "names") (#set! name "0") (#set! names "0"))
((member_call_expression name: (_) @_f) @option (#eq? @_f "only") (#set! only "*"))
((member_call_expression name: (_) @_f) @option (#eq? @_f "except") (#set! except "*"))
