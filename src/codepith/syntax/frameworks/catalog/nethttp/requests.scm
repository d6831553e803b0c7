((call_expression function: (selector_expression field: (_) @_f)) @request
 (#eq? @_f "NewRequest")
 (#set! method "0") (#set! url "1"))

((call_expression function: (selector_expression field: (_) @_f)) @request
 (#eq? @_f "NewRequestWithContext")
 (#set! method "1") (#set! url "2"))

((call_expression function: (selector_expression operand: (_) @_client field: (_) @method) arguments: (argument_list . (_) @_first)) @request
 (#any-of? @method "Get" "Post" "PostForm" "Put" "Patch" "Delete" "Head")
 (#match? @_client "(?i)(http|client|request)(\\(\\))?$") (#not-match? @_first "^(ctx|context\\..*|.*Context\\(\\))$")
 (#set! url "0"))

((call_expression function: (selector_expression operand: (_) @_client field: (_) @method) arguments: (argument_list . (_) @_first)) @request
 (#any-of? @method "Get" "Post" "PostForm" "Put" "Patch" "Delete" "Head")
 (#match? @_client "(?i)(http|client|request)(\\(\\))?$") (#match? @_first "^(ctx|context\\..*|.*Context\\(\\))$")
 (#set! url "1"))
