((method_invocation name: (_) @sends arguments: (argument_list . (object_creation_expression) @event .)) (#eq? @sends "publishEvent"))
((method_declaration (modifiers [(marker_annotation name: (_) @_name) (annotation name: (_) @_name)]) name: (_) @listens
   parameters: (formal_parameters . (formal_parameter type: (_) @event) .))
 (#any-of? @_name "EventListener" "TransactionalEventListener"))
