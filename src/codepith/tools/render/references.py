"""The lines about who uses a symbol, and about what such a list may lack."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Protocol, TypeVar

from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, Kind, Symbol
from codepith.syntax.constructors import is_constructor
from codepith.tools.core.context import Call
from codepith.tools.render.short_names import short_name
from codepith.tools.wording import counted, some_names, some_of, window

if TYPE_CHECKING:
    from codepith.graph.edges import Edge

_CODE_CHARS = 100
_NAMED_CALLERS = 3
# Reading a symbol has to stay quick, so its uses are resolved only if few files hold its name.
_USAGE_LINE_WORK = 25
_USAGE_LINE_TEXTS = 500  # And the text search runs only if it has few files to read.
UNSEEN = "not seen: calls by a framework, by a name built at run time, or from outside this tree"
_ORDINARY_NAME = re.compile(r"(?!__\w+__$)#?[\w$][\w$:.-]*[?!=]?")
_OPERATOR = re.compile(r"[^(]*\boperator(?: +\w|[=!])")  # One whose name looks like any other.


class _Listed(Protocol):
    """Any item of a reply with `doubt`: the reason why it is only possible, or "" if it is certain."""

    @property
    def doubt(self) -> str: ...


Item = TypeVar("Item", bound=_Listed)


def is_called_implicitly(symbol: Symbol) -> bool:
    """An operator, a destructor or a method such as `__len__`: what runs it does not spell its name."""
    if symbol.kind not in CALLABLE_KINDS:
        return False
    is_special = not _ORDINARY_NAME.fullmatch(symbol.name) or bool(_OPERATOR.match(symbol.signature))
    return is_special and not is_constructor(symbol)


def render_implicit(symbol: Symbol) -> Iterator[str]:
    if is_called_implicitly(symbol):
        yield f"incomplete: code can run {symbol.name} without naming it, and such calls are not counted"


@dataclass(frozen=True)
class ListedEdge:
    path: str
    line: int
    column: int
    enclosing: str
    code: str
    doubt: str


def listed_edge(
    call: Call, edge: "Edge", doubt: str | None = None, max_chars: int = _CODE_CHARS
) -> ListedEdge:
    (file, line, column), source = edge.location, edge.source_symbol(call.index)
    code, _ = window(call.relations.line_of(edge), column, max_chars)
    doubt = str(edge.reason) if doubt is None else doubt
    enclosing = source.qualified if source and source.kind != Kind.TEMPLATE else ""
    return ListedEdge(file.path, line, column, enclosing, code, doubt)


def edge_line(edge: ListedEdge) -> str:
    inside = f" in {short_name(edge.enclosing)}" if edge.enclosing else ""
    return f"{edge.path}:{edge.line}{inside}: {edge.code}"


def grouped_by_reason(items: Iterable[Item], line_of: Callable[[Item], str]) -> Iterator[str]:
    """The items' lines, with a heading above each run of possible ones. The certain items must come first."""
    for doubt, group in groupby(items, key=lambda item: item.doubt):
        if doubt:
            yield f"possible ({doubt})"
        yield from map(line_of, group)


def render_unfollowed(names: Sequence[str]) -> Iterator[str]:
    if names:
        yield f"incomplete: the budget of work ran out before the callers of {some_names(names, 2)}"


def render_unread(paths: Sequence[str]) -> Iterator[str]:
    if paths:
        yield f"incomplete: could not read {some_names(paths)}"


def running_uses(uses: Sequence["Edge"]) -> list["Edge"]:
    """Without imports and the like, unless they are all that there is."""
    return [each for each in uses if each.kind.runs] or list(uses)


def usage_line(call: Call, symbol: Symbol) -> str:
    """`2 callers (pay, Report.rows), 1 direct test, 3 possible uses`. Empty for what nothing can call."""
    from codepith.analysis.budget import Budget
    from codepith.graph.edges import EdgeKind

    if symbol.kind in OUTLINE_KINDS or symbol.kind in (Kind.TEST, Kind.EXTENSION):
        return ""
    view = call.index
    if call.is_partial or symbol.file.id not in view.files_by_id:
        return "callers not counted: the index lacks files"
    relations = call.relations
    routes = [each.symbol.name for each in relations.routes_served_by(symbol)]
    parts = [f"serves {some_of(routes, _NAMED_CALLERS)}"] if routes else []
    if not Budget(view, _USAGE_LINE_WORK).spend(symbol):
        return ", ".join([*parts, "callers: see find_references"])
    is_searched = relations.files_to_read(symbol.name) <= _USAGE_LINE_TEXTS
    found = relations.account(symbol).uses if is_searched else relations.incoming(symbol)
    running = [each for each in found if each.certain and each.kind.runs]
    links = [each for each in running if each.kind is EdgeKind.LINK]
    by_source = {each.source: each for each in running if each.kind is not EdgeKind.LINK}
    sources = [each.source_symbol(view) or each.file for each in by_source.values()]
    users = [each for each in sources if each != symbol]
    callers = [
        short_name(each.qualified) if isinstance(each, Symbol) else each.path
        for each in users
        if not each.is_test
    ]
    tests, possible = len(users) - len(callers), [each for each in running_uses(found) if not each.certain]
    noun = "caller" if symbol.kind in CALLABLE_KINDS else "user"
    if callers:
        parts.append(
            f"{counted(len(callers), noun)} ({some_of(list(dict.fromkeys(callers)), _NAMED_CALLERS)})"
        )
    elif not routes:
        none = f"no certain {noun}" if possible or not is_searched else f"no {noun} found"
        parts.append(f"{none} but itself" if symbol in sources else none)
    if links:
        parts.append(counted(len(links), "link"))
    parts.append(counted(tests, "direct test") if tests else "no direct test")
    if possible:
        likeliest = "" if callers else f" (first {possible[0].file.path}:{possible[0].location.line})"
        parts.append(counted(len(possible), "possible use") + likeliest)
    if not is_searched:
        parts.append("templates and strings not searched")
    if is_called_implicitly(symbol):
        parts.append("implicit calls not counted")
    elif not (callers or possible or routes):
        parts.append("calls by a framework or a built name not seen")
    return ", ".join(parts)
