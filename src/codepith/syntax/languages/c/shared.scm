; What C, C++ and Objective-C declare alike.

((function_definition
   type: (type_identifier) @_macro
   declarator: (function_declarator
     declarator: (identifier) @owner
     parameters: (parameter_list . (parameter_declaration . (type_identifier) @name .) .))) @test
 (#match? @_macro "(^|_)TEST(_|$)") (#not-match? @_macro "_T$"))
((function_definition
   type: (type_identifier) @_macro
   declarator: (function_declarator
     declarator: (identifier) @name @ignore
     parameters: (parameter_list . (parameter_declaration . (type_identifier) .) .)))
 (#match? @_macro "(^|_)TEST(_|$)") (#not-match? @_macro "_T$"))
((function_definition declarator: (_) @path) @function (#set! descend "declarator"))

; Prototypes. A name in brackets is a pointer to a function, which is a value.
((declaration declarator: [(function_declarator) (pointer_declarator)] @name) @function
 (#match? @name "^[^(\\[]*\\w\\s*\\(") (#set! descend "declarator"))

; After a type's body, the first name spans the whole statement and the others only themselves.
((type_definition type: (_ body: (_)) declarator: (_) declarator: (_) @name @type) (#set! descend "declarator"))
((declaration type: (_ body: (_)) declarator: (_) declarator: (_) @name @variable) (#set! descend "declarator"))
((field_declaration type: (_ body: (_)) declarator: (_) declarator: (_) @name @field) (#set! descend "declarator"))

; `typedef struct Name {…} Name` is one symbol.
((type_definition type: (_ name: (_) @name body: (_)) @ignore declarator: (type_identifier) @_alias) (#eq? @name @_alias))
((type_definition
   type: [(struct_specifier name: (_) @_tag body: (_) @body) (union_specifier name: (_) @_tag body: (_) @body)]
   declarator: (type_identifier) @name) @struct
 (#eq? @name @_tag))
((type_definition type: (enum_specifier name: (_) @_tag body: (_) @body) declarator: (type_identifier) @name) @enum
 (#eq? @name @_tag) (#set! transparent))
((type_definition type: (_ name: (_) body: (_) @body) declarator: (_) @name) @type
 (#set! descend "declarator") (#set! transparent))
((type_definition type: [(struct_specifier body: (_)) (union_specifier body: (_))] declarator: (_) @name) @struct
 (#set! descend "declarator"))
((type_definition type: (enum_specifier body: (_)) declarator: (_) @name) @enum
 (#set! descend "declarator") (#set! transparent))
((type_definition declarator: (_) @name) @type (#set! descend "declarator"))

([(struct_specifier name: (_) @path body: (_)) (union_specifier name: (_) @path body: (_))] @struct (#set! strip "(?s)<.*"))
; Its members are in the scope around it.
((enum_specifier name: (_) @path body: (_)) @enum (#set! transparent))
(enumerator name: (_) @name) @member

((declaration type: (_ name: (_) body: (_)) declarator: (_) @name) @variable (#set! descend "declarator") (#set! transparent))
((field_declaration type: (_ name: (_) body: (_)) declarator: (_) @name) @field (#set! descend "declarator") (#set! transparent))
((declaration (type_qualifier) @_qualifier declarator: (init_declarator) @path) @constant
 (#match? @_qualifier "^const") (#set! descend "declarator"))
((declaration declarator: (_) @path) @variable (#set! descend "declarator"))
((field_declaration declarator: (_) @name) @field (#set! descend "declarator"))

(preproc_function_def name: (_) @name) @macro
(preproc_def name: (_) @name value: (_)) @constant

; A block whose head the grammar could not read.
(translation_unit (compound_statement) @local)
(comment) @comment
