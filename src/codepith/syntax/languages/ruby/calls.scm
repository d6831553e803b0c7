(method_parameters) @parameters
[(method !parameters) (singleton_method !parameters)] @parameters.none
(_ name: (_) @parameter.name)
(_ value: (_)) @parameter.optional
(keyword_parameter) @parameter.keyword_only
[(splat_parameter) (forward_parameter)] @parameter.rest
[(hash_splat_parameter) (forward_parameter)] @parameter.keyword_rest

(argument_list) @arguments
(_ key: (_) @argument.keyword)
[(splat_argument) (forward_argument)] @argument.spread
[(hash_splat_argument) (forward_argument)] @argument.keyword_spread
[(block_parameter) (block_argument)] @ignore
