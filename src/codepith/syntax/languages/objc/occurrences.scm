; include: c/shared-occurrences.scm

(subscript_expression argument: (_) @object) @index
((identifier) @self (#eq? @self "self"))
((identifier) @super (#eq? @super "super"))
((type_identifier) @self.type (#eq? @self.type "instancetype"))

; A message goes by the first part of its selector.
(message_expression receiver: (_) @object . method: (identifier) @property @callee) @call
(message_expression method: (identifier) @ignore)
((message_expression receiver: (_) @inner . method: (identifier) @_method) @same (#match? @_method "^init"))
((message_expression receiver: (_) @argument . method: (identifier) @_method) @same (#any-of? @_method "alloc" "new"))
((message_expression receiver: (_) @inner . method: (identifier) @_method) @same (#any-of? @_method "class" "copy"))
(selector_expression) @tokens
[(method_declaration (identifier) @ignore) (method_definition (identifier) @ignore) (property_attribute (identifier) @ignore)]

(type_name . (type_qualifier)* . [(type_identifier) (generic_specifier) (primitive_type)] @inner) @same
(generic_specifier . (_) @object) @generic
(generic_specifier . (_) @object (type_name) @argument) @generic
(method_type (type_name) @inner) @same
(method_parameter (method_type) @type . (identifier) @parameter)
[(method_declaration . (method_type) @returns) (method_definition . (method_type) @returns)]
(struct_declaration [(type_identifier) (generic_specifier)] @type (struct_declarator . (_) @bind))
(for_statement type: (_) @type . (pointer_declarator) @bind)
(block_literal) @function

(class_interface superclass: (_) @base)
(class_interface (parameterized_arguments (type_name) @base))
(protocol_reference_list (identifier) @base)
