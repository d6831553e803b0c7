([(export_statement decorator: (decorator (call_expression function: (identifier) @_f) @call))
  (class_declaration decorator: (decorator (call_expression function: (identifier) @_f) @call))] @group
 (#eq? @_f "Controller")
 (#set! path "0.path 0"))

((class_body decorator: (decorator (call_expression function: (identifier) @method) @route) @function)
 (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
 (#set! path "0"))

((call_expression function: (member_expression property: (_) @_f)) @root
 (#eq? @_f "setGlobalPrefix")
 (#set! path "0"))
