; include: c/calls.scm
[(reference_declarator (_) @parameter.name) (variadic_declarator (_) @parameter.name)]
(optional_parameter_declaration) @parameter.optional
(variadic_parameter_declaration) @parameter.rest

(template_argument_list) @ignore
(parameter_pack_expansion) @argument.spread
