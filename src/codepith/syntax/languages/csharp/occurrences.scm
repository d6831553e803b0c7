(identifier) @name
(member_access_expression expression: _ @object name: [(identifier) @property (generic_name (identifier) @property)] @inner) @same
(qualified_name qualifier: (_) @object name: [(identifier) @property (generic_name (identifier) @property)] @inner) @same
(alias_qualified_name name: (_) @inner) @same
(conditional_access_expression condition: (_) @object [
  (member_binding_expression name: [(identifier) @property (generic_name (identifier) @property)])
  (_ . (member_binding_expression name: [(identifier) @property (generic_name (identifier) @property)]))
  (_ . (_ . (member_binding_expression name: [(identifier) @property (generic_name (identifier) @property)])))
  (_ . (_ . (_ . (member_binding_expression name: [(identifier) @property (generic_name (identifier) @property)]))))] @inner .) @same
(member_binding_expression name: (_) @inner) @same
(invocation_expression function: (_) @callee) @call
(object_creation_expression type: (_) @callee) @call
(object_creation_expression type: [(identifier) @name.type (generic_name (identifier) @name.type)])
(object_creation_expression type: (_) @object @type initializer: (initializer_expression (assignment_expression left: (identifier) @property @written)))
(implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @property @written) @object))
(constructor_initializer ["this" "base"] @callee)
(argument name: (_) @ignore)
(anonymous_object_creation_expression (identifier) @ignore . "=")
(attribute name: (_) @type)
[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_section) (switch_expression_arm)] @scope

; Values.
"this" @self
"base" @super
(null_literal) @nothing
[(string_literal) (interpolated_string_expression) (predefined_type)] @literal
[(parenthesized_expression (_) @inner) (postfix_unary_expression (_) @inner)] @same
(cast_expression type: (_) @argument) @same
(as_expression right: (_) @argument) @same
(conditional_expression consequence: (_) @inner alternative: (_) @inner) @same
(binary_expression left: (_) @inner "??" right: (_) @inner) @same
(await_expression (_) @inner) @unwrap
(element_access_expression expression: (_) @object) @index
(array_creation_expression type: (_) @argument) @same

; Types.
(implicit_type) @nothing
(generic_name (identifier) @object (type_argument_list (_) @argument)) @generic
[(nullable_type type: (_) @inner) (ref_type type: (_) @inner)] @same
(array_type type: (_) @argument) @list
(base_list [(identifier) @base (generic_name) @base (qualified_name) @base (primary_constructor_base_type type: (_) @base)])
(type_parameter name: (_) @typeparam)
(typeof_expression type: (_) @type)

; Functions.
[(lambda_expression) (anonymous_method_expression)] @function
(local_function_statement name: (_) @local) @function
(local_function_statement type: (_) @returns)
(parameter_list) @parameters
(implicit_parameter) @parameter
(parameter name: (_) @parameter)
(parameter type: (_) @type name: (_) @parameter)
(parameter_list type: (_) @type . name: (_) @parameter)
(method_declaration returns: (_) @returns)
(method_declaration parameters: (parameter_list . (parameter (modifier) @_this type: (_) @owner)) (#eq? @_this "this"))
(invocation_expression function: (_) @callee arguments: (argument_list (argument (lambda_expression) @callback)) @arguments)

; Bindings.
(variable_declaration type: (_) @type (variable_declarator name: (_) @bind))
(variable_declarator name: (_) @bind (_) @value .)
(property_declaration type: (_) @type name: (_) @bind)
(foreach_statement type: (_) @type left: (identifier) @bind right: (_) @element)
[(declaration_pattern type: (_) @type name: (_) @bind) (declaration_expression type: (_) @type name: (_) @bind)
 (catch_declaration type: (_) @type name: (_) @bind)]
(recursive_pattern type: (_) @type name: (_) @bind)
(recursive_pattern type: (_) @object @type (property_pattern_clause (subpattern . (identifier) @property)))
[(class_declaration (parameter_list (parameter type: (_) @type name: (_) @field)))
 (struct_declaration (parameter_list (parameter type: (_) @type name: (_) @field)))]
(from_clause name: (_) @bind)
(assignment_expression left: [(identifier) @store (member_access_expression name: (_) @store)])

; Imports.
(using_directive name: (_) @import (_) @value .)
(using_directive "global" @name)
(using_directive "global" !name [(identifier) (qualified_name)] @import.shared)
(using_directive !name [(identifier) (qualified_name)] @import.glob)
