(parameter_list) @parameters
(_ name: (_) @parameter.name)
(_ type: (_) @parameter.type)
(variadic_parameter_declaration) @parameter.rest

(argument_list) @arguments
(type_arguments) @ignore
(variadic_argument) @argument.spread
; `f(g())` passes all of g's results.
(argument_list . (call_expression) .) @arguments.spread
