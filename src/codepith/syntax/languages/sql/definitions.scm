(create_table [(keyword_table) (keyword_exists)] . (object_reference name: (_) @name) @head) @struct
[(create_view (object_reference name: (_) @name) @head) (create_materialized_view (object_reference name: (_) @name) @head)] @struct
(create_table (column_definitions (column_definition name: (_) @name) @field))
(create_function (object_reference name: (_) @name) . (function_arguments) @head) @function
(create_procedure (object_reference name: (_) @name) . (function_arguments)? @head) @function
(create_trigger [(keyword_trigger) (keyword_exists)] . (object_reference name: (_) @name) @head) @trigger
(create_type (keyword_type) . (object_reference name: (_) @name) @head) @type
(create_sequence [(keyword_sequence) (keyword_exists)] . (object_reference name: (_) @name) @head) @variable

; What masks.py leaves of a statement in a dialect that the grammar cannot read.
((select (select_expression . (term) @_kind . (term) @name @head)) @struct (#eq? @_kind "t") (#match? @name "^x+$"))
((select (select_expression . (term) @_kind . (term) @name @head)) @function (#eq? @_kind "f") (#match? @name "^x+$"))
((select (select_expression . (term) @_kind . (term) @name @head)) @trigger (#eq? @_kind "g") (#match? @name "^x+$"))
((select (select_expression . (term) @_kind . (term) @name @head)) @type (#eq? @_kind "y") (#match? @name "^x+$"))
((select (select_expression . (term) @_kind . (term) @name @head)) @variable (#eq? @_kind "v") (#match? @name "^x+$"))
((select (select_expression . (term) @_kind . (term) @name @head)) @module (#eq? @_kind "m") (#match? @name "^x+$"))
; A package's routines. One with no parameters has no third term.
((select_expression (term) @function . (term) @name @head . (term (literal)) @end) (#eq? @function "r") (#match? @name "^x+$") (#match? @end "^'") (#set! exact))
((select_expression (term) @function . (term) @name @head @end) (#eq? @function "r") (#match? @name "^x+$") (#set! exact))

[(comment) (marginalia)] @comment
