; include: css/definitions.scm

((rule_set (selectors) @name (block . "{" @name.end) @body) @function
 (#eq? @name "f") (#set! exact) (#set! strip "(?s)^\\S+|[({].*"))
((rule_set (selectors) @name (block) @name.end @head) @variable (#eq? @name "v") (#set! strip "(?s):.*"))
