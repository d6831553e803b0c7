((call function: (_) @_name arguments: (argument_list (keyword_argument name: (_) @setting)))
 (#match? @_name "(^|[.])(override|modify)_settings$|^self[.]settings$"))
