"""Finds the uses that a change of symbols breaks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.changes.call_sites import Arguments, arguments_at
from codepith.changes.comparison import Entity, SymbolChange, Verb
from codepith.changes.conventions import convention_of
from codepith.changes.fitting import Fit, asks_more, fit, suspicion
from codepith.changes.reach import has_adapted, lost_reach
from codepith.changes.signatures import Parameters, head_of, parameters_of
from codepith.changes.versions import Version, current_version
from codepith.graph.relations import Relations
from codepith.graph.results import Doubt, Reference, Role
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.uses.rules import rules_of


class Break(NamedTuple):
    reference: Reference
    problem: str
    certain: bool


@dataclass
class Damage:
    breaks: list[Break] = field(default_factory=list)
    fitting: int = 0  # Certain calls that still fit, by number and names.
    unread: bool = False  # The parameters could not be read, so the calls were not judged.


def risky(changes: Sequence[SymbolChange]) -> Iterator[SymbolChange]:
    """Those that can break a use. An added function that takes a removed one's name is given it as its past."""
    removed = {each.symbol.qualified: each.old for each in changes if each.verb is Verb.REMOVED}
    for change in changes:
        symbol = change.symbol
        if symbol.kind in OUTLINE_KINDS | {Kind.TEST, Kind.EXTENSION}:
            continue
        if change.verb is Verb.ADDED:
            if symbol.kind in CALLABLE_KINDS and (symbol.qualified in removed or _is_constructor(symbol)):
                yield change._replace(old=removed.get(symbol.qualified))
        elif change.verb is not Verb.CHANGED or (
            change.old and change.new and lost_reach(change.old, change.new)
        ):
            yield change


def _is_constructor(symbol: Symbol) -> bool:
    owner = symbol.qualified.split(".")[-2:-1]
    names = [*rules_of(symbol.file.language).constructors, *owner]
    return symbol.kind == Kind.METHOD and symbol.name in names


def _wrappers(entity: Entity | None) -> set[str]:
    """The decorators that may supply or hide parameters."""
    if entity is None or not (plain := convention_of(entity.symbol.file.language).plain_decorators):
        return set()
    lines = map(str.strip, head_of(entity.version, entity.symbol).split("\n"))
    return {line for line in lines if line.startswith("@") and not re.match(plain, line)}


def _is_async(entity: Entity) -> bool:
    return re.match(r"[^(]*\b(?:async|suspend)\b", entity.symbol.signature) is not None


