; include: javascript/shared-occurrences.scm
; include: javascript/jsx-occurrences.scm

(formal_parameters [(identifier) @parameter (assignment_pattern left: (_) @parameter) (object_pattern) @parameter (array_pattern) @parameter])
[(for_statement) (for_in_statement) (while_statement)] @loop
(class_heritage (_) @base)
; A mixin, as in `extends Timed(Base)`, derives from its argument.
(class_heritage (call_expression arguments: (arguments . [
  (identifier) @base
  (member_expression) @base
  (call_expression) @base
  (call_expression arguments: (arguments . [(identifier) (member_expression) (call_expression)] @base))])))
(field_definition property: (_) @bind value: (_) @value)
