; include: javascript/shared-errors.scm

((export_statement "default" declaration: [(type_alias_declaration) (enum_declaration)]) @error
  (#set! what "export default cannot stand before type or enum; send `export default NAME` below the body"))

((type_identifier) @error
  (#any-of? @error
    "break" "case" "catch" "class" "continue" "delete" "do" "else" "enum" "export" "extends" "finally" "for"
    "function" "if" "in" "instanceof" "return" "switch" "throw" "try" "typeof" "var" "while" "with" "new")
  (#set! what "a keyword where a type belongs"))
