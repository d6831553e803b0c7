; The grammar reads a keyword as a name wherever only a name would fit.
([(identifier) (type_identifier)] @error
  (#any-of? @error
    "abstract" "assert" "boolean" "break" "byte" "case" "catch" "char" "class" "const" "continue" "default" "do"
    "double" "else" "enum" "extends" "false" "final" "finally" "float" "for" "goto" "if" "implements" "import"
    "instanceof" "int" "interface" "long" "native" "new" "null" "package" "private" "protected" "public"
    "return" "short" "static" "super" "switch" "synchronized" "this" "throw" "throws" "transient" "true" "try"
    "void" "volatile" "while")
  (#set! what "a keyword where a name belongs"))

([(block (expression_statement . (_) @error)) (constructor_body (expression_statement . (_) @error))]
  (#match? @error "^[\\w.]+$")
  (#set! what "not a statement"))

(block
  (expression_statement
    [(binary_expression) (unary_expression) (parenthesized_expression) (cast_expression) (ternary_expression)
     (array_access) (array_creation_expression) (string_literal) (field_access) (lambda_expression)] @error)
  (#set! what "not a statement"))

((string_literal) @error (#match? @error "^\"(?!\"\")[^\n]*\n") (#set! what "the string is not closed"))

((string_literal) @error (#match? @error "^\"\"\"[ \t]*[^ \t\n]") (#set! what "a text block starts on a new line"))

((character_literal) @error (#not-match? @error "^'(.|\\\\.+)'$") (#set! what "not one character"))

((modifiers) @error
  (#match? @error "\\b(public|private|protected|static|final|abstract)\\s+\\1\\b")
  (#set! what "a repeated modifier"))

(class_declaration
  name: (_) @class
  body: (class_body (constructor_declaration name: (_) @error))
  (#not-eq? @class @error)
  (#set! what "a method needs a return type"))

((program (method_declaration name: (_) @error)) (#set! what "a method outside any class"))
