(package_declaration) @header
(import_declaration [(identifier) (scoped_identifier)] @module) @statement
(import_declaration "static" @qualifier) @statement
(import_declaration (asterisk) @binding) @statement
