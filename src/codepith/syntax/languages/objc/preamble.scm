; include: c/preamble.scm
(translation_unit (module_import path: (_) @module) @statement)
