((class_declaration "interface" name: (_) @name (class_body)? @body) @interface (#set! local))
((class_declaration (modifiers (class_modifier "annotation")) name: (_) @name) @interface (#set! local))
((class_declaration (modifiers (class_modifier "enum")) name: (_) @name [(enum_class_body) (class_body)] @body) @enum (#set! local))
((class_declaration name: (_) @name [(class_body) (enum_class_body)] @body) @class (#set! local))
((class_declaration name: (_) @name) @class (#set! local))
(object_declaration name: (_) @name (class_body)? @body) @class
; Callers write `Cart.empty()`, so a companion's name is no part of its members'.
((companion_object name: (_) @name (class_body)? @body) @class (#set! transparent))
((companion_object !name "companion" @name (class_body)? @body) @class (#set! name "Companion") (#set! transparent))
(enum_entry . (modifiers)? . (identifier) @name) @member
(type_alias type: (_) @name) @type

([(block (function_declaration name: (_) @name (function_body) @body) @function)
  (lambda_literal (function_declaration name: (_) @name (function_body) @body) @function)]
 (#set! local))
(function_declaration name: (_) @name (function_body) @body) @function
(function_declaration name: (_) @name) @function
(secondary_constructor "constructor" @name (function_value_parameters) @head) @method

(property_declaration (modifiers (property_modifier) @_const) (variable_declaration . (identifier) @name)
  (#eq? @_const "const")) @constant
(property_declaration (variable_declaration . (identifier) @name)) @variable
(class_parameter ["val" "var"] . (identifier) @name) @field

; Kotest: `test("title") {…}` and `"title" {…}`.
((call_expression
   (call_expression (identifier) @_call (value_arguments . (value_argument (string_literal) @name))) @head
   (annotated_lambda)) @test
 (#any-of? @_call "test" "it" "describe" "context" "should" "given" "then" "feature" "scenario")
 (#set! nested) (#set! test_file))
((call_expression . (string_literal) @name @head . (annotated_lambda)) @test (#set! nested) (#set! test_file))

[(lambda_literal) (anonymous_initializer) (anonymous_function) (getter) (setter) (block)] @local
(annotation) @attribute
; masks.py writes a top-level `@Name` as `!Name`.
((source_file (_) @attribute) (#match? @attribute "^!"))
[(line_comment) (block_comment)] @comment
