(object_reference name: (_) @name)
(invocation (object_reference name: (_) @callee)) @call
; A column's table is not worked out.
(field name: (_) @property) @unknown @object
(column (identifier) @property) @unknown @object

; The rest of a statement that masks.py reduced.
((select_expression (term) @_name . (term (literal) @template)) (#match? @_name "^x+$"))
