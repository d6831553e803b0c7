((function_definition
  name: (identifier) @name
  body: (block . (expression_statement . (string) @doc .))) @function
 (#set! local))
((function_definition name: (identifier) @name) @function (#set! local))

((class_definition
  name: (identifier) @name
  body: (block . (expression_statement . (string) @doc .))) @class
 (#set! local))
((class_definition name: (identifier) @name) @class (#set! local))

(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @type

(expression_statement (assignment left: (identifier) @name)) @variable
(expression_statement (assignment right: (assignment left: (identifier) @name))) @variable
(expression_statement (assignment left: [(pattern_list (identifier) @name) (tuple_pattern (identifier) @name)])) @variable

(class_definition body: (block) @deeper)
((function_definition body: (block) @deeper) (#match? @deeper "\\b(def|class) \\w+[(:\\[]"))
[
  (if_statement (block) @deeper) (elif_clause (block) @deeper) (else_clause (block) @deeper)
  (try_statement (block) @deeper) (except_clause (block) @deeper) (finally_clause (block) @deeper)
  (for_statement (block) @deeper) (while_statement (block) @deeper) (with_statement (block) @deeper)
  (match_statement (block) @deeper) (case_clause (block) @deeper)
]

(decorator) @attribute
(comment) @comment
((comment) @comment.free (#match? @comment.free "^#!|^#.*coding[:=]"))
(module . (comment)* . (expression_statement . (string) @comment.free .))
; What heads a notebook's cell, or is no Python in it.
((comment) @comment.free (#match? @comment.free "^#( %% cell |> )"))
