((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)] arguments: (argument_list . (_) (_))) @route
 (#eq? @_f "path")
 (#set! path "0 route") (#set! handler "1 view") (#set! name "name"))

((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)] arguments: (argument_list . (_) (_))) @route
 (#any-of? @_f "re_path" "url")
 (#set! path "0 route") (#set! handler "1 view") (#set! name "name") (#set! regex))

; `include("shop.urls")`, `include([…])` or `router.urls`.
((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]
   arguments: (argument_list [(call function: (_) @_view) (attribute) @_view])) @mount
 (#eq? @_f "path") (#match? @_view "\\binclude$|\\.urls$")
 (#set! path "0 route") (#set! child "1.0 1") (#set! name "1.namespace"))

((call function: [(identifier) @_f (attribute attribute: (identifier) @_f)]
   arguments: (argument_list [(call function: (_) @_view) (attribute) @_view])) @mount
 (#any-of? @_f "re_path" "url") (#match? @_view "\\binclude$|\\.urls$")
 (#set! path "0 route") (#set! child "1.0 1") (#set! name "1.namespace") (#set! regex))

((assignment left: (identifier) @_variable right: (string) @name) @group
 (#eq? @_variable "app_name")
 (#set! whole_file))
