; What JavaScript and TypeScript have in common.

[(identifier) (shorthand_property_identifier)] @name
(member_expression object: (_) @object property: (_) @property) @member
(subscript_expression object: (_) @object index: (string . (string_fragment) @property .))
(call_expression function: (_) @callee) @call
(new_expression constructor: (_) @callee) @call
(decorator [(identifier) (member_expression)] @callee)
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope

; Values.
(this) @self
(super) @super
[(null) (undefined)] @nothing
(variable_declarator value: [(string) (template_string) (number) (regex)] @literal)
(member_expression object: [(string) (template_string) (regex) (array)] @literal)
(variable_declarator value: (array) @list)
(variable_declarator value: (array . (new_expression) @inner) @list)
(variable_declarator value: (array . (new_expression) (expression) @inner) @list)
(parenthesized_expression . (_) @inner) @same
(await_expression (_) @inner) @unwrap
(ternary_expression consequence: (_) @inner alternative: (_) @inner) @same
(binary_expression left: (_) @inner operator: ["||" "??"] right: (_) @inner) @same
(assignment_expression right: (assignment_expression right: (_) @inner) @same)
(variable_declarator value: (assignment_expression right: (_) @inner) @same)
(subscript_expression object: (_) @object) @index
((member_expression object: (_) @argument property: (_) @_name) @same (#eq? @_name "prototype"))
((call_expression function: (_) @_name arguments: (arguments . (_) @inner)) @same (#any-of? @_name
  "Object.freeze" "memo" "React.memo" "forwardRef" "React.forwardRef" "useCallback" "React.useCallback"))
((call_expression function: (member_expression object: (_) @inner property: (_) @_name)) @same (#eq? @_name "bind"))
(if_statement
  condition: (parenthesized_expression (binary_expression left: (identifier) @narrowed operator: "instanceof" right: (_) @type))
  consequence: (_) @region)
(ternary_expression condition: (binary_expression left: (identifier) @narrowed operator: "instanceof" right: (_) @type) consequence: (_) @region)

; Objects. One that a module offers is a type, even if it only gathers names from elsewhere.
(object) @object.literal
(export_statement value: (object) @anonymous)
(export_statement declaration: (_ (variable_declarator value: (object [(shorthand_property_identifier) (pair value: (identifier))]) @anonymous)))
(assignment_expression left: (member_expression object: (this)) right: (object (pair value: (new_expression))) @anonymous)
(return_statement (object (shorthand_property_identifier)) @anonymous)
(object (shorthand_property_identifier) @field @value)
(object (pair key: (property_identifier) @field value: (_) @value))
(object (spread_element (_) @spread))
(class_declaration name: (_) @local) @anonymous
(class) @anonymous
(class name: (_) @ignore)

; Functions.
(arrow_function) @function
[(function_declaration name: (_) @local) (generator_function_declaration name: (_) @local)] @function.free
(method_definition name: (_) @local.member) @function.free
[(function_expression) (generator_function)] @function.free
(arrow_function body: (expression) @return)
(arrow_function parameter: (_) @parameter)
(function_expression name: (_) @bind.own)
(return_statement (_) @return)
(yield_expression (_) @yield)
(method_definition "get" name: (_) @getter)

; Where a literal's type is expected.
(object [(pair key: (property_identifier) @entry) (shorthand_property_identifier) @entry (method_definition name: (property_identifier) @entry)]) @within
([(call_expression function: (_) @callee arguments: (arguments
    [(object) (array) (arrow_function) (function_expression) (ternary_expression)] @expected) @arguments)
  (new_expression constructor: (_) @callee arguments: (arguments
    [(object) (array) (arrow_function) (function_expression) (ternary_expression)] @expected) @arguments)]
 (#not-any-of? @callee "Object.freeze" "memo" "React.memo" "useCallback" "React.useCallback"))
((call_expression function: (_) @_name arguments: (arguments . [(object) (arrow_function) (function_expression)] @expected)) @within
 (#any-of? @_name "Object.freeze" "memo" "React.memo" "useCallback" "React.useCallback"))
[(return_statement (expression) @expected) (arrow_function body: (expression) @expected)]
(assignment_expression left: (_) @value right: (expression) @expected)
(pair key: (property_identifier) @key value: [(object) (array) (arrow_function) (function_expression) (ternary_expression)] @expected)
(array [(object) (array) (arrow_function) (function_expression) (ternary_expression)] @expected) @element
[(parenthesized_expression (expression) @expected) (object (spread_element (expression) @expected))
 (ternary_expression consequence: (expression) @expected) (ternary_expression alternative: (expression) @expected)
 (binary_expression operator: ["&&" "||" "??"] right: (expression) @expected)] @within

; Bindings.
(variable_declarator name: (identifier) @bind value: (_) @value)
(variable_declarator name: (identifier) @bind @uninitialised !value)
(variable_declaration (variable_declarator name: (identifier) @hoisted))
(variable_declarator name: (array_pattern [(identifier) (object_pattern)] @bind) @targets value: (_) @value)
(pair_pattern value: (identifier) @bind)
(array_pattern (identifier) @bind)
(rest_pattern (identifier) @bind)
(assignment_pattern left: (identifier) @bind)
(for_in_statement left: [(identifier) (object_pattern)] @bind operator: "of" right: (_) @element)
(for_in_statement left: (array_pattern [(identifier) (object_pattern)] @bind) @targets operator: "of" right: (_) @element)
(for_in_statement left: (identifier) @bind operator: "in")
(catch_clause parameter: (identifier) @bind)
(assignment_expression left: (identifier) @assign right: (_) @value)
(assignment_expression left: (member_expression property: (_) @store) right: (_) @value)
[(augmented_assignment_expression left: (_) @written) (update_expression argument: (_) @written)]

; Destructuring.
(object_pattern) @pattern
[(variable_declarator name: (object_pattern) @bind value: (_) @value) (assignment_expression left: (object_pattern) @bind right: (_) @value)]
(object_pattern [
  (shorthand_property_identifier_pattern) @property @bind @value
  (object_assignment_pattern left: (shorthand_property_identifier_pattern) @property @bind @value)
  (pair_pattern key: (property_identifier) @property @value value: [
    (identifier) @bind (object_pattern) @bind (assignment_pattern left: [(identifier) (object_pattern)] @bind)])]) @object
(object_pattern (pair_pattern key: (property_identifier) @property value: [(array_pattern) (member_expression)])) @object

; Imports and exports.
((call_expression
   function: (member_expression object: (call_expression function: (import)) @entered property: (_) @_name)
   arguments: (arguments . [(arrow_function) (function_expression)] @callback))
 (#eq? @_name "then"))
([(call_expression function: (_) @_name arguments: (arguments . (arrow_function body: (call_expression function: (import) @import.lazy) @value)))
  (pair key: (_) @_name value: (arrow_function body: (call_expression function: (import) @import.lazy) @value))]
 (#match? @_name "(lazy|dynamic|loadable|[cC]omponent)$"))
(import_statement source: (_) @module)
(import_statement (import_clause (identifier) @import.default) source: (_) @value)
(import_statement (import_clause (namespace_import (identifier) @alias)) source: (_) @import)
(import_statement (import_clause (named_imports (import_specifier name: (_) @property @import !alias))) source: (_) @object)
(import_statement (import_clause (named_imports (import_specifier name: (_) @property @import alias: (_) @alias))) source: (_) @object)
(export_statement source: (_) @module)
(export_statement "*" source: (_) @export.glob)
(export_statement (namespace_export (identifier) @export @ignore) source: (_) @value)
(export_statement (export_clause (export_specifier name: (_) @property)) source: (_) @object)
(export_specifier name: (_) @export !alias)
(export_specifier name: (_) @export alias: (_) @alias @ignore)
(export_statement "default" declaration: (_ name: (_) @export.default))
(export_statement "default" value: (_) @export.default)
(export_statement declaration: (_ name: (_) @export))
(export_statement declaration: (_ (variable_declarator name: [(identifier) @export (object_pattern (shorthand_property_identifier_pattern) @export)])))

; CommonJS.
((call_expression function: [(identifier) (import)] @_name arguments: (arguments . (string) @module @inner)) @same
 (#any-of? @_name "require" "import"))
((variable_declarator name: (identifier) @alias value: (call_expression function: (identifier) @_name) @import) (#eq? @_name "require"))
((variable_declarator name: (identifier) @alias value: (member_expression object: (call_expression function: (identifier) @_name)) @import)
 (#eq? @_name "require"))
((variable_declarator name: (object_pattern (shorthand_property_identifier_pattern) @import) value: (call_expression function: (identifier) @_name))
 (#eq? @_name "require"))
((variable_declarator name: (object_pattern (pair_pattern key: (_) @import value: (identifier) @alias)) value: (call_expression function: (identifier) @_name))
 (#eq? @_name "require"))
((assignment_expression left: [(member_expression) (identifier)] @_target right: (_) @export.whole) (#any-of? @_target "module.exports" "exports"))
((assignment_expression left: (member_expression) @_target right: (object) @anonymous) (#eq? @_target "module.exports"))
((assignment_expression left: (member_expression object: (_) @_object property: (_) @export) right: (_) @value)
 (#any-of? @_object "exports" "module.exports"))
((member_expression object: [(identifier) (member_expression)] @module.own) (#any-of? @module.own "exports" "module.exports"))
