; masks.py leaves one letter of each prelude: r(ule), k(eyframes), f(unction or mixin), v(ariable), c(ontrol).
; Names come from the real text, up to the brace.
((rule_set (selectors) @name (block . "{" @name.end) @body) @rule
 (#eq? @name "r") (#set! transparent) (#set! strip "(?s)/\\*.*?\\*/|(?<!\\S)//[^\\n]*|\\{$"))
((rule_set (selectors) @name (block . "{" @name.end) @body) @rule
 (#eq? @name "k") (#set! strip "^\\S+|\\{$"))
((rule_set (selectors) @_letter (block) @local) (#eq? @_letter "k"))

[(comment) (js_comment)] @comment
