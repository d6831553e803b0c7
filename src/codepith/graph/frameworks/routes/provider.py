"""The way in to routes. The rest of the package is loaded only for a project with a framework that has them."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from codepith.graph.edges import Edge, EdgeKind
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.provider import Provider
from codepith.graph.frameworks.routes.spec import RoutesSpec
from codepith.graph.infer.resolver import Resolver
from codepith.model import File, Symbol

if TYPE_CHECKING:
    from codepith.graph.frameworks.routes.service import Routes


def routes_in(resolver: Resolver, frameworks: Frameworks, language: str = "") -> "Routes | None":
    """None if no framework with routes is on, or none for this language."""
    view = resolver.units.view
    if not frameworks.topics(view, RoutesSpec, language):
        return None
    from codepith.graph.frameworks.routes.service import Routes

    return frameworks.remembered(view, ("routes", resolver), lambda: Routes(resolver, frameworks))


def request_provider(frameworks: Frameworks) -> Provider:
    def incoming(resolver: Resolver, targets: Sequence[Symbol]) -> Iterable[Edge]:
        for target in targets:
            if routes := target.file.language and routes_in(resolver, frameworks, target.file.language):
                yield from routes.incoming(target)

    def outgoing(
        resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterable[Edge]:
        routes = routes_in(resolver, frameworks)
        return [each for each in routes.outgoing(file, lines) if each.kind in kinds] if routes else ()

    return Provider(frozenset({EdgeKind.REQUEST, EdgeKind.LINK}), incoming, outgoing)
