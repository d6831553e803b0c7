"""The entry point: puts each change of a diff to the checks that it calls for, and finds the tests to run."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codepith.analysis.breakage import access, inheritance
from codepith.analysis.breakage.calls import Written, check_calls, is_secondary_constructor
from codepith.analysis.breakage.codebase import Codebase
from codepith.analysis.breakage.damage import Break, Damage
from codepith.analysis.breakage.line_diff import diff_lines
from codepith.analysis.breakage.new_calls import check_new_calls
from codepith.analysis.breakage.symbol_diff import (
    ChangeKind,
    SymbolChange,
    SymbolDiff,
    SymbolGroup,
    is_open_block,
)
from codepith.analysis.budget import Budget
from codepith.analysis.reaching_tests import ReachingTest, ReachingTests, tests_reaching
from codepith.analysis.rendered import as_template
from codepith.graph.edges import Location
from codepith.graph.unresolved.find import unresolved_in
from codepith.graph.unresolved.revision import Edited, Fault, Unresolved
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.syntax.constructors import is_constructor
from codepith.syntax.parsing import has_query

_CHECKING_WORK = 6000
_EXPORTED = rb"\bexport\s+(?:\w+\s+)*(?:\{[^}]*\b)?%b\b"
_NAME_LOST = (ChangeKind.REMOVED, ChangeKind.RENAMED)
_UNUSED_KINDS = OUTLINE_KINDS | {Kind.TEST}  # No code refers to these.


class Breakage(NamedTuple):
    damages: list[Damage]
    unresolved: list[Unresolved]
    unchecked: list[Symbol]  # Their uses were over the budget, or their signatures could not be read.
    unchecked_calls: int  # New calls that were over the budget.
    checked: list[str]  # Which of names, imports and calls are checked in the language of every changed file.
    tests: ReachingTests | None  # None if no code changed.


def find_breakage(code: Codebase, diffs: Sequence[SymbolDiff], test_work: int) -> Breakage:
    """The new versions in `diffs` must be those that `code` holds. `test_work` is the budget for finding tests."""
    of_code = [each for each in diffs if each.new.language and each.new.spec.is_code]
    lines = {each.new.path: diff_lines(each.old, each.new) for each in diffs}
    written = {path: each.written for path, each in lines.items()}
    damages, unchecked = _check_symbols(code, diffs, written)
    damages += (damage for diff in of_code for damage in access.unshadowed_uses(code, diff))
    misfits, unchecked_calls = check_new_calls(code, of_code, written)
    edited = [Edited(old, new, lines[new.path].words, outside) for old, new, _, outside in diffs]
    unresolved, are_names_judged = unresolved_in(code.relations, edited)
    unresolved = _listed_once(damages, misfits, unresolved)
    damages += misfits
    tests = _tests_to_run(code, diffs, damages, test_work)
    return Breakage(
        damages, unresolved, unchecked, unchecked_calls, _checked(of_code, are_names_judged), tests
    )


def _check_symbols(
    code: Codebase, diffs: Sequence[SymbolDiff], written: Written
) -> tuple[list[Damage], list[Symbol]]:
    """What each changed symbol did to its uses, and the symbols whose uses were not checked."""
    changes = [change for diff in diffs for change in diff.changes]
    budget = Budget(code.view, _CHECKING_WORK)
    moved = {each.old.path: each.new.file for each in diffs if each.old.path != each.new.path}
    damages: list[Damage] = []
    unchecked = []
    for change in _risky(diffs):
        known = change.old.symbol if change.old else change.symbol
        if budget.spend(known) or not damages:
            damage = Damage(known, str(change.kind))
            if change.kind in _NAME_LOST and known.path in moved:
                # Some uses have stayed behind. Others have followed the file, and seek the old name there.
                for home in (known.file, moved[known.path]):
                    damage.breaks += _dangling_uses(code, known._replace(file=home))
            damages.append(_check_change(code, change, written, damage))
        else:
            unchecked.append(known)
    gone = {old.symbol for kind, old, _ in changes if old and kind in _NAME_LOST}
    for symbol in (each for diff in diffs if diff.old.path in moved for each in diff.old.symbols):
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
    return damages, unchecked + [each.symbol for each in damages if each.is_unchecked]


def _listed_once(
    damages: Sequence[Damage], misfits: Sequence[Damage], unresolved: Sequence[Unresolved]
) -> list[Unresolved]:
    """Leaves each place under its surest problem, or else under the symbol whose change caused it."""
    certain = {each.edge.location for damage in damages for each in damage.breaks if each.certain}
    listed = {each.edge.location for damage in damages for each in damage.breaks}
    lines = {(file, line) for file, line, _ in certain}

    def is_news(location: Location, is_certain: bool) -> bool:
        return location not in (certain if is_certain else listed)

    for damage in misfits:
        damage.breaks = [each for each in damage.breaks if is_news(each.edge.location, each.certain)]
    found = []
    for each in unresolved:
        places = [place for place in each.places if is_news(place.location, each.certain)]
        if each.fault is Fault.NO_MODULE:  # The names that it was imported for say more.
            places = [place for place in places if place.location[:2] not in lines]
        found += [each._replace(places=places)] * bool(places)
    surer = {each.edge.location for damage in misfits for each in damage.breaks}
    surer.update(place.location for each in found for place in each.places)
    for damage in damages:
        damage.breaks = [each for each in damage.breaks if each.edge.location not in surer]
    return found


def _checked(diffs: Sequence[SymbolDiff], are_names_judged: bool) -> list[str]:
    specs = {each.new.spec for each in diffs}
    # Where only capitalised names are judged, a call of an undefined function passes.
    judges_functions = all(re.fullmatch(each.checks.judged_names, "total") for each in specs)
    aspects = {
        "names" if judges_functions else "type names": are_names_judged,
        "imports": all(each.checks.module_separator and each.checks.judged_names for each in specs),
        "calls": all(has_query(each.name, "calls") for each in specs),
    }
    return [name for name, is_checked in aspects.items() if is_checked and specs]


def _risky(diffs: Sequence[SymbolDiff]) -> Iterator[SymbolChange]:
    """Those that can break a use. An added function that takes a removed one's name is given it as its past."""
    changes = [(diff, change) for diff in diffs for change in diff.changes]
    removed = {each.symbol.qualified: each.old for _, each in changes if each.kind is ChangeKind.REMOVED}
    for diff, change in changes:
        (kind, old, new), symbol = change, change.symbol
        if symbol.kind in _UNUSED_KINDS or symbol.kind == Kind.EXTENSION:
            continue
        if kind is ChangeKind.ADDED and new:
            if symbol.kind in CALLABLE_KINDS and (symbol.qualified in removed or is_constructor(symbol)):
                yield change._replace(old=removed.get(symbol.qualified))
            elif inheritance.is_abstract(new) or _takes_over_calls(diff, symbol):
                yield change
        elif kind is ChangeKind.CHANGED and old and new:
            differences = access.lost_visibility, access.access_change, inheritance.dropped_bases
            if any(difference(old, new) for difference in differences):
                yield change
        else:
            yield change


