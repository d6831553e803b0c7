(parameter_list) @parameters
(_ name: (_) @parameter.name)
(_ type: (_) @parameter.type)
(variadic_parameter_declaration) @parameter.rest

(argument_list) @arguments
(type_arguments) @ignore
(variadic_argument) @argument.spread
; `f(g())` passes all of g's results.
(argument_list . (call_expression) .) @arguments.spread
; `f[T](x, y)` is parsed as a call of an element, and `f[T](x)` as a conversion.
(index_expression operand: (_) @generic)
"(" @arguments.lone

(_ result: (_) @returns)
[(expression_statement (_) @result.dropped) (go_statement (_) @result.dropped) (defer_statement (_) @result.dropped)]
(_ left: (expression_list (_) @result.target) right: (expression_list . (_) @result.unpacked .))
(var_spec name: (_) @result.target value: (expression_list . (_) @result.unpacked .))
(return_statement (expression_list . (_) @result.returned .))
(argument_list . (_) @result.passed .)
