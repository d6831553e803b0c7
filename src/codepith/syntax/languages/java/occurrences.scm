(identifier) @name
(type_identifier) @name.type
(field_access object: (_) @object field: (identifier) @property) @member
(scoped_identifier scope: (_) @object name: (_) @property) @member
(scoped_type_identifier . (_) @object (type_identifier) @property @type .) @member
(method_invocation name: (_) @callee arguments: (_) @arguments) @call
(method_invocation object: (_) @object name: (_) @property)
(method_reference . (_) @object (identifier) @property .)
(method_reference . (_) @callee "new")
(object_creation_expression type: (_) @callee) @call
(explicit_constructor_invocation constructor: (_) @callee)
[(annotation name: (_) @type) (marker_annotation name: (_) @type)]
(annotation name: (_) @object arguments: (annotation_argument_list (element_value_pair key: (_) @property)))
[(labeled_statement (identifier) @ignore) (break_statement (identifier) @ignore) (continue_statement (identifier) @ignore)]
(switch_label (identifier) @property) @object
[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block)] @scope

; Values.
(this) @self
(super) @super
(field_access object: (_) @argument field: (this)) @same
(null_literal) @nothing
[(string_literal) (class_literal)] @literal
(parenthesized_expression (_) @inner) @same
(cast_expression type: (_) @argument) @same
(ternary_expression consequence: (_) @inner alternative: (_) @inner) @same
(assignment_expression left: (_) @inner) @same
(array_access array: (_) @object) @index
(array_creation_expression type: (_) @argument) @list
(object_creation_expression type: (_) @base (class_body) @anonymous)
(object_creation_expression (class_body) @inner) @same
(enum_constant body: (_) @anonymous)

; Types.
((type_identifier) @nothing (#eq? @nothing "var"))
[(integral_type) (floating_point_type) (boolean_type)] @literal
(generic_type . (_) @object) @generic
(generic_type . (_) @object (type_arguments (_) @argument)) @generic
(wildcard "extends" (_) @inner) @same
(annotated_type (_) @inner .) @same
(array_type element: (_) @argument) @list
(superclass (_) @base)
[(super_interfaces (type_list (_) @base)) (extends_interfaces (type_list (_) @base))]
(type_parameter (type_identifier) @typeparam)
(type_parameter (type_identifier) @typeparam (type_bound . (_) @type))

; Functions.
(lambda_expression) @function
[(method_declaration name: (_) @local.member) (constructor_declaration name: (_) @local.member)] @function
[(class_declaration name: (_) @local) (record_declaration name: (_) @local) (interface_declaration name: (_) @local) (enum_declaration name: (_) @local)] @anonymous
(lambda_expression parameters: [(identifier) @parameter (inferred_parameters (identifier) @parameter)])
(method_declaration type: (_) @returns)
(formal_parameter type: (_) @type name: (_) @parameter)
(spread_parameter [(type_identifier) (generic_type) (scoped_type_identifier) (integral_type)] @argument (variable_declarator name: (_) @bind)) @list @value
(spread_parameter (variable_declarator name: (_) @bind @variadic))
(method_invocation name: (_) @callee arguments: (argument_list (lambda_expression) @callback) @arguments)

; Bindings.
[
  (local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @bind))
  (field_declaration type: (_) @type declarator: (variable_declarator name: (_) @bind))
  (constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @bind))
]
(variable_declarator name: (_) @bind value: (_) @value)
(enhanced_for_statement type: (_) @type name: (_) @bind value: (_) @element)
(resource type: (_) @type name: (_) @bind value: (_) @value)
(catch_formal_parameter (catch_type . (_) @type) name: (_) @bind)
(instanceof_expression right: (_) @type name: (_) @bind)
[(type_pattern (_) @type . (identifier) @bind) (record_pattern_component (_) @type . (identifier) @bind)]
(assignment_expression left: [(identifier) @store (field_access field: (_) @store)])

; Imports.
(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration (scoped_identifier name: (_) @import) .)
(import_declaration (_) @import.glob . (asterisk))
