; masks.py writes `TEST(Suite, Name) {` as `TEST Suite(Name) {`, and `MACRO(name, …) {` as `MACRO(name) {`.
((function_definition
   type: (type_identifier) @_macro
   declarator: (parenthesized_declarator (identifier) @name)) @test
 (#match? @_macro "(^|_)(TEST|Test)(_|$)"))
(function_definition declarator: (parenthesized_declarator (identifier) @name)) @function

[
  (struct_specifier body: (_) @deeper) (union_specifier body: (_) @deeper) (enum_specifier body: (_) @deeper)
  (linkage_specification body: (_) @deeper)
]

; include: c/shared.scm
