; The grammar reads a keyword as a name wherever only a name would fit.
([(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern) (statement_identifier)] @error
  (#any-of? @error
    "break" "case" "catch" "class" "const" "continue" "debugger" "delete" "do" "else" "enum" "export" "extends"
    "finally" "for" "function" "if" "in" "instanceof" "return" "switch" "throw" "try" "typeof" "var" "void"
    "while" "with" "new")
  (#set! what "a keyword where a name belongs"))

((export_statement "default" declaration: [(lexical_declaration) (variable_declaration)]) @error
  (#set! what "export default cannot stand before const, let or var; send `export default NAME` below the body"))

((try_statement !handler !finalizer) @error (#set! what "try needs catch or finally"))

((string) @error (#match? @error "^[\"'][^\\\\\n]*\n") (#set! what "the string is not closed"))
