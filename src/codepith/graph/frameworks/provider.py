"""The record of a source of edges. `graph.providers` lists them all."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from codepith.graph.edges import Edge, EdgeKind
from codepith.graph.infer.resolver import Resolver
from codepith.model import File, Symbol


class Provider(NamedTuple):
    """A source of edges, which may come in any order. It outlives snapshots, so it may cache only by file id."""

    kinds: frozenset[EdgeKind]  # It is not asked when none of them is wanted.
    # The edges that lead to any of the symbols.
    incoming: Callable[[Resolver, Sequence[Symbol]], Iterable[Edge]]
    # The edges of these kinds that start on these lines of a file. None stands for all its lines.
    outgoing: Callable[[Resolver, File, Collection[EdgeKind], range | None], Iterable[Edge]]
    # The places that spell the symbol's name, and that this provider proves to be something else.
    disproved: Callable[[Resolver, Symbol], Iterable[Edge]] = lambda *_: ()
