[(parameter_list) (preproc_params)] @parameters
((parameter_declaration) @ignore (#eq? @ignore "void"))
(_ declarator: (_) @parameter.name)
(parenthesized_declarator (_) @parameter.name)
(_ type: (_) @parameter.type)
([(_) "..."] @parameter.rest (#eq? @parameter.rest "..."))

(argument_list) @arguments

[(function_definition type: (_) @returns) (declaration type: (_) @returns) (field_declaration type: (_) @returns)]
(expression_statement (_) @result.dropped)
