[(file_annotation) (package_header)] @header
(source_file (import (qualified_identifier) @module) @statement)
(source_file (import [(identifier) "*"] @binding) @statement)
