(namespace_declaration name: (_) @name) @module
(file_scoped_namespace_declaration name: (_) @name @head) @module
(class_declaration name: (_) @name) @class
(record_declaration "struct" name: (_) @name) @struct
(record_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @struct
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(enum_member_declaration name: (_) @name) @member
(delegate_declaration name: (_) @name) @type

(method_declaration name: (_) @name) @method
(constructor_declaration name: (_) @name) @method
(destructor_declaration "~" @name name: (_) @name.end) @method
(operator_declaration "operator" @name operator: _ @name.end) @method
(conversion_operator_declaration "operator" @name type: (_) @name.end) @method
(indexer_declaration "this" @name parameters: (_) @head) @method
(global_statement (local_function_statement name: (_) @name) @function)
((block (local_function_statement name: (_) @name) @function) (#set! local) (#set! exact))

(property_declaration name: (_) @name @head) @field
(event_declaration name: (_) @name @head) @field
(record_declaration (parameter_list (parameter name: (_) @name) @field))
(field_declaration (modifier "const") (variable_declaration (variable_declarator name: (_) @name))) @constant
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @field
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name))) @field

(attribute_list) @attribute
[(comment) (documentation_comment)] @comment
