(identifier) @name
(type_identifier) @name.type
(field_expression value: (_) @object field: (field_identifier) @property) @member
(scoped_identifier path: (_) @object name: (identifier) @property) @member
(scoped_type_identifier path: (_) @object name: (_) @property @type) @member
; A path never starts at a variable.
[(scoped_identifier path: (identifier) @name.type) (scoped_type_identifier path: (identifier) @name.type)]
(scoped_identifier !path name: (_) @inner) @same
(call_expression function: (_) @callee) @call
(macro_invocation macro: (_) @callee)
(generic_function function: (_) @inner) @same
(struct_expression name: (_) @argument) @same
(struct_expression name: (_) @object @type body: (field_initializer_list (field_initializer field: (_) @property @written)))
(struct_pattern type: (_) @object @type (field_pattern name: (field_identifier) @property))
(struct_expression name: (_) @object @type body: (field_initializer_list (shorthand_field_initializer (_) @property @written)))
(struct_pattern type: (_) @object @type (field_pattern name: (shorthand_field_identifier) @property))
[(lifetime (identifier) @ignore) (label (identifier) @ignore) (attribute . (identifier) @ignore)]
[(block) (match_arm) (for_expression) (if_expression) (while_expression)] @scope

; The grammar does not read a macro's input. spec.toml masks the standard macros as calls.
[(macro_invocation (token_tree) @tokens) (macro_rule right: (_) @tokens) (attribute arguments: (_) @tokens)]
(macro_invocation (token_tree (string_literal) @template))
((call_expression function: (identifier) @_name arguments: (arguments (string_literal) @template))
 (#match? @_name "(println|format|write|writeln|assert)$"))

; Values.
[(field_expression value: (self) @self) (unary_expression (self) @self) (let_declaration value: (self) @self)]
([(identifier) (type_identifier)] @self.type (#eq? @self.type "Self"))
[(string_literal) (primitive_type)] @literal
[(parenthesized_expression (_) @inner) (reference_expression value: (_) @inner)] @same
; `*self` is still `Self`, except in an `impl` for a reference. `**self` is whatever `Self` points to.
((unary_expression "*" (_) @inner) @same (#not-any-of? @inner "self" "*self"))
(unary_expression "*" (self) @inner) @unwrap
(type_cast_expression type: (_) @argument) @same
(await_expression (_) @inner) @same
(try_expression (_) @inner) @unwrap
(index_expression . (_) @object) @index
(array_expression . (_) @inner) @list
(tuple_expression (_) @inner) @tuple
((call_expression function: (scoped_identifier) @_maker arguments: (arguments . (_) @inner)) @same
 (#match? @_maker "^(Box|Arc|Rc)::(new|pin|clone)$"))
((call_expression function: (field_expression value: (_) @inner field: (_) @_method)) @same (#eq? @_method "clone"))
((call_expression function: (scoped_identifier path: (_) @argument name: (_) @_name)) @same
 (#eq? @_name "default") (#not-eq? @argument "Default"))

; Types.
[(generic_type type: (_) @object type_arguments: (type_arguments (_) @argument))
 (generic_type_with_turbofish type: (_) @object type_arguments: (type_arguments (_) @argument))] @generic
[(reference_type type: (_) @inner) (pointer_type type: (_) @inner) (dynamic_type trait: (_) @inner)
 (abstract_type trait: (_) @inner) (bounded_type (_) @inner)] @same
(array_type element: (_) @argument) @list
(tuple_type (_) @argument) @tuple
(impl_item type: (_) @owner)
(impl_item trait: (_) @base)
((impl_item trait: (_) @_trait body: (declaration_list (type_item type: (_) @inner)) @base @same)
 (#match? @_trait "Deref$"))
(trait_item bounds: (trait_bounds [(type_identifier) (generic_type) (scoped_type_identifier)] @base))
(type_parameter name: (_) @typeparam)
(type_parameter name: (_) @typeparam bounds: (trait_bounds . (_) @type .))
(type_item name: (_) @bind type: (_) @type)

; Functions. Items inside one are locals.
(closure_expression) @function
(function_item name: (_) @local) @function
[(struct_item name: (_) @local) (enum_item name: (_) @local) (trait_item name: (_) @local)] @anonymous
(function_item body: (block (impl_item) @anonymous))
[(function_item return_type: (_) @returns) (function_signature_item return_type: (_) @returns)]
(parameter pattern: (identifier) @parameter type: (_) @type)
(closure_parameters (identifier) @parameter)
(call_expression function: (_) @callee arguments: (arguments (closure_expression) @callback) @arguments)

; Bindings. In a pattern, a capital marks a variant or a constant.
(let_declaration pattern: (identifier) @bind value: (_) @value)
(let_declaration pattern: (identifier) @bind !value)
(let_declaration pattern: (identifier) @bind type: (_) @type)
(let_declaration pattern: (tuple_pattern (identifier) @bind) @targets value: (_) @value)
[(let_declaration pattern: (_ (_)) @bind.all value: (_) @value) (let_condition pattern: (_) @bind.all value: (_) @value)
 (let_declaration pattern: (_ (_)) @bind.all alternative: (_) @value)
 (for_expression pattern: (_ (_)) @bind.all value: (_) @value)]
(for_expression pattern: (identifier) @bind value: (_) @element)
([(let_condition pattern: (tuple_struct_pattern type: (_) @_variant . (identifier) @bind .) value: (_) @element)
  (let_declaration pattern: (tuple_struct_pattern type: (_) @_variant . (identifier) @bind .) value: (_) @element)]
 (#any-of? @_variant "Some" "Ok"))
([(tuple_struct_pattern (identifier) @bind) (tuple_pattern (identifier) @bind) (match_pattern . (identifier) @bind)
  (slice_pattern (identifier) @bind) (ref_pattern (identifier) @bind) (mut_pattern (identifier) @bind)
  (reference_pattern (identifier) @bind) (captured_pattern . (identifier) @bind)
  (field_pattern [(shorthand_field_identifier) (identifier)] @bind)]
 (#match? @bind "^[a-z_]"))
[(field_declaration name: (_) @bind type: (_) @type) (const_item name: (_) @bind type: (_) @type)
 (static_item name: (_) @bind type: (_) @type)]
(assignment_expression left: (field_expression field: (_) @store))
(compound_assignment_expr left: (_) @written)

; Modules.
(mod_item name: (_) @import @module @module.child !body)
((_ (attribute_item (attribute . (identifier) @_key value: (string_literal) @module @module.child @value)) . (attribute_item)* . (mod_item name: (_) @import !body))
 (#eq? @_key "path"))
(crate) @module
; In `use self::parse::parse`, the first is the module and the second a function.
([(scoped_use_list path: [(identifier) @_name (scoped_identifier path: (self) name: (_) @_name)] @module list: (use_list (identifier) @_item))
  (use_declaration argument: (scoped_identifier
    path: [(identifier) @_name (scoped_identifier path: (self) name: (_) @_name)] @module name: (_) @_item))]
 (#eq? @_name @_item))
[(scoped_identifier path: (self) @module.inner) (scoped_use_list path: (self) @module.inner)]
[(scoped_identifier path: (super) @module.outer) (scoped_type_identifier path: (super) @module.outer)
 (scoped_use_list path: (super) @module.outer) (use_wildcard (super) @module.outer)]
(scoped_identifier path: (_) @object name: (super) @property) @member

; Each item of `a::{…}` starts with a member of `a`.
(scoped_use_list path: (_) @object list: (use_list [
  (identifier) @property
  (_ . (identifier) @property)
  (_ . (scoped_identifier path: (identifier) @property))
  (_ . (scoped_identifier path: (scoped_identifier path: (identifier) @property)))]))
(scoped_use_list path: (_) @object list: (use_list (use_list [(identifier) @property (_ . (identifier) @property)])))
(extern_crate_declaration name: (_) @module @import !alias)
(extern_crate_declaration name: (_) @module @import alias: (_) @alias)
(use_declaration argument: (scoped_identifier name: (identifier) @import))
(use_list [(identifier) @import (scoped_identifier name: (identifier) @import)])
(scoped_use_list path: [(identifier) @import (scoped_identifier name: (_) @import)] list: (use_list (self)))
(use_as_clause path: [(identifier) @import (scoped_identifier name: (_) @import)] alias: (_) @alias)
(use_wildcard (_) @import.glob)
(source_file (use_declaration argument: [
  (use_wildcard (_) @export.glob) (scoped_use_list list: (use_list (use_wildcard (_) @export.glob)))]))
