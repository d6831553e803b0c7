"""Unresolved names: what one version of a file names in vain, where the version before it did not.

    class Box(Generic[T]): ...      # Nothing defines or imports `Generic`.
    from .prices import vat         # There is no prices.py, or it has no `vat`.

The resolver takes any name that it cannot find for a library's, so each needs proof that it is not. The proof comes
from the `[checks]` table of the language's spec, from the old version of the file and from the rest of the project.
Where there is none, as under a glob import from a library, nothing is reported.

`revision` holds both versions of a file. `names`, `members` and `imports` each judge one kind of use.
`find.unresolved_in` is the entry point.
"""
