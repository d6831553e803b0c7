"""The providers of what a framework runs with no call in the code: templates, injection and events.

Imports are most of a terminal call, so each module is loaded only when a framework with its topic is on.
"""

from collections.abc import Collection
from functools import cache
from importlib import import_module

from codepith.graph.edges import EdgeKind
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.events.spec import EventsSpec, SettingsSpec
from codepith.graph.frameworks.provider import Provider
from codepith.graph.frameworks.templates.spec import TemplatesSpec
from codepith.graph.infer.resolver import Resolver
from codepith.syntax.frameworks.spec import TopicSpec


def providers(frameworks: Frameworks) -> list[Provider]:
    def of(module: str, topic: type[TopicSpec] | None, kinds: Collection[EdgeKind]) -> Provider:
        """The module's `provider(frameworks)`."""
        idle = Provider(frozenset(kinds), lambda *_: (), lambda *_: ())

        @cache
        def load() -> Provider:
            loaded: Provider = import_module(f"{__package__}.{module}").provider(frameworks, idle.kinds)
            return loaded

        def serving(resolver: Resolver) -> Provider:
            return load() if topic is None or frameworks.topics(resolver.units.view, topic) else idle

        return Provider(
            idle.kinds,
            lambda resolver, targets: serving(resolver).incoming(resolver, targets),
            lambda resolver, *where: serving(resolver).outgoing(resolver, *where),
            lambda resolver, symbol: serving(resolver).disproved(resolver, symbol) if topic else (),
        )

    return [
        of("templates.provider", TemplatesSpec, (EdgeKind.RENDER, EdgeKind.CALL, EdgeKind.READ)),
        of("events.direct", EventsSpec, (EdgeKind.EVENT, EdgeKind.INJECT)),
        of("events.signals", EventsSpec, (EdgeKind.EVENT,)),
        of("events.settings", SettingsSpec, (EdgeKind.READ, EdgeKind.WRITE)),
        of("events.pointers", None, (EdgeKind.POINTER,)),
    ]
