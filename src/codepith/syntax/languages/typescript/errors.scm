; include: javascript/shared-errors.scm

((type_identifier) @error
  (#any-of? @error
    "break" "case" "catch" "class" "continue" "delete" "do" "else" "enum" "export" "extends" "finally" "for"
    "function" "if" "in" "instanceof" "return" "switch" "throw" "try" "typeof" "var" "while" "with" "new")
  (#set! what "a keyword where a type belongs"))
