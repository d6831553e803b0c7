"""The edges of templates: to each from what renders it, and from each to the symbols that it names."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from codepith.cancellation import checkpoint
from codepith.facts.records import Occurrence, Position, Role
from codepith.graph.edges import Edge, EdgeKind, Reason
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.names import edge_at
from codepith.graph.frameworks.templates.meanings import Meaning, Meanings, key_of
from codepith.graph.frameworks.templates.reading import OPAQUE, Use
from codepith.graph.frameworks.templates.renderings import Inclusion, Rendering, Template
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, family_of
from codepith.graph.usages.proofs import Prover, Subject
from codepith.graph.usages.target import Target, alternatives
from codepith.graph.usages.verdicts import UNPROVED, Verdict, combined
from codepith.graph.values import UNKNOWN, Named
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TEMPLATE_ORDINAL, File, Kind, Symbol, template_symbol
from codepith.syntax.frameworks.terms import Match

KINDS = frozenset({EdgeKind.RENDER, EdgeKind.CALL, EdgeKind.READ})


class Templates:
    def __init__(self, frameworks: Frameworks) -> None:
        self._frameworks = frameworks

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterator[Edge]:
        meanings, view = Meanings(self._frameworks, resolver), resolver.units.view
        renderings = meanings.renderings
        for symbol in targets if renderings.specs else ():
            if symbol.kind != Kind.TEMPLATE:
                yield from self._uses_of(resolver, meanings, symbol)
                continue
            for template in renderings.templates_in(symbol.file):
                yield from self._renders(view, renderings.of(template), renderings.including(template))

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterator[Edge]:
        meanings, view = Meanings(self._frameworks, resolver), resolver.units.view
        renderings, edges = meanings.renderings, list[Edge]()
        for spec in renderings.specs if EdgeKind.RENDER in kinds else ():
            edges += self._renders(view, renderings.made_in(file, spec), ())
        for template in renderings.templates_in(file) if renderings.specs else ():
            edges += self._renders(view, (), renderings.included_in(template))
            named = (
                renderings.reading(template).uses.values()
                if not KINDS.isdisjoint(set(kinds) - {EdgeKind.RENDER})
                else ()
            )
            for use in (each for uses in named for each in uses):
                if lines is None or self._position(view, template, use.offset).line in lines:
                    edges += self._edges_from(resolver, template, use, meanings.of(template, use.expression))
        return (
            each for each in edges if each.kind in kinds and (lines is None or each.location.line in lines)
        )

    def disproved(self, resolver: Resolver, symbol: Symbol) -> Iterator[Edge]:
        meanings, view = Meanings(self._frameworks, resolver), resolver.units.view
        if not meanings.renderings.specs or symbol.kind in (Kind.TEMPLATE, Kind.KEY, Kind.RULE):
            return
        decl = resolver.units.decl_of(symbol) if symbol.ordinal >= 0 else None
        target, prover = (
            Target(resolver, decl) if decl else None,
            Prover(resolver, Subject.of(resolver.units, symbol, exists=True)),
        )
        for template in meanings.renderings.spelling(symbol.name):
            is_seen = _is_seen(template, symbol) or not meanings.renderings.of(template)
            for use in meanings.renderings.reading(template).uses.get(symbol.name, ()):
                found = meanings.of(template, use.expression) if is_seen else ()
                if all(_is_other(prover, target, use, each) for each in found):
                    yield self._edge(view, template, use, symbol, Verdict(Reason.NONE))

    def _uses_of(self, resolver: Resolver, meanings: Meanings, symbol: Symbol) -> Iterator[Edge]:
        view, target = resolver.units.view, None
        specs = [each for each in meanings.renderings.specs if symbol.file.language in each.languages]
        if not specs or symbol.ordinal < 0 or symbol.is_test or not (decl := resolver.units.decl_of(symbol)):
            return
        names = {symbol.name}
        for spec in specs:
            tables = (
                each for word in spec.tables for each in self._frameworks.files(view, spec, word, symbol.name)
            )
            for file in {symbol.file, *tables} if decl.is_callable or decl.is_type else ():
                names.update(
                    _registered_names(view, file, self._frameworks.matches(view, file, spec), symbol)
                )
        for name in filter(None, sorted(names)):
            for template in meanings.renderings.spelling(name):
                checkpoint()
                uses = (
                    meanings.renderings.reading(template).uses.get(name, ()) if template.spec in specs else ()
                )
                for use in uses:
                    target = target or Target(resolver, decl)
                    found = meanings.of(template, use.expression)
                    if _is_exposed(view, use, symbol) and (verdict := _verdict(resolver, target, found)):
                        yield self._edge(
                            view,
                            template,
                            use,
                            symbol,
                            verdict._replace(indirect=verdict.indirect or name != symbol.name),
                        )

    def _edges_from(
        self, resolver: Resolver, template: Template, use: Use, found: Sequence[Meaning]
    ) -> Iterator[Edge]:
        units, decls = resolver.units, list[Decl]()
        for meaning in found:
            if meaning.file and not meaning.is_key:
                values = resolver.resolve(units.at(meaning.file.path), meaning.path)
                decls += [each.decls[0] for each in values if type(each) is Named]
        for symbol in units.symbols_of(decls):
            decl = units.at(symbol.path).decl(symbol.ordinal)
            if _is_exposed(units.view, use, symbol) and (
                verdict := _verdict(resolver, Target(resolver, decl), found)
            ):
                yield self._edge(units.view, template, use, symbol, verdict)

    def _renders(
        self, view: IndexView, renderings: Sequence[Rendering], inclusions: Sequence[Inclusion]
    ) -> Iterator[Edge]:
        for rendering in renderings:
            template, _, reason = rendering.link
            if not template.inline:
                yield edge_at(
                    view,
                    rendering.file,
                    rendering.place,
                    template_symbol(template.file),
                    EdgeKind.RENDER,
                    reason,
                )
        for source, include, (template, _, reason) in inclusions:
            if source != template:
                target, locate = template_symbol(template.file), partial(self._position, view, source)
                yield Edge(
                    target, EdgeKind.RENDER, reason, target.name, True, source.file, include.offset, locate
                )

    def _edge(self, view: IndexView, template: Template, use: Use, target: Symbol, verdict: Verdict) -> Edge:
        # A component's tag runs it, as a construction does.
        is_run = target.kind in CALLABLE_KINDS or use.name != target.name
        kind, locate = EdgeKind.CALL if is_run else EdgeKind.READ, partial(self._position, view, template)
        return Edge(
            target, kind, verdict.reason, use.name, verdict.indirect, template.file, use.offset, locate
        )

    def _position(self, view: IndexView, template: Template, offset: int) -> Position:
        text, ordinal = self._frameworks.text(view, template.file), TEMPLATE_ORDINAL
        if template.inline:
            holder = view.enclosing(template.file, template.inline.start)
            ordinal = holder.ordinal if holder else -1
        return Position(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset), ordinal)


def _verdict(resolver: Resolver, target: Target, meanings: Sequence[Meaning]) -> Verdict | None:
    """A handler that passes a value of unknown type speaks neither for nor against."""
    verdicts: list[Verdict | None] = []
    for file, path, is_key, is_alias in meanings:
        unit = file and resolver.units.at(file.path)
        if unit and is_key:
            verdicts.append(None)
        elif unit and UNKNOWN not in alternatives(resolver, unit, path):
            verdict = target.judge(unit, path)
            if verdict is not UNPROVED:
                verdicts.append(verdict and verdict._replace(indirect=verdict.indirect or is_alias))
    return combined(verdicts)


def _is_other(prover: Prover, target: Target | None, use: Use, meaning: Meaning) -> bool:
    if meaning.is_key:
        return True
    if meaning.file is None or use.exposed_by or use.expression.space == OPAQUE:
        return False
    unit = prover.resolver.units.at(meaning.file.path)
    if UNKNOWN in alternatives(prover.resolver, unit, meaning.path) or (
        target and target.judge(unit, meaning.path)
    ):
        return False
    return prover.doubt(unit, Occurrence(use.name, Role.READ, meaning.path, False, ())) is None


def _is_seen(template: Template, symbol: Symbol) -> bool:
    return family_of(symbol.file.language) in map(family_of, template.spec.languages)


def _is_exposed(view: IndexView, use: Use, symbol: Symbol) -> bool:
    declaration = view.text(symbol.file)[symbol.start : symbol.end] if use.exposed_by else b""
    return re.match(use.exposed_by.encode(), declaration) is not None


def _registered_names(view: IndexView, file: File, matches: Sequence[Match], symbol: Symbol) -> Iterator[str]:
    """The names that a file may register for the symbol."""
    for match in matches:
        if "space" not in match.options:
            continue
        if value := match.captures.get("value"):
            is_meant = value.text.endswith(symbol.name)
        else:
            holder = view.enclosing(file, min(each.start for each in match.captures.values()))
            is_meant = holder == symbol or match.options.get("member") == symbol.name
        if is_meant:
            yield key_of(match)
