"""The providers of what a framework runs with no call in the code: templates, injection and events."""

from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.provider import Provider


def providers(frameworks: Frameworks) -> list[Provider]:
    return []
