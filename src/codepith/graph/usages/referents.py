"""Referents: what each occurrence of a name resolves to, in a form that two versions of the code can compare."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.facts.records import Flag
from codepith.graph.edges import Location, Node
from codepith.graph.infer.resolver import Resolver
from codepith.graph.usages.target import alternatives
from codepith.graph.values import UNKNOWN, Module, Named, Value
from codepith.model import File


class Referent(NamedTuple):
    """What one occurrence refers to. With no `targets`, nothing in the project."""

    location: Location
    # A module, and a declaration that is no symbol, are known by their file alone.
    targets: frozenset[Node]
    is_certain: bool


def referents_in(resolver: Resolver, file: File, names: Iterable[str]) -> Iterator[Referent]:
    unit = resolver.units.at(file.path)
    for name in names if not unit.occurrences.is_empty else ():
        for occurrence in unit.occurrences.named(name):
            checkpoint()
            values = alternatives(resolver, unit, occurrence.path)
            targets = frozenset(node for each in values for node in _nodes(resolver, each))
            is_certain = len(values) == 1 and values[0] is not UNKNOWN
            for line, column, _ in map(unit.layout.locate, occurrence.offsets):
                yield Referent(Location(file, line, column), targets, is_certain)


def _nodes(resolver: Resolver, value: Value) -> list[Node]:
    if type(value) is Named:
        return [Node(d.unit.file.id, -1 if Flag.SYNTHETIC in d.flags else d.ordinal) for d in value.decls]
    file = resolver.units.view.files.get(value.path) if type(value) is Module else None
    return [Node(file.id, -1)] if file else []
