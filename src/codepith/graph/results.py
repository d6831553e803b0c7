"""What the graph answers with."""

from enum import StrEnum
from typing import NamedTuple

from codepith.model import File, Symbol


class Role(StrEnum):
    CALL = "call"  # Constructions, decorators and JSX tags too.
    READ = "read"
    WRITE = "write"
    TYPE = "type"
    BASE = "base"
    OVERRIDE = "override"  # By a method that is no symbol, such as one of an anonymous class.
    IMPORT = "import"  # Exports too.

    @property
    def runs(self) -> bool:
        """False for an import and for the name of an override, which only mention their target."""
        return self not in (Role.IMPORT, Role.OVERRIDE)


class Doubt(StrEnum):
    """Why a use is only possible."""

    NONE = ""
    DISPATCH = "through an interface or base class"
    SEVERAL = "one of several candidates"
    CONVENTION = "by a naming convention"
    UNKNOWN = "receiver's type unknown"


RANKS: dict[str, int] = {doubt: rank for rank, doubt in enumerate(Doubt)}  # The surest first.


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
