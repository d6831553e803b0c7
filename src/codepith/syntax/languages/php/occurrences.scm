; A variable is named with its `$`, so that it never hides a function or a class.
(variable_name) @name
(function_call_expression function: (name) @name)
(function_call_expression function: (_) @callee) @call
[(member_access_expression object: (_) @object name: (name) @property) (nullsafe_member_access_expression object: (_) @object name: (name) @property)] @member
[(member_call_expression object: (_) @object name: (name) @property @callee) (nullsafe_member_call_expression object: (_) @object name: (name) @property @callee)] @call
(scoped_call_expression scope: (_) @object name: (name) @property @callee) @call
(scoped_property_access_expression scope: (_) @object name: (variable_name (name) @property)) @member
(class_constant_access_expression . (_) @object (name) @property .) @member
(object_creation_expression . [(name) (qualified_name) (relative_scope)] @callee) @call
(primary_expression/name) @name
[
  (scoped_call_expression scope: (name) @name) (scoped_property_access_expression scope: (name) @name)
  (class_constant_access_expression . (name) @name) (object_creation_expression (name) @name)
  (named_type (name) @name.type) (base_clause (name) @name) (class_interface_clause (name) @name)
  (binary_expression operator: "instanceof" right: (name) @name.type)
  (use_declaration (name) @name) (attribute (name) @name)
]
[(scoped_property_access_expression name: (variable_name) @ignore) (property_element name: (_) @ignore)]
[(for_statement) (foreach_statement) (while_statement)] @loop
; A callable: `[$this, 'total']` or `[Cart::class, 'total']`.
((array_creation_expression . (array_element_initializer . (variable_name) @object .) . (array_element_initializer . (string . (string_content) @property @callee .) .) .)
 (#eq? @object "$this"))
((array_creation_expression . (array_element_initializer . (class_constant_access_expression . (_) @object (name) @_class .) .) . (array_element_initializer . (string . (string_content) @property @callee .) .) .)
 (#eq? @_class "class"))
(compound_statement) @branch

; Qualified names. A leading backslash, or `use`, starts at the outermost namespace.
(qualified_name (namespace_name) @object (name) @property) @member
(qualified_name . "\\" @global @object . (name) @property) @member
[
  (qualified_name (namespace_name (name) @object . (name) @property @namespace))
  (namespace_use_declaration (namespace_name (name) @object . (name) @property @namespace))
]
(namespace_name (name) @inner .) @same
(qualified_name . (namespace_name . (name) @name))
(qualified_name "\\" @global @object . (namespace_name . (name) @property @namespace))
(namespace_use_declaration "use" @global @object (namespace_use_clause (qualified_name (namespace_name . (name) @property @namespace))))
(namespace_use_declaration "use" @global @object (namespace_use_clause . (name) @property))
(namespace_use_declaration "use" @global @object (namespace_name . (name) @property @namespace))
(namespace_use_declaration (namespace_name) @object body: (namespace_use_group (namespace_use_clause . (name) @property)))
(namespace_use_declaration (namespace_name) @object body: (namespace_use_group (namespace_use_clause (qualified_name (namespace_name . (name) @property @namespace)))))

; Values.
((variable_name) @self (#eq? @self "$this"))
((relative_scope) @self.type (#any-of? @self.type "self" "static"))
((relative_scope) @super (#eq? @super "parent"))
([(named_type (name) @self.type) (object_creation_expression (name) @self.type) (scoped_property_access_expression scope: (name) @self.type)]
 (#any-of? @self.type "self" "static"))
((primitive_type) @self.type (#eq? @self.type "static"))
((primitive_type) @nothing (#any-of? @nothing "null" "void" "false" "never"))
((primitive_type) @literal (#any-of? @literal "int" "float" "string" "bool"))
(null) @nothing
[(parenthesized_expression (_) @inner) (clone_expression (_) @inner) (assignment_expression right: (_) @inner)] @same
(binary_expression left: (_) @inner operator: "??" right: (_) @inner) @same
(conditional_expression body: (_) @inner alternative: (_) @inner) @same
(conditional_expression condition: (_) @inner !body alternative: (_) @inner) @same
(subscript_expression . (_) @object) @index
(object_creation_expression (anonymous_class) @inner) @same
(anonymous_class) @anonymous

; Types.
[(named_type (_) @inner) (optional_type (_) @inner) (union_type (_) @inner) (intersection_type (_) @inner)] @same
[(base_clause (_) @base) (class_interface_clause (_) @base) (use_declaration [(name) (qualified_name)] @base)]
(attribute . (_) @type)
(if_statement condition: (parenthesized_expression [
  (binary_expression left: (variable_name) @narrowed operator: "instanceof" right: [(name) (qualified_name)] @type)
  (binary_expression left: (binary_expression left: (variable_name) @narrowed operator: "instanceof" right: [(name) (qualified_name)] @type) operator: "&&")
]) body: (_) @region)

; Functions.
(anonymous_function) @function
(arrow_function body: (_) @return) @function
(_ return_type: (_) @returns)
(return_statement (_) @return)
[(simple_parameter name: (_) @parameter) (property_promotion_parameter name: (_) @parameter) (variadic_parameter name: (_) @bind)]
[(simple_parameter type: (_) @type name: (_) @parameter) (property_promotion_parameter type: (_) @type name: (_) @parameter)]
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @property @store))

; Bindings.
(property_declaration type: (_) @type (property_element name: (variable_name (name) @bind)))
(assignment_expression left: (variable_name) @bind right: (_) @value)
(assignment_expression left: [(member_access_expression name: (name) @store) (scoped_property_access_expression name: (variable_name (name) @store))] right: (_) @value)
(foreach_statement . (_) @element . [(variable_name) @bind (pair (_) (variable_name) @bind) (by_ref (variable_name) @bind)])
[(pair . (variable_name) @bind) (list_literal (variable_name) @bind) (static_variable_declaration name: (_) @bind)]
(catch_clause name: (_) @bind)
(catch_clause type: (type_list . (_) @type .) name: (_) @bind)

; Imports.
(namespace_definition name: (_) @package !body)
(namespace_use_clause !alias [(name) @import (qualified_name (name) @import)])
(namespace_use_clause . [(name) @import (qualified_name (name) @import)] alias: (_) @alias)
[
  (require_expression [(string) (encapsed_string)] @module) (require_once_expression [(string) (encapsed_string)] @module)
  (include_expression [(string) (encapsed_string)] @module) (include_once_expression [(string) (encapsed_string)] @module)
  (require_expression (binary_expression right: [(string) (encapsed_string)] @module))
  (require_once_expression (binary_expression right: [(string) (encapsed_string)] @module))
  (include_expression (binary_expression right: [(string) (encapsed_string)] @module))
  (include_once_expression (binary_expression right: [(string) (encapsed_string)] @module))
]
