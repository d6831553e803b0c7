"""Routes that lead to a handler by its name, though they do not spell it: Rails' `resources`, Next.js' `GET`."""

import re
from collections.abc import Iterator, Sequence

from codepith.graph.edges import Edge, EdgeKind, Location
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, Symbol


def routed_at(view: IndexView, relations: Relations, symbol: Symbol) -> Iterator[Location]:
    """The registrations whose route would change, or lose its handler."""
    members = view.symbols_in(symbol.file) if symbol.kind in TYPE_KINDS else ()
    actions = [each for each in members if each.parent == symbol.ordinal and each.kind in CALLABLE_KINDS]
    for handler in (symbol, *actions):
        for route in (each.symbol for each in relations.routes_served_by(handler)):
            if _depends_on_name(view, route, symbol):
                yield Location(route.file, route.line, route.column)


def _depends_on_name(view: IndexView, route: Symbol, symbol: Symbol) -> bool:
    text = view.text(route.file)
    if route.file != symbol.file or not symbol.start <= route.start < symbol.end:
        return symbol.name.encode() not in text[route.start : route.end]
    # A decorator stays with its function. But the route may be made of the name, if nothing else gives that word.
    word = symbol.name.removesuffix("Controller").removesuffix("Async").lower()
    name_start = text.find(symbol.name.encode(), _line_start(text, symbol.line))
    written = text[symbol.start : name_start] + (
        text[route.start : route.end] if route.start > name_start else b""
    )
    return word in re.findall(r"\w+", route.name.lower()) and word.encode() not in written.lower()


def _line_start(text: bytes, line: int) -> int:
    return len(text) - len(text.split(b"\n", line - 1)[-1])


def named_at(view: IndexView, uses: Sequence[Edge], name: str) -> Iterator[Location]:
    """The links that ask for a route by its handler's name, as `url_for("about")` does."""
    spelt = re.compile(rf"""["']?{re.escape(name)}["']""")
    for edge in uses:
        if edge.kind in (EdgeKind.LINK, EdgeKind.REQUEST):
            file, line, column = edge.location
            if spelt.match(view.lines(file)[line - 1], column - 1):
                yield edge.location