def _takes_over_calls(diff: SymbolDiff, added: Symbol) -> bool:
    """Whether its file already called that name, which was then a nested or an imported function."""
    call = rb"(?<![\w.$])%b\(" % re.escape(added.name.encode())
    return added.kind == Kind.FUNCTION and re.search(call, diff.old.text) is not None


def _check_change(code: Codebase, change: SymbolChange, written: Written, damage: Damage) -> Damage:
    kind, old, new = change
    if kind is ChangeKind.ADDED and new and is_secondary_constructor(new.source, new.symbol):
        return damage
    if new and not old and inheritance.is_abstract(new):
        damage.breaks += inheritance.missing_implementations(code, new.symbol)
        return damage
    if old and kind in _NAME_LOST:
        damage.breaks += _uses_of_gone(code, old)
        damage.breaks += inheritance.unfitted_interfaces(code, old.symbol)
    elif old and kind is ChangeKind.MOVED:
        damage.breaks += _dangling_uses(code, old.symbol)
    if (
        old
        and not new
        and is_constructor(old.symbol)
        and not is_secondary_constructor(old.source, old.symbol)
    ):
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
        check_calls(code, old, new, written, damage)
    # A place is listed once, under its surest problem.
    places: dict[Location, Break] = {}
    for each in sorted(damage.breaks, key=lambda each: not each.certain):
        places.setdefault(each.edge.location, each)
    damage.breaks = list(places.values())
    return damage


def _uses_of_gone(code: Codebase, gone: SymbolGroup) -> Iterator[Break]:
    """A guess is left out where a member of that name which is still there explains it better."""
    symbol, owner = gone.symbol, gone.source.parent_of(gone.symbol)
    is_inherited = inheritance.is_still_inherited(code, symbol)
    # A type that exists only for the compiler, and that no other file can name, such as a component's props.
    is_files_own = (
        gone.source.spec.modules.explicit_exports
        and owner is not None
        and owner.kind in (Kind.INTERFACE, Kind.TYPE)
        and not re.search(_EXPORTED % re.escape(owner.name.encode()), gone.source.text)
        and bool(code.view.symbols_named(symbol.name))
    )
    for use in code.relations.account_of_gone(symbol).uses:
        if use.certain or not (is_inherited or (is_files_own and use.file.path != symbol.path)):
            yield Break(use, "", use.certain)


def _dangling_uses(code: Codebase, gone: Symbol) -> list[Break]:
    return [Break(use, "", use.certain) for use in code.relations.dangling(gone)]


def _tests_to_run(
    code: Codebase, diffs: Sequence[SymbolDiff], damages: Sequence[Damage], work: int
) -> ReachingTests | None:
    """The tests that changed, then those that reach code which changed or is certainly broken."""
    view = code.view
    touched = [change.new.symbol for diff in diffs for change in diff.changes if change.new]
    touched += filter(None, (as_template(code.relations, diff.new.file) for diff in diffs))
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
