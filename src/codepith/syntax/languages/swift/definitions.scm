((class_declaration declaration_kind: "struct" name: (_) @name) @struct (#set! local))
((class_declaration declaration_kind: "enum" name: (_) @name) @enum (#set! local))
((class_declaration declaration_kind: "extension" name: (_) @path) @extension (#set! strip "(?s)<.*"))
((class_declaration name: (_) @name) @class (#set! local))
(protocol_declaration name: (_) @name) @interface
(typealias_declaration "typealias" . (type_identifier) @name) @type
(associatedtype_declaration "associatedtype" . (type_identifier) @name) @type
(macro_declaration "macro" . (simple_identifier) @name) @macro
(enum_entry name: (simple_identifier) @name) @member

((function_declaration "func" . (simple_identifier) @name) @function (#set! local))
(protocol_function_declaration "func" . (simple_identifier) @name) @method
([(function_declaration name: _ @name) (protocol_function_declaration name: _ @name)] @function
 (#match? @name "^[-+*/%=!<>&|^~?.]+$"))
(init_declaration "init" @name) @method
(deinit_declaration "deinit" @name) @method
(subscript_declaration "subscript" @name (computed_property) @body) @method

(source_file (property_declaration (value_binding_pattern "let") name: (pattern . (simple_identifier) @name)) @constant)
(property_declaration name: (pattern . (simple_identifier) @name) (computed_property) @body) @variable
(property_declaration name: (pattern . (simple_identifier) @name)) @variable
(protocol_property_declaration name: (pattern (simple_identifier) @name)) @field

(statements) @local
(modifiers (attribute) @attribute)
[(comment) (multiline_comment)] @comment
