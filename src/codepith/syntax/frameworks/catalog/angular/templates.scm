((pair key: (_) @_key value: (string) @template) (#eq? @_key "templateUrl") (#set! self))
((decorator (call_expression function: (_) @_name arguments: (arguments (object
   (pair key: (_) @_key value: [(string) (template_string)] @inline)))))
 (#eq? @_name "Component") (#eq? @_key "template") (#set! self))

((decorator (call_expression function: (_) @_name arguments: (arguments (object (pair key: (_) @_key value: (string) @key)))))
 (#eq? @_name "Component") (#eq? @_key "selector") (#set! space "element"))
((decorator (call_expression function: (_) @_name arguments: (arguments (object (pair key: (_) @_key value: (string) @key)))))
 (#eq? @_name "Pipe") (#eq? @_key "name") (#set! space "pipe") (#set! member "transform"))
