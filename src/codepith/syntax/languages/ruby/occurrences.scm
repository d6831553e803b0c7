[(identifier) (constant) (global_variable)] @name
[(instance_variable) (class_variable)] @property
(call method: (_) @callee) @call
(call receiver: (_) @object method: [(identifier) (constant)] @property)
(scope_resolution scope: (_) @object name: (_) @property) @member
(scope_resolution !scope "::" @global @object name: (_) @property) @member
[(while) (until) (for)] @loop
[(then) (else) (do) (rescue) (if_modifier) (unless_modifier)] @branch

; Symbols that name a method or a constant.
(block_argument "&" @unknown @object (simple_symbol) @property)
((call !receiver method: (identifier) @_name arguments: (argument_list (simple_symbol) @property))
 (#match? @_name "^(autoload|private|public|protected|module_function|private_c\\w+|helper_method|validate|(skip_)?(before|after|around)_\\w+)$"))
((call !receiver method: (identifier) @_name arguments: (argument_list . (simple_symbol) @property))
 (#any-of? @_name "send" "public_send" "method" "instance_method"))
((call receiver: (_) @object method: (identifier) @_name arguments: (argument_list . (simple_symbol) @property))
 (#any-of? @_name "send" "public_send" "try" "method" "instance_method"))
((call method: (identifier) @_name arguments: (argument_list (_) (simple_symbol) @property .)) (#eq? @_name "alias_method"))

; Values.
(self) @self
(super) @unknown @super.call
((identifier) @self @callee (#eq? @self "new"))
((call !receiver method: (identifier) @_name) @self (#eq? @_name "new"))
(comment) @nothing
(nil) @nothing
[(string) (hash) (integer) (float) (regex) (true) (false)] @literal
(array) @list
(array . (call) @inner) @list
(array . (call) [(call) (identifier) (instance_variable)] @inner) @list
(parenthesized_statements (_) @inner .) @same
(binary left: (_) @inner operator: ["||" "or"] right: (_) @inner) @same
(conditional consequence: (_) @inner alternative: (_) @inner) @same
[(assignment right: (_) @inner) (operator_assignment operator: "||=" right: (_) @inner)] @same
(element_reference object: (_) @object) @index
((call receiver: (self) method: (identifier) @_name) @self.type (#eq? @_name "class"))
((call receiver: (_) @inner method: (identifier) @_name) @same (#any-of? @_name "dup" "clone" "freeze" "tap"))
; A model's finders.
((call receiver: (constant) @argument method: (identifier) @_name arguments: (_)) @same
 (#match? @_name "^(find|find_(sole_)?by\\w*!?|find_or_\\w+_by!?|create!)$") (#match? @argument "^[A-Z]\\w*[a-z]"))
((call receiver: (call receiver: (constant) @argument method: (identifier) @_scope) method: (identifier) @_name) @same
 (#any-of? @_scope "where" "includes" "joins" "order") (#match? @_name "^(find|find_by!?|first!?|last!?|take!?)$")
 (#not-match? @same "(first|last|take)[(]\\d"))

; Types.
(superclass (_) @base)
((call !receiver method: (identifier) @_name arguments: (argument_list [(constant) (scope_resolution)] @base @mixin))
 (#any-of? @_name "include" "extend" "prepend"))

; Functions. The last expression is the result.
(lambda) @function
[(block) (do_block)] @scope
[(method body: (body_statement (_) @return .)) (singleton_method body: (body_statement (_) @return .))]
[(method body: (body_statement (_) @return . (comment) .)) (singleton_method body: (body_statement (_) @return . (comment) .))]
(method body: [(call) (instance_variable) (identifier)] @return)
(return (argument_list . (_) @return .))
(method_parameters (identifier) @parameter)
[(block_parameters (identifier) @bind) (lambda_parameters (identifier) @parameter) (destructured_parameter (identifier) @bind)]
[
  (optional_parameter name: (_) @bind) (keyword_parameter name: (_) @bind) (splat_parameter name: (_) @bind)
  (hash_splat_parameter name: (_) @bind) (block_parameter name: (_) @bind)
]
((call receiver: (_) @element method: (identifier) @_name block: (_ parameters: (block_parameters . (identifier) @bind .)))
 (#any-of? @_name "each" "map" "flat_map" "select" "reject" "find" "sum" "any?" "all?"))

; Bindings.
(assignment left: (identifier) @bind right: (_) @value)
(assignment left: (constant) @bind right: (_) @value)
(operator_assignment left: (identifier) @bind operator: "||=" right: (_) @value)
(assignment left: [(instance_variable) (class_variable)] @store right: (_) @value)
(operator_assignment left: [(instance_variable) (class_variable)] @store operator: "||=" right: (_) @value)
[(left_assignment_list (identifier) @bind) (rest_assignment (identifier) @bind) (destructured_left_assignment (identifier) @bind)]
(left_assignment_list (instance_variable) @store)
(for pattern: (identifier) @bind value: (in (_) @element))
(rescue variable: (exception_variable (identifier) @bind))
(rescue exceptions: (exceptions . (_) @type .) variable: (exception_variable (identifier) @bind))

; Imports. They bind no names: constants are global. So are those of a module that is included at the top.
((program (call !receiver method: (identifier) @_name arguments: (argument_list [(constant) (scope_resolution)] @import.glob @import.shared)))
 (#eq? @_name "include"))
((call !receiver method: (identifier) @_name arguments: (argument_list (string . (string_content) @module .) .))
 (#any-of? @_name "require" "require_relative" "load" "autoload"))
