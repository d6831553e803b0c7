"""What the tools that follow calls share: choosing the symbol, and the lines for a use."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Protocol, TypeVar

from codepith.errors import UserError
from codepith.graph.edges import Edge
from codepith.graph.results import Reference
from codepith.model import CALLABLE_KINDS, Symbol
from codepith.tools.core.context import Call
from codepith.tools.render.targets import find_symbols, meant
from codepith.tools.render.wording import counted, definition_line, some_of, window

if TYPE_CHECKING:
    from codepith.graph.file_edges import FileEdges
    from codepith.graph.relations import Relations

_LISTED = 20
_CODE_CHARS = 100
_SPOKEN_NAME = re.compile(r"(?!__\w+__$)#?[\w$][\w$:.-]*[?!=]?")
_OPERATOR = re.compile(r"[^(]*\boperator(?: +\w|[=!])")  # One whose name looks like any other.


class Doubtful(Protocol):
    @property
    def doubt(self) -> str: ...


Outcome = TypeVar("Outcome")
Item = TypeVar("Item", bound=Doubtful)


def relations_of(call: Call) -> "Relations":
    from codepith.graph.relations import Graph

    return call.service(Graph).over(call.index)


def file_edges_of(call: Call) -> "FileEdges":
    from codepith.graph.file_edges import FileEdges

    return FileEdges(call.index, relations_of(call))


@dataclass(frozen=True)
class Choices:
    """The reply to a name that fits several symbols."""

    name: str
    definitions: Sequence[Symbol]
    total: int


def choose(call: Call, name: str, *, path: str = "", line: int = 0, prefix: str = "") -> Symbol | Choices:
    relations = relations_of(call)  # First, so that a file named by its path is in the index.
    found = find_symbols(call, name, path=path, line=line, prefix=prefix)
    if found[0].file.id not in call.index.files_by_id:
        raise UserError(
            f"{found[0].path} is not indexed, so its uses are unknown. index_repo lists what is skipped."
        )
    if chosen := meant(found):
        return chosen[-1]
    source = [each for each in found if not each.is_test] or found
    if (chosen := meant(source)) or set(source) <= set(relations.declarations(source[0])):
        if others := len(found) - len(source):
            call.notice(f"not counting {counted(others, 'namesake')} in tests")
        return max(chosen or source, key=lambda each: each.end - each.start)
    return Choices(name or f"{path}:{line}", found[:_LISTED], len(found))


def is_called_implicitly(symbol: Symbol) -> bool:
    """An operator, a destructor or a method such as `__len__`: what runs it does not spell its name."""
    from codepith.syntax.rules import rules_of

    if symbol.kind not in CALLABLE_KINDS:
        return False
    is_special = not _SPOKEN_NAME.fullmatch(symbol.name) or bool(_OPERATOR.match(symbol.signature))
    return is_special and symbol.name not in rules_of(symbol.file.language).constructors


def render_implicit(symbol: Symbol) -> Iterator[str]:
    if is_called_implicitly(symbol):
        yield f"incomplete: code can run {symbol.name} without naming it, and such calls are not counted"


def or_choices(render: Callable[[Outcome], Iterable[str]]) -> Callable[[Outcome | Choices], Iterable[str]]:
    return lambda outcome: _render_choices(outcome) if isinstance(outcome, Choices) else render(outcome)


def _render_choices(choices: Choices) -> Iterator[str]:
    yield f"{choices.name} has {choices.total} definitions. Ask for one as Class.name or path:name."
    yield from map(definition_line, choices.definitions)
    if choices.total > len(choices.definitions):
        yield f"showing {len(choices.definitions)} of {choices.total}; find_definition lists all"


@dataclass(frozen=True)
class Site:
    path: str
    line: int
    column: int
    enclosing: str
    code: str
    doubt: str


def site_of(
    call: Call, edge: Edge | Reference, doubt: str | None = None, max_chars: int = _CODE_CHARS
) -> Site:
    if isinstance(edge, Reference):  # Temporary.
        place = edge[1:4]
        edge = Edge(None, edge.role, edge.doubt, "", False, edge.file, 0, lambda _: place)  # type: ignore[arg-type]
    (file, line, column), source = edge.location, edge.source_symbol(call.index)
    code, _ = window(call.index.lines(file)[line - 1], column, max_chars)
    doubt = str(edge.reason) if doubt is None else doubt
    return Site(file.path, line, column, source.qualified if source else "", code, doubt)


def site_line(site: Site) -> str:
    inside = f" in {site.enclosing}" if site.enclosing else ""
    return f"{site.path}:{site.line}{inside}: {site.code}"


def with_doubts(items: Iterable[Item], line_of: Callable[[Item], str]) -> Iterator[str]:
    """The items must have the certain ones first."""
    for doubt, group in groupby(items, key=lambda item: item.doubt):
        if doubt:
            yield f"possible ({doubt})"
        yield from map(line_of, group)


def some_names(names: Iterable[str], most: int = 3) -> str:
    return some_of(list(dict.fromkeys(names)), most)


def render_unfollowed(names: Sequence[str]) -> Iterator[str]:
    if names:
        yield f"incomplete: the budget of work ran out before the callers of {some_names(names, 2)}"
