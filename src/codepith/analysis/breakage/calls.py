"""The check of every call and override of a function whose signature may have changed."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple, TypeAlias

from codepith.analysis.breakage.arguments import Binding, bind, changed_meaning, is_stricter
from codepith.analysis.breakage.codebase import Codebase
from codepith.analysis.breakage.damage import Break, Damage
from codepith.analysis.breakage.symbol_diff import SymbolGroup
from codepith.cancellation import checkpoint
from codepith.facts.signatures import Access, CallSite, Signature
from codepith.graph.edges import Edge, EdgeKind, Reason
from codepith.model import TYPE_KINDS, VALUE_KINDS, Kind, Symbol
from codepith.syntax.constructors import is_constructor
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import Calls, spec_of

_ASYNC = re.compile(r"[^(]*\b(?:async|suspend)\b")
_PRESENCE_TEST = (
    r"(?:\bif[ (]+|!|\bnot |\btypeof ){0}(?![\w$.(\[]| *[<>=!~])"
    r"|(?<![\w$.]){0}\s*(?:\?|\|\||&&|(?:and|or)\b|[=!~]==? *(?:undefined|null|nil)\b)"
)

_UNREAD = (Reason.TEMPLATE, Reason.SKIPPED)
Written: TypeAlias = Mapping[str, Set[int]]  # By path, the lines that the change wrote.


class _Callee(NamedTuple):
    symbol: Symbol
    rules: Calls
    olds: Sequence[Signature]  # Of each overload. With none, every call is taken to have been valid.
    news: Sequence[Signature]
    may_accept_more: bool  # It has a new decorator, a declared type, or an overload that cannot be read.
    is_now_async: bool


def check_calls(
    code: Codebase, old: SymbolGroup | None, new: SymbolGroup, written: Written, damage: Damage
) -> None:
    symbol, rules = new.symbol, new.source.spec.calls
    # A prototype elsewhere may hold the default values, and an extension block more overloads.
    declared = list(dict.fromkeys([*new.symbols, *code.relations.declarations(symbol)]))
    declared += code.relations.overridden(symbol) if rules.inherits_defaults else []
    olds, news = old.signatures if old else [], [*filter(None, map(code.signature_of, declared))]
    is_renamed = old is not None and old.symbol.name != symbol.name
    if (old and not olds) or not news:
        damage.is_unchecked = symbol.kind not in TYPE_KINDS and not is_renamed
        return
    if is_renamed and set(olds) == set(news):
        return
    if rules.lenient:
        news = [_with_tested_optional(each, new.text.decode()) for each in news]
    is_now_async = bool(old and _ASYNC.match(symbol.signature) and not _ASYNC.match(old.symbol.signature))
    had_decorators = decorators_of(old.source, old.symbol) if old else set()
    may_accept_more = decorators_of(new.source, symbol) != had_decorators or len(news) < len(declared)
    may_accept_more |= is_typed_literal(new.source, symbol)
    callee = _Callee(symbol, rules, olds, news, may_accept_more, is_now_async)
    asks_more = any(all(is_stricter(was, now) for now in news) for was in olds)
    # A function in an object literal may take fewer parameters than its declared type, which such calls go by.
    owner = new.source.parent_of(symbol)
    is_callback = rules.callbacks_vary and owner is not None and owner.kind in VALUE_KINDS
    for use in code.relations.incoming(symbol):
        checkpoint()
        if is_callback and use.reason is Reason.DISPATCH:
            continue
        if use.kind is EdgeKind.OVERRIDE and asks_more and not rules.callbacks_vary:
            damage.breaks.append(Break(use, "overrides it", False))
        elif use.kind in (EdgeKind.CALL, EdgeKind.READ) or (use.kind is EdgeKind.TYPE and new.is_called):
            is_value = use.kind is not EdgeKind.TYPE and symbol.kind not in TYPE_KINDS
            if call := code.call_at(use):
                _check_call(code, callee, use, call, written, damage)
            elif asks_more and use.certain and is_value and not _is_rewritten(use, written):
                damage.breaks.append(Break(use, "called indirectly", False))
    if asks_more and not is_constructor(symbol) and symbol.kind not in TYPE_KINDS:
        damage.breaks += _unread_calls(code, symbol, written)
    if not rules.callbacks_vary and not is_constructor(symbol):
        damage.breaks += _stale_declarations(code, callee)


def _with_tested_optional(signature: Signature, body: str) -> Signature:
    """Where any argument may be left out, a function says that one is optional by testing it: `if (query)`."""

    def is_tested(name: str) -> bool:
        return bool(name and re.search(_PRESENCE_TEST.format(re.escape(name)), body))

    parameters = (
        each._replace(required=False) if is_tested(each.name) else each for each in signature.parameters
    )
    return signature._replace(parameters=tuple(parameters))


def _check_call(
    code: Codebase, callee: _Callee, use: Edge, call: CallSite, written: Written, damage: Damage
) -> None:
    through_type = not use.indirect and is_through_type(code, callee.symbol, call)
    olds = [bind(call, each, callee.rules, through_type) for each in callee.olds] or [Binding(callee.news[0])]
    news = [bind(call, each, callee.rules, through_type) for each in callee.news]
    was_valid, is_valid = ([each for each in side if not each.problem] for side in (olds, news))
    must_bind = use.certain and not callee.rules.lenient
    if not was_valid and not must_bind:
        return  # Most likely a call of something else.
    doubts = [changed_meaning(call, old, new) for old in was_valid for new in is_valid]
    if not is_valid:
        # If it was not valid before either, it may mean another overload, or a decorator's parameters.
        certain = must_bind and bool(was_valid) and not callee.may_accept_more
        damage.breaks.append(Break(use, news[-1].problem, certain))
    elif callee.is_now_async and use.certain and not re.search(r"\bawait\b|\.then\(", code.line_at(use)):
        damage.breaks.append(Break(use, "it is now async", False))
    elif all(doubts) and (doubt := next(iter(doubts), None)):
        if use.reason is not Reason.UNKNOWN_RECEIVER and not _is_rewritten(use, written):
            found = damage.breaks if doubt.is_likely else damage.retyped_calls
            found.append(Break(use, doubt.problem, False))
    elif not (call.spreads or call.spreads_keywords):
        damage.valid_calls += use.certain


def _is_rewritten(use: Edge, written: Written) -> bool:
    """A use that was rewritten along with its callee was written for the new version."""
    return use.location.line in written.get(use.file.path, ())


def _unread_calls(code: Codebase, symbol: Symbol, written: Written) -> Iterator[Break]:
    """Likely uses in templates and skipped files, whose arguments cannot be read, that the change left alone."""
    uses, doubtful = (account := code.relations.account(symbol)).uses, account.doubtful
    for use in uses[: len(uses) - doubtful]:
        if use.reason in _UNREAD and not _is_rewritten(use, written):
            yield Break(use, "its arguments were not checked", False)


def is_through_type(code: Codebase, symbol: Symbol, call: CallSite) -> bool:
    """Whether the call names no instance, and so would have to pass one."""
    if call.access is not Access.MEMBER or f".{symbol.qualified}".endswith(f".{call.receiver}.{symbol.name}"):
        return True
    namesakes = (
        code.view.symbols_named(call.receiver) if spec_of(symbol.file.language).calls.receiver_first else ()
    )
    return any(each.kind in TYPE_KINDS for each in namesakes)  # Such as a subtype.


def _stale_declarations(code: Codebase, callee: _Callee) -> Iterator[Break]:
    """Overrides, overridden methods and prototypes that still have the old number of parameters."""

    def arity(signature: Signature) -> tuple[int, bool]:
        return len(signature.parameters), signature.takes_any_keyword

    symbol, news, relations = callee.symbol, callee.news, code.relations
    # A prototype's signature is among `news`, so one that was left behind hides the change.
    if callee.rules.empty_is_unknown and (own := code.signature_of(symbol)):
        news = [own]
    if not (outdated := set(map(arity, callee.olds)) - set(map(arity, news))):
        return
    prototypes = [each for each in relations.declarations(symbol) if each.path != symbol.path]
    for verb, others in (
        ("overrides", relations.overrides(symbol)),
        ("declares", [*relations.overridden(symbol), *prototypes]),
    ):
        for other in others:
            if (signature := code.signature_of(other)) and arity(signature) in outdated:
                yield Break.at_declaration(other, symbol, f"{verb} it with the old parameters")


def decorators_of(source: SourceFile, function: Symbol) -> set[str]:
    """Those that may supply or hide parameters."""
    plain = source.spec.calls.plain_decorators
    lines = map(str.strip, source.head_of(function).split("\n") if plain else ())
    return {line for line in lines if line.startswith("@") and not re.match(plain, line)}


def is_typed_literal(source: SourceFile, function: Symbol) -> bool:
    """In `const f: Handler = (a) => 1`, calls go by the type, which may have more parameters."""
    typed = rf"\b{re.escape(function.name)}[?!]?\s*:"
    return source.spec.calls.callbacks_vary and re.search(typed, source.head_of(function)) is not None


def is_secondary_constructor(source: SourceFile, symbol: Symbol) -> bool:
    """Its type has another in its header, in its main block, or by default as a C# struct does."""
    owner, mark = source.parent_of(symbol), source.spec.calls.secondary
    if owner is None or not is_constructor(symbol):
        return False
    if owner.kind in (Kind.STRUCT, Kind.EXTENSION) or (mark and re.search(mark, symbol.signature)):
        return True
    return source.signature_of(owner) is not None
