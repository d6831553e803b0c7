(parameters) @parameters
(_ pattern: (_) @parameter.name)
(parameter type: (_) @parameter.type)
[(tuple_pattern . (identifier) @parameter.name) (reference_pattern (identifier) @parameter.name)]
(tuple_struct_pattern . (scoped_identifier)? . (identifier) @parameter.name)
[(self_parameter) (self)] @parameter.receiver
(variadic_parameter) @parameter.rest

(arguments) @arguments
[(attribute_item) (type_arguments) "::"] @ignore

(_ return_type: (_) @returns)
(expression_statement (_) @result.dropped)
