; A tag in lower case is one of the browser's.
([(jsx_opening_element name: (_) @callee) (jsx_self_closing_element name: (_) @callee)] (#match? @callee "^[^a-z]|\\."))
([(jsx_opening_element name: (identifier) @ignore) (jsx_self_closing_element name: (identifier) @ignore) (jsx_closing_element name: (identifier) @ignore)]
 (#match? @ignore "^[a-z]"))

; Attributes.
([(jsx_opening_element name: (_) @callee (jsx_attribute . (property_identifier) @entry))
  (jsx_self_closing_element name: (_) @callee (jsx_attribute . (property_identifier) @entry))]
 (#match? @callee "^[^a-z]|\\."))
([(jsx_opening_element name: (identifier) @_tag (jsx_attribute . (property_identifier) @entry))
  (jsx_self_closing_element name: (identifier) @_tag (jsx_attribute . (property_identifier) @entry))]
 (#match? @_tag "^[a-z][a-zA-Z0-9]*$"))
(jsx_attribute . (property_identifier) @key (jsx_expression (expression) @expected))
