; `get "books" => "books#index"`
((call !receiver method: (_) @method arguments: (argument_list . (pair key: (string) @path value: (_) @handler))) @route
 (#any-of? @method "get" "post" "put" "patch" "delete" "options")
 (#set! name "as") (#set! on "on") (#set! controller "controller"))

((call !receiver method: (_) @method arguments: (argument_list . [(string) (simple_symbol)])) @route
 (#any-of? @method "get" "post" "put" "patch" "delete" "options")
 (#set! path "path 0") (#set! handler "to action") (#set! name "as") (#set! on "on") (#set! controller "controller")
 (#set! action "0"))

((call !receiver method: (_) @_f
   arguments: (argument_list . [(pair key: (string) @path value: (_) @handler) (string) @path (simple_symbol) @path])) @route
 (#eq? @_f "match")
 (#set! method "via") (#set! handler "to action") (#set! name "as") (#set! on "on") (#set! controller "controller"))

((call !receiver method: (_) @_f) @route
 (#eq? @_f "root")
 (#set! method "=GET") (#set! handler "0 to") (#set! name "as =root"))

((call !receiver method: (_) @_f arguments: (argument_list [(simple_symbol) (string)] @noun)) @resource
 (#eq? @_f "resources")
 (#set! path "path") (#set! controller "controller") (#set! module "module") (#set! name "as") (#set! on "on")
 (#set! only "only") (#set! except "except") (#set! parameter "param"))

((call !receiver method: (_) @_f arguments: (argument_list [(simple_symbol) (string)] @noun)) @resource
 (#eq? @_f "resource")
 (#set! path "path") (#set! controller "controller") (#set! module "module") (#set! name "as") (#set! on "on")
 (#set! only "only") (#set! except "except") (#set! singular) (#set! without "index"))

((call !receiver method: (_) @_f) @group
 (#eq? @_f "namespace")
 (#set! path "path 0") (#set! module "module 0") (#set! name "as 0"))

((call !receiver method: (_) @_f) @group
 (#eq? @_f "scope")
 (#set! path "path 0") (#set! module "module") (#set! name "as") (#set! controller "controller")
 (#set! action "action"))

((call !receiver method: (_) @_f) @group
 (#eq? @_f "controller")
 (#set! controller "0"))

((call !receiver method: (_) @_f) @group (#eq? @_f "member") (#set! on "=member"))
((call !receiver method: (_) @_f) @group (#eq? @_f "collection") (#set! on "=collection"))
((call !receiver method: (_) @_f) @group (#eq? @_f "concern") (#set! label "0"))

((call !receiver method: (_) @_f) @mount
 (#eq? @_f "concerns")
 (#set! child "*"))

((pair key: (_) @_key value: (_) @child) @mount
 (#match? @_key "^:?concerns$"))

((call !receiver method: (_) @_f) @mount
 (#eq? @_f "draw")
 (#set! child "0"))
