; Every place where an identifier is read, other than as an object or a callee. Capturing all identifiers would
; be shorter, and would double the number of matches.
(argument_list (identifier) @name)
(binary_operator (identifier) @name)
(boolean_operator (identifier) @name)
(comparison_operator (identifier) @name)
(not_operator (identifier) @name)
(unary_operator (identifier) @name)
(conditional_expression (identifier) @name)
(parenthesized_expression (identifier) @name)
(await (identifier) @name)
(list (identifier) @name)
(set (identifier) @name)
(tuple (identifier) @name)
(expression_list (identifier) @name)
(pair (identifier) @name)
(subscript (identifier) @name)
(slice (identifier) @name)
(list_splat (identifier) @name)
(dictionary_splat (identifier) @name)
(yield (identifier) @name)
(type (identifier) @name)
(generic_type (identifier) @name)
(decorator (identifier) @name)
(expression_statement (identifier) @name)
(return_statement (identifier) @name)
(raise_statement (identifier) @name)
(assert_statement (identifier) @name)
(delete_statement (identifier) @name)
(print_statement (identifier) @name)
(chevron (identifier) @name)
(exec_statement (identifier) @name)
(if_statement (identifier) @name)
(elif_clause (identifier) @name)
(while_statement (identifier) @name)
(match_statement (identifier) @name)
(if_clause (identifier) @name)
(except_clause (identifier) @name)
(with_item (identifier) @name)
(interpolation (identifier) @name)
(format_expression (identifier) @name)
(list_comprehension (identifier) @name)
(set_comprehension (identifier) @name)
(generator_expression (identifier) @name)
(augmented_assignment (identifier) @name)
(keyword_argument value: (identifier) @name)
(assignment right: (identifier) @name)
(default_parameter value: (identifier) @name)
(typed_default_parameter value: (identifier) @name)
(named_expression value: (identifier) @name)
(for_statement right: (identifier) @name)
(for_in_clause right: (identifier) @name)
(lambda body: (identifier) @name)
(as_pattern . (identifier) @name)
(class_pattern (dotted_name . (identifier) @name))
(case_pattern (dotted_name . (identifier) @name (identifier)))
([(class_pattern (dotted_name (identifier) @object . (identifier) @property)) (case_pattern (dotted_name (identifier) @object . (identifier) @property))])
(attribute object: (_) @object attribute: (_) @property) @member
(call function: (_) @callee) @call
(decorator [(identifier) (attribute)] @callee)
[(for_statement) (while_statement)] @loop
(class_pattern . (dotted_name . (identifier) @object .) (case_pattern (keyword_pattern . (identifier) @property)))
(block) @branch

; Values.
(parenthesized_expression (_) @inner) @same
(await (_) @inner) @unwrap
(boolean_operator left: (_) @inner right: (_) @inner) @same
(conditional_expression . (_) @inner (_) . (_) @inner .) @same
(binary_operator left: (_) @inner operator: "|" right: (_) @inner) @same
(named_expression value: (_) @inner) @same
(assignment right: (assignment right: (_) @inner) @same)
(subscript value: (_) @object) @index
(list . (call) @inner) @list
(list . (call) [(call) (identifier) (attribute) (list_splat)] @inner) @list
(list_comprehension body: (_) @inner) @list
(return_statement (expression_list (_) @inner) @tuple)
(assignment right: (expression_list (_) @inner) @tuple)

