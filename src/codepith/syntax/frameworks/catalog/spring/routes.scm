((_ (modifiers (annotation name: (_) @_name) @call) body: [(class_body) (interface_body)]) @group
 (#eq? @_name "RequestMapping")
 (#set! path "0 value path"))

((class_declaration superclass: (superclass [(type_identifier) @base (generic_type . (type_identifier) @base)])) @group)

((method_declaration (modifiers [(annotation name: (_) @method) (marker_annotation name: (_) @method)] @route) name: (_) @function)
 (#any-of? @method "GetMapping" "PostMapping" "PutMapping" "PatchMapping" "DeleteMapping")
 (#set! path "0 value path"))

((method_declaration (modifiers [(annotation name: (_) @_name) (marker_annotation name: (_) @_name)] @route) name: (_) @function)
 (#eq? @_name "RequestMapping")
 (#set! path "0 value path") (#set! method "method"))

; A Feign client declares its requests as a controller does its routes.
((interface_declaration (modifiers [(annotation name: (_) @_name) (marker_annotation name: (_) @_name)])) @group
 (#eq? @_name "FeignClient")
 (#set! unserved))
