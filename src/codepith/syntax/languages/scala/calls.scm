[(parameters) (class_parameters)] @parameters
(_ name: (_) @parameter.name type: (_)? @parameter.type)
(_ default_value: (_)) @parameter.optional
[(parameter (repeated_parameter_type)) (class_parameter (repeated_parameter_type))] @parameter.rest

(arguments) @arguments
(type_arguments) @ignore
(assignment_expression left: (_) @argument.keyword)
(vararg) @argument.spread

(_ return_type: (_) @returns)
