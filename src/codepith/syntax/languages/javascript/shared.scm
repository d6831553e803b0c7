; What JavaScript and TypeScript have in common.

; Tests: it("…", …), it.only("…", …) and it.each(…)("…", …).
((call_expression
  function: (_) @_callee
  arguments: (arguments . [(string) (template_string)] @name [(arrow_function body: (_) @body) (function_expression body: (_) @body)])) @test
 (#match? @_callee "^[fx]?(describe|it|test)(\\.(only|skip|todo|each|for|concurrent|sequential|serial|failing|fails|skipIf|runIf|describe|parallel|fixme))*($|[(`<])")
 (#set! nested))
((call_expression
  function: (_) @_callee
  arguments: (arguments . (_) @name [(arrow_function body: (_) @body) (function_expression body: (_) @body)])) @test
 (#match? @_callee "^(describe|it|test|context|suite|specify|bench|QUnit\\.(test|module)|Deno\\.test)(\\.(only|skip))?$")
 (#set! nested) (#set! test_file))

([(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @function (#set! exact) (#set! local))
((class_declaration name: (_) @name) @class (#set! local))

; A store's actions: `create((set) => ({ add: … }))`.
((arrow_function
  [parameters: (formal_parameters . (_) @_set) parameter: (_) @_set]
  body: [
    (parenthesized_expression (object [
      (pair key: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
      (method_definition name: (_) @name)] @method))
    (statement_block (return_statement (object [
      (pair key: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
      (method_definition name: (_) @name)] @method)))])
 (#match? @_set "^set\\b") (#set! local))
(class_body (method_definition name: (_) @name) @method)
(object (method_definition name: (_) @name) @function)
(pair key: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)]) @function

(export_statement "default" @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)]) @function
(export_statement "default" @name value: (class body: (_) @body)) @class

; What `require` gives is an import.
((variable_declarator
  name: [(identifier) @name (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)])]
  value: [(call_expression function: (identifier) @_callee) (member_expression object: (call_expression function: (identifier) @_callee))]) @ignore
 (#eq? @_callee "require"))

((variable_declarator
  name: (identifier) @name
  value: [
    (arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)
    (parenthesized_expression [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
    (assignment_expression right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
  ]) @function
 (#set! local))
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @class

; Inside a function, most calls that take a callback give a value. These give the function back.
((variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: [(identifier) @_callee (member_expression property: (_) @_callee)]
    arguments: (arguments . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))) @function
 (#match? @_callee "^(use\\w*(Callback|Event|Fn)|(use)?([dD]ebounce|[tT]hrottle)\\w*|memoize|memo|forwardRef|once)$")
 (#set! local))

; `const f = wrap(() => …)`, unless the callee is known to give something other than a function.
((variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: [(identifier) @_callee (member_expression property: (_) @_callee)]
    arguments: (arguments . [
      (arrow_function body: (_) @body) (function_expression body: (_) @body)
      (call_expression arguments: (arguments . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
    ]))) @function
 (#not-match? @_callee "^(\\$.*|hoisted|by|of|on|use|subscribe|watch|watchEffect|map|flatMap|filter|reduce|reduceRight|find|findLast|findIndex|some|every|sort|toSorted|then|catch|finally|from|fromEntries|all|setTimeout|setInterval|computed|useMemo|createServer|refine|transform)$"))

(lexical_declaration "const" (variable_declarator
  name: [
    (identifier) @name
    (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern value: (identifier) @name)])
    (array_pattern (identifier) @name)
  ]) @constant)
(variable_declarator name: [(identifier) @name (object_pattern (shorthand_property_identifier_pattern) @name)]) @variable

; CommonJS exports and prototypes.
((assignment_expression
  left: (member_expression) @_target
  right: [(function_expression name: (_) @name body: (_) @body) (generator_function name: (_) @name body: (_) @body)]) @function
 (#eq? @_target "module.exports"))
((assignment_expression
  left: (member_expression property: (_) @name) @_target
  right: [(function_expression !name body: (_) @body) (arrow_function body: (_) @body)]) @function
 (#eq? @_target "module.exports"))
((assignment_expression left: (member_expression) @_target right: (class name: (_) @name body: (_) @body)) @class
 (#eq? @_target "module.exports"))
((assignment_expression left: (member_expression property: (_) @name) @_target right: (class body: (_) @body)) @class
 (#not-eq? @_target "module.exports"))
((assignment_expression
  left: (member_expression object: (_) @_object property: (_) @name)
  right: [
    (arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)
    (call_expression function: (identifier) arguments: (arguments . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
  ]) @function
 (#match? @_object "^(exports|module\\.exports|window|global|globalThis|self|this)$"))
((assignment_expression
  left: (member_expression object: (member_expression object: (_) @owner property: (_) @_prototype) property: (_) @name)
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)]) @method
 (#eq? @_prototype "prototype"))
((assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name) @_target
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)]) @method
 (#match? @_target "^[\\w$.]+$") (#not-eq? @_target "module.exports"))
; In `a.f = a.g = function …`, the body belongs to the last name.
((assignment_expression
  left: (member_expression object: (identifier) @owner property: (_) @name) @method
  right: (assignment_expression right: [(arrow_function) (function_expression)]))
 (#not-match? @owner "^(exports|module)$"))
((assignment_expression
  left: (member_expression object: (identifier) @_object property: (_) @name) @function
  right: (assignment_expression right: [(arrow_function) (function_expression)]))
 (#eq? @_object "exports"))
((assignment_expression left: (member_expression object: (identifier) @name property: (_) @_prototype) right: (object) @body) @extension
 (#eq? @_prototype "prototype"))
((expression_statement (assignment_expression
  left: (member_expression object: (_) @_object property: (_) @name)
  right: [(object) (array) (string) (template_string) (number) (regex) (true) (false) (call_expression) (new_expression) (binary_expression)]) @variable)
 (#match? @_object "^(module\\.)?exports$"))
(assignment_expression left: (identifier) @name right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function

; Functions that only wrap a module: called at once, handed to such a function, or run on load.
(call_expression function: [
  (function_expression) @closure
  (parenthesized_expression [(arrow_function) (function_expression)] @closure)
  (member_expression object: [(function_expression) @closure (parenthesized_expression (function_expression) @closure)])
])
(call_expression function: [(function_expression) (parenthesized_expression)] arguments: (arguments [(arrow_function) (function_expression)] @closure))
((call_expression
  function: [(identifier) @_callee (member_expression property: (_) @_callee)]
  arguments: (arguments [(arrow_function) (function_expression)] @closure))
 (#any-of? @_callee "define" "$" "jQuery" "ready"))
((call_expression arguments: (arguments . (string (string_fragment) @_event) . [(arrow_function) (function_expression)] @closure))
 (#any-of? @_event "load" "DOMContentLoaded"))
[(arrow_function) (function_expression) (generator_function) (class_static_block)] @local
[(if_statement) (for_statement) (for_in_statement) (while_statement) (do_statement) (try_statement) (switch_statement)] @closure

(decorator) @attribute
(comment) @comment
