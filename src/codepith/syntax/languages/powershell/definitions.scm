((function_statement (function_name) @name "{" @body) @function (#set! local) (#set! strip "(?i)^(global|script|local|private):"))
(class_statement . (simple_name) @name "{" @body) @class
(class_method_definition (simple_name) @name "{" @body) @method
((class_property_definition (variable) @name) @field (#set! strip "^\\$"))
(enum_statement (simple_name) @name "{" @body) @enum
(enum_member (simple_name) @name) @member

((command command_name: (command_name) @_call command_elements: (command_elements . (command_argument_sep) . (array_literal_expression (unary_expression (string_literal) @name @head)))) @test
 (#match? @_call "^([Dd]escribe|[Cc]ontext|[Ii]t)$") (#set! nested) (#set! test_file))

(comment) @comment
