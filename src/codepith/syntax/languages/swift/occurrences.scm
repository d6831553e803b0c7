(simple_identifier) @name
(type_identifier) @name.type
(navigation_expression target: (_) @object suffix: (navigation_suffix suffix: (simple_identifier) @property)) @member
; `.member`, whose type comes from the context.
(prefix_expression "." @object target: (simple_identifier) @property) @member
(pattern "." . (simple_identifier) @property) @object
[(if_statement "case" @object . "." . (simple_identifier) @property) (guard_statement "case" @object . "." . (simple_identifier) @property)
 (while_statement "case" @object . "." . (simple_identifier) @property)]
[(if_statement (user_type) @object . "." . (simple_identifier) @property) (guard_statement (user_type) @object . "." . (simple_identifier) @property)]
(key_path_expression (type_identifier) @argument) @same
((call_expression . (_) @callee (call_suffix) @_suffix) @call (#not-match? @_suffix "^\\["))
((call_expression . (_) @object (call_suffix) @_suffix) @index (#match? @_suffix "^\\["))
; The grammar reads `a + b.f()` as `(a + b.f)()`.
(call_expression . [
  (additive_expression rhs: (_) @callee) (multiplicative_expression rhs: (_) @callee) (prefix_expression target: (_) @callee)])
(constructor_expression constructed_type: (_) @callee) @call
[(value_argument_label (_) @ignore) (parameter external_name: (_) @ignore) (tuple_type_item (simple_identifier) @ignore)
 (attribute (simple_identifier) @ignore . ":") (enum_type_parameters (simple_identifier) @ignore) (import_declaration (identifier (_) @ignore))]
((call_expression . (simple_identifier) @object (call_suffix (value_arguments (value_argument name: (value_argument_label (_) @label)))))
 (#match? @object "^[A-Z]"))
[(statements) (if_statement) (for_statement) (while_statement) (switch_entry) (catch_block)] @scope

; Values.
(self_expression) @self
(super_expression) @super
([(simple_identifier) (type_identifier)] @self.type (#eq? @self.type "Self"))
((simple_identifier) @unknown (#match? @unknown "^[$][0-9]"))
(line_string_literal) @literal
[(try_expression expr: (_) @inner) (await_expression expr: (_) @inner) (postfix_expression target: (_) @inner)
 (tuple_expression . value: (_) @inner .)] @same
(as_expression (as_operator) . (_) @argument) @same
(ternary_expression if_true: (_) @inner if_false: (_) @inner) @same
(array_literal . (_) @inner) @list

; Types.
(user_type (type_identifier) @object . (type_identifier) @property)
(user_type (type_identifier) @inner .) @same
(user_type (type_identifier) @object . (type_arguments (_) @argument) .) @generic
[(optional_type wrapped: (_) @inner) (existential_type (_) @inner) (opaque_type (_) @inner)
 (protocol_composition_type (_) @inner) (type_annotation (_) @inner .)] @same
(array_type (_) @argument) @list
(dictionary_type (_) @argument) @map
(inheritance_specifier inherits_from: (_) @base)
(class_declaration declaration_kind: "extension" name: (_) @owner)
(type_parameter . (type_identifier) @typeparam)
(type_parameter . (type_identifier) @typeparam . (_) @type)
(typealias_declaration (type_identifier) @bind "=" . (_) @type)

; Functions.
(lambda_literal) @function
(function_declaration "func" . (simple_identifier) @local) @function
(statements (class_declaration name: (type_identifier) @local) @anonymous)
[(function_declaration "->" . (_) @returns) (protocol_function_declaration "->" . (_) @returns)]
(parameter (simple_identifier) @parameter . ":" (_) @type .)
(lambda_parameter (simple_identifier) @parameter)
(call_expression . (navigation_expression) @callee . (call_suffix . (lambda_literal) @callback))

; Bindings.
(property_declaration name: (pattern . (simple_identifier) @bind) . (type_annotation) @type)
(property_declaration name: (pattern . (simple_identifier) @bind) . "=" . (_) @value)
(protocol_property_declaration name: (pattern (simple_identifier) @bind) . (type_annotation) @type)
[(if_statement bound_identifier: (_) @bind . "=" . (_) @value) (guard_statement bound_identifier: (_) @bind . "=" . (_) @value)
 (while_statement bound_identifier: (_) @bind . "=" . (_) @value)]
(for_statement item: (pattern . (simple_identifier) @bind) collection: (_) @element)
(pattern bound_identifier: (_) @bind)
(pattern (pattern . (simple_identifier) @bind .))
(directly_assignable_expression [(simple_identifier) @store (navigation_expression suffix: (navigation_suffix (_) @store))])
