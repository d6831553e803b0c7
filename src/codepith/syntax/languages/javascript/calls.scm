[(formal_parameters) @parameters (arrow_function parameters: (_) @parameters) (function_expression parameters: (_) @parameters)]
(arrow_function parameter: (_) @parameters.lone)
(assignment_pattern left: (_) @parameter.name) @parameter.optional
(rest_pattern (_) @parameter.name) @parameter.rest
(array_pattern . (identifier) @parameter.name)

(arguments) @arguments
(optional_chain) @ignore
(spread_element) @argument.spread

(expression_statement [(call_expression) @result.dropped (await_expression (_) @result.dropped)])
