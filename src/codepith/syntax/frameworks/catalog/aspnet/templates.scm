((invocation_expression function: (_) @_name arguments: (argument_list . (argument (string_literal) @template)))
 (#any-of? @_name "View" "PartialView"))
((invocation_expression function: (_) @_name arguments: (_) @_arguments) @call
 (#any-of? @_name "View" "PartialView") (#not-match? @_arguments "^[(](\"|nameof)") (#set! own_name))
; The code behind a page or a component.
((class_declaration (modifier) @_modifier name: (_) @call) (#eq? @_modifier "partial") (#set! own_name) (#set! self))
