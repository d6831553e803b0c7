((call_expression function: (selector_expression field: (_) @_f)) @request
 (#eq? @_f "NewRequest")
 (#set! method "0") (#set! url "1"))

((call_expression function: (selector_expression field: (_) @_f)) @request
 (#eq? @_f "NewRequestWithContext")
 (#set! method "1") (#set! url "2"))

((call_expression function: (selector_expression operand: (_) @_client field: (_) @method)) @request
 (#any-of? @method "Get" "Post" "PostForm" "Put" "Patch" "Delete" "Head")
 (#match? @_client "(?i)(http|client|request)(\\(\\))?$")
 (#set! url "0"))
