"""What the checks of a changed symbol's uses answer with."""

from dataclasses import dataclass, field
from typing import NamedTuple

from codepith.graph.results import Doubt, Reference, Role
from codepith.model import Symbol


class Break(NamedTuple):
    reference: Reference
    problem: str
    certain: bool


@dataclass
class Damage:
    breaks: list[Break] = field(default_factory=list)
    fitting: int = 0  # Certain calls that still fit, by number and names.
    unread: bool = False  # The parameters could not be read, so the calls were not judged.
    lost_bases: list[str] = field(default_factory=list)


def left_behind(symbol: Symbol, problem: str) -> Break:
    """A possible break at a declaration that had to change too."""
    place = Reference(
        symbol.file, symbol.line, symbol.column, symbol.parent, Role.BASE, symbol.name, Doubt.NONE, False
    )
    return Break(place, problem, False)
