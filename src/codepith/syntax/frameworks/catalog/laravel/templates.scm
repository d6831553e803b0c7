((function_call_expression function: (_) @_name) @call (#eq? @_name "view") (#set! template "0") (#set! data "1"))
((member_call_expression name: (_) @_name) @call (#any-of? @_name "view" "markdown") (#set! template "0") (#set! data "1"))
((scoped_call_expression scope: (_) @_facade name: (_) @_name) @call (#eq? @_facade "View") (#eq? @_name "make") (#set! template "0") (#set! data "1"))
((scoped_call_expression scope: (_) @_facade name: (_) @_name) @call (#eq? @_facade "Route") (#eq? @_name "view") (#set! template "1") (#set! data "2"))

((function_call_expression function: (_) @_name arguments: (arguments (argument (string) @key))) (#eq? @_name "compact") (#set! variable "$"))
((member_call_expression name: (_) @_name arguments: (arguments . (argument (string) @key) . (argument (_) @value) .)) (#eq? @_name "with"))
