((scoped_call_expression scope: (_) @runs name: (_) @_name) (#match? @_name "^dispatch(Sync|If|Unless|AfterResponse)?$"))
([(function_call_expression function: (_) @_name arguments: (arguments . (argument (object_creation_expression) @runs)))
  (member_call_expression name: (_) @_name arguments: (arguments . (argument (object_creation_expression) @runs)))]
 (#match? @_name "^dispatch(Sync|_sync)?$"))

((function_call_expression function: (_) @sends arguments: (arguments . (argument (object_creation_expression) @event))) (#eq? @sends "event"))
((scoped_call_expression scope: (_) @event name: (_) @sends) (#eq? @sends "dispatch"))
((method_declaration name: (_) @listens parameters: (formal_parameters . (simple_parameter type: (named_type (_) @event)) .)) (#eq? @listens "handle"))
