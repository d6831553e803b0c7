"""The provider of templates' edges. A project with no templates loads nothing else of this package."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from codepith.graph.edges import Edge, EdgeKind
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.provider import Provider
from codepith.graph.frameworks.templates.spec import TemplatesSpec
from codepith.graph.infer.resolver import Resolver
from codepith.model import File, Symbol

if TYPE_CHECKING:
    from codepith.graph.frameworks.templates.finder import Finder

_KINDS = frozenset({EdgeKind.CALL, EdgeKind.READ, EdgeKind.RENDER})


def provider(frameworks: Frameworks) -> Provider:
    def finder(resolver: Resolver) -> "Finder | None":
        if not frameworks.topics(resolver.units.view, TemplatesSpec):
            return None
        from codepith.graph.frameworks.templates.finder import Finder

        return Finder(frameworks, resolver)

    def incoming(resolver: Resolver, targets: Sequence[Symbol]) -> list[Edge]:
        found = finder(resolver)
        return [edge for each in targets for edge in found.edges_to(each)] if found else []

    def outgoing(
        resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> list[Edge]:
        edges = found.edges_in(file, kinds) if (found := finder(resolver)) else ()
        return [each for each in edges if each.kind in kinds and (not lines or each.location.line in lines)]

    def disproved(resolver: Resolver, symbol: Symbol) -> list[Edge]:
        return list(found.disproved(symbol)) if (found := finder(resolver)) else []

    return Provider(_KINDS, incoming, outgoing, disproved)
