; include: c/shared-occurrences.scm

(namespace_identifier) @name.type
(preproc_def name: (_) @macro)
(this) @self
(placeholder_type_specifier) @nothing
(subscript_expression argument: (_) @object) @index
(new_expression type: (_) @callee) @call
(declaration type: (_) @callee declarator: (init_declarator declarator: (identifier) value: [(argument_list) (initializer_list)]))
(compound_statement (declaration type: [(type_identifier) (qualified_identifier) (template_type)] @callee . declarator: (identifier)))
(compound_literal_expression type: (_) @callee) @call
(field_expression argument: (_) @object field: [
  (template_method name: (_) @property) (dependent_name (template_method name: (_) @property))]) @member
(field_initializer (field_identifier) @name)
; In `A(int size) : size(size)`, the parameter does not shadow the field that is set.
((function_definition
   declarator: (function_declarator parameters: (parameter_list
     (_ declarator: [(identifier) @_parameter (_ (identifier) @_parameter) (_ (_ (identifier) @_parameter))])))
   (field_initializer_list (field_initializer (field_identifier) @property)))
 (#eq? @_parameter @property))
((call_expression function: (template_function name: (identifier) @_cast arguments: (_ . (_) @argument))) @same
 (#match? @_cast "_cast$"))
((call_expression function: (qualified_identifier name: (template_function name: (_) @_make arguments: (_ . (_) @argument @callee)))) @same
 (#match? @_make "^make_(unique|shared)$"))
; Google Mock names a method apart from its object.
((call_expression function: (identifier) @_macro arguments: (argument_list . (_) @object . (call_expression function: (identifier) @property)))
 (#any-of? @_macro "EXPECT_CALL" "ON_CALL"))

; `a::b::c` nests to the right.
(qualified_identifier scope: (_) @object name: [(identifier) (type_identifier)] @property) @member
(qualified_identifier scope: (_) @object name: [
  (template_type name: (_) @property)
  (template_function name: (_) @property)
  (qualified_identifier scope: [(namespace_identifier) @property (template_type name: (_) @property)])] @inner) @same
(qualified_identifier !scope name: [(qualified_identifier) (template_type) (template_function)] @inner) @same
(qualified_identifier !scope "::" @global @object name: [(identifier) (type_identifier)] @property) @member
(dependent_type (_) @inner) @same
(template_function name: (_) @inner) @same
(template_type name: (_) @object) @generic
(template_type name: (_) @object arguments: (template_argument_list (type_descriptor) @argument)) @generic

(base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @base)
; The body of `TEST_F(Fixture, Name)` is a subclass of its fixture.
((function_definition
   type: (type_identifier) @_macro declarator: (function_declarator declarator: (identifier) @base) body: (_) @anonymous)
 (#match? @_macro "^(TYPED_TEST|TEST_[FP])"))
(type_parameter_declaration (type_identifier) @typeparam)
(optional_type_parameter_declaration name: (_) @typeparam)
(alias_declaration name: (_) @bind type: (_) @type)

(lambda_expression) @function
(compound_statement [(class_specifier name: (_) @local body: (_)) (struct_specifier name: (_) @local body: (_))] @anonymous)
(compound_statement (declaration type: [(class_specifier !name body: (_)) (struct_specifier !name body: (_))] @anonymous))
(field_declaration_list (function_definition declarator: (function_declarator declarator: (field_identifier) @local.member)) @function)
[(for_range_loop) (catch_clause) (if_statement) (while_statement) (switch_statement)] @scope
(trailing_return_type (_) @returns)
(optional_parameter_declaration type: (_) @type declarator: (_) @parameter)
(init_declarator declarator: (_) @bind value: (_) @value)
(for_range_loop type: (_) @type declarator: (_) @bind right: (_) @element)
(structured_binding_declarator (identifier) @bind)

(using_declaration "namespace" (_) @import.glob)
(using_declaration "using" . (qualified_identifier name: [(identifier) @import (qualified_identifier name: (identifier) @import)]))
(namespace_alias_definition name: (_) @import (namespace_identifier) @value)
