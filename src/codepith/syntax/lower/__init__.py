"""What one file says about names: its declarations, its imports, and a term for each use.

A term (see `terms`) is an expression with the file's locals already put in, so `graph` can resolve a use
without the tree or the scopes. One engine serves every language, driven by its `uses.scm` and the `[uses]`
table of its spec; docs/references.md lists the captures. `blob`, `rules` and `terms` load no grammar.
"""
