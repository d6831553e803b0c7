((call function: (_) @_name arguments: (argument_list . [(identifier) (attribute)] @runs))
 (#match? @_name "(^|[.])(Depends|Security)$") (#set! kind "inject"))
((call function: (attribute attribute: (_) @_name) arguments: (argument_list . [(identifier) (attribute)] @runs)) (#eq? @_name "add_task"))
