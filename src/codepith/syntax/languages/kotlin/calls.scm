[(function_value_parameters) @parameters (primary_constructor (class_parameters) @parameters)]
[(parameter (identifier) @parameter.name . ":") (class_parameter (identifier) @parameter.name . ":")]
["=" (class_parameter "=")] @parameter.optional
([(parameter_modifiers) @parameter.rest (class_parameter (modifiers) @parameter.rest)] (#match? @parameter.rest "\\bvararg\\b"))

(value_arguments) @arguments
(annotated_lambda) @arguments.trailing
(type_arguments) @ignore
(value_argument (_) @argument.keyword . "=")
(value_argument (spread_expression)) @argument.spread

(function_declaration (function_value_parameters) . ":" . (_) @returns)
