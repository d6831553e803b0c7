"""Settings that are read through a library's object: `settings.LIMIT` is the `LIMIT` of the module of settings."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from codepith.facts.paths import OWN_MODULE, UNKNOWN, Member
from codepith.facts.records import Occurrence, Role
from codepith.graph.edges import Edge, EdgeKind, Reason
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.events.spec import SettingsSpec
from codepith.graph.frameworks.provider import Provider
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Unit
from codepith.graph.usages.verdicts import Verdict, edges_at
from codepith.graph.values import ExternalName, Named
from codepith.index.view import IndexView
from codepith.model import VALUE_KINDS, File, Symbol


def provider(frameworks: Frameworks, kinds: frozenset[EdgeKind]) -> Provider:
    found = _Settings(frameworks)
    return Provider(kinds, found.incoming, found.outgoing, found.disproved)


class _Settings:
    def __init__(self, frameworks: Frameworks) -> None:
        self._frameworks = frameworks

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterator[Edge]:
        for symbol in targets:
            yield from (
                each for each in self._named_like(resolver, symbol, is_meant=True) if each.target == symbol
            )

    def disproved(self, resolver: Resolver, symbol: Symbol) -> Iterator[Edge]:
        """A setting is no other constant of its name."""
        return self._named_like(resolver, symbol, is_meant=False)

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterator[Edge]:
        for spec in self._frameworks.topics(resolver.units.view, SettingsSpec, file.language):
            unit = resolver.units.at(file.path)
            if not unit.occurrences.is_empty:
                span = unit.layout.span(lines) if lines else None
                found = _reads(resolver, spec, unit, unit.occurrences.all((Role.READ, Role.WRITE), span))
                found += [
                    each
                    for each in self._overrides(resolver, spec, unit)
                    if span is None or each.offsets[0] in span
                ]
                yield from (each for each in self._edges(resolver, spec, unit, found) if each.kind in kinds)

    def _named_like(self, resolver: Resolver, symbol: Symbol, *, is_meant: bool) -> Iterator[Edge]:
        """The uses of the setting with the symbol's name, if the symbol is that setting, or else if it is not."""
        units, name = resolver.units, symbol.name
        is_constant = symbol.kind in VALUE_KINDS and name.isupper()
        for spec in (
            self._frameworks.topics(units.view, SettingsSpec, symbol.file.language) if is_constant else ()
        ):
            meant = self._meant(resolver, spec, name)
            if meant and (symbol in meant) == is_meant:
                for unit in units.using(name, units.at(symbol.path).family):
                    yield from self._edges(
                        resolver, spec, unit, _reads(resolver, spec, unit, unit.occurrences.named(name))
                    )
                for unit in (
                    units.at(each.path) for each in self._frameworks.files(units.view, spec, f"{name}=")
                ):
                    found = [each for each in self._overrides(resolver, spec, unit) if each.name == name]
                    yield from self._edges(resolver, spec, unit, found)

    def _overrides(self, resolver: Resolver, spec: SettingsSpec, unit: Unit) -> list[Occurrence]:
        keys = (
            each.captures["setting"]
            for each in self._frameworks.matches(resolver.units.view, unit.file, spec)
        )
        return [Occurrence(each.text, Role.WRITE, UNKNOWN, False, [each.offset]) for each in keys]

    def _edges(
        self, resolver: Resolver, spec: SettingsSpec, unit: Unit, found: Iterable[Occurrence]
    ) -> Iterator[Edge]:
        for occurrence in found:
            meant = self._meant(resolver, spec, occurrence.name)
            verdict = Verdict(Reason.AMBIGUOUS if len({each.file for each in meant}) > 1 else Reason.NONE)
            yield from (edge for each in meant for edge in edges_at(each, unit, occurrence, verdict))

    def _meant(self, resolver: Resolver, spec: SettingsSpec, name: str) -> list[Symbol]:
        """Its declarations in the modules of settings, and in the modules beside them that may be chosen instead."""
        units = resolver.units
        modules = self._frameworks.remembered(units.view, spec, lambda: self._modules(units.view, spec))
        values = (resolver.resolve(units.at(each), Member(OWN_MODULE, name)) for each in modules)
        return units.symbols_of(
            decl for each in values for value in each if type(value) is Named for decl in value.decls
        )

    def _modules(self, view: IndexView, spec: SettingsSpec) -> list[str]:
        names = {
            name.replace(".", "/")
            for file in self._frameworks.holding(view, spec.named_by)
            for name in re.findall(rf"{spec.named_by}\W{{1,8}}(\w[\w.]*)", self._frameworks.text(view, file))
        }
        # One module of a package of settings is chosen when the program starts.
        names |= {re.sub(r"(settings)/\w+$", r"\1/\\w+", each) for each in names}
        is_chosen = re.compile(rf"(?:^|/)(?:{'|'.join(sorted(names))})(?:/__init__)?\.\w+$").search
        files = view.files.values() if names else ()
        return sorted(each.path for each in files if each.language in spec.languages and is_chosen(each.path))


def _reads(
    resolver: Resolver, spec: SettingsSpec, unit: Unit, occurrences: Iterable[Occurrence]
) -> list[Occurrence]:
    return [
        each
        for each in occurrences
        if each.name.isupper() and type(each.path) is Member
        if resolver.resolve(unit, each.path.base) == (ExternalName(spec.reader),)
    ]
