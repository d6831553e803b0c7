(parameters) @parameters
(typed_parameter . (_) @parameter.name type: (_) @parameter.type)
(default_parameter name: (_) @parameter.name) @parameter.optional
(typed_default_parameter name: (_) @parameter.name type: (_) @parameter.type) @parameter.optional
(list_splat_pattern (_) @parameter.name) @parameter.rest @keyword_only.after
(dictionary_splat_pattern) @parameter.keyword_rest
(keyword_separator) @keyword_only.after @ignore
(positional_separator) @positional_only.before @ignore

(argument_list) @arguments
(generator_expression) @arguments.lone
(keyword_argument name: (_) @argument.keyword)
(list_splat) @argument.spread
(dictionary_splat) @argument.keyword_spread

(function_definition return_type: (_) @returns)
(expression_statement [(call) @result.dropped (await (_) @result.dropped)])

(class_definition body: (_) @fields)
((expression_statement (assignment left: (_) @parameter.name type: (_) @parameter.type)) @field
 (#not-match? @parameter.type "ClassVar|KW_ONLY"))
(expression_statement (assignment right: (_))) @parameter.optional
((function_definition name: (_) @fields.overruled) (#eq? @fields.overruled "__init__"))
