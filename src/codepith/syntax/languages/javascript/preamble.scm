(program (hash_bang_line) @header)
(program (expression_statement . (string) .) @header)
(program (import_statement source: (_) @module) @statement)
(program (import_statement (import_clause [(identifier) (namespace_import)] @binding)) @statement)
(program (import_statement (import_clause (named_imports (import_specifier) @item))) @statement)
(program (export_statement source: (_) @module) @statement @aside)
(program (export_statement ["*" (namespace_export) (identifier)] @binding) @statement @aside)
(program (export_statement (export_clause (export_specifier) @item)) @statement @aside)
(program
  (_ (variable_declarator
    name: [(identifier) @binding (object_pattern [(shorthand_property_identifier_pattern) (pair_pattern)] @item)]
    value: (call_expression function: (identifier) @qualifier arguments: (arguments (string) @module)))) @statement
  (#eq? @qualifier "require"))
