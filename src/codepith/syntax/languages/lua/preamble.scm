(chunk
  (variable_declaration (assignment_statement
    (variable_list) @binding
    (expression_list . (function_call name: (identifier) @_name arguments: (arguments (string) @module))))) @statement
  (#eq? @_name "require"))
