([(class_declaration (attribute_list (attribute name: (_) @_name) @call))
  (method_declaration (attribute_list (attribute name: (_) @_name) @call))] @group
 (#eq? @_name "Route")
 (#set! path "0 template") (#set! absolute "~?/"))

((class_declaration (base_list . [(identifier) (generic_name)] @base)) @group)

((method_declaration (attribute_list (attribute name: (_) @method) @route) name: (_) @function)
 (#any-of? @method "HttpGet" "HttpPost" "HttpPut" "HttpPatch" "HttpDelete" "HttpHead" "HttpOptions")
 (#set! path "0 template") (#set! name "Name") (#set! absolute "~?/") (#set! needs_path))

; Its path is that of the group above.
((method_declaration (attribute_list (attribute name: (_) @_name)) name: (_) @function @route) @_method
 (#eq? @_name "Route") (#not-match? @_method "[\\[,]\\s*Http[A-Z]"))

((invocation_expression function: (member_access_expression expression: (_) @router name: (_) @_f)) @group
 (#eq? @_f "MapGroup")
 (#set! path "0"))

((invocation_expression function: (member_access_expression expression: (_) @router name: (_) @method)) @route
 (#any-of? @method "MapGet" "MapPost" "MapPut" "MapPatch" "MapDelete")
 (#set! path "0 pattern") (#set! handler "1 handler"))
