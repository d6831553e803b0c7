"""Turns a resolved occurrence into edges."""

from codepith.facts import terms
from codepith.graph.edges import RANKS, Edge, EdgeKind, Reason
from codepith.graph.units import Unit
from codepith.model import Symbol

ROLES = {
    terms.CALLS: EdgeKind.CALL,
    terms.READS: EdgeKind.READ,
    terms.WRITES: EdgeKind.WRITE,
    terms.TYPES: EdgeKind.TYPE,
    terms.EXTENDS: EdgeKind.BASE,
    terms.OVERRIDES: EdgeKind.OVERRIDE,
    terms.IMPORTS: EdgeKind.IMPORT,
}


def edges_of(
    target: Symbol, unit: Unit, name: str, mark: str, offsets: str, reason: Reason, indirect: bool
) -> list[Edge]:
    file, content, kind, indirect = unit.file, unit.content, ROLES[mark.lower()], indirect or mark.isupper()

    def locate(offset: int) -> tuple[int, int, int]:
        return content.places.locate(offset)

    return [Edge(target, kind, reason, name, indirect, file, int(each), locate) for each in offsets.split()]


def distinct(edges: list[Edge]) -> list[Edge]:
    """The surest edge at each place."""
    found: dict[tuple[int, int], Edge] = {}
    for edge in edges:
        known = found.setdefault((edge.file.id, edge.offset), edge)
        if known is not edge and (RANKS[edge.reason], edge.indirect) < (RANKS[known.reason], known.indirect):
            found[edge.file.id, edge.offset] = edge
    return list(found.values())


def is_at_definition(edge: Edge, symbol: Symbol) -> bool:
    """`Cart.total = function () {}` both declares a member and writes to it. That is no use."""
    return edge.file.id == symbol.file.id and edge.location == (symbol.file, symbol.line, symbol.column)
