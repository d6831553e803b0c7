; include: c/shared-occurrences.scm

(subscript_expression argument: (_) @inner) @same
; K&R parameters.
(parameter_list (identifier) @ignore)
