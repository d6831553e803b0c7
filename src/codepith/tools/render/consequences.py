"""The wording of what a change breaks and which tests to run, for the reply to an edit and for a diff."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from codepith.errors import UserError
from codepith.index.view import ChangedMeanwhile
from codepith.tools.core.context import Call
from codepith.tools.render.references import ListedEdge, edge_line, listed_edge, render_unfollowed
from codepith.tools.render.short_names import short_name
from codepith.tools.render.tests_to_run import Run, render_run, run_of
from codepith.tools.wording import counted, some_names, some_of, window

if TYPE_CHECKING:
    from codepith.analysis.breakage.check import Breakage
    from codepith.analysis.breakage.damage import Damage
    from codepith.graph.unresolved.revision import Place, Unresolved

_EDIT_SITES, _EDIT_WORK = 12, 600
_LEAST_SITES_EACH, _POSSIBLE_SITES_EACH = 3, 5
_EDIT_COMMAND_CHARS = 160
_NO_BREAK = "no break found"
_MOST_GROUPS, _CODE_CHARS = 40, 100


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
    unused_imports: dict[str, list[str]] = field(default_factory=dict)  # By path, where they are no error.
    still_fit: int = 0
    checked: list[str] = field(default_factory=list)  # Of names, imports and calls.
    unchecked: list[str] = field(default_factory=list)
    unchecked_calls: int = 0
    retyped: list[Broken] = field(default_factory=list)  # Calls that meet a new type, which was not compared.
    lost_bases: dict[str, list[str]] = field(default_factory=dict)  # By the type that had them.
    tests: Run | None = None  # None if no code changed.
    unfollowed: list[str] = field(default_factory=list)
    failure: str = ""


class _Site(NamedTuple):
    place: "Place"
    problem: str


class _Group(NamedTuple):
    """A `Broken` with all its sites, before any is left out or read."""

    symbol: str
    cause: str
    certain: bool
    sites: Sequence[_Site]


def consequences_of(
    call: Call, old_texts: Mapping[str, bytes], moves: Mapping[str, str] | None = None
) -> Consequences:
    """For files that were just written. The edit stands whatever fails here.

    `old_texts` has the clean text of each from before, by its old path, and is empty for one that was created.
    `moves` has the new path of each that moved.
    """
    from codepith.analysis.breakage.check import find_breakage
    from codepith.analysis.breakage.codebase import Codebase
    from codepith.analysis.breakage.symbol_diff import diff_symbols

    try:
        code, versions, unread = Codebase(call.index, call.relations), [], []
        for old_path, text in old_texts.items():
            old, path = code.past_version(old_path, text), (moves or {}).get(old_path, old_path)
            is_read = path in call.index.files and path not in call.index.problems
            if is_read or not call.workspace.absolute(path).exists():
                versions.append((old, code.current_version(path)))
            elif old.language and old.spec.is_code:
                unread.append(path)
        result = summarise(call, find_breakage(code, diff_symbols(versions), _EDIT_WORK), _EDIT_SITES)
        result.failure = f"{some_names(unread)} is not indexed" if unread else ""
        return result
    except ChangedMeanwhile as error:
        return Consequences(failure=f"{error.path} changed meanwhile; changed_files checks again")
    except UserError as error:
        return Consequences(failure=str(error).rstrip("."))


def summarise(call: Call, breakage: "Breakage", most_sites: int) -> Consequences:
    """Shares `most_sites` lines among the breaks. The certain ones come first, and each symbol keeps a few."""
    damages, tests = breakage.damages, breakage.tests
    result = Consequences(
        still_fit=sum(each.valid_calls for each in damages),
        checked=breakage.checked,
        unchecked=[each.qualified for each in breakage.unchecked],
        unchecked_calls=breakage.unchecked_calls,
        lost_bases={each.symbol.qualified: each.lost_bases for each in damages if each.lost_bases},
        tests=run_of(call, tests.tests) if tests else None,
        unfollowed=[each.qualified for each in tests.unfollowed] if tests else [],
    )
    for damage in [each for each in damages if each.retyped_calls][:_MOST_GROUPS]:
        calls = damage.retyped_calls
        sites = [listed_edge(call, each.edge, each.problem) for each in calls[:_POSSIBLE_SITES_EACH]]
        result.retyped.append(Broken(damage.symbol.qualified, calls[0].problem, False, sites, len(calls)))
    every_group = [*_groups_of_damages(damages), *_groups_of_names(breakage.unresolved, result)]
    for certain in (True, False):
        groups = [each for each in every_group if each.sites and each.certain == certain]
        reserved = sum(min(len(each.sites), _LEAST_SITES_EACH) for each in groups)
        for group in groups:
            reserved -= min(len(group.sites), _LEAST_SITES_EACH)
            room = min(most_sites, max(most_sites - reserved, 1) if certain else _POSSIBLE_SITES_EACH)
            sites = [_listed(call, each) for each in group.sites[:room]]
            most_sites -= len(sites)
            result.broken.append(Broken(group.symbol, group.cause, certain, sites, len(group.sites)))
    return result


def _groups_of_damages(damages: Sequence["Damage"]) -> Iterator[_Group]:
    from codepith.graph.unresolved.revision import Place

    for damage, certain in product(damages, (True, False)):
        sites = [
            _Site(Place(edge.location, edge.source.ordinal), "; ".join(filter(None, (problem, edge.reason))))
            for edge, problem, is_certain in damage.breaks
            if is_certain == certain
        ]
        yield _Group(damage.symbol.qualified, damage.cause, certain, sites)


def _groups_of_names(unresolved: Sequence["Unresolved"], result: Consequences) -> Iterator[_Group]:
    """An unused import that is no error goes to `result` instead."""
    from codepith.graph.unresolved.revision import Fault
    from codepith.syntax.spec import spec_of

    for name, fault, certain, places, hint in unresolved:
        sites = []
        for place in places:
            file = place.location.file
            if fault is Fault.UNUSED and spec_of(file.language).checks.unused_imports != "error":
                result.unused_imports.setdefault(file.path, []).append(name)
            else:
                sites.append(_Site(place, ""))
        yield _Group(name, "; ".join(filter(None, (fault, hint))), certain, sites)


def _listed(call: Call, site: _Site) -> ListedEdge:
    (file, line, column), ordinal = site.place
    code, _ = window(call.index.lines(file)[line - 1], column, _CODE_CHARS)
    enclosing = call.index.symbol(file, ordinal).qualified if ordinal >= 0 else ""
    return ListedEdge(file.path, line, column, enclosing, code, site.problem)


def render_consequences(result: Consequences) -> Iterator[str]:
    """When all is well, one line and the command that runs the tests."""
    findings = [*_render_breaks(result), *_render_gaps(result)]
    yield from findings
    summary = [f"{_NO_BREAK} in {_either(result.checked)}"] if result.checked and not findings else []
    if result.still_fit:
        fit = "1 call still fits" if result.still_fit == 1 else f"{result.still_fit} calls still fit"
        summary.append(f"{fit}, by number and names of arguments")
    tests = [*render_run(result.tests)] if result.tests else []
    summary += tests[:1]
    yield from summary if findings or not summary else ["; ".join(summary)]
    yield from tests[1:]
    yield from render_unfollowed(result.unfollowed)


def render_after_edit(undo: str, result: Consequences | None) -> Iterator[str]:
    """Most edits are steps of a larger change, so a long command for their tests is left to `changed_files`."""
    if result and (run := result.tests):
        if sum(map(len, (*run.commands, *run.files))) > _EDIT_COMMAND_CHARS:
            run = replace(run, commands=(), files=(), files_left_out=0)
        result = replace(result, tests=run if run.certain + run.possible else None)
    lines = [*render_consequences(result)] if result else []
    is_well = bool(lines) and lines[0].startswith((_NO_BREAK, "tests:"))
    yield from [f"{undo} ({lines[0]})", *lines[1:]] if is_well else [undo, *lines]


def _either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _render_breaks(result: Consequences) -> Iterator[str]:
    for broken in result.broken[:_MOST_GROUPS]:
        faults = {site.doubt for site in broken.sites}
        # Said once if it is the same everywhere.
        shared = faults.pop() if len(faults) == 1 and len(broken.sites) == broken.total else ""
        verb = "broken" if broken.certain else "possible breaks"
        uses = counted(broken.total, "use")
        shown = f", showing {len(broken.sites)}" if len(broken.sites) < broken.total else ""
        causes = "; ".join(filter(None, (broken.cause, shared)))
        yield f"{verb}: {uses} of {short_name(broken.symbol)} ({causes}){shown}"
        rows = (
            edge_line(each) + (f" <- {each.doubt}" if each.doubt and not shared else "")
            for each in broken.sites
        )
        yield from dict.fromkeys(rows)  # A line may hold several uses.
    if rest := [each.symbol for each in result.broken[_MOST_GROUPS:]]:
        yield f"also broken, or possibly: uses of {some_names(rest, 10)}"
    if result.unused_imports:
        files = [f"{some_names(names, 8)} in {path}" for path, names in result.unused_imports.items()]
        yield f"unused imports: {some_of(files, 5)}"


def _render_gaps(result: Consequences) -> Iterator[str]:
    if result.failure:
        yield f"not checked: {result.failure}"
    if result.unchecked:
        yield f"not checked: the callers of {some_names(result.unchecked, 5)}; find_references lists them"
    for each in result.retyped:
        places = ", ".join(f"{site.path}:{site.line}" for site in each.sites)
        more = f" and {each.total - len(each.sites)} more" * (each.total > len(each.sites))
        yield f"not checked: {counted(each.total, 'call')} of {each.symbol} ({each.cause}): {places}{more}"
    if result.unchecked_calls:
        yield f"not checked: {counted(result.unchecked_calls, 'new call')}, as the change is too large"
    if result.lost_bases:
        pairs = [f"{subtype} as {' or '.join(bases)}" for subtype, bases in result.lost_bases.items()]
        yield f"not checked: code that still treats {some_of(pairs, 5)}"
