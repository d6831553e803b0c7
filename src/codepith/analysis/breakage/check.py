"""The entry point: puts each change of a diff to the checks that it calls for, and finds the tests to run."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codepith.analysis.breakage import access, inheritance
from codepith.analysis.breakage.calls import check_calls
from codepith.analysis.breakage.codebase import Codebase
from codepith.analysis.breakage.damage import Break, Damage
from codepith.analysis.breakage.symbol_diff import (
    ChangeKind,
    SymbolChange,
    SymbolDiff,
    SymbolGroup,
    is_open_block,
)
from codepith.analysis.budget import Budget
from codepith.analysis.reaching_tests import ReachingTest, ReachingTests, tests_reaching
from codepith.graph.edges import Location
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.syntax.constructors import is_constructor

_CHECKING_WORK = 6000
_NAME_LOST = (ChangeKind.REMOVED, ChangeKind.RENAMED)
_UNUSED_KINDS = OUTLINE_KINDS | {Kind.TEST}  # No code refers to these.


class Breakage(NamedTuple):
    damages: list[Damage]
    unchecked: list[Symbol]  # Their uses were over the budget, or their signatures could not be read.
    tests: ReachingTests | None  # None if no code changed.


def find_breakage(code: Codebase, diffs: Sequence[SymbolDiff], test_work: int) -> Breakage:
    """The new versions in `diffs` must be those that `code` holds. `test_work` is the budget for finding tests."""
    changes = [change for diff in diffs for change in diff.changes]
    budget = Budget(code.view, _CHECKING_WORK)
    damages: list[Damage] = []
    unchecked = []
    for change in _risky(changes):
        known = change.old.symbol if change.old else change.symbol
        if budget.spend(known) or not damages:
            damages.append(_check_change(code, change, Damage(known, str(change.kind))))
        else:
            unchecked.append(known)
    gone = {old.symbol for kind, old, _ in changes if old and kind in _NAME_LOST}
    for symbol in (each for diff in diffs if diff.old.path != diff.new.path for each in diff.old.symbols):
        if symbol.parent >= 0 or symbol.kind in _UNUSED_KINDS or symbol in gone or is_open_block(symbol):
            continue
        if budget.spend(symbol):
            damages.append(Damage(symbol, "its file was renamed", _dangling_uses(code, symbol)))
        else:
            unchecked.append(symbol)
    # What still names a base that is itself gone is listed as a use of that base.
    gone_types = {each.name for each in gone if each.kind in TYPE_KINDS}
    for damage in damages:
        damage.lost_bases = [name for name in damage.lost_bases if name not in gone_types]
    unchecked += [each.symbol for each in damages if each.is_unchecked]
    return Breakage(damages, unchecked, _tests_to_run(code, changes, damages, test_work))


def _risky(changes: Sequence[SymbolChange]) -> Iterator[SymbolChange]:
    """Those that can break a use. An added function that takes a removed one's name is given it as its past."""
    removed = {each.symbol.qualified: each.old for each in changes if each.kind is ChangeKind.REMOVED}
    for change in changes:
        (kind, old, new), symbol = change, change.symbol
        if symbol.kind in _UNUSED_KINDS or symbol.kind == Kind.EXTENSION:
            continue
        if kind is ChangeKind.ADDED and new:
            if symbol.kind in CALLABLE_KINDS and (symbol.qualified in removed or is_constructor(symbol)):
                yield change._replace(old=removed.get(symbol.qualified))
            elif inheritance.is_abstract(new):
                yield change
        elif kind is ChangeKind.CHANGED and old and new:
            differences = access.lost_visibility, access.access_change, inheritance.dropped_bases
            if any(difference(old, new) for difference in differences):
                yield change
        else:
            yield change


def _check_change(code: Codebase, change: SymbolChange, damage: Damage) -> Damage:
    kind, old, new = change
    if kind is ChangeKind.ADDED and new and _is_secondary_constructor(new):
        return damage
    if new and not old and inheritance.is_abstract(new):
        damage.breaks += inheritance.missing_implementations(code, new.symbol)
        return damage
    if old and kind in (*_NAME_LOST, ChangeKind.MOVED):
        damage.breaks += _dangling_uses(code, old.symbol)
    if old and not new and is_constructor(old.symbol) and not _is_secondary_constructor(old):
        owner = old.symbol.qualified.rpartition(".")[0]
        damage.breaks += inheritance.stale_constructions(code, old.symbol.path, owner)
    if old and new and (problem := access.lost_visibility(old, new)):
        damage.breaks += access.hidden_uses(code, new, problem)
    if old and new and (new_access := access.access_change(old, new)):
        damage.breaks += access.wrong_accesses(code, new.symbol, new_access)
    is_explained = kind is ChangeKind.SIGNATURE and bool(damage.breaks)
    if old and new and (dropped := inheritance.dropped_bases(old, new)):
        inheritance.check_bases(code, new.symbol, dropped, damage)
    is_callable = new and not new.has_getter and not (old and old.is_read)
    if new and is_callable and kind not in (ChangeKind.MOVED, ChangeKind.CHANGED) and not is_explained:
        check_calls(code, old, new, damage)
    # A place is listed once, under its surest problem.
    places: dict[Location, Break] = {}
    for each in sorted(damage.breaks, key=lambda each: not each.certain):
        places.setdefault(each.edge.location, each)
    damage.breaks = list(places.values())
    return damage


def _dangling_uses(code: Codebase, gone: Symbol) -> list[Break]:
    return [Break(use, "", use.certain) for use in code.relations.dangling(gone)]


def _is_secondary_constructor(group: SymbolGroup) -> bool:
    """Its type has another in its header, in its main block, or by default as a C# struct does."""
    owner, mark = group.source.parent_of(group.symbol), group.source.spec.calls.secondary
    if owner is None or not is_constructor(group.symbol):
        return False
    if owner.kind in (Kind.STRUCT, Kind.EXTENSION) or (mark and re.search(mark, group.symbol.signature)):
        return True
    return group.source.signature_of(owner) is not None


def _tests_to_run(
    code: Codebase, changes: Sequence[SymbolChange], damages: Sequence[Damage], work: int
) -> ReachingTests | None:
    """The tests that changed, then those that reach code which changed or is certainly broken."""
    view = code.view
    touched = [change.new.symbol for change in changes if change.new]
    broken = (each.edge for damage in damages for each in damage.breaks if each.certain)
    touched += filter(None, (edge.source_symbol(view) for edge in broken))
    symbols = dict.fromkeys(each for each in touched if each.kind not in OUTLINE_KINDS)
    if not symbols:
        return None

    def is_test(symbol: Symbol) -> bool:
        members = view.symbols_in(symbol.file) if symbol.kind in TYPE_KINDS else ()
        return symbol.kind == Kind.TEST or any(
            each.kind == Kind.TEST and each.parent == symbol.ordinal for each in members
        )

    tests = {each: ReachingTest(each.file, each, each.line) for each in symbols if is_test(each)}
    others = [each for each in symbols if each not in tests]
    found = tests_reaching(view, code.relations, others, Budget(view, work))
    return found._replace(tests=[*tests.values(), *(each for each in found.tests if each.test not in tests)])
