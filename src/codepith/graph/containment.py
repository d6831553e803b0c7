"""Containment: an edge from a function to each function, type and method that is declared inside it.

A component hands its `onChange` to the browser, and no call of it is ever seen. Whatever runs the component may
run `onChange` too, so a test of the one is a test of the other. The edge starts at the outermost such function.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from codepith.graph.edges import Edge, EdgeKind, Location
from codepith.graph.infer.resolver import Resolver
from codepith.index.view import IndexView
from codepith.model import File, Symbol


def incoming(resolver: Resolver, targets: Sequence[Symbol]) -> Iterator[Edge]:
    return _edges(resolver.units.view, targets)


def outgoing(
    resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
) -> Iterator[Edge]:
    view = resolver.units.view
    return _edges(view, (each for each in view.symbols_in(file) if lines is None or each.line in lines))


def _edges(view: IndexView, symbols: Iterable[Symbol]) -> Iterator[Edge]:
    for symbol in symbols:
        if symbol.is_local:
            siblings, holder = view.symbols_in(symbol.file), symbol.parent
            while holder >= 0 and siblings[holder].is_local:
                holder = siblings[holder].parent
            location = Location(symbol.file, symbol.line, symbol.column)
            yield Edge.at(location, symbol, EdgeKind.CONTAINS, enclosing=holder)
