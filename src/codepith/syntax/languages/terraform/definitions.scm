; Each is named as an expression names it: `aws_vpc.main`, `data.aws_ami.base`, `var.region`.
((config_file (body (block . (identifier) @_kind . (string_lit (template_literal) @owner) . (string_lit (template_literal) @name) @head) @variable))
 (#eq? @_kind "resource") (#set! exact))
((config_file (body (block . (identifier) @owner @_kind . (string_lit (template_literal) @owner) . (string_lit (template_literal) @name) @head) @variable))
 (#any-of? @_kind "data" "ephemeral") (#set! exact))
((config_file (body (block . (identifier) @_kind . (string_lit (template_literal) @name) @head) @variable))
 (#eq? @_kind "variable") (#set! owner "var") (#set! exact))
((config_file (body (block . (identifier) @owner . (string_lit (template_literal) @name) @head) @variable))
 (#any-of? @owner "module" "output" "provider" "check") (#set! exact))
((config_file (body (block . (identifier) @_kind (body (attribute . (identifier) @name) @variable))))
 (#eq? @_kind "locals") (#set! owner "local") (#set! exact))

(comment) @comment
