(program (call !receiver method: (identifier) @qualifier arguments: (argument_list (string) @module)) @statement
  (#any-of? @qualifier "require" "require_relative"))
