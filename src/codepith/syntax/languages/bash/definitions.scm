((function_definition name: (_) @name body: (_ . "{" @name.end)) @test (#eq? @name "_t_") (#set! strip "^@test\\s+|\\s*\\{$"))
; A function defined inside another is global all the same.
((function_definition name: (_) @name) @function (#set! nested) (#set! exact))

(command (variable_assignment name: (_) @name) @ignore)
(variable_assignment name: (variable_name) @name) @variable

[(for_statement) (c_style_for_statement) (while_statement) (subshell) (command_substitution)] @closure

(comment) @comment
((comment) @comment.free (#match? @comment.free "^#!"))
