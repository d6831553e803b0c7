"""Go: a package is a folder. Within one only imports change. Between two, names gain or lose a qualifier.

`packages` knows the two packages, `mover` plans the edits, and `members` refuses what they cannot mend.
"""
