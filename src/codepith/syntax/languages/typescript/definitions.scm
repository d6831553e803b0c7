(variable_declarator
  name: (identifier) @name
  value: [
    (as_expression . (parenthesized_expression [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
    (satisfies_expression . (parenthesized_expression [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
  ]) @function

; include: javascript/shared.scm

((function_signature name: (_) @name) @function (#set! exact))
((abstract_class_declaration name: (_) @name) @class (#set! local))
((interface_declaration name: (_) @name) @interface (#set! local))
(type_alias_declaration name: (_) @name value: (object_type) @body) @type
(type_alias_declaration name: (_) @name) @type
((enum_declaration name: (_) @name) @enum (#set! local))
(enum_body name: (_) @name @member)
(enum_assignment name: (_) @name) @member
[(internal_module name: (_) @name) (module name: (_) @name)] @module

(class_body [(method_signature name: (_) @name) (abstract_method_signature name: (_) @name)] @method)
(public_field_definition name: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @method
(public_field_definition name: (_) @name) @field

(interface_body (method_signature name: (_) @name) @method)
(interface_body (property_signature name: (_) @name) @field)
(type_alias_declaration value: (object_type (method_signature name: (_) @name) @method))
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @field))
(type_alias_declaration value: (intersection_type (object_type (method_signature name: (_) @name) @method)))
(type_alias_declaration value: (intersection_type (object_type (property_signature name: (_) @name) @field)))
