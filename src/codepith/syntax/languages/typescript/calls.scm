; include: javascript/calls.scm
(_ pattern: (_) @parameter.name)
(_ type: (_) @parameter.type)
[(optional_parameter) (required_parameter value: (_))] @parameter.optional
(required_parameter pattern: (this)) @ignore
[(type_arguments) "?." "!"] @ignore
(_ return_type: (_) @returns)
