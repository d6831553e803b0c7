; The grammar reads a keyword as a name wherever only a name would fit.
([(identifier) (type_identifier) (field_identifier) (package_identifier) (label_name)] @error
  (#any-of? @error
    "break" "case" "chan" "const" "continue" "default" "defer" "else" "fallthrough" "for" "func" "go" "goto" "if"
    "import" "interface" "map" "package" "range" "return" "select" "struct" "switch" "type" "var")
  (#set! what "a keyword where a name belongs"))

(source_file
  [(expression_statement) (assignment_statement) (short_var_declaration) (return_statement) (if_statement)
   (for_statement) (block) (inc_statement) (dec_statement) (go_statement) (defer_statement) (labeled_statement)
   (expression_switch_statement) (type_switch_statement) (select_statement) (send_statement)] @error
  (#set! what "a statement outside any function"))

((parameter_list (parameter_declaration name: (_)) (parameter_declaration !name) @error)
  (#set! what "mixed named and unnamed parameters"))

((parameter_list (parameter_declaration !name) @error (parameter_declaration name: (_)))
  (#set! what "mixed named and unnamed parameters"))

([(go_statement (_) @error) (defer_statement (_) @error)]
  (#not-match? @error "[)/]$|^//")
  (#set! what "go and defer need a call"))

; The grammar does not know that a line end after a value ends the statement.
([(argument_list) (literal_value) (parameter_list)] @error
  (#match? @error "(?m)^[^/\n]*[\\w\"')\\]}][ \t]*\n\\s*[)}]\\Z")
  (#set! what "a comma is missing before the line end"))
