; masks.py starts each module's name with `_`.
(identifier) @name
((identifier) @name.type (#match? @name.type "^_"))
(call target: (dot left: (_) @object right: (identifier) @property) @member)
(call target: (_) @callee (arguments)) @call
(call target: (dot) @inner .) @same
(binary_operator operator: "|>" right: [(identifier) @callee (call target: (dot) @callee .)])
(unary_operator operator: "&" operand: (binary_operator left: [(identifier) @callee (call target: (dot) @callee .)] operator: "/"))
((identifier) @module.inner (#eq? @module.inner "__MODULE__"))
(unary_operator operator: "@" operand: [(identifier) @ignore (call target: (identifier) @ignore)])

; A bare word that is not called is a variable, which may hold any module.
((identifier) @unknown . "." (#not-match? @unknown "^_"))

; Imports.
((call target: (identifier) @_name (arguments . (call target: (dot right: (identifier) @import)) .)) (#eq? @_name "alias"))
((call target: (identifier) @_name (arguments . (dot left: (_) @object right: (tuple (identifier) @property @import)))) (#eq? @_name "alias"))
((call target: (identifier) @_name (arguments . (_) @import (keywords (pair value: (identifier) @alias)))) (#any-of? @_name "alias" "require"))
((call target: (identifier) @_name (arguments . (_) @import.glob)) (#any-of? @_name "import" "use"))

; Text.
(quoted_content) @text.string
((unary_operator operator: "@" operand: (call target: (identifier) @_name (arguments [(string) (sigil)] @text.comment)))
 (#any-of? @_name "doc" "moduledoc" "typedoc"))
