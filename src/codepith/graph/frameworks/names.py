"""From what a framework's query captured to the graph: the symbols that a name means, and an edge at its place."""

from codepith.facts.records import Position, Role
from codepith.graph.edges import Edge, EdgeKind, Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.values import UNRESOLVED, Named, Values
from codepith.index.view import IndexView
from codepith.model import File, Symbol
from codepith.syntax.frameworks.terms import Capture, Name, Term


def values_of(resolver: Resolver, file: File, term: Term) -> Values:
    """What a name, or the last name of `a.b.c`, resolves to."""
    unit = resolver.units.at(file.path)
    if isinstance(term, Name) and not unit.occurrences.is_empty:
        for occurrence in unit.occurrences.named(term.name):
            if term.offset in occurrence.offsets:
                return resolver.resolve(unit, occurrence.path) or UNRESOLVED
    return UNRESOLVED


def symbols_at(resolver: Resolver, file: File, named: Capture | Term) -> list[Symbol]:
    """The project's symbols that a name may mean."""
    values = values_of(resolver, file, named.term if isinstance(named, Capture) else named)
    return resolver.units.symbols_of(decl for each in values if type(each) is Named for decl in each.decls)


def may_register(resolver: Resolver, file: File, symbol: Symbol) -> bool:
    """False if a file can only call the symbol. That spares parsing the many files that call a common name."""
    unit = resolver.units.at(file.path)
    if file.id == symbol.file.id or unit.occurrences.is_empty or unit.spec.calls.bare_calls:
        return True
    return any(each.role not in (Role.CALL, Role.OVERRIDE) for each in unit.occurrences.named(symbol.name))


def edge_at(
    view: IndexView, file: File, place: Capture, target: Symbol, kind: EdgeKind, reason: Reason = Reason.NONE
) -> Edge:
    """An edge from the symbol around a capture. It is indirect, so no rename rewrites its place."""
    enclosing = view.enclosing(file, place.start)
    position = Position(place.line, place.column, enclosing.ordinal if enclosing else -1)
    return Edge(target, kind, reason, target.name, True, file, place.offset, lambda _: position)
