"""Renames a symbol in every file.

To rename `Cart.total`, `family` adds the methods that override it, and `places` reads the account of their name:
what is certain, what is possible, and what may be data. `built_names` and `token_pasting` find code that may make
the name from parts. `conflicts` refuses a new name that is taken, or that some use could not see. The `planner`
makes one edit for each chosen place, and `moves` adds the files that are named after the symbol. `proof` then
resolves the result in memory, and refuses it if any word has changed its meaning.
"""
