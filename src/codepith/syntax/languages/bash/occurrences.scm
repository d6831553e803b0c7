(command name: (command_name (word) @name @callee))
(variable_name) @name
; Commands that take a function's name.
((command name: (command_name) @_name . argument: (word) @name)
 (#any-of? @_name "trap" "time" "run" "exec" "nohup" "eval"))
((command argument: (word) @_option . argument: (word) @name) (#eq? @_option "-F"))
; Any other command may run an argument, as `retry fetch_all` does. Plain words are too common to count.
((command name: (command_name) @_name @unknown @object argument: (word) @property)
 (#match? @property "^[a-z_][a-z0-9]*(_|::)[a-z0-9_:]+$") (#not-match? @_name "^(echo|printf|trap|time|run|exec|nohup|eval|complete|compgen)$"))

((declaration_command . ["local" "declare" "typeset"] [(variable_name) @bind (variable_assignment name: (variable_name) @bind)]))
(variable_assignment name: (variable_name) @assign)

((command name: (command_name) @_name . argument: (_) @module) (#any-of? @_name "source" "." "load"))
((command name: (_) @_name . argument: [(raw_string) (string)] @template) (#eq? @_name "trap"))
