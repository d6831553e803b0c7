((block (variable_declaration . (identifier) @name [(struct_declaration "{" @body) (union_declaration "{" @body)]) @struct) (#set! local))
((block (variable_declaration . (identifier) @name (enum_declaration "{" @body)) @enum) (#set! local))
(block (variable_declaration (identifier) @name) @ignore)
; These name what is declared elsewhere.
((variable_declaration . (identifier) @name [
   (builtin_function) @_value
   (field_expression) @_value]) @ignore
 (#match? @_value "^@(import|This)\\("))

(variable_declaration . (identifier) @name [(struct_declaration "{" @body) (union_declaration "{" @body) (opaque_declaration "{" @body)]) @struct
(variable_declaration . (identifier) @name [(enum_declaration "{" @body) (error_set_declaration "{" @body)]) @enum
(variable_declaration "const" . (identifier) @name) @constant
(variable_declaration "var" . (identifier) @name) @variable
(enum_declaration (container_field name: (identifier) @name) @member)
(container_field name: (identifier) @name ":") @field

; A generic type is a function that returns one.
((function_declaration name: (_) @name type: (_) @_returns body: (block (expression_statement (return_expression (struct_declaration))))) @struct
 (#eq? @_returns "type"))
((function_declaration name: (_) @name) @function (#set! local))
(test_declaration (string) @name (block) @body) @test

[(comptime_declaration) (initializer_list)] @local
(test_declaration (identifier) (block) @local)
(variable_declaration (labeled_type_expression) @local)
((block (variable_declaration (_) @local)) (#not-match? @local "^(struct|union|enum)\\b"))
(comment) @comment
