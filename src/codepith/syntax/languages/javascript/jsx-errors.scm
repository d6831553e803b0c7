((jsx_element open_tag: (jsx_opening_element name: (_) @_open) close_tag: (jsx_closing_element name: (_) @error))
  (#not-eq? @_open @error)
  (#set! what "the closing tag does not match"))
