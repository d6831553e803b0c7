; include: javascript/preamble.scm
(program (import_statement "type" @qualifier) @statement)
(program (import_statement (import_require_clause (identifier) @binding source: (_) @module)) @statement)
(program (export_statement "type" @qualifier) @statement @aside)
