(identifier) @name
(navigation_expression . (_) @object (identifier) @property .) @member
(call_expression . (_) @callee) @call
; In `f(x) {…}`, the lambda is one more argument of the same call.
(call_expression . (call_expression) @inner . (annotated_lambda)) @same
(infix_expression . (_) @object . (identifier) @property @callee . (_) .) @call
(callable_reference (identifier) @inner) @same
(constructor_invocation . (user_type) @inner) @same
(constructor_delegation_call ["this" "super"] @callee)
(value_argument . (identifier) @ignore . "=")
(call_expression . [(identifier) (navigation_expression)] @object . (value_arguments (value_argument . (identifier) @label . "=")))
[(this_expression (identifier) @ignore) (return_expression label: (_) @ignore)]
[(block) (for_statement) (catch_block) (when_expression)] @scope

; Values.
((this_expression) @self (#eq? @self "this"))
"this" @self
[(super_expression) "super"] @super
((identifier) @nothing (#eq? @nothing "null"))
((identifier) @unknown (#any-of? @unknown "it" "field"))
(string_literal) @literal @template
[(parenthesized_expression (_) @inner) (unary_expression argument: (_) @inner "!!")] @same
(as_expression right: (_) @argument) @same
(binary_expression left: (_) @inner "?:" right: (_) @inner) @same
(index_expression . (_) @object) @index
(object_literal) @anonymous
((call_expression . (navigation_expression . (_) @inner (identifier) @_method .)) @same (#any-of? @_method "apply" "also"))

; Types.
(user_type (identifier) @name.type)
(user_type (identifier) @object . (identifier) @property)
(user_type (identifier) @inner .) @same
(user_type (identifier) @object . (type_arguments (type_projection (_) @argument .)) .) @generic
[(nullable_type (_) @inner) (parenthesized_type (_) @inner)] @same
(function_type) @function
(function_type (_) @returns .)
(delegation_specifier [(user_type) @base (constructor_invocation . (_) @base) (explicit_delegation . (_) @base)])
(type_parameter (identifier) @typeparam)
(type_parameter (identifier) @typeparam . (_) @type)
(if_expression condition: (is_expression left: (identifier) @narrowed "is" right: (_) @type) . (_) @region)
(when_expression (when_subject . (identifier) @narrowed .) (when_entry . (type_test "is" (_) @type) . "->" (_) @region))
(type_alias type: (_) @bind (_) @type .)
(platform_modifier) @variant

; Functions.
[(lambda_literal) (anonymous_function)] @function
(function_declaration name: (_) @local) @function
[(block (class_declaration name: (_) @local) @anonymous) (lambda_literal (class_declaration name: (_) @local) @anonymous)]
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] @returns)
(function_body "=" (_) @return)
[(source_file (function_declaration [(user_type) (nullable_type)] @owner @receiver . name: (_)))
 (class_body (function_declaration [(user_type) (nullable_type)] @owner @receiver . name: (_)))]
(property_declaration [(user_type) (nullable_type)] . (variable_declaration . (identifier) @extension_method))
(parameter (identifier) @parameter . (_) @type)
(class_parameter (identifier) @parameter . (_) @type)
(class_parameter (identifier) @field . (_) @type)
(lambda_parameters (variable_declaration . (identifier) @parameter))
(lambda_parameters (variable_declaration . (identifier) @parameter . (_) @type))
(call_expression . (navigation_expression) @callee . (annotated_lambda (lambda_literal) @callback))
((call_expression . (navigation_expression . (_) @receiver.implicit (identifier) @_method .) . (annotated_lambda (lambda_literal) @region))
 (#any-of? @_method "apply" "run") (#not-eq? @receiver.implicit "kotlin"))
((call_expression
   . (call_expression . (identifier) @_function . (value_arguments . (value_argument . (_) @receiver.implicit .) .))
   . (annotated_lambda (lambda_literal) @region))
 (#eq? @_function "with"))

; Bindings.
(property_declaration (variable_declaration . (identifier) @bind))
(property_declaration (variable_declaration . (identifier) @bind . (_) @type))
(property_declaration (variable_declaration . (identifier) @bind) "=" . (_) @value)
(multi_variable_declaration (variable_declaration . (identifier) @bind))
(for_statement (variable_declaration . (identifier) @bind) . (_) @element)
(when_subject (variable_declaration . (identifier) @bind) . (_) @value)
(catch_block (identifier) @bind . (_) @type)
(assignment left: [(identifier) @store (navigation_expression (identifier) @store .)])

; Imports.
(qualified_identifier . (identifier) @name.type)
(package_header (qualified_identifier) @package)
(package_header (qualified_identifier (identifier) @ignore))
(import (qualified_identifier (identifier) @object . (identifier) @property))
(qualified_identifier (identifier) @inner .) @same
((import (qualified_identifier (identifier) @import .)) @_import (#not-match? @_import "\\*|\\sas\\s"))
(import (qualified_identifier (identifier) @import .) (identifier) @alias)
(import (qualified_identifier) @import.glob "*")