class Inspector:
    """Keeps the parse of each calling file for the length of one review."""

    def __init__(self, view: IndexView, relations: Relations) -> None:
        self._view, self._relations = view, relations
        self._versions: dict[str, Version] = {}

    def damage(self, change: SymbolChange) -> Damage:
        verb, old, new = change
        damage = Damage()
        if verb is Verb.ADDED and self._is_secondary(new):
            return damage
        if old and verb in (Verb.REMOVED, Verb.RENAMED, Verb.MOVED):
            damage.breaks += self.remaining_uses(old.symbol)
        if old and verb is Verb.REMOVED and _is_constructor(old.symbol) and not self._is_secondary(old):
            damage.breaks += self._constructions(old.symbol, {each.reference[:3] for each in damage.breaks})
        if old and new and (problem := lost_reach(old, new)):
            outside = [
                each for each in self._relations.references(new.symbol) if each.file != new.symbol.file
            ]
            damage.breaks += [
                Break(each, problem, each.certain)
                for each in outside
                if not has_adapted(self._view.text(each.file), new.symbol, problem)
            ]
        if new and verb not in (Verb.MOVED, Verb.CHANGED) and not (verb is Verb.SIGNATURE and damage.breaks):
            self._judge_calls(old, new, damage)
        damage.breaks.sort(key=lambda each: not each.certain)
        return damage

    def _is_secondary(self, entity: Entity | None) -> bool:
        """A constructor of a type that has another in its header, or by default as a C# struct does."""
        if entity is None or not _is_constructor(entity.symbol) or entity.symbol.parent < 0:
            return False
        owner = entity.version.symbols[entity.symbol.parent]
        return owner.kind == Kind.STRUCT or parameters_of(entity.version, owner) is not None

    def _constructions(self, gone: Symbol, listed: set[tuple[File, int, int]]) -> Iterator[Break]:
        """Calls that still pass arguments to a type that lost its constructor. It may inherit another."""
        owner = gone.qualified.rpartition(".")[0]
        for each in self._view.symbols_named(owner.rpartition(".")[2]):
            is_owner = each.kind in TYPE_KINDS and (each.path, each.qualified) == (gone.path, owner)
            for use in self._relations.references(each) if is_owner else ():
                if use.role is Role.CALL and use[:3] not in listed:
                    passed = arguments_at(self._version(use.file), use.line, use.column)
                    if passed and (passed.positional or passed.keywords):
                        yield Break(use, "still passes arguments", False)

    def remaining_uses(self, gone: Symbol) -> list[Break]:
        found = self._relations.references_to_missing(gone.path, gone.qualified)
        return [Break(reference, "", reference.certain) for reference in found]

    def _version(self, file: File) -> Version:
        if file.path not in self._versions:
            self._versions[file.path] = current_version(self._view, file.path)
        return self._versions[file.path]

    def _parameters(self, symbol: Symbol) -> Parameters | None:
        return parameters_of(self._version(symbol.file), symbol)

    def _judge_calls(self, old: Entity | None, new: Entity, damage: Damage) -> None:
        """With no `old`, every call is taken to have fitted."""
        symbol, convention = new.symbol, convention_of(new.symbol.file.language)
        # A prototype elsewhere may hold the default values.
        declared = [
            *new.symbols,
            *(each for each in self._relations.declarations(symbol) if each.path != symbol.path),
        ]
        declared += self._relations.overridden(symbol) if convention.inherits_defaults else []
        olds = [*filter(None, (parameters_of(old.version, each) for each in old.symbols))] if old else []
        news = [*filter(None, map(self._parameters, declared))]
        if (old and not olds) or not news:
            damage.unread = symbol.kind not in TYPE_KINDS and (not old or old.symbol.name == symbol.name)
            return
        if old and old.symbol.name != symbol.name and set(olds) == set(news):
            return
        is_rewrapped = _wrappers(new) != _wrappers(old)
        is_now_async = old is not None and _is_async(new) and not _is_async(old)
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
            fitted = [each for each in befores if not each[0].problem] if old else [(Fit(""), news[0])]
            fits = [each for each in nows if not each[0].problem]
            if not fitted and (convention.lenient or not reference.certain):
                continue  # Most likely a call of something else.
            if not fits:
                # If it did not fit before either, it may mean another overload, or a decorator's parameters.
                certain = reference.certain and not convention.lenient and bool(fitted) and not is_rewrapped
                damage.breaks.append(Break(reference, nows[-1][0].problem, certain))
            elif is_now_async and reference.certain and not self._is_awaited(reference):
                damage.breaks.append(Break(reference, "it is now async", False))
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

    def _is_awaited(self, call: Reference) -> bool:
        return re.search(r"\bawait\b|\.then\(", self._view.lines(call.file)[call.line - 1]) is not None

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
        # A prototype's parameters are among `news`, so one that was left behind hides the change.
        if convention_of(symbol.file.language).empty_is_unknown and (own := self._parameters(symbol)):
            left_behind = set(map(size, olds)) - {size(own)}
        if not left_behind or _is_constructor(symbol):
            return
        prototypes = [each for each in self._relations.declarations(symbol) if each.path != symbol.path]
        for problem, others in (
            ("overrides it with the old parameters", self._relations.overrides(symbol)),
            ("declares it with the old parameters", [*self._relations.overridden(symbol), *prototypes]),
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
