; `def` and `class` define for good wherever they stand, so they are never local.
((class name: (_) @path superclass: (_) @head) @class (#set! nested))
((class name: (_) @path @head) @class (#set! nested))
((module name: (_) @path @head) @module (#set! nested))

(program (method name: (_) @name parameters: (_) @head) @function)
(program (method name: (_) @name @head) @function)
((method name: (_) @name parameters: (_) @head) @method (#set! nested))
((method name: (_) @name @head) @method (#set! nested))
((singleton_method object: [(constant) (scope_resolution)] @owner name: (_) @name parameters: (_) @head) @method (#set! nested))
((singleton_method object: [(constant) (scope_resolution)] @owner name: (_) @name @head) @method (#set! nested))
((singleton_method name: (_) @name parameters: (_) @head) @method (#set! nested))
((singleton_method name: (_) @name @head) @method (#set! nested))

((call !receiver method: (identifier) @_callee arguments: (argument_list [(simple_symbol) (string)] @name)) @method
 (#match? @_callee "^[cm]?attr(_(reader|writer|accessor))?$") (#set! strip "^:"))
((call !receiver method: (identifier) @_callee arguments: (argument_list . (simple_symbol) @name) block: (_)? @body) @method
 (#any-of? @_callee "alias_method" "define_method" "define_singleton_method" "scope") (#set! strip "^:"))
((alias name: (_) @name) @method (#set! strip "^:"))

((assignment left: [(constant) (scope_resolution)] @path right: (call receiver: (constant) @_maker method: (identifier) @_new block: (_)? @body)) @class
 (#any-of? @_maker "Class" "Struct" "Data") (#any-of? @_new "new" "define"))
((assignment left: (constant) @name) @constant . (heredoc_body) @end)
(assignment left: [(constant) (scope_resolution)] @path) @constant
(operator_assignment left: (constant) @name) @constant
(assignment left: (left_assignment_list (constant) @name)) @constant
(assignment left: (class_variable) @name) @field
(program (assignment left: (global_variable) @name) @variable)

((call method: (identifier) @_callee arguments: (argument_list . (_) @name) block: (_) @body) @test
 (#match? @_callee "^[fx]?(describe|context|it|specify|example|feature|scenario|test|should|shared_examples(_for)?|shared_context)$")
 (#set! nested) (#set! test_file))

(lambda) @local

(comment) @comment
((comment) @comment.free (#match? @comment.free "^#!|^# *(frozen_string_literal|encoding|typed):"))
