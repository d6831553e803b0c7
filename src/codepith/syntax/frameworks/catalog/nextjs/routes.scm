((export_statement declaration: [
    (function_declaration name: (_) @method @function)
    (lexical_declaration (variable_declarator name: (identifier) @method @function))]) @route
 (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS")
 (#set! file "(?:^|/)app(/.*)?/route\\.\\w+$"))

((export_statement (export_clause (export_specifier name: (_) @handler alias: (_) @method))) @route
 (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS")
 (#set! file "(?:^|/)app(/.*)?/route\\.\\w+$"))

((export_statement (export_clause (export_specifier name: (_) @handler @method !alias))) @route
 (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS")
 (#set! file "(?:^|/)app(/.*)?/route\\.\\w+$"))

((export_statement declaration: (lexical_declaration (variable_declarator
    name: (object_pattern (shorthand_property_identifier_pattern) @method) value: (_) @handler))) @route
 (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS")
 (#set! file "(?:^|/)app(/.*)?/route\\.\\w+$"))

; A page, under `app` or `pages`.
((export_statement "default" [declaration: (_ name: (_) @function) value: (_) @handler]) @route
 (#set! method "=GET")
 (#set! file "(?:^|/)(?:app(?=(?:/.*)?/page\\.\\w+$)|pages(?!/api/|/_))(/.*?)??(?:/page|/index)?\\.\\w+$"))

((export_statement "default" [declaration: (_ name: (_) @function) value: (_) @handler]) @route
 (#set! file "(?:^|/)pages(/api/.*?)(?:/index)?\\.\\w+$"))
