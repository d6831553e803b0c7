((call function: (attribute attribute: (identifier) @_f)) @link
 (#any-of? @_f "url_for" "url_path_for")
 (#set! name "0"))
