"""The wording of what a change breaks and which tests to run, for the reply to an edit and for a diff."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from codepith.errors import UserError
from codepith.index.view import ChangedMeanwhile
from codepith.tools.core.context import Call
from codepith.tools.render.references import ListedEdge, edge_line, listed_edge, render_unfollowed
from codepith.tools.render.tests_to_run import Run, render_run, run_of
from codepith.tools.wording import counted, some_names, some_of

if TYPE_CHECKING:
    from codepith.analysis.breakage.check import Breakage

_EDIT_SITES, _EDIT_WORK = 12, 600
_LEAST_SITES_EACH, _POSSIBLE_SITES_EACH = 3, 5


@dataclass(frozen=True)
class Broken:
    symbol: str  # As callers know it.
    cause: str
    certain: bool
    sites: Sequence[ListedEdge]  # Each one's `doubt` holds what is wrong with it.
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
    from codepith.analysis.breakage.check import find_breakage
    from codepith.analysis.breakage.codebase import Codebase
    from codepith.analysis.breakage.symbol_diff import diff_symbols

    try:
        if outside := [path for path in old_texts if path not in call.index.files]:
            return Consequences(failure=f"{some_names(outside)} is not indexed")
        code = Codebase(call.index, call.relations)
        versions = [
            (code.past_version(path, text), code.current_version(path)) for path, text in old_texts.items()
        ]
        return summarise(call, find_breakage(code, diff_symbols(versions), _EDIT_WORK), _EDIT_SITES)
    except ChangedMeanwhile as error:
        return Consequences(failure=f"{error.path} changed meanwhile")
    except UserError as error:
        return Consequences(failure=str(error).rstrip("."))


def summarise(call: Call, breakage: "Breakage", most_sites: int) -> Consequences:
    """Shares `most_sites` lines among the breaks. The certain ones come first, and each symbol keeps a few."""
    damages, unchecked, tests = breakage
    result = Consequences(
        still_fit=sum(each.valid_calls for each in damages),
        unchecked=[each.qualified for each in unchecked],
        lost_bases={each.symbol.qualified: each.lost_bases for each in damages if each.lost_bases},
        tests=run_of(call, tests.tests) if tests else None,
        unfollowed=[each.qualified for each in tests.unfollowed] if tests else [],
    )
    for certain in (True, False):
        groups = [(damage, [each for each in damage.breaks if each.certain == certain]) for damage in damages]
        reserved = sum(min(len(breaks), _LEAST_SITES_EACH) for _, breaks in groups)
        for damage, breaks in (group for group in groups if group[1]):
            reserved -= min(len(breaks), _LEAST_SITES_EACH)
            room = min(most_sites, max(most_sites - reserved, 1) if certain else _POSSIBLE_SITES_EACH)
            sites = [
                listed_edge(call, each.edge, "; ".join(filter(None, (each.problem, each.edge.reason))))
                for each in breaks[:room]
            ]
            most_sites -= len(sites)
            result.broken.append(Broken(damage.symbol.qualified, damage.cause, certain, sites, len(breaks)))
    return result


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
            yield edge_line(site) + (f" <- {site.doubt}" if site.doubt and not shared else "")
    if result.still_fit:
        fit = "1 call still fits" if result.still_fit == 1 else f"{result.still_fit} calls still fit"
        yield f"{fit}, by number and names of arguments"
    if result.unchecked:
        yield f"not checked: the callers of {some_names(result.unchecked, 5)}; find_references lists them"
    if result.lost_bases:
        pairs = [f"{subtype} as {' or '.join(bases)}" for subtype, bases in result.lost_bases.items()]
        yield f"not checked: code that still treats {some_of(pairs, 5)}"
    if result.tests:
        yield from render_run(result.tests)
    yield from render_unfollowed(result.unfollowed)
