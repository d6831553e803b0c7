"""From where an event is sent to each listener: signals, emitters, and the callbacks of a model."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from codepith.facts.paths import AccessPath, Member, Name, Overloads, SelfRef
from codepith.facts.records import Role
from codepith.graph.edges import Edge, EdgeKind, Reason
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.events.direct import called_back, declared
from codepith.graph.frameworks.events.spec import EventsSpec
from codepith.graph.frameworks.names import may_register, values_of
from codepith.graph.frameworks.provider import Provider
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.values import ExternalName, Instance, OwnType
from codepith.model import CALLABLE_KINDS, File, Symbol
from codepith.syntax.frameworks import terms
from codepith.syntax.frameworks.terms import Match, Term


class _Event(NamedTuple):
    name: str
    decl: Decl | None = None  # None for a string, and for a library's signal.


class _Send(NamedTuple):
    event: _Event
    channel: frozenset[Decl]  # The emitter or the sender, and its types. Empty if that is not known.
    file: File
    offset: int
    is_implied: bool = False  # By a model's method.


class _Listener(NamedTuple):
    event: _Event
    channel: frozenset[Decl] | None  # None if it hears every sender.
    target: Symbol
    is_inline: bool  # The target only holds the function that listens.


def provider(frameworks: Frameworks, kinds: frozenset[EdgeKind]) -> Provider:
    found = _Signals(frameworks)
    return Provider(kinds, found.incoming, found.outgoing)


class _Signals:
    def __init__(self, frameworks: Frameworks) -> None:
        self._frameworks = frameworks

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterator[Edge]:
        view = resolver.units.view
        for symbol in (each for each in targets if each.kind in CALLABLE_KINDS):
            for spec in self._frameworks.topics(view, EventsSpec, symbol.file.language):
                files = self._frameworks.files(view, spec, symbol.name)
                files = [each for each in files if may_register(resolver, each, symbol)]
                listeners = (each for file in files for each in self._listeners(resolver, file, spec))
                for listener in (each for each in listeners if each.target == symbol):
                    for send in self._sends_of(resolver, spec, listener):
                        yield from _edges(resolver, spec, send, listener)

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterator[Edge]:
        view = resolver.units.view
        for spec in self._frameworks.topics(view, EventsSpec, file.language):
            unit = resolver.units.at(file.path)
            span = unit.layout.span(lines) if lines and not unit.occurrences.is_empty else None
            implied = (
                each for method in spec.triggers for each in _implied(resolver, spec, unit, method, span)
            )
            for send in (*self._sends(resolver, file, spec), *implied):
                if span is None or send.offset in span:
                    for other in self._frameworks.files(view, spec, send.event.name):
                        for listener in self._listeners(resolver, other, spec):
                            yield from _edges(resolver, spec, send, listener)

    def _sends_of(self, resolver: Resolver, spec: EventsSpec, listener: _Listener) -> Iterator[_Send]:
        for file in self._frameworks.files(resolver.units.view, spec, listener.event.name):
            yield from self._sends(resolver, file, spec)
        family = resolver.units.at(listener.target.path).family
        for method in (each for each, events in spec.triggers.items() if listener.event.name in events):
            for unit in resolver.units.using(method, family):
                yield from _implied(resolver, spec, unit, method, None)

    def _sends(self, resolver: Resolver, file: File, spec: EventsSpec) -> list[_Send]:
        def find() -> Iterator[_Send]:
            for match in self._frameworks.matches(view, file, spec):
                if (place := match.captures.get("sends")) and (
                    event := _event(resolver, file, match.term("event"))
                ):
                    yield _Send(event, _channel(resolver, file, match) or frozenset(), file, place.offset)

        view = resolver.units.view
        return self._frameworks.remembered(view, ("sends", spec, file.id), lambda: list(find()))

    def _listeners(self, resolver: Resolver, file: File, spec: EventsSpec) -> list[_Listener]:
        def find() -> Iterator[_Listener]:
            for match in self._frameworks.matches(view, file, spec):
                if "listens" in match.captures:
                    yield from _listeners_of(resolver, file, match)

        view = resolver.units.view
        return self._frameworks.remembered(
            view, ("listeners", spec, file.id), lambda: list(dict.fromkeys(find()))
        )


def _listeners_of(resolver: Resolver, file: File, match: Match) -> Iterator[_Listener]:
    units, named, receiver = resolver.units, match.term("event"), match.term("receiver")
    around, channel = (
        units.view.enclosing(file, match.captures["listens"].start),
        _channel(resolver, file, match),
    )
    if isinstance(receiver, terms.Call) and receiver.name == "bind":
        receiver = receiver.receiver
    if isinstance(receiver, terms.Text) and around:  # A model names a method of its own.
        model = units.at(file.path).decl(around.ordinal)
        channel = frozenset([resolver.hierarchy.canonical(model)])
        targets = units.symbols_of(called_back(resolver, model, receiver))
    elif receiver is None or isinstance(receiver, terms.Function):
        targets = [around] if around else []
    else:
        targets = units.symbols_of(declared(values_of(resolver, file, receiver)))
    for each in named.items if isinstance(named, terms.Items) else [named]:
        event = _Event(match.captures["listens"].text) if each is None else _event(resolver, file, each)
        for target in (each for each in targets if event and each.kind in CALLABLE_KINDS):
            assert event
            yield _Listener(event, channel, target, isinstance(receiver, terms.Function))


def _event(resolver: Resolver, file: File, term: Term | None) -> _Event | None:
    if isinstance(term, terms.Text):
        return _Event(term.value) if term.value else None
    if isinstance(term, terms.Call):  # An event that is an object is known by its class.
        term = term.callee
    if not isinstance(term, terms.Name):
        return None
    value, *others = values_of(resolver, file, term)
    if type(value) is ExternalName:
        return _Event(value.last)
    return next((_Event(each.name, each) for each in declared((value,)) if not others), None)


def _channel(resolver: Resolver, file: File, match: Match) -> frozenset[Decl] | None:
    """That of the option `channel`, or else with the option `on_receiver` the object whose method is called."""
    unit, term = resolver.units.at(file.path), match.term("channel")
    if term is not None:
        return frozenset(declared(values_of(resolver, file, term)))
    if "on_receiver" not in match.options:
        return None
    place = match.captures.get("sends") or match.captures["listens"]
    paths = (each.path for each in unit.occurrences.named(place.text) if place.offset in each.offsets)
    bases = [each.base for each in paths if type(each) is Member]
    objects = (each for base in bases for each in declared(resolver.resolve(unit, base)))
    return frozenset([*objects, *(each for base in bases for each in _types(resolver, unit, base))])


def _types(resolver: Resolver, unit: Unit, path: AccessPath) -> Iterator[Decl]:
    """The project's types that a value is, or is an instance of."""
    values = resolver.evaluate(unit, path)
    yield from (each.decl for each in values if type(each) is Instance or type(each) is OwnType)
    yield from (resolver.hierarchy.canonical(each) for each in declared(values) if each.is_type)


