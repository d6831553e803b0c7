"""Providers: the sources of edges, which `Relations` merges.

To add a relation, add its `EdgeKind`, write its two functions, and list them in `all_providers`. Callers, impact,
tests, call paths and file dependencies then follow its edges.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from codepith.graph import containment
from codepith.graph.edges import REFERENCES, Edge, EdgeKind
from codepith.graph.frameworks.wiring import XmlWiring
from codepith.graph.infer.resolver import Resolver
from codepith.graph.usages.incoming import incoming_edges
from codepith.graph.usages.outgoing import outgoing_edges
from codepith.model import File, Symbol


class Provider(NamedTuple):
    """It outlives snapshots, so it may keep only what a file's id decides. Edges may come in any order."""

    kinds: frozenset[EdgeKind]  # It is not asked when none of them is wanted.
    # The edges that lead to any of the symbols.
    incoming: Callable[[Resolver, Sequence[Symbol]], Iterable[Edge]]
    # The edges of some kinds that start on some lines of a file, or with None anywhere in it.
    outgoing: Callable[[Resolver, File, Collection[EdgeKind], range | None], Iterable[Edge]]


def all_providers() -> list[Provider]:
    wiring = XmlWiring()
    return [
        Provider(REFERENCES, incoming_edges, outgoing_edges),
        Provider(frozenset({EdgeKind.WIRING}), wiring.incoming, wiring.outgoing),
        Provider(frozenset({EdgeKind.CONTAINS}), containment.incoming, containment.outgoing),
    ]
