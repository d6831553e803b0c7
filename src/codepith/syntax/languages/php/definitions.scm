(namespace_definition name: (_) @name) @module
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(trait_declaration name: (_) @name) @trait
(enum_declaration name: (_) @name) @enum
(enum_case name: (_) @name) @member

(function_definition name: (_) @name) @function
(method_declaration name: (_) @name) @method
(assignment_expression left: (variable_name (name) @name) right: [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)]) @function

(property_element name: (variable_name (name) @name)) @field
(const_element . (name) @name) @constant
((function_call_expression function: (name) @_callee arguments: (arguments . (argument [(string) (encapsed_string)] @name))) @constant
 (#eq? @_callee "define"))

((function_call_expression
  function: (name) @_callee
  arguments: (arguments . (argument [(string) (encapsed_string)] @name) (argument [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)]))) @test
 (#any-of? @_callee "describe" "it" "test") (#set! nested) (#set! test_file))

[(anonymous_function) (arrow_function)] @local

(attribute_list) @attribute
(comment) @comment
