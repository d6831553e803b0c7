"""The check of the calls that a change wrote, or whose arguments it edited, against their callees."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from codepith.analysis.breakage.arguments import bind
from codepith.analysis.breakage.calls import Written, decorators_of, is_secondary_constructor, is_through_type
from codepith.analysis.breakage.codebase import Codebase
from codepith.analysis.breakage.damage import Break, Damage
from codepith.analysis.breakage.symbol_diff import SymbolDiff
from codepith.cancellation import checkpoint
from codepith.facts.signatures import CallSite, Signature
from codepith.graph.edges import Edge, EdgeKind, Location
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, Symbol
from codepith.syntax.constructors import is_constructor
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of

MAX_CALLEE_BYTES = 4_000_000  # Of the files that are parsed only to read a signature.
_MOST_HUNKS = 12  # With more, one pass over the file is quicker than one for each.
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
        is_known = all(each.certain and each.target.kind in CALLABLE_KINDS | TYPE_KINDS for each in edges)
        if is_known and (call := code.call_at(edges[0])):
            yield call, sorted(edges, key=lambda each: each.target.kind in CALLABLE_KINDS)


def _misfit(code: Codebase, edges: Sequence[Edge], call: CallSite) -> Break | None:
    edge, symbol = edges[-1], edges[-1].target
    spec = spec_of(symbol.file.language)
    if not (signatures := _signatures(code, [each.target for each in edges])):
        return None
    # The name of a type, or an alias, may or may not stand for an instance.
    is_own_name = edge.name == symbol.name
    forms = {is_own_name and is_through_type(code, symbol, call)}
    if not is_constructor(symbol) and (not is_own_name or call.receiver != "self"):
        forms |= {False} if True in forms else {True} if call.receiver in spec.scopes.class_names else set()
    problems = [bind(call, each, spec.calls, form).problem for each in signatures for form in sorted(forms)]
    if not all(problems) or (spec.calls.lenient and problems[-1].startswith("lacks")):
        return None
    # An extension or a library's base can have an overload that is not seen.
    has_unseen = spec.methods.overloads != "hide" and not is_constructor(symbol)
    if has_unseen and code.relations.has_external_ancestor(symbol):
        return None
    certain = not spec.calls.lenient and not (has_unseen and spec.types.undeclared_members)
    return Break(edge, problems[-1], certain)


def _signatures(code: Codebase, callees: Sequence[Symbol]) -> list[Signature]:
    """Of every overload, or none if one of them is not known."""
    relations, found = code.relations, []
    declared = dict.fromkeys(each for callee in callees for each in [callee, *relations.declarations(callee)])
    last = callees[-1]
    spec = spec_of(last.file.language)
    if spec.methods.overloads != "hide" and last.parent >= 0 and not is_constructor(last):
        ancestors = {each.qualified for each in relations.ancestors(code.view.symbol(last.file, last.parent))}
        namesakes = code.view.symbols_named(last.name) if ancestors else ()
        declared |= {each: None for each in namesakes if each.qualified.rpartition(".")[0] in ancestors}
    for symbol in declared:
        source, signature = code.current_version(symbol.path), code.signature_of(symbol)
        if symbol.kind in TYPE_KINDS:
            found += [signature] if signature else []
        elif signature is None or not _is_as_written(source, symbol):
            return []
        else:
            found.append(signature)
    return [] if is_secondary_constructor(code.current_version(last.path), last) else found


def _is_as_written(source: SourceFile, function: Symbol) -> bool:
    """Not so if a decorator wraps it, if it is a getter, or if it is a literal that is given a type."""
    head, getter = source.head_of(function), source.spec.calls.getter
    is_typed = source.spec.calls.callbacks_vary and re.search(rf"\b{re.escape(function.name)}[?!]?\s*:", head)
    return not (decorators_of(source, function) or is_typed or (getter and re.search(getter, head)))


def _had_call(old: SourceFile, name: str, call: CallSite) -> bool:
    """Whether the old version had such a call too. If the callee has changed since, its own check finds that."""
    matches = re.finditer(rb"\b%b\b" % re.escape(name.encode()), old.text)
    calls = (old.call_at(each.start()) for each in matches)
    return call in calls
