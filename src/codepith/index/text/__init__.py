"""Exact text search over the indexed files.

For the regex `def \\w+_password`, `literals` finds that every match holds `def ` and `_password`. `grams` rules
out the files that cannot hold both, and `search` runs the `pattern` over the rest.
"""
