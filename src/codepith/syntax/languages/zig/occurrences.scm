(identifier) @name
(field_expression object: (_) @object member: (_) @property) @member
; `.name` is a member of whatever type is expected there.
(field_expression !object "." @unknown @object member: (_) @property) @member
(call_expression function: (_) @callee) @call
[(block) (for_statement) (while_statement) (if_statement) (switch_case) (catch_expression) (if_expression) (for_expression) (while_expression)] @scope
[(block_label (identifier) @ignore) (break_label (identifier) @ignore)]

; Values and types.
((source_file (variable_declaration (builtin_function) @module.own)) (#eq? @module.own "@This()"))
([(struct_declaration (variable_declaration (builtin_function) @self.type))
  (union_declaration (variable_declaration (builtin_function) @self.type))
  (enum_declaration (variable_declaration (builtin_function) @self.type))
  (parameter (builtin_function) @self.type)
  (pointer_type (builtin_function) @self.type)
  (function_declaration type: (builtin_function) @self.type)] (#eq? @self.type "@This()"))
(struct_initializer . (_) @argument) @same
(try_expression (_) @inner) @same
[(pointer_type (_) @inner .) (nullable_type (_) @inner .) (error_union_type ok: (_) @inner)] @same
[(parenthesized_expression (_) @inner) (null_coercion_expression (_) @inner) (dereference_expression (_) @inner)] @same
(unary_expression operator: "&" argument: (_) @inner) @same

; Functions.
(function_declaration type: (_) @returns)
(parameter name: (_) @parameter type: (_) @type)

; Bindings.
(variable_declaration ["const" "var"] . (identifier) @bind type: (_) @type)
((variable_declaration ["const" "var"] . (identifier) @bind . "=" . (_) @value) (#not-match? @value "^@(import|This)\\("))
(container_field name: (identifier) @bind type: (_) @type)
(payload (identifier) @bind)

; Imports.
((builtin_function (builtin_identifier) @_name (arguments (string) @module @inner)) @same (#eq? @_name "@import"))
((variable_declaration . (identifier) @import . "=" . (_) @value) (#match? @value "^@(import|This)\\("))

(multiline_string) @text.string
