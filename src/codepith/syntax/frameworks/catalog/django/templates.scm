((call function: (_) @_name) @call (#match? @_name "^(shortcuts[.])?render$|TemplateResponse$")
 (#set! template "1 template_name template") (#set! data "2 context"))
((call function: (_) @_name) @call (#match? @_name "(^|[.])(render_to_string|get_template|select_template)$")
 (#set! template "0 template_name") (#set! data "1 context"))
((assignment left: (_) @_name right: (_) @template) (#match? @_name "^(self[.])?template_name$"))
((call function: (attribute attribute: (_) @_method) arguments: (argument_list (keyword_argument name: (_) @_name value: (_) @template)))
 (#eq? @_method "as_view") (#eq? @_name "template_name"))
; A function of the project's own that takes a template's name, and its keys as keywords.
((call function: (identifier) @_name arguments: (argument_list . (string) @template)) @call
 (#match? @template "[.](html|txt|json|xml).$") (#not-match? @_name "^(render_to_string|get_template|open|Path|path)$")
 (#set! guess) (#set! keywords))

; Keys that are set apart from the call.
(assignment left: (subscript value: (identifier) subscript: (string) @key) right: (_) @value)
((call function: (attribute attribute: (_) @_name) arguments: (argument_list (dictionary (pair key: (string) @key value: (_) @value))))
 (#any-of? @_name "update" "render"))
(return_statement (dictionary (pair key: (string) @key value: (_) @value)))
((assignment left: (identifier) @_name right: (_) @instance) (#eq? @_name "model") (#set! key "=object"))
((assignment left: (identifier) @_name right: (_) @instance) (#eq? @_name "form_class") (#set! key "=form"))

; Filters and tags, under their function's name or another.
((decorated_definition (decorator [(attribute) @_name (call function: (_) @_name arguments: (_) @_arguments)]) definition: (_ name: (_) @key))
 (#match? @_name "^register[.]filter$") (#not-match? @_arguments "[\"']") (#set! space "filter"))
((decorator (call function: (_) @_name) @call) (#eq? @_name "register.filter") (#set! key "0 name") (#set! space "filter"))
((decorated_definition (decorator [(attribute) @_name (call function: (_) @_name arguments: (_) @_arguments)]) definition: (_ name: (_) @key))
 (#match? @_name "^register[.]\\w*tag$") (#not-match? @_arguments "name ?=|^.[\"']\\w+[\"']") (#set! space "tag"))
((decorator (call function: (_) @_name) @call) (#match? @_name "^register[.]\\w*tag$") (#set! key "name 0") (#set! space "tag"))
((expression_statement (call function: (_) @_name arguments: (argument_list . (string) @key . (identifier) @value)))
 (#eq? @_name "register.filter") (#set! space "filter"))
((decorator (call function: (_) @_name arguments: (argument_list . (string) @template))) (#eq? @_name "register.inclusion_tag"))
