"""Verdicts: how surely an occurrence uses a target. None stands for "proved to be something else"."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from codepith.facts.records import Occurrence, Position, Role
from codepith.graph.edges import RANKS, Edge, EdgeKind, Reason
from codepith.graph.units import StoredFacts, Unit
from codepith.model import Symbol

_KINDS = {role: EdgeKind(role) for role in Role}


class Verdict(NamedTuple):
    reason: Reason
    indirect: bool = False  # As in `Edge`.


CERTAIN, ALIASED = Verdict(Reason.NONE), Verdict(Reason.NONE, indirect=True)
DISPATCHED = Verdict(Reason.DISPATCH)
AMBIGUOUS = Verdict(Reason.AMBIGUOUS)
UNPROVED = Verdict(Reason.UNKNOWN_RECEIVER)

Match: TypeAlias = tuple[Unit, Occurrence, Verdict]


def combined(verdicts: Sequence[Verdict | None]) -> Verdict | None:
    """The verdict on an occurrence that has several alternatives. It is certain only if all of them are."""
    found = [each for each in verdicts if each is not None]
    certain = [each for each in found if not each.reason]
    if certain and len(certain) < len(verdicts):
        return Verdict(Reason.AMBIGUOUS, certain[0].indirect)
    return next(iter(certain or found), None)


def edges_at(target: Symbol, unit: Unit, occurrence: Occurrence, verdict: Verdict) -> list[Edge]:
    """An edge for each place of the occurrence."""
    kind, indirect = _KINDS[occurrence.role], verdict.indirect or occurrence.is_indirect
    shared = target, kind, verdict.reason, occurrence.name, indirect, unit.file

    def locate(offset: int, facts: StoredFacts = unit.facts) -> Position:
        return facts.layout.locate(offset)  # Only now is the layout unpacked. The unit may have moved on.

    return [Edge(*shared, offset, locate) for offset in occurrence.offsets]


def edges_of(target: Symbol, matches: Iterable[Match]) -> list[Edge]:
    """The edges of all the matches. Where several have one place, the surest counts."""
    found: dict[tuple[int, int], Edge] = {}
    for edge in (edge for match in matches for edge in edges_at(target, *match)):
        known = found.setdefault(place := (edge.file.id, edge.offset), edge)
        if known is not edge and (RANKS[edge.reason], edge.indirect) < (RANKS[known.reason], known.indirect):
            found[place] = edge
    return list(found.values())


def is_at_name(edge: Edge, symbol: Symbol) -> bool:
    """Whether the edge is where the symbol is declared. `Cart.total = function () {}` is also a write."""
    return edge.file.id == symbol.file.id and edge.location[1:] == (symbol.line, symbol.column)
