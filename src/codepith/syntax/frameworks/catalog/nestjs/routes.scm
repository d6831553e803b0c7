([(export_statement decorator: (decorator (call_expression function: (identifier) @_f) @call))
  (class_declaration decorator: (decorator (call_expression function: (identifier) @_f) @call))] @group
 (#eq? @_f "Controller")
 (#set! path "0.path 0") (#set! version "0.version"))

((class_body decorator: (decorator (call_expression function: (identifier) @method) @route) @function)
 (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
 (#set! path "0"))

((call_expression function: (member_expression property: (_) @_f)) @root
 (#eq? @_f "setGlobalPrefix")
 (#set! path "0"))

((call_expression function: (member_expression property: (_) @_f)) @root
 (#eq? @_f "enableVersioning") (#not-match? @root "HEADER|MEDIA_TYPE|CUSTOM")
 (#set! path "=v[version]") (#set! version "0.defaultVersion"))

((class_body decorator: (decorator (call_expression function: (identifier) @_f) @option) @function)
 (#eq? @_f "Version")
 (#set! version "0"))
