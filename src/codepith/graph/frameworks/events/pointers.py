"""Calls through a field, to the functions that are stored in it. This belongs to no framework.

After `struct verb ping = { .act = do_ping };`, the call `verb->act()` may run `do_ping`.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from codepith.facts.records import Role
from codepith.graph.edges import Edge, EdgeKind, Reason
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.events.direct import declared
from codepith.graph.frameworks.provider import Provider
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.incoming import incoming_edges
from codepith.graph.usages.outgoing import outgoing_edges
from codepith.model import CALLABLE_KINDS, File, Kind, Symbol

# Between a field's name and a function's: `= &`, `: this.`, or JSX's `={`.
_STORE = r"[ \t]*(?:=\{?|:)[ \t]*&?(?:\w+(?:\.|::|->))*"
_REACH = 120


def provider(frameworks: Frameworks, kinds: frozenset[EdgeKind]) -> Provider:
    found = _Pointers(frameworks)
    return Provider(kinds, found.incoming, found.outgoing)


class _Pointers:
    def __init__(self, frameworks: Frameworks) -> None:
        self._frameworks = frameworks

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterator[Edge]:
        units = resolver.units
        for symbol in (each for each in targets if each.kind in CALLABLE_KINDS):
            family, names = units.at(symbol.path).family, set()
            for unit in units.using(symbol.name, family):
                reads = (each for each in unit.occurrences.named(symbol.name) if each.role is Role.READ)
                for offset in (at for each in reads for at in each.offsets):
                    before = self._frameworks.text(units.view, unit.file)[max(0, offset - _REACH) : offset]
                    names.update(re.findall(rf"\b(\w+){_STORE}\Z", before))
            fields = (
                each for name in sorted(names) for each in units.decls_named(name, family, [Kind.FIELD])
            )
            for field in units.symbols_of(fields):
                if symbol in self._stored(resolver, field):
                    calls = (each for each in incoming_edges(resolver, [field]) if each.certain)
                    yield from (_through(each, symbol) for each in calls if each.kind is EdgeKind.CALL)

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterator[Edge]:
        for edge in outgoing_edges(resolver, file, [EdgeKind.CALL], lines):
            if edge.target.kind == Kind.FIELD and edge.certain:
                yield from (_through(edge, each) for each in self._stored(resolver, edge.target))

    def _stored(self, resolver: Resolver, field: Symbol) -> list[Symbol]:
        """The functions that are given to this field, or to one of its name whose owner is not known."""

        def find() -> Iterator[Decl]:
            own, pattern = units.decl_of(field), rf"\b{re.escape(field.name)}{_STORE}(\w+)"
            for file in sorted(self._frameworks.holding(units.view, field.name)):
                if not (own and file.language and units.at(file.path).family == own.unit.family):
                    continue
                unit = units.at(file.path)
                for store in re.finditer(pattern, self._frameworks.text(units.view, file)):
                    fields = _meant(resolver, unit, field.name, store.start(), tuple(Role))
                    if own in fields or not fields:
                        functions = _meant(resolver, unit, store[1], store.start(1), [Role.READ])
                        yield from (each for each in functions if each.is_callable and not each.is_getter)

        units = resolver.units
        return self._frameworks.remembered(units.view, ("stored", field), lambda: units.symbols_of(find()))


def _meant(resolver: Resolver, unit: Unit, name: str, offset: int, roles: Collection[Role]) -> list[Decl]:
    occurrences = unit.occurrences.named(name) if not unit.occurrences.is_empty else ()
    paths = (each.path for each in occurrences if offset in each.offsets and each.role in roles)
    return [decl for path in paths for decl in declared(resolver.resolve(unit, path))]


def _through(call: Edge, function: Symbol) -> Edge:
    return call._replace(target=function, kind=EdgeKind.POINTER, reason=Reason.STORED, indirect=True)
