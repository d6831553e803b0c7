((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]) @link
 (#eq? @_f "url_for")
 (#set! name "0 endpoint"))
