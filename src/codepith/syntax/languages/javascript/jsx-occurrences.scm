; A tag in lower case is one of the browser's.
([(jsx_opening_element name: (_) @callee) (jsx_self_closing_element name: (_) @callee)] (#match? @callee "^[^a-z]|\\."))
([(jsx_opening_element name: (identifier) @ignore) (jsx_self_closing_element name: (identifier) @ignore) (jsx_closing_element name: (identifier) @ignore)]
 (#match? @ignore "^[a-z]"))
