"""Chooses what a context pack shows: which symbols, and which of their lines come first.

For a traceback that ends in `Cart.total`, `picks` takes that function and the project's frames above it, then the
search's best hits. Each pick has a *focus*: the failing line, or the lines that match. `statements` orders a symbol's
code from its focus outwards, in whole statements with the `if` and `for` round them. The tool prints as much of
that order as its budget holds.
"""
