(package_clause !body) @header
(compilation_unit (import_declaration) @statement)
