([(var_spec name: (_) @name) (const_spec name: (_) @name) (field_declaration name: (_) @name)] @ignore (#eq? @name "_"))

(function_declaration name: (_) @name) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @method

((type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @struct (#set! local))
((type_spec name: (_) @name type: (interface_type "{" @body)) @interface (#set! local))
([(type_spec name: (_) @name) (type_alias name: (_) @name)] @type (#set! local))

((short_var_declaration left: (expression_list . (identifier) @name .) right: (expression_list . (func_literal body: (_) @body) .)) @function
 (#set! local))

(method_elem name: (_) @name) @method
(field_declaration name: (_) @name) @field
; An embedded field takes its type's name.
(field_declaration !name type: [
  (type_identifier) @name
  (qualified_type name: (_) @name)
  (generic_type type: [(type_identifier) @name (qualified_type name: (_) @name)])
]) @field

(const_spec (identifier) @name) @constant
(var_spec (identifier) @name) @variable

[(func_literal) (composite_literal) (parameter_list) (type_parameter_list) (type_assertion_expression)] @local

(comment) @comment
