"""Java: a type's package follows its folder, and a public type's file has its name.

`mover` plans the edits, and `access` finds what only the old package could reach.
"""