def _implied(
    resolver: Resolver, spec: EventsSpec, unit: Unit, method: str, span: range | None
) -> Iterator[_Send]:
    """The events that calls of a model's method send."""
    for occurrence in unit.occurrences.named(method) if not unit.occurrences.is_empty else ():
        offsets = [each for each in occurrence.offsets if span is None or each in span]
        path = occurrence.path.before(Overloads)
        base = (
            path.base
            if type(path) is Member
            else SelfRef(path.scope)
            if type(path) is Name and path.scope >= 0
            else None
        )
        if type(base) is Member and base.name == spec.manager:
            base = base.base
        if base is None or not offsets or occurrence.role is not Role.CALL:
            continue
        if types := [
            each for decl in _types(resolver, unit, base) for each in resolver.hierarchy.mro(decl).types
        ]:
            for event in sorted(spec.triggers[method]):
                yield from (_Send(_Event(event), frozenset(types), unit.file, each, True) for each in offsets)


def _edges(resolver: Resolver, spec: EventsSpec, send: _Send, listener: _Listener) -> Iterator[Edge]:
    """One edge if the listener may hear the send."""
    is_proved = (
        not send.channel.isdisjoint(listener.channel) if listener.channel is not None else not send.is_implied
    )
    # A sender is a class, which has one name. An emitter may have many.
    is_another = send.is_implied or (spec.triggers and send.channel)
    if send.event == listener.event and (is_proved or not is_another):
        reason = Reason.NONE if is_proved and not listener.is_inline else Reason.EVENT_NAME
        target, locate = listener.target, resolver.units.at(send.file.path).layout.locate
        yield Edge(target, EdgeKind.EVENT, reason, target.name, True, send.file, send.offset, locate)
