(identifier) @name
(type_identifier) @name.type
(field_expression argument: (_) @object field: (field_identifier) @property) @member
(field_designator (field_identifier) @property @written) @object
(call_expression function: (_) @callee) @call
[(compound_statement) (for_statement)] @scope

; The grammar does not read a macro's body.
(preproc_arg) @tokens
(preproc_params (identifier) @parameter)

; Values. A pointer or an array stands for what it points to.
(parenthesized_expression (_) @inner) @same
(pointer_expression argument: (_) @inner) @same
(cast_expression type: (_) @argument) @same
(type_descriptor type: (_) @inner) @same
(conditional_expression consequence: (_) @inner alternative: (_) @inner) @same
[(struct_specifier name: (_) @inner) (union_specifier name: (_) @inner) (enum_specifier name: (_) @inner)] @same

; Bindings. On a function, the type is what it returns.
(declaration type: (_) @type declarator: (_) @bind)
(field_declaration type: (_) @type declarator: (_) @bind)
(type_definition type: (_) @type declarator: (_) @bind)
(function_definition type: (_) @type declarator: (_) @bind)
(parameter_declaration type: (_) @type declarator: (_) @parameter)
(assignment_expression left: (field_expression field: (_) @store))

(preproc_include path: (_) @module)
