"""Judges every call and override of a definition whose parameters may have changed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codepith.analysis.breakage.call_sites import Arguments, arguments_at
from codepith.analysis.breakage.damage import Break, Damage, left_behind
from codepith.analysis.breakage.entities import Entity, is_constructor
from codepith.analysis.breakage.fitting import Fit, asks_more, fit, suspicion
from codepith.analysis.breakage.signatures import Parameters, head_of, parameters_of
from codepith.analysis.breakage.versions import Version, current_version
from codepith.cancellation import checkpoint
from codepith.graph.relations import Relations
from codepith.graph.results import Doubt, Reference, Role
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Symbol
from codepith.syntax.conventions import convention_of


class _Callee(NamedTuple):
    symbol: Symbol
    olds: Sequence[Parameters]  # Of each overload. With none, every call is taken to have fitted.
    news: Sequence[Parameters]
    is_doubtful: bool  # A new decorator, or an overload that cannot be read, may accept more.
    is_now_async: bool


class Callers:
    """Keeps the parse of each calling file for the length of one review."""

    def __init__(self, view: IndexView, relations: Relations) -> None:
        self._view, self._relations = view, relations
        self._versions: dict[str, Version] = {}

    def arguments(self, use: Reference) -> Arguments | None:
        return arguments_at(self._version(use.file), use.line, use.column)

    def judge(self, old: Entity | None, new: Entity, damage: Damage) -> None:
        symbol, convention = new.symbol, convention_of(new.symbol.file.language)
        # A prototype elsewhere may hold the default values, and an extension block more overloads.
        declared = list(dict.fromkeys([*new.symbols, *self._relations.declarations(symbol)]))
        declared += self._relations.overridden(symbol) if convention.inherits_defaults else []
        olds = [*filter(None, (parameters_of(old.version, each) for each in old.symbols))] if old else []
        news = [*filter(None, map(self._parameters, declared))]
        if (old and not olds) or not news:
            damage.unread = symbol.kind not in TYPE_KINDS and (not old or old.symbol.name == symbol.name)
            return
        if old and old.symbol.name != symbol.name and set(olds) == set(news):
            return
        is_now_async = old is not None and _is_async(new) and not _is_async(old)
        is_doubtful = _wrappers(new) != _wrappers(old) or len(news) < len(declared)
        callee = _Callee(symbol, olds, news, is_doubtful, is_now_async)
        is_stricter = any(all(asks_more(was, its) for its in news) for was in olds)
        for use in self._relations.references(symbol):
            checkpoint()
            if use.role is Role.OVERRIDE and is_stricter and not convention.callbacks_vary:
                damage.breaks.append(Break(use, "overrides it", False))
            if use.role not in (Role.CALL, Role.READ):
                continue
            if arguments := self.arguments(use):
                self._judge_call(callee, use, arguments, damage)
            elif is_stricter and use.certain and symbol.kind not in TYPE_KINDS:
                damage.breaks.append(Break(use, "called indirectly", False))
        if not convention.callbacks_vary:
            damage.breaks += self._stale_overrides(callee)

    def _judge_call(self, callee: _Callee, call: Reference, arguments: Arguments, damage: Damage) -> None:
        convention = convention_of(callee.symbol.file.language)
        through_type = self._is_through_type(arguments, call, callee.symbol)
        befores = [(fit(arguments, each, convention, through_type), each) for each in callee.olds]
        nows = [(fit(arguments, each, convention, through_type), each) for each in callee.news]
        fitted = [each for each in befores if not each[0].problem] if befores else [(Fit(""), callee.news[0])]
        fits = [each for each in nows if not each[0].problem]
        if not fitted and (convention.lenient or not call.certain):
            return  # Most likely a call of something else.
        doubts = [suspicion(before, now, was, its) for before, was in fitted for now, its in fits]
        if not fits:
            # If it did not fit before either, it may mean another overload, or a decorator's parameters.
            certain = call.certain and not convention.lenient and bool(fitted) and not callee.is_doubtful
            damage.breaks.append(Break(call, nows[-1][0].problem, certain))
        elif callee.is_now_async and call.certain and not self._is_awaited(call):
            damage.breaks.append(Break(call, "it is now async", False))
        elif doubts and all(doubts) and call.doubt is not Doubt.UNKNOWN:
            damage.breaks.append(Break(call, doubts[0], False))
        else:
            damage.fitting += call.certain

    def _version(self, file: File) -> Version:
        if file.path not in self._versions:
            self._versions[file.path] = current_version(self._view, file.path)
        return self._versions[file.path]

    def _parameters(self, symbol: Symbol) -> Parameters | None:
        return parameters_of(self._version(symbol.file), symbol)

    def _prototypes(self, symbol: Symbol) -> list[Symbol]:
        return [each for each in self._relations.declarations(symbol) if each.path != symbol.path]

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

    def _stale_overrides(self, callee: _Callee) -> Iterator[Break]:
        """Members that matched the old parameters and were left behind."""

        def size(parameters: Parameters) -> tuple[int, bool]:
            return len(parameters.items), parameters.takes_any_keyword

        symbol, news = callee.symbol, callee.news
        # A prototype's parameters are among `news`, so one that was left behind hides the change.
        if convention_of(symbol.file.language).empty_is_unknown and (own := self._parameters(symbol)):
            news = [own]
        old_sizes = set(map(size, callee.olds)) - set(map(size, news))
        if not old_sizes or is_constructor(symbol):
            return
        for verb, others in (
            ("overrides", self._relations.overrides(symbol)),
            ("declares", [*self._relations.overridden(symbol), *self._prototypes(symbol)]),
        ):
            for other in others:
                if (parameters := self._parameters(other)) and size(parameters) in old_sizes:
                    yield left_behind(other, f"{verb} it with the old parameters")


def _wrappers(entity: Entity | None) -> set[str]:
    """The decorators that may supply or hide parameters."""
    if entity is None or not (plain := convention_of(entity.symbol.file.language).plain_decorators):
        return set()
    lines = map(str.strip, head_of(entity.version, entity.symbol).split("\n"))
    return {line for line in lines if line.startswith("@") and not re.match(plain, line)}


def _is_async(entity: Entity) -> bool:
    return re.match(r"[^(]*\b(?:async|suspend)\b", entity.symbol.signature) is not None
