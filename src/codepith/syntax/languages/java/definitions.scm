([(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @class (#set! local))
([(interface_declaration name: (_) @name) (annotation_type_declaration name: (_) @name)] @interface (#set! local))
((enum_declaration name: (_) @name) @enum (#set! local))
(enum_constant name: (_) @name) @member
(module_declaration name: (_) @name) @module

[
  (method_declaration name: (_) @name)
  (constructor_declaration name: (_) @name)
  (compact_constructor_declaration name: (_) @name)
  (annotation_type_element_declaration name: (_) @name)
] @method

(field_declaration declarator: (variable_declarator name: (_) @name) @variable)
(constant_declaration declarator: (variable_declarator name: (_) @name) @constant)
(record_declaration parameters: (formal_parameters (formal_parameter name: (_) @name) @field))

[(lambda_expression) (static_initializer)] @local
(class_body (block) @local)
(enum_body_declarations (block) @local)

[(annotation) (marker_annotation)] @attribute
[(line_comment) (block_comment)] @comment
