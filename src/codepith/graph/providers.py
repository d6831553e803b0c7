"""Providers: the sources of edges, which `Relations` merges.

To add a relation, add its `EdgeKind`, write its two functions, and list them in `all_providers`. Callers, impact,
tests, call paths and file dependencies then follow its edges. `frameworks.wiring` is the one to copy. Mind that:

- An edge leads to a symbol. A URL is none, so a test's request would lead straight to the route's handler.
- Facts hold no string's content. A provider that needs one reads the file's text.
- `Edge.at` needs `enclosing`, or the edge starts outside every symbol, and a walk over callers ends there.
- A rename rewrites the place of every use. An edge whose place does not spell its target must be `indirect`.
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
    """A source of edges, which may come in any order. It outlives snapshots, so it may cache only by file id."""

    kinds: frozenset[EdgeKind]  # It is not asked when none of them is wanted.
    # The edges that lead to any of the symbols.
    incoming: Callable[[Resolver, Sequence[Symbol]], Iterable[Edge]]
    # The edges of these kinds that start on these lines of a file. None stands for all its lines.
    outgoing: Callable[[Resolver, File, Collection[EdgeKind], range | None], Iterable[Edge]]


def all_providers() -> list[Provider]:
    wiring = XmlWiring()
    return [
        Provider(REFERENCES, incoming_edges, outgoing_edges),
        Provider(frozenset({EdgeKind.WIRING}), wiring.incoming, wiring.outgoing),
        Provider(frozenset({EdgeKind.CONTAINS}), containment.incoming, containment.outgoing),
    ]
