(function_declaration name: (method_index_expression) @path parameters: (_) @head) @method
((function_declaration "local" name: (_) @path parameters: (_) @head) @function (#set! exact) (#set! local))
((function_declaration name: (_) @path parameters: (_) @head) @function (#set! exact))
((assignment_statement
  (variable_list . [(identifier) (dot_index_expression)] @path .)
  (expression_list . (function_definition parameters: (_) @head) .)) @function (#set! exact))
(assignment_statement
  (variable_list . (bracket_index_expression table: (_) @owner field: (string) @name) .)
  (expression_list . (function_definition parameters: (_) @head) .)) @function
(field name: [(identifier) (string)] @name value: (function_definition parameters: (_) @head)) @method

((function_call
  name: (identifier) @_callee
  arguments: (arguments . (string) @name (function_definition parameters: (_) @head))) @test
 (#any-of? @_callee "describe" "context" "it" "test" "spec" "insulate" "expose") (#set! nested) (#set! test_file))

; What `require` gives is an import.
((assignment_statement
  (variable_list . (identifier) @name .)
  (expression_list . [(function_call name: (identifier) @_callee) (dot_index_expression table: (function_call name: (identifier) @_callee))])) @ignore
 (#eq? @_callee "require"))
(assignment_statement (variable_list [(identifier) (dot_index_expression)] @path)) @variable

(function_definition) @local
[(do_statement) (if_statement) (for_statement) (while_statement) (repeat_statement)] @closure

(comment) @comment
