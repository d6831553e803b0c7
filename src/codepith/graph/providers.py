"""Providers: the sources of edges, which `Relations` merges.

To add a relation, add its `EdgeKind`, write its two functions, and list them in `all_providers`. Callers, impact,
tests, call paths and file dependencies then follow its edges. `frameworks.wiring` is the one to copy. Mind that:

- An edge leads to a symbol. A URL is none, so a test's request would lead straight to the route's handler.
- Facts hold no string's content. A provider that needs one reads the file's text.
- `Edge.at` needs `enclosing`, or the edge starts outside every symbol, and a walk over callers ends there.
- A rename rewrites the place of every use. An edge whose place does not spell its target must be `indirect`.
"""

from collections.abc import Iterable, Sequence

from codepith.graph import containment
from codepith.graph.edges import REFERENCES, Edge, EdgeKind
from codepith.graph.frameworks import implicit
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.provider import Provider
from codepith.graph.frameworks.routes.provider import request_provider
from codepith.graph.frameworks.wiring import XmlWiring
from codepith.graph.infer.resolver import Resolver
from codepith.graph.usages.incoming import incoming_edges
from codepith.graph.usages.outgoing import outgoing_edges
from codepith.model import Symbol


def all_providers(frameworks: Frameworks) -> list[Provider]:
    """Where several have an edge at one place, an account keeps that of the first."""
    wiring = XmlWiring()
    return [
        *implicit.providers(frameworks),
        request_provider(frameworks),
        Provider(REFERENCES, _references_to, outgoing_edges),
        Provider(frozenset({EdgeKind.WIRING}), wiring.incoming, wiring.outgoing),
        Provider(frozenset({EdgeKind.CONTAINS}), containment.incoming, containment.outgoing),
    ]


def _references_to(resolver: Resolver, targets: Sequence[Symbol]) -> Iterable[Edge]:
    """No name in the code means a template."""
    declared = [each for each in targets if each.ordinal >= 0]
    return incoming_edges(resolver, declared) if declared else ()
