; include: javascript/shared-occurrences.scm

(type_identifier) @name.type
(nested_type_identifier module: (_) @object name: (_) @property @type) @member
(nested_type_identifier module: (identifier) @name.type)
(nested_identifier object: (_) @object property: (_) @property) @member

; Values.
(non_null_expression (_) @inner) @same
(satisfies_expression . (_) @inner) @same
(as_expression (_) . (_) @argument .) @same
(as_expression . (_) @inner . "as" . "const") @same
(new_expression constructor: (_) @object type_arguments: (type_arguments (_) @argument) @generic) @call

; Types.
(type_annotation (_) @inner) @same
[(parenthesized_type (_) @inner) (readonly_type (_) @inner) (union_type (_) @inner) (intersection_type (_) @inner)] @same
(generic_type name: (_) @object type_arguments: (type_arguments (_) @argument)) @generic
(array_type (_) @argument) @list
(tuple_type (_) @argument) @tuple
(type_query (_) @value) @typeof
(this_type) @self.type
((predefined_type) @literal (#any-of? @literal "string" "number" "boolean" "bigint" "symbol"))
(literal_type [(null) (undefined)]) @nothing
(literal_type [(string) (number)]) @literal
[(function_type return_type: (_) @returns) (constructor_type type: (_) @returns)] @function
(type_annotation (object_type) @anonymous)
[(union_type (object_type) @anonymous) (type_arguments (object_type) @anonymous) (array_type (object_type) @anonymous)]
(type_annotation (intersection_type (object_type) @anonymous))
; `{ -readonly [K in keyof T]: T[K] }` has the members of `T`.
((object_type . (index_signature
   (mapped_type_clause type: (index_type_query (_) @inner) !alias) type: (_ (lookup_type . (_) @_source))) .) @same
 (#eq? @inner @_source))
(type_alias_declaration name: (_) @bind.type value: (_) @type)
(type_alias_declaration value: (intersection_type [(type_identifier) (generic_type) (nested_type_identifier)] @base))
(type_parameter name: (_) @typeparam)
(type_parameter name: (_) @typeparam constraint: (constraint (_) @type))
[(infer_type (type_identifier) @ignore) (mapped_type_clause name: (_) @ignore) (index_signature name: (_) @ignore)]
(extends_clause value: (_) @base !type_arguments)
(extends_clause value: (_) @object type_arguments: (type_arguments (_) @argument) @generic @base)
; A mixin, as in `extends Timed(Base)`, derives from its argument.
(extends_clause value: (call_expression arguments: (arguments . [
  (identifier) @base
  (member_expression) @base
  (call_expression) @base
  (call_expression arguments: (arguments . [(identifier) (member_expression) (call_expression)] @base))])))
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)
(variable_declarator type: (type_annotation (_) @base) value: (object) @object.literal)

[(abstract_class_declaration name: (_) @local) (interface_declaration name: (_) @local) (enum_declaration name: (_) @local)] @anonymous

; Members.
[(method_signature name: (_) @local.member) (abstract_method_signature name: (_) @local.member)] @function
(function_signature name: (_) @local) @function
(public_field_definition name: (_) @bind type: (_) @type)
(public_field_definition name: (_) @bind value: (_) @value)
(property_signature name: (_) @bind @bind.member type: (_) @type)
[(property_signature name: (_) @optional "?") (method_signature name: (_) @optional "?")]
(method_signature "get" name: (_) @getter)
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @field type: (_) @type)

; Functions.
[(call_signature) (construct_signature)] @scope
(tuple_type [(required_parameter name: (_) @ignore) (optional_parameter name: (_) @ignore)])
[(required_parameter pattern: (_) @parameter) (optional_parameter pattern: (_) @parameter)]
[(required_parameter pattern: (_) @parameter type: (_) @type) (optional_parameter pattern: (_) @parameter type: (_) @type)]
[
  (function_declaration return_type: (_) @returns) (function_signature return_type: (_) @returns)
  (method_definition return_type: (_) @returns) (method_signature return_type: (_) @returns)
  (abstract_method_signature return_type: (_) @returns) (arrow_function return_type: (_) @returns)
  (function_expression return_type: (_) @returns) (generator_function_declaration return_type: (_) @returns)
]
(required_parameter pattern: (rest_pattern) @variadic)
(variable_declarator name: [(identifier) (object_pattern)] @bind type: (_) @type)
((call_expression
   function: (_) @_name type_arguments: (type_arguments (_) . (_) @type)
   arguments: (arguments . (_ parameters: (formal_parameters . (required_parameter pattern: (_) @parameter !type)))))
 (#any-of? @_name "forwardRef" "React.forwardRef"))

; Where a literal's type is expected.
[(variable_declarator type: (_) @type value: (_) @expected) (public_field_definition type: (_) @type value: (_) @expected)
 (required_parameter type: (_) @type value: (_) @expected)
 (as_expression . (_) @expected . (_) @type .) (satisfies_expression . (_) @expected . (_) @type .)]
(as_expression . (_) @expected . "as" . "const") @within

; Imports and exports.
(import_require_clause (identifier) @alias source: (_) @module @import)
(import_alias . (identifier) @alias (_) @import)
(export_statement "=" (_) @export.whole)
(export_statement declaration: (ambient_declaration [(_ name: (_) @export) (_ (variable_declarator name: (_) @export))]))

; Injection by class. A token, which is written in capitals or says that it is one, tells nothing of its value.
((call_expression function: (_) @_name !type_arguments arguments: (arguments . (identifier) @argument)) @same
 (#match? @_name "^(inject|TestBed[.](inject|get)|(this[.])?(\\w*[iI]njector|module|moduleRef|container)[.](get|resolve))$")
 (#match? @argument "^[A-Z]\\w*[a-z]") (#not-match? @argument "(Token|Key|Symbol)$"))
((call_expression function: (_) @_name type_arguments: (type_arguments . (_) @argument .)) @same
 (#any-of? @_name "inject" "TestBed.inject"))
