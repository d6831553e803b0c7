"""The check of the calls that a change wrote, or whose arguments it edited, against their callees."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from codepith.analysis.breakage.arguments import bind
from codepith.analysis.breakage.calls import (
    Written,
    decorators_of,
    is_secondary_constructor,
    is_through_type,
    is_typed_literal,
)
from codepith.analysis.breakage.codebase import Codebase
from codepith.analysis.breakage.damage import Break, Damage
from codepith.analysis.breakage.symbol_diff import SymbolDiff
from codepith.cancellation import checkpoint
from codepith.facts.signatures import CallSite
from codepith.graph.edges import Edge, EdgeKind, Location
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.syntax.constructors import is_constructor
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of

MAX_CALLEE_BYTES = 4_000_000  # Of the files that are parsed only to read a signature.
_MOST_HUNKS = 12  # With more, one pass over the file is quicker than one for each.
_MOST_NAMESAKES = 60
_CALLEE_KINDS = (CALLABLE_KINDS | TYPE_KINDS) - {Kind.MACRO}  # A macro's arguments need not be code.
# Go's `f[T](x)` is parsed as an element or a type, and only `call_at` sees the call.
_KINDS = (EdgeKind.CALL, EdgeKind.READ, EdgeKind.TYPE)


def check_new_calls(
    code: Codebase, diffs: Sequence[SymbolDiff], written: Written
) -> tuple[list[Damage], int]:
    """The calls that do not fit, by callee, and the number of calls that were over the budget."""
    damages: dict[Symbol, Damage] = {}
    parsed, room, unchecked = {each.new.path for each in diffs}, MAX_CALLEE_BYTES, 0
    for diff in diffs:
        for call, edges in _calls_in(code, diff.new, written[diff.new.path]):
            checkpoint()
            edge, file = edges[-1], edges[-1].target.file
            if file.path not in parsed and file.size > room:
                unchecked += 1
                continue
            room -= 0 if file.path in parsed else file.size
            parsed.add(file.path)
            found = _misfit(code, edges, call)
            if found and not _had_call(diff.old, edge.name, call):
                damages.setdefault(edge.target, Damage(edge.target, "as now called")).breaks.append(found)
    return list(damages.values()), unchecked


def _calls_in(code: Codebase, source: SourceFile, lines: Set[int]) -> Iterator[tuple[CallSite, list[Edge]]]:
    """Each certain call on these lines. A construction leads to a type and its constructor."""
    runs = (
        [line for _, line in run] for _, run in groupby(enumerate(sorted(lines)), lambda at: at[1] - at[0])
    )
    spans = [range(run[0], run[-1] + 1) for run in runs]
    if len(spans) > _MOST_HUNKS:
        spans = [range(min(lines), max(lines) + 1)]
    places: defaultdict[Location, list[Edge]] = defaultdict(list)
    for edge in (edge for span in spans for edge in code.relations.edges_in(source.file, _KINDS, span)):
        kind = edge.target.kind
        is_call = edge.kind is EdgeKind.CALL or (kind in CALLABLE_KINDS and not source.spec.calls.bare_calls)
        if is_call and edge.location.line in lines:
            places[edge.location].append(edge)
    for _, edges in sorted(places.items()):
        is_known = all(each.certain and each.target.kind in _CALLEE_KINDS for each in edges)
        if is_known and (call := code.call_at(edges[0])):
            yield call, sorted(edges, key=lambda each: each.target.kind in CALLABLE_KINDS)


def _misfit(code: Codebase, edges: Sequence[Edge], call: CallSite) -> Break | None:
    edge, symbol, relations = edges[-1], edges[-1].target, code.relations
    spec = spec_of(symbol.file.language)
    overloads = [each for edge in edges for each in [edge.target, *relations.declarations(edge.target)]]
    if not (problem := _problem(code, edge, call, overloads)):
        return None
    # Where any number is allowed, it is usual to pass fewer, and a function can read more from `arguments`.
    body = code.view.text(symbol.file)[symbol.start : symbol.end]
    if spec.calls.lenient and (problem.startswith("lacks") or b"arguments" in body):
        return None
    if is_secondary_constructor(code.current_version(symbol.path), symbol):
        return None
    # A base or an extension can add an overload, so any namesake may be meant, and so may a library's.
    is_open = spec.methods.overloads != "hide" and not is_constructor(symbol)
    if is_open:
        namesakes = [each for each in code.view.symbols_named(symbol.name) if each.kind in CALLABLE_KINDS]
        if len(namesakes) > _MOST_NAMESAKES or relations.has_external_ancestor(symbol):
            return None
        if not _problem(code, edge, call, [*namesakes, symbol]):
            return None
    return Break(edge, problem, not spec.calls.lenient and not (is_open and spec.types.undeclared_members))


def _problem(code: Codebase, edge: Edge, call: CallSite, overloads: Sequence[Symbol]) -> str:
    """Why the call fits none of them. Empty if it fits one, or if one of them is not known."""
    symbol, problem = edge.target, ""
    spec = spec_of(symbol.file.language)
    # The name of a type may be an instance's too, and `cls` is a type that has no name.
    through_type = edge.name == symbol.name and is_through_type(code, symbol, call)
    forms = [through_type] if is_constructor(symbol) else dict.fromkeys([False, through_type])
    forms = [*forms, *[True] * (call.receiver in spec.scopes.class_names)]
    for each in dict.fromkeys(overloads):
        signature = code.signature_of(each)
        if each.kind not in TYPE_KINDS and not (signature and _is_as_written(code, each)):
            return ""
        for form in forms:
            if signature and not (problem := bind(call, signature, spec.calls, form).problem):
                return ""
    return problem


def _is_as_written(code: Codebase, function: Symbol) -> bool:
    """Not so if a decorator wraps it, if it is a getter, or if it is a literal that is given a type."""
    source = code.current_version(function.path)
    head, getter = source.head_of(function), source.spec.calls.getter
    is_wrapped = decorators_of(source, function) or is_typed_literal(source, function)
    return not (is_wrapped or (getter and re.search(getter, head)))


def _had_call(old: SourceFile, name: str, call: CallSite) -> bool:
    """Whether the old version had such a call too. If the callee has changed since, its own check finds that."""
    matches = re.finditer(rb"\b%b\b" % re.escape(name.encode()), old.text)
    calls = (old.call_at(each.start()) for each in matches)
    return call in calls
