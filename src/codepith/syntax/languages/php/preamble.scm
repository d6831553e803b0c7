(program [(php_tag) (declare_statement) (namespace_definition !body)] @header)
(namespace_use_declaration) @statement
(namespace_use_declaration . (namespace_use_clause . (qualified_name) @module .) .) @statement
