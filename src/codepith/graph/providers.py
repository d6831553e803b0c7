"""Providers: the sources of edges, which `Relations` merges.

To add a relation, add its `EdgeKind`, write a class with the three members of `Provider`, and list it in
`all_providers`. Callers, impact, tests, call paths and file dependencies then follow its edges.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from codepith.graph.edges import REFERENCES, Edge, EdgeKind
from codepith.graph.frameworks.wiring import XmlWiring
from codepith.graph.infer.resolver import Resolver
from codepith.graph.usages.incoming import incoming_edges
from codepith.graph.usages.outgoing import outgoing_edges
from codepith.model import File, Symbol


class Provider(Protocol):
    """It outlives snapshots, so it may keep only what a file's id decides. Edges may come in any order."""

    @property
    def kinds(self) -> frozenset[EdgeKind]:
        """The kinds of its edges. It is not asked when none of them is wanted."""

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterable[Edge]:
        """The edges that lead to any of the targets."""

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterable[Edge]:
        """The edges of these kinds that start on these lines, or with None anywhere in the file."""


class References:
    """The edges that names in the code make."""

    kinds = REFERENCES

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterable[Edge]:
        return [edge for symbol in targets for edge in incoming_edges(resolver, symbol)]

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterable[Edge]:
        return outgoing_edges(resolver, resolver.units.at(file.path), kinds, lines)


def all_providers() -> list[Provider]:
    return [References(), XmlWiring()]
