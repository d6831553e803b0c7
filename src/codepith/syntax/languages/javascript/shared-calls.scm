(formal_parameters) @parameters
[(arrow_function parameters: (_) @parameters) (function_expression parameters: (_) @parameters)]
(arrow_function parameter: (_) @parameters.lone)
(rest_pattern (_) @parameter.name) @parameter.rest
(array_pattern . (identifier) @parameter.name)

(arguments) @arguments
(spread_element) @argument.spread
