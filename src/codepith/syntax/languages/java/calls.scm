(formal_parameters) @parameters
(formal_parameter type: (_) @parameter.type name: (_) @parameter.name)
(spread_parameter (variable_declarator name: (_) @parameter.name)) @parameter.rest

(argument_list) @arguments
[(receiver_parameter) (type_arguments)] @ignore

(method_declaration type: (_) @returns)
(expression_statement (_) @result.dropped)
