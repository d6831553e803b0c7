; An action renders the view of its name, if there is one.
((class body: (body_statement (method name: (_) @call))) (#set! own_name) (#set! self))
((call !receiver method: (_) @_name) @call (#match? @_name "^render(_to_string)?$")
 (#set! template "action template 0") (#set! data "locals") (#set! self))
((call !receiver method: (_) @_name) @call (#match? @_name "^render(_to_string)?$")
 (#set! template "partial") (#set! path "{head}_{tail}") (#set! data "locals") (#set! self))

(assignment left: (instance_variable) @key right: (_) @value)

((module name: (_) @_name body: (body_statement (method name: (_) @key))) (#match? @_name "Helper$") (#set! space "helper"))
((call !receiver method: (_) @_name arguments: (argument_list (simple_symbol) @key @value)) (#eq? @_name "helper_method") (#set! space "helper"))
