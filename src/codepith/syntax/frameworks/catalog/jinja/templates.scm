((call function: (attribute object: (call function: (attribute attribute: (_) @_get) arguments: (argument_list . (_) @template)) attribute: (_) @_name)) @call
 (#eq? @_get "get_template") (#match? @_name "^render") (#set! keywords))
((assignment right: (call function: (attribute attribute: (_) @_name) arguments: (argument_list . (_) @template))) (#eq? @_name "get_template"))
((call function: (attribute attribute: (_) @_name) arguments: (argument_list (keyword_argument name: (_) @key value: (_) @value)))
 (#eq? @_name "render"))
((call function: (attribute attribute: (_) @_name) arguments: (argument_list . (string))) @call
 (#eq? @_name "TemplateResponse") (#set! template "0") (#set! data "1 context"))
((call function: (attribute attribute: (_) @_name) arguments: (argument_list . [(identifier) (keyword_argument)])) @call
 (#eq? @_name "TemplateResponse") (#set! template "name 1") (#set! data "context 2"))

((assignment left: (subscript value: (attribute attribute: (_) @_table) subscript: (string) @key) right: (_) @value)
 (#eq? @_table "filters") (#set! space "filter"))
((assignment left: (subscript value: (attribute attribute: (_) @_table) subscript: (string) @key) right: (_) @value)
 (#eq? @_table "globals") (#set! space "global"))
