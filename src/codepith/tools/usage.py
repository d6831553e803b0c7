"""How much a symbol is used: one line beside its code, and the most used symbols of a folder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.graph.results import Role
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.tools.context import Call
from codepith.tools.relating import relations_of, some_names
from codepith.tools.wording import counted

# Reading a symbol has to stay quick, so its uses are resolved only if few files hold its name.
_LINE_WORK = 13
_MAP_WORK = 1200
_MOST_CANDIDATES = 3000
_RANKED_KINDS = (CALLABLE_KINDS | TYPE_KINDS) - {Kind.TEST}


def usage_line(call: Call, symbol: Symbol) -> str:
    """`2 callers (pay, Report.rows), 1 in tests, 3 possible uses`. Empty for what nothing can call."""
    from codepith.graph.walks import Budget

    if symbol.kind in OUTLINE_KINDS or symbol.kind in (Kind.TEST, Kind.EXTENSION):
        return ""
    view = call.index
    if call.is_partial or symbol.file.id not in view.files_by_id:
        return "callers not counted: the index lacks files"
    if not (budget := Budget(view, _LINE_WORK)).spend(symbol):
        return f"callers not counted: {budget.cost(symbol) - 1} files use this name; see find_references"
    uses = [each for each in relations_of(call).references(symbol) if each.role is not Role.IMPORT]
    places = {(each.file, each.enclosing): None for each in uses if each.certain}
    users = [view.symbol(file, ordinal) if ordinal >= 0 else file for file, ordinal in places]
    callers = [
        each.qualified if isinstance(each, Symbol) else each.path for each in users if not each.is_test
    ]
    tests, possible = len(users) - len(callers), sum(not each.certain for each in uses)
    parts = [counted(len(callers), "caller") + (f" ({some_names(callers)})" if callers else "")]
    parts.append(f"{tests} in tests")
    return ", ".join(parts + [counted(possible, "possible use")] * bool(possible))


class Used(NamedTuple):
    symbol: Symbol
    files: int


@dataclass(frozen=True)
class MostUsed:
    symbols: Sequence[Used]
    uncounted: int  # Symbols that might belong in the list, had the budget of work covered them.


def most_used(call: Call, files: Sequence[File], top: int = 10) -> MostUsed:
    """Ranks the functions, types and methods in `files` by how many other files use them for certain."""
    from codepith.graph.walks import Budget

    view, relations = call.index, relations_of(call)
    source = [file for file in files if not file.is_test] or files
    candidates: list[Symbol] = []
    uncounted = 0
    for file in sorted(source, key=lambda file: (file.path.count("/"), file.path)):
        if len(candidates) > _MOST_CANDIDATES:
            uncounted += file.symbols
        elif file.symbols:
            named = {each.qualified: each for each in view.symbols_in(file) if each.kind in _RANKED_KINDS}
            candidates += named.values()
    budget = Budget(view, _MAP_WORK)
    ranked: list[Used] = []
    # The files that hold a name bound its count. For a method the bound is loose, so methods wait.
    for symbol in sorted(candidates, key=lambda each: (each.kind == Kind.METHOD, -budget.cost(each))):
        checkpoint()
        if budget.cost(symbol) - 1 <= (ranked[-1].files if len(ranked) == top else 0):
            continue
        if not budget.spend(symbol):
            uncounted += 1
            continue
        users = {each.file.id for each in relations.references(symbol) if each.certain} - {symbol.file.id}
        if users:
            ranked = sorted([*ranked, Used(symbol, len(users))], key=lambda each: -each.files)[:top]
    return MostUsed(ranked, uncounted)


def render_most_used(found: MostUsed) -> Iterator[str]:
    if found.symbols:
        rest = f" ({found.uncounted} symbols not counted, to bound the work)" if found.uncounted else ""
        yield f"most used, by other files with a certain use{rest}:"
        yield from (
            f"{each.symbol.path}:{each.symbol.line} {each.symbol.qualified} {each.files}"
            for each in found.symbols
        )
