[(identifier) (package_identifier)] @name
(type_identifier) @name.type
(selector_expression operand: (_) @object field: (_) @property) @member
(qualified_type package: (_) @object name: (_) @property @type) @member
(call_expression function: (_) @callee) @call
[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case) (type_case) (default_case) (communication_case)] @scope

; Values.
(composite_literal type: (_) @argument) @same
(composite_literal type: (struct_type) @object @type body: (literal_value (keyed_element key: (literal_element (identifier) @property @store))))
(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type)] @object @type
  body: (literal_value (keyed_element key: (literal_element (identifier) @property @store @key))))
; A literal with no type is an element of the one around it.
(composite_literal type: (_) @argument body: (_) @same)
(literal_value (literal_element (literal_value) @index)) @object
(literal_value (keyed_element value: (literal_element (literal_value) @index))) @object
(literal_element (literal_value (keyed_element key: (literal_element (identifier) @property @store @key))) @object)
[(type_assertion_expression type: (_) @argument) (type_conversion_expression type: (_) @argument)] @same
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @argument)) @same (#any-of? @_name "new" "make"))
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @inner)) @same (#eq? @_name "append"))
((call_expression function: (selector_expression operand: (_) @_package) arguments: (argument_list . (_) @inner)) @same
 (#any-of? @_package "slices" "maps" "cmp"))
(parenthesized_expression (_) @inner) @same
(unary_expression operator: ["&" "*"] operand: (_) @inner) @same
(unary_expression operator: "<-" operand: (_) @object) @index
(slice_expression operand: (_) @inner) @same
(index_expression operand: (_) @object) @index
(nil) @nothing
(expression_list [(interpreted_string_literal) (raw_string_literal) (int_literal)] @literal)

; Types.
[(pointer_type (_) @inner) (parenthesized_type (_) @inner) (type_elem (_) @inner)] @same
[(slice_type element: (_) @argument) (array_type element: (_) @argument) (implicit_length_array_type element: (_) @argument) (map_type value: (_) @argument) (channel_type value: (_) @argument)] @list
(generic_type type: (_) @object type_arguments: (type_arguments (_) @argument)) @generic
[(slice_type element: (struct_type) @anonymous) (composite_literal type: (struct_type) @anonymous) (var_spec type: (struct_type) @anonymous) (map_type value: (struct_type) @anonymous)]
(type_spec name: (_) @local) @anonymous
(method_elem name: (_) @local.member) @function
(type_alias name: (_) @bind type: (_) @type)
(type_spec type: [(type_identifier) (qualified_type) (slice_type) (array_type) (map_type) (function_type) (generic_type)] @base)
(interface_type (type_elem . (_) @base .))
(field_declaration name: (_) @bind type: (_) @type)
(field_declaration !name type: [(type_identifier) @bind (qualified_type name: (_) @bind) (generic_type type: (type_identifier) @bind)] @type @base)
(type_parameter_declaration name: (_) @typeparam type: (type_constraint (_) @type))

; Functions.
[(func_literal) (function_type)] @function
[(function_declaration result: (_) @returns) (method_declaration result: (_) @returns) (method_elem result: (_) @returns) (func_literal result: (_) @returns) (function_type result: (_) @returns)]
[
  (function_declaration result: (parameter_list (parameter_declaration type: (_) @argument)) @tuple)
  (method_declaration result: (parameter_list (parameter_declaration type: (_) @argument)) @tuple)
  (method_elem result: (parameter_list (parameter_declaration type: (_) @argument)) @tuple)
  (func_literal result: (parameter_list (parameter_declaration type: (_) @argument)) @tuple)
  (function_type result: (parameter_list (parameter_declaration type: (_) @argument)) @tuple)
]
(parameter_list) @parameters
(parameter_declaration name: (_) @parameter type: (_) @type)
(variadic_parameter_declaration name: (_) @bind type: (_) @argument) @list @value

; Bindings.
(short_var_declaration left: (expression_list . (identifier) @bind .) right: (expression_list . (_) @value))
(short_var_declaration left: (expression_list . (identifier) @bind . (_)) right: (expression_list . [(index_expression) (type_assertion_expression) (unary_expression)] @value .))
(short_var_declaration left: (expression_list . (identifier) @bind . (_)) @targets right: (expression_list . (call_expression) @value .))
(short_var_declaration left: (expression_list (_) . (identifier) @bind) @targets right: (expression_list . (call_expression) @value .))
(short_var_declaration left: (expression_list (identifier) @bind) @targets right: (expression_list (_) (_)) @value)
(short_var_declaration right: (expression_list (_) @inner) @tuple)
(short_var_declaration left: (expression_list (identifier) @bind))
[(var_spec name: (_) @bind type: (_) @type) (const_spec name: (_) @bind type: (_) @type)]
[(var_spec name: (_) @bind value: (expression_list . (_) @value .)) (const_spec name: (_) @bind value: (expression_list . (_) @value .))]
[(var_spec name: (_) @bind) (const_spec name: (_) @bind)]
(range_clause left: (expression_list (identifier) @bind))
(range_clause left: (_) @bind.all right: (_) @value)
(range_clause left: (expression_list (_) . (identifier) @bind) right: (_) @element)
(receive_statement left: (expression_list . (identifier) @bind) right: (_) @value)
(type_switch_statement alias: (expression_list (identifier) @bind))
(type_switch_statement alias: (expression_list (identifier) @narrowed) (type_case "case" . type: (_) @type . ":") @region)
(assignment_statement left: (expression_list (selector_expression field: (_) @store)))

; Imports.
(package_clause (_) @package @ignore)
(import_spec !name path: (_) @module @import)
(import_spec name: (package_identifier) @alias path: (_) @module @import)
(import_spec name: (dot) path: (_) @module @import.glob)
(import_spec name: (blank_identifier) path: (_) @module)
