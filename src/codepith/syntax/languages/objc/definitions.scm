(class_interface . (identifier) @name "(" ")" @head) @extension
(class_implementation . (identifier) @name "(" ")" @head) @extension
(class_interface . (identifier) @name superclass: (_) @head) @class
(class_interface . (identifier) @name @head) @class
(class_implementation . (identifier) @name @head) @class
(protocol_declaration . (identifier) @name @head) @interface

; A method is named by the first part of its selector. Its signature shows the rest.
(method_declaration (method_type) . (identifier) @name) @method
(method_declaration . (identifier) @name) @method
(method_definition (method_type) . (identifier) @name (compound_statement) @body) @method
(method_definition . (identifier) @name) @method
((property_declaration (struct_declaration (struct_declarator . (_) @name))) @field (#set! descend "declarator"))
((instance_variable (struct_declaration (struct_declarator . (_) @name))) @field (#set! descend "declarator"))
((implementation_definition (function_definition declarator: (_) @name) @function)
 (#set! descend "declarator") (#set! exact))
(block_literal) @local

; include: c/shared.scm
