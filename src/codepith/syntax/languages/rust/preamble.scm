(source_file [(inner_attribute_item) (line_comment inner: (_)) (extern_crate_declaration)] @header)
(source_file (use_declaration) @statement)
(source_file (use_declaration (visibility_modifier) @qualifier) @statement)
(source_file (use_declaration argument: (scoped_identifier path: (_) @module name: (_) @item @unlisted)) @statement)
(source_file (use_declaration argument: (scoped_use_list
  path: (_) @module list: (use_list [(self) (identifier) (scoped_identifier) (use_as_clause) (scoped_use_list) (use_wildcard)] @item))) @statement)
(source_file (use_declaration argument: [(use_as_clause) (use_wildcard) (identifier)] @binding) @statement)
(source_file (use_declaration argument: (_) @standard) @statement (#match? @standard "^(std|core|alloc)::"))
