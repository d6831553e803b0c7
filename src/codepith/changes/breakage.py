"""Finds the uses that a change of symbols breaks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.changes.call_sites import Arguments, arguments_at
from codepith.changes.comparison import Entity, SymbolChange, Verb
from codepith.changes.conventions import convention_of
from codepith.changes.fitting import asks_more, fit, suspicion
from codepith.changes.signatures import Parameters, parameters_of
from codepith.changes.versions import Version, current_version
from codepith.graph.relations import Relations
from codepith.graph.results import Doubt, Reference, Role
from codepith.index.view import IndexView
from codepith.model import OUTLINE_KINDS, TYPE_KINDS, File, Kind, Symbol


class Break(NamedTuple):
    reference: Reference
    problem: str
    certain: bool


@dataclass
class Damage:
    breaks: list[Break] = field(default_factory=list)
    fitting: int = 0  # Certain calls that still fit, by number and names.
    unread: bool = False  # The parameters could not be read, so the calls were not judged.


def can_break(change: SymbolChange) -> bool:
    is_used = change.symbol.kind not in OUTLINE_KINDS | {Kind.TEST, Kind.EXTENSION}
    return is_used and change.verb not in (Verb.ADDED, Verb.CHANGED)


class Inspector:
    """Keeps the parse of each calling file for the length of one review."""

    def __init__(self, view: IndexView, relations: Relations) -> None:
        self._view, self._relations = view, relations
        self._versions: dict[str, Version] = {}

    def damage(self, change: SymbolChange) -> Damage:
        assert change.old is not None
        damage = Damage()
        if change.verb is not Verb.SIGNATURE:
            damage.breaks += self.remaining_uses(change.old.symbol)
        if change.new is not None and change.verb is not Verb.MOVED:
            self._judge_calls(change.old, change.new, damage)
        damage.breaks.sort(key=lambda each: not each.certain)
        return damage

    def remaining_uses(self, gone: Symbol) -> list[Break]:
        found = self._relations.references_to_missing(gone.path, gone.qualified)
        return [Break(reference, "", reference.certain) for reference in found]

    def _version(self, file: File) -> Version:
        if file.path not in self._versions:
            self._versions[file.path] = current_version(self._view, file.path)
        return self._versions[file.path]

    def _parameters(self, symbol: Symbol) -> Parameters | None:
        return parameters_of(self._version(symbol.file), symbol)

    def _judge_calls(self, old: Entity, new: Entity, damage: Damage) -> None:
        symbol, convention = new.symbol, convention_of(new.symbol.file.language)
        # A prototype elsewhere may hold the default values.
        declared = [
            *new.symbols,
            *(each for each in self._relations.declarations(symbol) if each.path != symbol.path),
        ]
        declared += self._relations.overridden(symbol) if convention.inherits_defaults else []
        olds = [*filter(None, (parameters_of(old.version, each) for each in old.symbols))]
        news = [*filter(None, map(self._parameters, declared))]
        if not olds or not news:
            damage.unread = symbol.kind not in TYPE_KINDS and old.symbol.name == symbol.name
            return
        if old.symbol.name != symbol.name and set(olds) == set(news):
            return
        is_stricter = any(all(asks_more(was, its) for its in news) for was in olds)
        for reference in self._relations.references(symbol):
            checkpoint()
            if reference.role is Role.OVERRIDE and is_stricter and not convention.callbacks_vary:
                damage.breaks.append(Break(reference, "overrides it", False))
            if reference.role not in (Role.CALL, Role.READ):
                continue
            arguments = arguments_at(self._version(reference.file), reference.line, reference.column)
            if arguments is None:
                if is_stricter and reference.certain and symbol.kind not in TYPE_KINDS:
                    damage.breaks.append(Break(reference, "called indirectly", False))
                continue
            through_type = self._is_through_type(arguments, reference, symbol)
            befores = [(fit(arguments, each, convention, through_type), each) for each in olds]
            nows = [(fit(arguments, each, convention, through_type), each) for each in news]
            fitted = [each for each in befores if not each[0].problem]
            fits = [each for each in nows if not each[0].problem]
            if not fitted and (convention.lenient or not reference.certain):
                continue  # Most likely a call of something else.
            if not fits:
                # If it did not fit before either, it may mean another overload, or a decorator's parameters.
                certain = reference.certain and not convention.lenient and bool(fitted)
                damage.breaks.append(Break(reference, nows[-1][0].problem, certain))
            elif fitted and reference.doubt is not Doubt.UNKNOWN:
                doubts = [suspicion(before, now, was, its) for before, was in fitted for now, its in fits]
                if all(doubts):
                    damage.breaks.append(Break(reference, doubts[0], False))
                else:
                    damage.fitting += reference.certain
            else:
                damage.fitting += reference.certain
        if not convention.callbacks_vary:
            damage.breaks += self._stale_overrides(symbol, olds, news)

    def _is_through_type(self, arguments: Arguments, reference: Reference, symbol: Symbol) -> bool:
        """Whether the call names no receiver, and so would have to pass one."""
        if reference.indirect:
            return False
        if arguments.qualifier in ("", "::") or f".{symbol.qualified}".endswith(
            f".{arguments.qualifier}.{symbol.name}"
        ):
            return True
        is_inherited = convention_of(symbol.file.language).receiver == "first"
        return is_inherited and any(
            each.kind in TYPE_KINDS for each in self._view.symbols_named(arguments.qualifier)
        )

    def _stale_overrides(
        self, symbol: Symbol, olds: list[Parameters], news: list[Parameters]
    ) -> Iterator[Break]:
        """Members that matched the old parameters and were left behind."""

        def size(parameters: Parameters) -> tuple[int, bool]:
            return len(parameters.items), parameters.takes_any_keyword

        left_behind = set(map(size, olds)) - set(map(size, news))
        if not left_behind or symbol.name in ("__init__", "initialize", "constructor", "__construct"):
            return
        for problem, others in (
            ("overrides it with the old parameters", self._relations.overrides(symbol)),
            ("declares it with the old parameters", self._relations.overridden(symbol)),
        ):
            for other in others:
                if (parameters := self._parameters(other)) and size(parameters) in left_behind:
                    place = Reference(
                        other.file,
                        other.line,
                        other.column,
                        other.parent,
                        Role.BASE,
                        other.name,
                        Doubt.NONE,
                        False,
                    )
                    yield Break(place, problem, False)
