(identifier) @name
[(dot_index_expression table: (_) @object field: (_) @property) (method_index_expression table: (_) @object method: (_) @property)] @member
(function_call name: (_) @callee) @call
[(field name: (identifier) @ignore) (label_statement (identifier) @ignore) (goto_statement (identifier) @ignore) (attribute (identifier) @ignore)]
[(block) (for_statement) (repeat_statement)] @scope

; Values.
((identifier) @self (#eq? @self "self"))
(nil) @nothing
[(string) (number)] @literal
(parenthesized_expression (_) @inner) @same
(binary_expression left: (_) @inner "or" right: (_) @inner) @same
(bracket_index_expression table: (_) @object) @index
; A table whose metatable is a class is an instance of it.
((function_call name: (identifier) @_name arguments: (arguments . (_) . [(identifier) (dot_index_expression)] @inner)) @same
 (#eq? @_name "setmetatable"))
(return_statement (expression_list . (table_constructor) @object.literal))

; Functions.
(function_definition) @function
(parameters (identifier) @parameter)
(return_statement (expression_list . (_) @return))

; Bindings.
(variable_declaration (assignment_statement (variable_list (identifier) @bind)))
(variable_declaration (assignment_statement (variable_list . (identifier) @bind) (expression_list . (_) @value)))
(variable_declaration (assignment_statement (variable_list . (_) . (identifier) @bind) (expression_list . (_) . (_) @value)))
(variable_declaration (assignment_statement (variable_list . (_) . (_) . (identifier) @bind) (expression_list . (_) . (_) . (_) @value)))
(variable_declaration (assignment_statement (variable_list . (_) . (_) . (_) . (identifier) @bind) (expression_list . (_) . (_) . (_) . (_) @value)))
(variable_declaration (variable_list (identifier) @bind @uninitialised))
(block (function_declaration "local" name: (identifier) @bind))
[
  (block (assignment_statement (variable_list . (identifier) @assign) (expression_list . (_) @value)))
  (chunk (assignment_statement (variable_list . (identifier) @bind) (expression_list . (_) @value)))
]
(assignment_statement (variable_list . (dot_index_expression field: (_) @store)) (expression_list . (_) @value))
[(for_generic_clause (variable_list (identifier) @bind)) (for_numeric_clause name: (_) @bind)]

; Imports.
((function_call name: (identifier) @_name arguments: (arguments . (string content: (_) @module @inner))) @same (#eq? @_name "require"))
((variable_declaration (assignment_statement
  (variable_list . (identifier) @import .)
  (expression_list . [(function_call name: (identifier) @_name) (dot_index_expression table: (function_call name: (identifier) @_name))] @value)))
 (#eq? @_name "require"))
(chunk (return_statement (expression_list . (_) @export.whole)))
