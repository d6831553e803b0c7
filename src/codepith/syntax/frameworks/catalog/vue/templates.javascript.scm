; The members of a component that is written with the options API.
((pair key: (_) @_group value: (object [(method_definition name: (_) @key) (pair key: (_) @key value: [(function_expression) (arrow_function)])]))
 (#any-of? @_group "methods" "computed") (#set! space "member"))
