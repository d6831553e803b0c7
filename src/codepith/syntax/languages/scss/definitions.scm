; include: css/definitions.scm

([(mixin_statement name: (_) @name (block) @body) (function_statement name: (_) @name (block) @body)] @function (#set! exact))
(stylesheet (declaration (property_name) @name) @variable)

(js_comment) @comment
