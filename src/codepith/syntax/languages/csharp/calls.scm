(parameter_list) @parameters
(parameter name: (_) @parameter.name)
(parameter type: (_) @parameter.type)
(parameter "=") @parameter.optional
((parameter (modifier) @parameter.receiver) (#eq? @parameter.receiver "this"))
"params" @parameter.rest

(argument_list) @arguments
[(type_argument_list) "!"] @ignore
(argument name: (_) @argument.keyword)