; Types.
(type (_) @inner) @same
(union_type (_) @inner) @same
(member_type . (_) @object (identifier) @property) @member
(generic_type . (_) @object (type_parameter (_) @argument)) @generic
((subscript value: (_) @object subscript: [(identifier) (attribute) (subscript) (binary_operator) (none)] @argument) @index
 (#match? @object "^([\\w.]*\\.)?([A-Z]\\w*[a-z]\\w*|list|dict|set|tuple|type)$"))
(type (string (string_content) @name.quoted @inner) @same)
((type [(identifier) @_name (attribute attribute: (_) @_name)]) @self.type (#eq? @_name "Self"))
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base))
(class_definition type_parameters: (type_parameter (type (identifier) @typeparam)))
(function_definition type_parameters: (type_parameter (type (identifier) @typeparam)))
(type_alias_statement left: (type (identifier) @bind) right: (_) @type)
([
  (if_statement condition: (call function: (identifier) @_name arguments: (argument_list . (identifier) @narrowed . [(identifier) (attribute)] @type .)) consequence: (_) @region)
  (elif_clause condition: (call function: (identifier) @_name arguments: (argument_list . (identifier) @narrowed . [(identifier) (attribute)] @type .)) consequence: (_) @region)
] (#eq? @_name "isinstance"))

; Functions.
(lambda body: (_) @return) @function
(function_definition name: (_) @local) @function
(class_definition name: (_) @local) @anonymous
(function_definition return_type: (_) @returns)
(return_statement (_) @return)
(yield "yield" . (_) @yield)
([(parameters (identifier) @parameter) (lambda_parameters (identifier) @parameter)])
[(parameters) (lambda_parameters)] @parameters
(default_parameter name: (identifier) @parameter value: (_) @value)
(typed_parameter . (identifier) @parameter type: (_) @type)
(typed_default_parameter name: (_) @parameter type: (_) @type)
[(list_splat_pattern (identifier) @bind) (dictionary_splat_pattern (identifier) @bind)]
(parameters [(list_splat_pattern (identifier) @bind @literal @value) (dictionary_splat_pattern (identifier) @bind @literal @value)])
((decorated_definition (decorator (identifier) @_name) definition: (_ parameters: (parameters . (identifier) @unknown)))
 (#eq? @_name "staticmethod"))
((decorated_definition (decorator (_) @_name) definition: (_ name: (_) @getter)) (#match? @_name "property$"))
((decorated_definition (decorator (_) @_name) definition: (_ name: (_) @provider)) (#match? @_name "^(\\w+\\.)?fixture($|\\()"))

; Bindings.
(assignment left: (identifier) @bind right: (_) @value)
(assignment left: (identifier) @bind type: (_) @type)
(assignment left: [(pattern_list (identifier) @bind) (tuple_pattern (identifier) @bind) (list_pattern (identifier) @bind)] @targets right: (_) @value)
(assignment left: (attribute attribute: (_) @store) right: (_) @value)
(assignment left: (attribute attribute: (_) @store) type: (_) @type)
(assignment left: (pattern_list (attribute attribute: (_) @store)) @targets right: (_) @value)
(named_expression name: (_) @bind value: (_) @value)
(for_statement left: (identifier) @bind right: (_) @element)
(for_statement left: [(pattern_list (identifier) @bind) (tuple_pattern (identifier) @bind)] @targets right: (_) @element)
(pattern_list [(tuple_pattern (identifier) @bind) (list_pattern (identifier) @bind)])
(tuple_pattern [(tuple_pattern (identifier) @bind) (list_pattern (identifier) @bind)])
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(for_in_clause left: (identifier) @bind.early right: (_) @element)
(for_in_clause left: [(pattern_list (identifier) @bind.early) (tuple_pattern (identifier) @bind.early)] @targets right: (_) @element)
(with_item value: (as_pattern . (_) @entered alias: (as_pattern_target (identifier) @bind)))
(except_clause (as_pattern . (_) @type alias: (as_pattern_target (identifier) @bind)))
(as_pattern_target (tuple (identifier) @bind))
(case_pattern (dotted_name . (identifier) @bind .))
(case_pattern (as_pattern (identifier) @bind .))
[(global_statement (identifier) @nonlocal @name) (nonlocal_statement (identifier) @nonlocal)]

; Imports.
(import_statement name: (dotted_name . (identifier) @module @import))
(import_statement name: (dotted_name (identifier) . (identifier)) @module)
(import_statement name: (aliased_import name: (_) @module @import alias: (_) @alias))
(import_from_statement module_name: (_) @module @object name: (dotted_name (identifier) @property @import))
(import_from_statement
  module_name: (_) @module @object
  name: (aliased_import name: (dotted_name (identifier) @property @import) alias: (_) @alias))
(import_from_statement module_name: (_) @module @import.glob @export.glob (wildcard_import))
; A name in `__all__` is exported.
([(assignment left: (identifier) @_list right: (_ (string . (string_start) . (string_content) @name @import.path)))
  (augmented_assignment left: (identifier) @_list right: (_ (string . (string_start) . (string_content) @name @import.path)))]
 (#eq? @_list "__all__"))
