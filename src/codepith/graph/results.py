"""What the graph answers with."""

from typing import NamedTuple

from codepith.graph import edges
from codepith.model import File, Symbol

Role = edges.EdgeKind
Doubt = edges.Reason
RANKS: dict[str, int] = {str(reason): rank for reason, rank in edges.RANKS.items()}


class Reference(NamedTuple):
    file: File
    line: int
    column: int  # Of the name.
    enclosing: int  # The ordinal of the innermost symbol around it, or -1.
    role: Role
    name: str  # As written, but for its case where the language ignores that.
    doubt: Doubt
    # The name here is not the target's own, even if spelt alike: an alias, or the class in a call of its
    # constructor. Renaming the target must leave it alone.
    indirect: bool

    @property
    def certain(self) -> bool:
        return not self.doubt


class Link(NamedTuple):
    """A use, seen from the file that holds it."""

    target: Symbol
    reference: Reference


class Import(NamedTuple):
    line: int
    module: str  # As written.
    files: tuple[File, ...]  # Empty for a library.
