"(" @parameters.open
(parameter !external_name name: (simple_identifier) @parameter.name) @parameter.keyword_only
((parameter external_name: (_) @parameter.name) @parameter.keyword_only (#not-eq? @parameter.name "_"))
((parameter external_name: (_) @_label . name: (_) @parameter.name) (#eq? @_label "_"))
(parameter (_) @parameter.type .)
"=" @parameter.optional
(parameter "...") @parameter.rest

(call_suffix [(value_arguments) @arguments (lambda_literal) @arguments.trailing])
(constructor_suffix [(value_arguments) @arguments (lambda_literal) @arguments.trailing])
[(type_arguments) "!"] @ignore
(value_argument name: (_) @argument.keyword)

[(function_declaration "->" . (_) @returns) (protocol_function_declaration "->" . (_) @returns)]
