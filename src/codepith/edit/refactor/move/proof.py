"""The proof of a move: the change is made in memory and resolved afresh, and no certain use may be lost."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from codepith.edit.refactor.move.mover import Mover
from codepith.errors import UserError
from codepith.graph.edges import REFERENCES, Edge, EdgeKind, Location
from codepith.graph.relations import Graph, Relations
from codepith.index.view import IndexView
from codepith.model import Symbol

_KINDS = REFERENCES - {EdgeKind.IMPORT}


class Use(NamedTuple):
    """A use of a top-level symbol, told apart only by what a move keeps. The origin and the target are one file."""

    user: str
    home: str
    name: str


def prove(mover: Mover, planned: IndexView, left: Collection[Location]) -> int:
    """How many uses were checked: those of the moved symbols, and those in the two files. Raises `UserError`.

    `left` are the places that the caller is asked about.
    """
    givers = {*mover.givers, mover.target}

    def use_of(edge: Edge) -> Use:
        user, home = ("" if each in givers else each for each in (edge.file.path, edge.target.path))
        return Use(user, home, edge.target.name)

    before = _edges(mover.view, mover.relations, sorted(givers), mover)
    before = [each for each in before if not left or each.location not in left]
    after = _edges(planned, Graph().over(planned), sorted(givers), mover)
    lost = Counter(map(use_of, before)) - Counter(map(use_of, after))
    if edge := next((each for each in before if use_of(each) in lost), None):
        file, line, _ = edge.location
        raise UserError(
            f"After the move, {edge.name} here would no longer mean what it does now, so nothing was changed. "
            "Choose another file, or mend this place first.\n"
            f"{file.path}:{line} {mover.view.lines(file)[line - 1].strip()[:160]}"
        )
    return len(before)


def _edges(view: IndexView, relations: Relations, givers: Sequence[str], mover: Mover) -> list[Edge]:
    files = [view.files[path] for path in givers if path in view.files]
    moved = [
        each
        for file in files
        for each in view.symbols_in(file)
        if _is_top(each) and (each.name in mover.names or not mover.symbols)
    ]
    incoming = [
        edge for each in moved for edge in relations.edges_to([each], _KINDS) if edge.file not in files
    ]
    edges = [*incoming, *(edge for file in files for edge in relations.edges_in(file, _KINDS))]
    return list(
        {
            (each.file, each.offset, each.target.name): each
            for each in edges
            if each.certain and _is_top(each.target)
        }.values()
    )


def _is_top(symbol: Symbol) -> bool:
    return symbol.parent < 0 and symbol.qualified == symbol.name
