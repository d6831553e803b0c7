"""What a change of symbols breaks and which tests to run, for the reply to an edit and for a diff."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from codepith.errors import UserError
from codepith.index.view import ChangedMeanwhile
from codepith.model import OUTLINE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.tools.core.context import Call
from codepith.tools.render.covering import Run, render_run, run_of
from codepith.tools.render.relating import (
    Site,
    relations_of,
    render_unfollowed,
    site_line,
    site_of,
    some_names,
)
from codepith.tools.render.wording import counted, some_of

if TYPE_CHECKING:
    from codepith.analysis.breakage.comparison import SymbolChange
    from codepith.analysis.breakage.damage import Break

_CHECKING_WORK = 6000
_EDIT_SITES, _EDIT_WORK = 12, 600
_LEAST_SITES_EACH = 3


@dataclass(frozen=True)
class Broken:
    symbol: str  # As callers know it.
    cause: str
    certain: bool
    sites: Sequence[Site]  # Each one's `doubt` holds what is wrong with it.
    total: int


@dataclass
class Consequences:
    broken: list[Broken] = field(default_factory=list)  # Certain before possible.
    still_fit: int = 0
    unchecked: list[str] = field(default_factory=list)
    lost_bases: dict[str, list[str]] = field(default_factory=dict)  # By the type that had them.
    tests: Run | None = None  # None if no code changed.
    unfollowed: list[str] = field(default_factory=list)
    failure: str = ""


def consequences_of(call: Call, old_texts: Mapping[str, bytes]) -> Consequences:
    """For files that were just written, given their clean text from before. The edit stands whatever fails here."""
    from codepith.analysis.breakage.comparison import compare
    from codepith.analysis.breakage.versions import current_version, past_version

    try:
        view = call.index
        if outside := [path for path in old_texts if path not in view.files]:
            return Consequences(failure=f"{some_names(outside)} is not indexed")
        pairs = [
            (past_version(view.workspace, path, text), current_version(view, path))
            for path, text in old_texts.items()
        ]
        changes = [change for comparison in compare(pairs) for change in comparison.changes]
        return assess(call, changes, [], _EDIT_SITES, _EDIT_WORK)
    except ChangedMeanwhile as error:
        return Consequences(failure=f"{error.path} changed meanwhile")
    except UserError as error:
        return Consequences(failure=str(error).rstrip("."))


def assess(
    call: Call, changes: Sequence["SymbolChange"], displaced: Sequence[Symbol], most_sites: int, work: int
) -> Consequences:
    """`displaced` are old symbols whose file was renamed. `work` bounds the search for tests."""
    from codepith.analysis.breakage.breakage import Inspector, risky
    from codepith.analysis.breakage.damage import Damage
    from codepith.analysis.walks import Budget

    result = Consequences()
    inspector, budget = Inspector(call.index, relations_of(call)), Budget(call.index, _CHECKING_WORK)
    damages: list[tuple[Symbol, str, Damage]] = []
    for change in risky(changes):
        known = change.old.symbol if change.old else change.symbol
        if budget.spend(known) or not damages:
            damages.append((known, change.verb, inspector.damage(change)))
        else:
            result.unchecked.append(known.qualified)
    for symbol in displaced:
        if budget.spend(symbol):
            damages.append((symbol, "its file was renamed", Damage(inspector.remaining_uses(symbol))))
        else:
            result.unchecked.append(symbol.qualified)
    result.still_fit = sum(damage.fitting for _, _, damage in damages)
    result.unchecked += [symbol.qualified for symbol, _, damage in damages if damage.unread]
    # What still names a base that is itself gone is listed as that one's use.
    gone = {
        change.old.symbol.name
        for change in changes
        if change.old and change.old.symbol.kind in TYPE_KINDS and change.verb in ("removed", "renamed")
    }
    for symbol, _, damage in damages:
        if bases := [name for name in damage.lost_bases if name not in gone]:
            result.lost_bases[symbol.qualified] = bases

    groups = [
        (symbol, cause, certain, breaks)
        for certain in (True, False)
        for symbol, cause, damage in damages
        if (breaks := [each for each in damage.breaks if each.certain == certain])
    ]
    for position, (symbol, cause, certain, breaks) in enumerate(groups):
        kept_for_others = sum(
            min(len(group[3]), _LEAST_SITES_EACH) for group in groups[position + 1 :] if group[2]
        )
        room = max(most_sites - kept_for_others, min(most_sites, 1)) if certain else min(most_sites, 5)
        sites = [site_of(call, each.reference, _fault(each)) for each in breaks[:room]]
        most_sites -= len(sites)
        result.broken.append(Broken(symbol.qualified, str(cause), certain, sites, len(breaks)))
    breaks = [each for _, _, damage in damages for each in damage.breaks if each.certain]
    _add_tests(call, changes, breaks, work, result)
    return result


def _fault(broken: "Break") -> str:
    return "; ".join(filter(None, (broken.problem, broken.reference.doubt)))


def _add_tests(
    call: Call, changes: Sequence["SymbolChange"], breaks: Sequence["Break"], work: int, result: Consequences
) -> None:
    from codepith.analysis.coverage import Covering, coverage_of
    from codepith.analysis.walks import Budget, enclosing_symbol

    view = call.index
    touched = [change.new.symbol for change in changes if change.new]
    touched += filter(None, (enclosing_symbol(view, each.reference) for each in breaks))
    code = list(dict.fromkeys(each for each in touched if each.kind not in OUTLINE_KINDS))
    if not code:
        return
    tests: list[Covering] = []
    for symbol in code:
        members = view.symbols_in(symbol.file) if symbol.kind in TYPE_KINDS else ()
        if symbol.kind == Kind.TEST or any(
            each.kind == Kind.TEST and each.parent == symbol.ordinal for each in members
        ):
            tests.append(Covering(symbol.file, symbol, symbol.line, 0, "", ""))
    changed_tests = {each.test for each in tests}
    starts = [each for each in code if each not in changed_tests]
    coverage = coverage_of(view, relations_of(call), starts, Budget(view, work))
    result.tests = run_of(call, tests + [each for each in coverage.tests if each.test not in changed_tests])
    result.unfollowed = [each.qualified for each in coverage.unfollowed]


def render_consequences(result: Consequences) -> Iterator[str]:
    if result.failure:
        yield f"callers and tests were not checked: {result.failure}. changed_files checks them."
    for broken in result.broken:
        faults = {site.doubt for site in broken.sites}
        # Said once if it is the same everywhere.
        shared = faults.pop() if len(faults) == 1 and len(broken.sites) == broken.total else ""
        verb = "broken" if broken.certain else "possible breaks"
        uses = counted(broken.total, "use")
        shown = f", showing {len(broken.sites)}" if len(broken.sites) < broken.total else ""
        yield f"{verb}: {uses} of {broken.symbol} ({'; '.join(filter(None, (broken.cause, shared)))}){shown}"
        for site in broken.sites:
            yield site_line(site) + (f" <- {site.doubt}" if site.doubt and not shared else "")
    if result.still_fit:
        fit = "1 call still fits" if result.still_fit == 1 else f"{result.still_fit} calls still fit"
        yield f"{fit}, by number and names of arguments"
    if result.unchecked:
        yield f"not checked: the callers of {some_names(result.unchecked, 5)}; find_references lists them"
    if result.lost_bases:
        pairs = [f"{heir} as {' or '.join(bases)}" for heir, bases in result.lost_bases.items()]
        yield f"not checked: code that still treats {some_of(pairs, 5)}"
    if result.tests:
        yield from render_run(result.tests)
    yield from render_unfollowed(result.unfollowed)
