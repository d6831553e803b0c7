((function_item name: (_) @name) @function (#set! local))
(function_signature_item name: (_) @name) @function
((struct_item name: (_) @name) @struct (#set! local))
((union_item name: (_) @name) @struct (#set! local))
((enum_item name: (_) @name) @enum (#set! local))
(enum_variant name: (_) @name) @member
(field_declaration name: (_) @name) @field
((trait_item name: (_) @name) @trait (#set! local))
(type_item name: (_) @name) @type
(associated_type name: (_) @name) @type
(mod_item name: (_) @name) @module
(const_item name: (identifier) @name (#not-eq? @name "_")) @constant
(static_item name: (_) @name) @variable
(macro_definition name: (_) @name) @macro

; An `impl` block has the name of its type.
((impl_item type: [
  (type_identifier) @name
  (scoped_type_identifier name: (_) @name)
  (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])
  (reference_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)
    (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])])
  (dynamic_type trait: (type_identifier) @name)]) @extension
 (#set! local))
((impl_item type: (_) @name) @extension
 (#not-match? @name "^(&('\\w+ )?(mut )?(\\w+::)*[A-Z]\\w*(<|$)|dyn \\w+$|(\\w+::)+\\w+(<|$))"))

; `const _: () = {…}` only groups items.
(const_item name: (_) @_name value: (_) @local (#not-eq? @_name "_"))
(static_item value: (_) @local)
(attribute_item) @attribute
([(line_comment) (block_comment)] @comment.free (#match? @comment.free "^/[/*]!"))
[(line_comment) (block_comment)] @comment
