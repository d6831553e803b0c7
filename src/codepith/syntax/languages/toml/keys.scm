(pair . (_) @name) @key
[(table . (_) @name "]" @head) (table_array_element . (_) @name "]]" @head)] @key
(array) @local

(comment) @comment
