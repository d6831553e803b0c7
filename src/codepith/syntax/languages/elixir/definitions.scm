((call target: (identifier) @_def (arguments . (_) @name @head)) @module (#any-of? @_def "defmodule" "defprotocol"))
; `defimpl Inspect, for: Cart` makes the module `Inspect.Cart`.
((call target: (identifier) @_def (arguments . (_) @owner (keywords . (pair value: [(identifier) (call)] @name))) @head) @module
 (#eq? @_def "defimpl"))
((call target: (identifier) @_def (arguments . (_) @name . (keywords . (pair value: (list)))? .) @head) @module (#eq? @_def "defimpl"))

; Each clause is a symbol.
((call
   target: (identifier) @_def
   (arguments . [
     (identifier) @name
     (call target: (identifier) @name)
     (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")] @head)) @function
 (#any-of? @_def "def" "defp" "defdelegate" "defguard" "defguardp" "defmacro" "defmacrop"))

((call target: (identifier) @_call (arguments . (string) @name @head)) @test
 (#any-of? @_call "describe" "test" "property") (#set! nested) (#set! test_file))

; These belong to the function below them.
((unary_operator operator: "@" operand: (call target: (identifier) @_name)) @attribute
 (#any-of? @_name "doc" "spec" "impl" "deprecated" "tag"))
((unary_operator operator: "@" operand: (call target: (identifier) @_name
   (arguments (binary_operator left: [(identifier) @name (call target: (identifier) @name)] @head operator: "::")))) @type
 (#any-of? @_name "type" "typep" "opaque"))

[(anonymous_function)] @local
((call target: (identifier) @_call) @local (#eq? @_call "quote"))
(comment) @comment
