(identifier) @name
(type_identifier) @name.type
(field_expression value: (_) @object field: (_) @property) @member
(stable_identifier . (_) @object (identifier) @property .) @member
(stable_type_identifier . (_) @object (type_identifier) @property @type .) @member
(call_expression function: (_) @callee) @call
(generic_function function: (_) @inner) @same
(infix_expression left: (_) @object operator: (_) @property @callee) @call
(instance_expression . [(type_identifier) (generic_type) (stable_type_identifier)] @callee) @call
(instance_expression . (_) @base (template_body) @anonymous)
(instance_expression (template_body) @inner) @same
(arguments (assignment_expression left: (identifier) @ignore))
(call_expression function: (identifier) @object arguments: (arguments (assignment_expression left: (identifier) @label)))
((call_expression function: (field_expression value: (_) @object field: (_) @_name) arguments: (arguments (assignment_expression left: (identifier) @property)))
 (#eq? @_name "copy"))
[(block) (indented_block) (for_expression) (case_clause)] @scope

; Values.
((identifier) @self (#eq? @self "this"))
((identifier) @super (#eq? @super "super"))
(null_literal) @nothing
[(string) (interpolated_string_expression)] @literal
(parenthesized_expression (_) @inner) @same
[(block (_) @inner .) (indented_block (_) @inner .)] @same
(tuple_expression (_) @inner) @tuple

; Types.
(generic_type type: (_) @object type_arguments: (type_arguments (_) @argument)) @generic
(compound_type (_) @inner) @same
(extends_clause type: (_) @base)
(self_type [(type_identifier) @base (compound_type (_) @base)])
(type_parameters name: (_) @typeparam)
[(covariant_type_parameter name: (_) @typeparam) (contravariant_type_parameter name: (_) @typeparam)]
(type_definition name: (_) @bind type: (_) @type)

; Functions.
(lambda_expression) @function
(function_definition name: (_) @local) @function
[(class_definition name: (_) @local) (object_definition name: (_) @local) (trait_definition name: (_) @local)] @anonymous
[(function_definition return_type: (_) @returns) (function_declaration return_type: (_) @returns)]
(function_definition !return_type body: (_) @return)
(extension_definition (function_definition name: (_) @extension_method))
((class_definition (modifiers) @_modifiers body: (_ (function_definition name: (_) @extension_method))) (#match? @_modifiers "implicit"))
[(function_definition name: (_) @getter !parameters) (function_declaration name: (_) @getter !parameters)]
[(parameter name: (_) @parameter type: (_) @type) (class_parameter name: (_) @parameter type: (_) @type)
 (binding name: (_) @parameter type: (_) @type)]
[(lambda_expression parameters: (identifier) @parameter) (binding name: (_) @parameter)]
; A class's parameter is seen by its methods, even without `val`.
(class_parameter name: (_) @field type: (_) @type)
(call_expression function: (_) @callee arguments: (_ . (lambda_expression) @callback) @arguments)

; Bindings. In a pattern, a capital marks a constant.
[(val_definition pattern: (identifier) @bind value: (_) @value) (var_definition pattern: (identifier) @bind value: (_) @value)]
[(val_definition pattern: (identifier) @bind type: (_) @type) (var_definition pattern: (identifier) @bind type: (_) @type)
 (val_declaration name: (_) @bind type: (_) @type) (var_declaration name: (_) @bind type: (_) @type)
 (typed_pattern pattern: (identifier) @bind type: (_) @type)]
(enumerator . (identifier) @bind "<-" (_) @element)
(enumerator . (identifier) @bind "=" (_) @value)
([(case_class_pattern pattern: (identifier) @bind) (tuple_pattern (identifier) @bind) (case_clause pattern: (identifier) @bind)
  (infix_pattern left: (identifier) @bind) (infix_pattern right: (identifier) @bind) (capture_pattern name: (_) @bind)]
 (#match? @bind "^[a-z]"))

; Imports.
(package_clause name: (_) @package !body)
(package_identifier (identifier) @ignore)
(import_declaration (identifier) @object . "." . (identifier) @property)
(import_declaration . (identifier) @name.type)
(import_declaration (identifier) @import .)
(import_declaration (identifier) @import.glob . [(namespace_wildcard) (namespace_selectors (namespace_wildcard))])
(import_declaration (identifier) @object . (namespace_selectors (identifier) @property @import))
(import_declaration (identifier) @object . [
  (as_renamed_identifier name: (_) @property @import alias: (identifier) @alias)
  (namespace_selectors [
    (arrow_renamed_identifier name: (_) @property @import alias: (identifier) @alias)
    (as_renamed_identifier name: (_) @property @import alias: (identifier) @alias)])])
[(string) (interpolated_string)] @text.string
