"""Lists of places that a refactoring leaves, or asks about."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codepith.graph.edges import Location
from codepith.index.view import IndexView
from codepith.tools.wording import window

_LISTED = 20


class Place(NamedTuple):
    path: str
    line: int
    column: int
    text: str


class Places(NamedTuple):
    total: int
    first: Sequence[Place]


def places_at(view: IndexView, locations: Sequence[Location]) -> Places:
    first = [
        Place(file.path, line, column, window(view.lines(file)[line - 1], column, 120)[0])
        for file, line, column in locations[:_LISTED]
    ]
    return Places(len(locations), first)


def render_places(heading: str, places: Places, lister: str) -> Iterator[str]:
    """`lister` is the tool that shows the rest."""
    if places.total:
        yield heading
        yield from (f"{path}:{line}:{column} {text}" for path, line, column, text in places.first)
    if places.total > len(places.first):
        yield f"showing {len(places.first)} of {places.total}; {lister} lists the rest"
