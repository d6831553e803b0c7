(parameter_list) @parameters
(parameter type: (_)? @parameter.type name: (_) @parameter.name)
(parameter "=") @parameter.optional
((parameter (modifier) @parameter.receiver) (#eq? @parameter.receiver "this"))
"params" @parameter.rest

(argument_list) @arguments
[(type_argument_list) "!"] @ignore
(argument name: (_) @argument.keyword)

(method_declaration returns: (_) @returns)
(expression_statement [(invocation_expression) @result.dropped (await_expression (_) @result.dropped)])
