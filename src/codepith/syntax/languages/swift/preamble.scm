(source_file (import_declaration (identifier) @module) @statement)
