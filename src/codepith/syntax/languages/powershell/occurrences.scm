(command command_name: (command_name) @name @callee)
; A command may be passed by name, as to `Mock`, `Set-Alias` or `Export-ModuleMember`.
((generic_token) @name (#match? @name "^\\w+-\\w+$"))
(type_identifier) @name.type
(type_literal (type_spec (type_name (type_identifier) @inner .))) @same
(class_statement (simple_name) (simple_name) @name.type @base)

(member_access . (_) @object (member_name (simple_name) @property)) @member
(invokation_expression . (_) @object (member_name (simple_name) @property @callee)) @call
((variable) @self (#match? @self "^\\$[Tt]his$"))
