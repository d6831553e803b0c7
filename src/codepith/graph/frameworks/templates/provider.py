"""The edges of templates: to each from what renders it, and from each to the symbols that it names."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain

from codepith.cancellation import checkpoint
from codepith.facts.records import Occurrence, Position, Role
from codepith.graph.edges import Edge, EdgeKind
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.names import edge_at
from codepith.graph.frameworks.provider import Provider
from codepith.graph.frameworks.templates.meanings import Meaning, Meanings
from codepith.graph.frameworks.templates.reading import Use
from codepith.graph.frameworks.templates.renderings import Inclusion, Rendering, Template
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import family_of
from codepith.graph.usages.proofs import Prover, Subject
from codepith.graph.usages.target import Target, alternatives
from codepith.graph.usages.verdicts import CERTAIN, UNPROVED, Verdict, combined
from codepith.graph.values import UNKNOWN, Named
from codepith.model import (
    CALLABLE_KINDS,
    OUTLINE_KINDS,
    TEMPLATE_ORDINAL,
    File,
    Kind,
    Symbol,
    template_symbol,
)


def provider(frameworks: Frameworks, kinds: frozenset[EdgeKind]) -> Provider:
    def incoming(resolver: Resolver, targets: Sequence[Symbol]) -> list[Edge]:
        finder = _Finder(frameworks, resolver)
        return [edge for each in targets for edge in finder.edges_to(each)]

    def outgoing(
        resolver: Resolver, file: File, wanted: Collection[EdgeKind], lines: range | None
    ) -> list[Edge]:
        edges = _Finder(frameworks, resolver).edges_in(file, wanted)
        return [each for each in edges if each.kind in wanted and (not lines or each.location.line in lines)]

    return Provider(
        kinds, incoming, outgoing, lambda resolver, symbol: _Finder(frameworks, resolver).disproved(symbol)
    )


class _Finder:
    """Serves one question."""

    def __init__(self, frameworks: Frameworks, resolver: Resolver) -> None:
        self._frameworks, self._resolver, self._units = frameworks, resolver, resolver.units
        self._view, self._meanings = resolver.units.view, Meanings(frameworks, resolver)
        self._renderings = self._meanings.renderings
        self._targets: dict[Symbol, Target | None] = {}

    def edges_to(self, symbol: Symbol) -> Iterator[Edge]:
        renderings = self._renderings
        if symbol.kind == Kind.TEMPLATE:
            for template in renderings.templates_in(symbol.file):
                yield from self._renders(renderings.of(template), renderings.including(template))
            return
        specs = [each for each in renderings.specs if symbol.file.language in each.languages]
        if specs and symbol.ordinal >= 0 and not symbol.is_test:
            names = {symbol.name, *(name for spec in specs for name in self._meanings.aliases(spec, symbol))}
            for template, use in (each for name in sorted(names) for each in self._uses(name)):
                yield from self._edges(template, use, symbol) if template.spec in specs else ()

    def edges_in(self, file: File, kinds: Collection[EdgeKind]) -> Iterator[Edge]:
        renderings = self._renderings
        for spec in renderings.specs if EdgeKind.RENDER in kinds else ():
            yield from self._renders(renderings.made_in(file, spec), ())
        for template in renderings.templates_in(file):
            yield from self._renders((), renderings.included_in(template))
            if EdgeKind.CALL in kinds or EdgeKind.READ in kinds:
                yield from self._frameworks.remembered(
                    self._view, ("names", template), partial(self._named_in, template)
                )

    def disproved(self, symbol: Symbol) -> Iterator[Edge]:
        if symbol.ordinal < 0 or symbol.kind in OUTLINE_KINDS:
            return
        for template, use in self._uses(symbol.name):
            spec = template.spec
            if spec.has_script:  # The account has the script's verdict on these.
                continue
            is_foreign = family_of(symbol.file.language) not in map(family_of, spec.languages)
            if (is_foreign and self._renderings.of(template)) or all(
                self._is_other(symbol, use, each) for each in self._meanings.of(template, use.expression)
            ):
                yield self._edge(template, use, symbol, CERTAIN)

    def _uses(self, name: str) -> Iterator[tuple[Template, Use]]:
        for template in self._renderings.spelling(name, is_word=True) if name else ():
            checkpoint()
            yield from ((template, each) for each in self._renderings.reading(template).uses.get(name, ()))

    def _named_in(self, template: Template) -> list[Edge]:
        edges: list[Edge] = []
        for use in (each for uses in self._renderings.reading(template).uses.values() for each in uses):
            checkpoint()
            meanings = (each for each in self._meanings.of(template, use.expression) if not each.is_key)
            values = (
                value
                for each in meanings
                if each.file
                for value in self._resolver.resolve(self._units.at(each.file.path), each.path)
            )
            named = (self._units.symbols_of(each.decls)[:1] for each in values if type(each) is Named)
            for symbol in dict.fromkeys(chain.from_iterable(named)):
                edges += self._edges(template, use, symbol)
        return edges

    def _edges(self, template: Template, use: Use, symbol: Symbol) -> Iterator[Edge]:
        """The edge of a use to a symbol, if it has one. A value of unknown type speaks neither for nor against."""
        target, verdicts = self._target(symbol), list[Verdict | None]()
        if target is None or not self._is_exposed(use, symbol) or self._script_resolves(template, use):
            return
        for file, path, is_key, is_alias in self._meanings.of(template, use.expression):
            unit = self._units.at(file.path) if file else None
            if is_key:
                verdicts.append(None)
            elif unit and UNKNOWN not in alternatives(self._resolver, unit, path):
                verdict = target.judge(unit, path)
                if verdict is not UNPROVED:
                    verdicts.append(verdict and Verdict(verdict.reason, verdict.indirect or is_alias))
        if verdict := combined(verdicts):
            yield self._edge(template, use, symbol, verdict)

    def _is_other(self, symbol: Symbol, use: Use, meaning: Meaning) -> bool:
        if meaning.is_key or meaning.file is None or use.exposed_by:
            return meaning.is_key
        unit, path, target = self._units.at(meaning.file.path), meaning.path, self._target(symbol)
        if UNKNOWN in alternatives(self._resolver, unit, path) or (target and target.judge(unit, path)):
            return False
        prover = Prover(self._resolver, Subject.of(self._units, symbol, exists=True))
        return prover.doubt(unit, Occurrence(use.name, Role.READ, path, False, ())) is None

    def _target(self, symbol: Symbol) -> Target | None:
        if symbol not in self._targets:
            decl = self._units.decl_of(symbol)
            self._targets[symbol] = Target(self._resolver, decl) if decl else None
        return self._targets[symbol]

    def _is_exposed(self, use: Use, symbol: Symbol) -> bool:
        declaration = self._view.text(symbol.file)[symbol.start : symbol.end] if use.exposed_by else b""
        return re.match(use.exposed_by.encode(), declaration) is not None

    def _script_resolves(self, template: Template, use: Use) -> bool:
        """Whether the place is a reference already."""
        unit = self._units.at(template.file.path) if template.spec.has_script else None
        if unit is None or unit.occurrences.is_empty:
            return False
        paths = (each.path for each in unit.occurrences.named(use.name) if use.offset in each.offsets)
        return any(Named in map(type, self._resolver.resolve(unit, each)) for each in paths)

    def _renders(self, renderings: Sequence[Rendering], inclusions: Sequence[Inclusion]) -> Iterator[Edge]:
        for each in (each for each in renderings if not each.link.template.inline):
            target = template_symbol(each.link.template.file)
            yield edge_at(self._view, each.file, each.place, target, EdgeKind.RENDER, each.link.reason)
        for source, include, link in (each for each in inclusions if each.template != each.link.template):
            target, locate = template_symbol(link.template.file), self._locator(source, include.offset)
            yield Edge(
                target, EdgeKind.RENDER, link.reason, target.name, True, source.file, include.offset, locate
            )

    def _edge(self, template: Template, use: Use, target: Symbol, verdict: Verdict) -> Edge:
        is_alias = use.name != target.name  # Such as a component's tag, which runs it as a construction does.
        kind = EdgeKind.CALL if is_alias or target.kind in CALLABLE_KINDS else EdgeKind.READ
        named = verdict.reason, use.name, verdict.indirect or is_alias
        return Edge(target, kind, *named, template.file, use.offset, self._locator(template, use.offset))

    def _locator(self, template: Template, offset: int) -> Callable[[int], Position]:
        """It holds no snapshot, since an edge outlives that."""
        starts, ordinal = self._renderings.reading(template).line_starts, TEMPLATE_ORDINAL
        if template.inline:
            holder = self._view.enclosing(template.file, template.inline.start)
            ordinal = holder.ordinal if holder else -1
        elif template.spec.has_script:
            ordinal = self._units.at(template.file.path).layout.locate(offset).enclosing
        line = bisect_right(starts, offset)
        return {offset: Position(line, offset - starts[line - 1] + 1, ordinal)}.__getitem__
