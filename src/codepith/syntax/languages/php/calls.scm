[(formal_parameters) @parameters (arrow_function parameters: (_) @parameters)]
(_ name: (_) @parameter.name)
(_ type: (_) @parameter.type)
[(variable_name (_) @parameter.name) (by_ref (_) @parameter.name)]
(_ default_value: (_)) @parameter.optional
(variadic_parameter) @parameter.rest @parameter.keyword_rest

(arguments) @arguments
(argument name: (_) @argument.keyword)
[(argument (variadic_unpacking)) (variadic_placeholder)] @argument.spread

(_ return_type: (_) @returns)
(expression_statement (_) @result.dropped)
