(variable_expr) @name
((_ (variable_expr) @object @type . (get_attr (identifier) @property))
 (#not-match? @object "^(data|ephemeral|each|count|path|self|terraform)$"))
((_ (variable_expr) @_root . (get_attr (identifier) @name @object @type) . (get_attr (identifier) @property))
 (#any-of? @_root "data" "ephemeral"))

; A module's outputs and variables. Its `source` is not followed.
((_ (variable_expr) @_root . (get_attr) @unknown @object . (index)? . (get_attr (identifier) @property)) (#eq? @_root "module"))
((block . (identifier) @_kind @unknown @object (body (attribute . (identifier) @property @store))) (#eq? @_kind "module"))

(template_literal) @text.string
