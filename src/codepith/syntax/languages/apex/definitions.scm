; masks.py writes a trigger as a method outside any class, and a property as a field.
(program (method_declaration type: (void_type) name: (_) @name) @trigger)
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(enum_constant name: (_) @name) @member
(method_declaration name: (_) @name) @method
(constructor_declaration name: (_) @name) @method
((field_declaration (modifiers) @_modifiers declarator: (variable_declarator name: (_) @name)) @constant
 (#match? @_modifiers "static\\s+final|final\\s+static"))
(field_declaration declarator: (variable_declarator name: (_) @name)) @field

; Apex's own modifiers are masked as `@___`, and belong in the signature. `testMethod` counts as an annotation.
([(marker_annotation) (annotation)] @attribute (#not-eq? @attribute "@___"))
[(line_comment) (block_comment)] @comment
