; masks.py writes `TEST_CASE("a title") {` as `TEST_CASE(a_title) {`.
((function_definition
   !type
   declarator: (function_declarator
     declarator: (identifier) @_macro
     parameters: (parameter_list . (parameter_declaration . (type_identifier) @name .) .))) @test
 (#match? @_macro "(^|_)(TEST|SCENARIO)(_|$)"))
((function_definition
   !type
   declarator: (function_declarator
     declarator: (identifier) @_macro
     parameters: (parameter_list . (parameter_declaration . (type_identifier) @name .) .))) @function
 (#match? @_macro "^[A-Z][A-Z0-9_]{4,}$"))
((function_definition
   !type
   declarator: (function_declarator
     declarator: (identifier) @name @ignore
     parameters: (parameter_list . (parameter_declaration . (type_identifier) .) .)))
 (#match? @name "^([A-Z][A-Z0-9_]{4,}|TEST)$"))
; A macro that stands for a declaration looks like a constructor.
((declaration !type declarator: (function_declarator declarator: (identifier) @name)) @ignore
 (#match? @name "^[A-Z][A-Z0-9]*_[A-Z0-9_]+$"))
(friend_declaration (declaration)) @local

; A constructor's signature stops before its initialisers.
((function_definition declarator: (_) @path (field_initializer_list) @body) @function (#set! descend "declarator"))

; Conversion operators.
([(function_definition declarator: (operator_cast) @name) (declaration declarator: (operator_cast) @name)] @function
 (#set! strip "(?s)\\s*\\(.*"))
([(function_definition declarator: (operator_cast) @name) (declaration declarator: (operator_cast) @name)] @ignore
 (#set! descend "declarator"))
((function_definition declarator: (qualified_identifier name: (operator_cast)) @path) @function
 (#set! strip "(?s)\\s*\\(.*"))

(function_definition declarator: (function_declarator declarator: (template_function name: (_) @name))) @function

(declaration declarator: [
  (function_declarator declarator: [(destructor_name) (operator_name) (qualified_identifier)] @path)
  (reference_declarator (function_declarator declarator: [(identifier) (operator_name)] @path))]) @function
(field_declaration declarator: [
  (function_declarator declarator: [(field_identifier) (operator_name)] @name)
  (reference_declarator [
    (function_declarator declarator: [(field_identifier) (operator_name)] @name)])
  (pointer_declarator declarator: [
    (function_declarator declarator: [(field_identifier) (operator_name)] @name)
    (pointer_declarator declarator: (function_declarator declarator: (field_identifier) @name))
    (reference_declarator (function_declarator declarator: (field_identifier) @name))])]) @function

((namespace_definition name: (_) @path) @module)
((compound_statement (struct_specifier name: (_) @name body: (_)) @struct) (#set! local))
((compound_statement (class_specifier name: (_) @name body: (_)) @class) (#set! local))
((compound_statement (declaration type: (struct_specifier name: (_) @name body: (_)) @struct)) (#set! local))
((compound_statement (declaration type: (class_specifier name: (_) @name body: (_)) @class)) (#set! local))
((class_specifier name: (_) @path body: (_)) @class (#set! strip "(?s)<.*"))
(enum_specifier ["class" "struct"] name: (_) @path body: (_)) @enum
(alias_declaration name: (_) @name) @type
(concept_definition name: (_) @name) @interface
(lambda_expression) @local

; include: c/shared.scm
