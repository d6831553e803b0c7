[(parameters) @parameters (function_definition parameters: (_) @parameters)]
(vararg_expression) @parameter.rest @argument.spread

(arguments) @arguments
