(extern_alias_directive) @header
(using_directive [(identifier) (qualified_name) (generic_name)] @module .) @statement
(using_directive name: (_) @binding) @statement
(using_directive ["static" "global"] @qualifier) @statement
((using_directive (_) @standard .) @statement (#match? @standard "^System\\b"))
