"""Temporary: the old names of `edges`."""

from typing import Any, NamedTuple

from codepith.graph import edges
from codepith.model import File, Symbol

Role = edges.EdgeKind
Doubt = edges.Reason


class Reference(NamedTuple):
    file: File
    line: int
    column: int
    enclosing: int
    role: Role
    name: str
    doubt: Doubt
    indirect: bool

    @property
    def certain(self) -> bool:
        return not self.doubt


class Link(NamedTuple):
    target: Symbol
    reference: Reference


def _old(edge: edges.Edge) -> Reference:
    return Reference(edge.file, *edge.locate(edge.offset), edge.kind, edge.name, edge.reason, edge.indirect)


class _Gone(NamedTuple):
    path: str
    qualified: str


class OldRelations:
    def references(self: Any, symbol: Symbol) -> list[Reference]:
        return list(map(_old, self.incoming(symbol)))

    def references_to_missing(self: Any, path: str, qualified: str) -> list[Reference]:
        return list(map(_old, self.dangling(_Gone(path, qualified))))

    def has_outside_ancestor(self: Any, member: Symbol) -> bool:
        return bool(self.has_external_ancestor(member))

    def callees(self: Any, symbol: Symbol) -> list[Link]:
        return [Link(each.target, _old(each)) for each in self.outgoing(symbol)]

    def links(self: Any, file: File, roles: Any = edges.USES) -> list[Link]:
        return [Link(each.target, _old(each)) for each in self.certain_edges_in(file, roles)]
