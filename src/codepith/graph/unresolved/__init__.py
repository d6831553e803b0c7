"""Unresolved names: the names and imports that lead nowhere in a file's new version, and did not in its old one.

    class Box(Generic[T]): ...      # Nothing defines or imports `Generic`.
    from .prices import vat         # There is no prices.py, or it has no `vat`.

The resolver assumes that a name it cannot find is a library's, so reporting one needs proof that it is not. That comes
from the `[checks]` table of the language's spec, from the old version of the file and from the rest of the project.
Where there is none, as under a glob import from a library, nothing is reported.

`revision` holds both versions of a file. `names`, `members`, `imports`, `bindings`, `cycles` and
`variables` each judge one kind of use.
`find.unresolved_in` is the entry point.
"""
