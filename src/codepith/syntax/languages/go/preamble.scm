(package_clause) @header
; The comment above `import "C"` is its code, so that one joins no group.
((import_declaration (import_spec path: (_) @_path)) @header (#eq? @_path "\"C\""))
((import_declaration (import_spec path: (_) @module) @statement) @lone
  (#not-eq? @module "\"C\"")
  (#set! group "import (\n\t{}\n)"))
(import_spec_list (import_spec path: (_) @module) @statement)
(import_spec name: (_) @binding) @statement
((import_spec path: (_) @standard) @statement (#match? @standard "^\"[^./]+[/\"]") (#not-eq? @standard "\"C\""))
