(translation_unit (preproc_include path: (_) @module) @statement)
(translation_unit (preproc_include path: (system_lib_string) @standard) @statement)
