((class_definition name: (_) @name) @class (#set! local))
((object_definition name: (_) @name) @class (#set! local))
((trait_definition name: (_) @name) @trait (#set! local))
(enum_definition name: (_) @name) @enum
(simple_enum_case name: (_) @name) @member
(full_enum_case name: (_) @name) @member
(type_definition name: (_) @name) @type
(package_object name: (_) @name) @module
(package_clause name: (_) @name body: (_)) @module

([(block (function_definition name: (_) @name) @function) (indented_block (function_definition name: (_) @name) @function)]
 (#set! local))
(function_definition name: (_) @name) @function
(function_declaration name: (_) @name) @function
(given_definition name: (_) @name) @variable
(val_definition pattern: [(identifier) @name (identifiers (identifier) @name) (tuple_pattern (identifier) @name)]) @variable
(var_definition pattern: [(identifier) @name (identifiers (identifier) @name) (tuple_pattern (identifier) @name)]) @variable
(val_declaration name: (_) @name) @variable
(var_declaration name: (_) @name) @variable
(class_parameter ["val" "var"] name: (_) @name) @field
(class_definition "case" class_parameters: (class_parameters (class_parameter name: (_) @name) @field))

; ScalaTest, MUnit and specs2: `test("title") {…}`, `"title" in {…}` and `it should "title" in {…}`.
((call_expression
   function: (call_expression function: (identifier) @_call arguments: (arguments . (string) @name)) @head) @test
 (#any-of? @_call "test" "it" "describe" "property" "feature" "Feature" "scenario" "Scenario")
 (#set! nested) (#set! test_file))
((infix_expression
   left: [(string) @name (infix_expression right: (string) @name)]
   operator: (_) @head
   right: [(block) (indented_block) (call_expression) (instance_expression)]) @test
 (#any-of? @head "in" "should" "must" "can" "when" ">>")
 (#set! nested) (#set! test_file))

[(block) (indented_block) (case_block) (lambda_expression)] @local
(annotation) @attribute
[(comment) (block_comment)] @comment
