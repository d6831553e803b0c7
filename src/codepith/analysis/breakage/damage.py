"""What the checks find."""

from dataclasses import dataclass, field
from typing import NamedTuple

from codepith.graph.edges import Edge, EdgeKind, Location
from codepith.model import Symbol


class Break(NamedTuple):
    """A use that no longer works."""

    edge: Edge
    problem: str  # Empty where the cause says it all, as for a use of a removed symbol.
    certain: bool

    @classmethod
    def at_declaration(cls, stale: Symbol, changed: Symbol, problem: str) -> "Break":
        """A possible break at a declaration that had to change too."""
        location = Location(stale.file, stale.line, stale.column)
        return cls(Edge.at(location, changed, EdgeKind.BASE, enclosing=stale.parent), problem, False)


@dataclass
class Damage:
    """All that the change of one symbol did."""

    symbol: Symbol  # As its callers know it: the old version, if there is one.
    cause: str
    breaks: list[Break] = field(default_factory=list)
    retyped_calls: list[Break] = field(default_factory=list)  # Whether they suit a new type is not known.
    valid_calls: int = 0  # Certain calls that pass the argument check.
    is_unchecked: bool = False  # Its signature could not be read, so its calls were not checked.
    lost_bases: list[str] = field(default_factory=list)
