"(" @parameters.open
(parameter external_name: (_) @parameter.label)
(parameter name: (simple_identifier) @parameter.name)
(parameter (_) @parameter.type .)
"=" @parameter.optional
(parameter "...") @parameter.rest

(call_suffix [(value_arguments) @arguments (lambda_literal) @arguments.trailing])
[(type_arguments) "!"] @ignore
(value_argument name: (_) @argument.keyword)
