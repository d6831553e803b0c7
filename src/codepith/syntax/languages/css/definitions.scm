((rule_set (selectors) @name (block) @body) @rule (#set! transparent))
([
  (media_statement . "@media" @name (block . "{" @name.end) @body)
  (supports_statement . "@supports" @name (block . "{" @name.end) @body)
  (at_rule . (at_keyword) @name (block . "{" @name.end) @body)
] @rule (#set! transparent) (#set! strip "\\{$"))
(keyframes_statement (keyframes_name) @name (keyframe_block_list) @body) @rule

(comment) @comment
