(pair key: (_) @name) @key
(array) @local

(comment) @comment
