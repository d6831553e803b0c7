"""Places that name what a framework will run: a task, a dependency, or a callback of a controller's actions."""

from collections.abc import Collection, Iterator, Sequence

from codepith.facts.paths import Member, ModuleRef
from codepith.graph.edges import Edge, EdgeKind, Location, Reason
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.events.spec import EventsSpec
from codepith.graph.frameworks.names import values_of
from codepith.graph.frameworks.provider import Provider
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl
from codepith.graph.usages.incoming import incoming_edges
from codepith.graph.usages.outgoing import outgoing_edges
from codepith.graph.usages.overrides import subtypes
from codepith.graph.values import Named, Values
from codepith.index.view import IndexView
from codepith.model import VALUE_KINDS, File, Kind, Symbol
from codepith.syntax.frameworks import terms
from codepith.syntax.frameworks.spec import query_spells
from codepith.syntax.frameworks.terms import Match, Term


def provider(frameworks: Frameworks, kinds: frozenset[EdgeKind]) -> Provider:
    found = _Direct(frameworks)
    return Provider(kinds, found.incoming, found.outgoing)


class _Direct:
    def __init__(self, frameworks: Frameworks) -> None:
        self._frameworks = frameworks

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterator[Edge]:
        view = resolver.units.view
        for symbol in (each for each in targets if each.ordinal >= 0):
            for spec in self._frameworks.topics(view, EventsSpec, symbol.file.language):
                if _is_alias(view, spec, symbol):
                    yield from _injected(incoming_edges(resolver, [symbol]))
                if symbol.kind in VALUE_KINDS or not query_spells(spec, "runs", "callback"):
                    continue
                # A job is sent by the name of its class.
                is_job = symbol.name in spec.entry_points and symbol.parent >= 0
                name = view.symbol(symbol.file, symbol.parent).name if is_job else symbol.name
                for file in self._frameworks.files(view, spec, name.rpartition(":")[2]):
                    yield from (each for each in self._in(resolver, file, spec) if each.target == symbol)

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterator[Edge]:
        view = resolver.units.view
        for spec in self._frameworks.topics(view, EventsSpec, file.language):
            edges = self._in(resolver, file, spec)
            yield from (
                each for each in edges if each.kind in kinds and (not lines or each.location.line in lines)
            )
            if spec.alias and EdgeKind.INJECT in kinds:
                types = outgoing_edges(resolver, file, [EdgeKind.TYPE], lines)
                yield from _injected([each for each in types if _is_alias(view, spec, each.target)])

    def _in(self, resolver: Resolver, file: File, spec: EventsSpec) -> list[Edge]:
        def find() -> Iterator[Edge]:
            matches = self._frameworks.matches(view, file, spec)
            hiding = [each.captures["hides"].start for each in matches if "hides" in each.captures]
            for match in matches:
                if term := match.term("runs"):
                    yield from _run(resolver, file, spec, match, term)
                elif "callback" in match.captures:
                    yield from _callbacks(resolver, file, match, hiding)

        view = resolver.units.view
        return self._frameworks.remembered(view, ("direct", spec, file.id), lambda: list(find()))


def _run(resolver: Resolver, file: File, spec: EventsSpec, match: Match, term: Term) -> Iterator[Edge]:
    unit = resolver.units.at(file.path)
    term = term.callee if isinstance(term, terms.Call) else term
    if isinstance(term, terms.Text) and "." in term.value:
        module, _, name = term.value.rpartition(".")
        values = resolver.resolve(unit, Member(ModuleRef(module), name))
        before = resolver.units.view.text(file)[: term.span.end].decode(errors="replace")
        offset = before.rfind(name)
    elif isinstance(term, terms.Name):
        values, name, offset = values_of(resolver, file, term), term.name, term.offset
    else:
        return
    decls = declared(values)
    if spec.entry_points:
        types = (resolver.hierarchy.canonical(each) for each in decls if each.is_type)
        members = (
            resolver.members.lookup(each, entry, True) for each in types for entry in spec.entry_points
        )
        decls = [each for found in members for each in found[:1]]
    kind, position = EdgeKind(match.options.get("kind", EdgeKind.EVENT)), unit.layout.locate(offset)
    for target in resolver.units.symbols_of(each for each in decls if each.is_callable or each.is_type):
        reason = Reason.AMBIGUOUS if len(values) > 1 else Reason.NONE
        yield Edge(
            target, kind, reason, name, name != target.name, file, offset, {offset: position}.__getitem__
        )


def _callbacks(resolver: Resolver, file: File, match: Match, hiding: Sequence[int]) -> Iterator[Edge]:
    """From each action of the class that declares a callback. Its subclasses are reached through the class."""
    view, unit, named = resolver.units.view, resolver.units.at(file.path), match.captures["callback"]
    holder = view.enclosing(file, named.start)
    if holder is None or holder.kind != Kind.CLASS:
        return
    only, excepted = match.term("only"), _names(match.term("except"))
    actions = [
        each
        for each in view.symbols_in(file)
        if each.parent == holder.ordinal and each.kind == Kind.METHOD and each.name not in excepted
        if not any(holder.start < at < each.start for at in hiding)
        if (each.name in _names(only) if only else _is_action(resolver, unit.decl(each.ordinal)))
    ]
    for target in resolver.units.symbols_of(called_back(resolver, unit.decl(holder.ordinal), named.term)):
        for action in (each for each in actions if each != target):
            location = Location(file, action.line, action.column)
            yield Edge.at(location, target, EdgeKind.EVENT, enclosing=action.ordinal)._replace(indirect=True)


def _is_action(resolver: Resolver, method: Decl) -> bool:
    """Not what its own file uses, nor a method of a base class: those are public only by oversight, or to be shared."""
    assert method.container
    unit = method.unit
    is_used = any(
        method in declared(resolver.resolve(unit, each.path)) for each in unit.occurrences.named(method.name)
    )
    return not (is_used or subtypes(resolver, method.container))


def called_back(resolver: Resolver, holder: Decl, name: Term) -> Sequence[Decl]:
    """The method of a class that a symbol or a string names."""
    found = (
        resolver.members.lookup(resolver.hierarchy.canonical(holder), each, True) for each in _names(name)
    )
    return next(found, ())[:1]


def declared(values: Values) -> list[Decl]:
    return [each.decls[0] for each in values if type(each) is Named]


def _names(term: Term | None) -> list[str]:
    items = term.items if isinstance(term, terms.Items) else [term]
    return [each.value for each in items if isinstance(each, terms.Text)]


def _is_alias(view: IndexView, spec: EventsSpec, symbol: Symbol) -> bool:
    is_value = bool(spec.alias) and (symbol.kind in VALUE_KINDS or symbol.kind == Kind.TYPE)
    return is_value and spec.alias.encode() in view.text(symbol.file)[symbol.start : symbol.end]


def _injected(edges: Sequence[Edge]) -> list[Edge]:
    return [each._replace(kind=EdgeKind.INJECT) for each in edges if each.kind is EdgeKind.TYPE]
