"""The providers of what a framework runs with no call in the code: templates, injection and events."""

from codepith.graph.edges import EdgeKind
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.events import settings
from codepith.graph.frameworks.events.direct import Direct
from codepith.graph.frameworks.events.pointers import Pointers
from codepith.graph.frameworks.events.signals import Signals
from codepith.graph.frameworks.provider import Provider
from codepith.graph.frameworks.templates.provider import provider


def providers(frameworks: Frameworks) -> list[Provider]:
    direct, signals = Direct(frameworks), Signals(frameworks)
    read, pointers = settings.Settings(frameworks), Pointers(frameworks)
    return [
        provider(frameworks),
        Provider(frozenset({EdgeKind.EVENT, EdgeKind.INJECT}), direct.incoming, direct.outgoing),
        Provider(frozenset({EdgeKind.EVENT}), signals.incoming, signals.outgoing),
        Provider(settings.KINDS, read.incoming, read.outgoing, read.disproved),
        Provider(frozenset({EdgeKind.POINTER}), pointers.incoming, pointers.outgoing),
    ]
