[(block_mapping_pair key: (_) @name) (flow_pair key: (_) @name)] @key
[(block_sequence) (flow_sequence)] @local

(comment) @comment
