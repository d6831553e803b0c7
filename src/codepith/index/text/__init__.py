"""Exact text search over the indexed files.

For the regex `def \\w+_password`, `literals` finds that every match holds `def ` and `_password`. `index.filters` rules
out the files that cannot hold both, and `search` runs the `pattern` over the rest. `words` finds a whole word, also in
the `skipped` files that are too large to index.
"""
