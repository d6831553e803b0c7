(command name: (command_name (word) @name @callee))
(variable_name) @name
; Commands that take a function's name.
((command name: (command_name) @_name . argument: (word) @name)
 (#any-of? @_name "trap" "time" "run" "exec" "nohup" "eval"))
((command argument: (word) @_option . argument: (word) @name) (#eq? @_option "-F"))

((declaration_command . ["local" "declare" "typeset"] [(variable_name) @bind (variable_assignment name: (variable_name) @bind)]))
(variable_assignment name: (variable_name) @assign)

((command name: (command_name) @_name . argument: (_) @module) (#any-of? @_name "source" "." "load"))
