from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from codepith.analysis.choice import principal
from codepith.model import Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Name, choose_among, find_indexed
from codepith.tools.render.paging import Page, Paged, render_rest
from codepith.tools.render.references import grouped_by_reason, listed_edge, render_implicit
from codepith.tools.wording import definition_line, under

if TYPE_CHECKING:
    from codepith.graph.edges import Edge

_CODE_CHARS = 120


@dataclass(frozen=True, kw_only=True)
class FindReferences(Paged):
    """Uses of a symbol, resolved by scope, import and type: certain ones, then possible."""

    name: Name = ""
    path: Annotated[str, Help("With line, picks the definition")] = ""
    line: int = 0
    path_prefix: Annotated[str, Help("Only uses under this path")] = ""


@dataclass(frozen=True)
class Reference:
    path: str
    line: int
    column: int
    within: str  # The enclosing symbol, if any.
    role: str
    doubt: str  # Why it is only possible. Empty if it is certain.
    text: str


@dataclass(frozen=True)
class References(Page[Reference]):
    symbol: Symbol | None = None
    certain: int = 0
    path_prefix: str = ""
    is_resolved: bool = True  # False for a language whose uses are not indexed.
    candidates: Page[Symbol] | None = None  # In place of uses, if the name fits several things.

    def __bool__(self) -> bool:
        return self.total > 0 or self.candidates is not None


def render_references(found: References) -> Iterator[str]:
    if found.candidates is not None:
        yield f"{found.candidates.total} definitions fit. Call again with Class.method, or path and line:"
        yield from map(definition_line, found.candidates.items)
        yield from render_rest(found.candidates)
        return
    assert found.symbol is not None
    head = f"{found.symbol.qualified} {found.symbol.path}:{found.symbol.line}"
    if not found.is_resolved:
        yield f"{head}: uses are not indexed for {found.symbol.file.language}. search_code finds any text."
        return
    yield f"{head}, {found.certain} certain, {found.total - found.certain} possible{under(found.path_prefix)}"
    if not found.total:
        yield "A name in a string, a template or a settings file is not counted; search_code finds those."
    yield from grouped_by_reason(found.items, _reference_line)
    yield from render_rest(found)
    yield from render_implicit(found.symbol)


def _reference_line(reference: Reference) -> str:
    inside = f" in {reference.within}" if reference.within else ""
    return f"{reference.path}:{reference.line}:{reference.column}{inside}: {reference.text}"


@tool(render=render_references, group=Group.RELATE, lean=True, example="Cart.total")
def find_references(call: Call, args: FindReferences) -> References:
    found = find_indexed(call, args.name, path=args.path, line=args.line)
    choice = choose_among(call, found, strict=True)
    if choice is None:
        return References((), 0, candidates=args.page(principal(found)))
    symbol, relations = choice.declarations[0], call.relations
    edges = relations.incoming(symbol)
    if args.path_prefix:
        is_under = call.workspace.prefix(args.path_prefix)
        edges = [each for each in edges if is_under(each.file.path)]
    return References(
        [_described(call, each) for each in args.page(edges).items],
        len(edges),
        args.offset,
        symbol,
        sum(each.certain for each in edges),
        args.path_prefix,
        relations.is_resolved(symbol.file),
    )


def _described(call: Call, edge: "Edge") -> Reference:
    listed = listed_edge(call, edge, max_chars=_CODE_CHARS)
    return Reference(
        listed.path, listed.line, listed.column, listed.enclosing, edge.kind, listed.doubt, listed.code
    )
