from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Literal

from codepith.analysis.choice import principal
from codepith.analysis.lookup import is_route
from codepith.index.view import file_hash
from codepith.model import Kind, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Letter, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Name, choose_among, find_indexed, template_named
from codepith.tools.render.paging import Page, Paged, render_rest
from codepith.tools.render.references import UNSEEN, listed_edge, render_implicit, render_unread
from codepith.tools.render.short_names import short_name
from codepith.tools.wording import clipped, definition_line, numbered, some_of, under, window

if TYPE_CHECKING:
    from codepith.graph.edges import Edge, Location

_CODE_CHARS, _CONTEXT_CHARS = 120, 300
_DOUBTFUL_SHOWN = 2  # Of the places that only their spelling speaks for. The rest are counted by file.
_FOLDED_FILES = 3
_OTHER, _PROSE = "other", "prose"  # In place of a role.
_NOT_USES = {_OTHER: "of other things", _PROSE: "in prose"}


@dataclass(frozen=True, kw_only=True)
class FindReferences(Paged):
    """Uses of a symbol: certain, then possible, in templates and strings too."""

    name: Name = ""
    path: Annotated[str, Help("With line, picks the definition", for_agents=False)] = ""
    line: int = 0
    path_prefix: Annotated[str, Help("Only uses under this path", for_agents=False)] = ""
    role: Literal["call", "read", "write", "import", "type"] | None = None
    before: Annotated[int, Letter("B"), Range(least=0, most=100)] = 0
    after: Annotated[int, Letter("A"), Range(least=0, most=100)] = 0
    all: Annotated[bool, Help("Also namesakes and prose")] = False


@dataclass(frozen=True)
class Context:
    """The lines round a reference, less those that an earlier one has shown."""

    hash: str
    first_line: int
    lines: Sequence[str]


@dataclass(frozen=True)
class Reference:
    path: str
    line: int
    column: int
    within: str  # The enclosing symbol, if any.
    role: str
    doubt: str  # Why it is only possible, or is no use. Empty if it is certain.
    text: str
    context: Context | None = None


@dataclass(frozen=True)
class References(Page[Reference]):
    symbol: Symbol | None = None
    certain: int = 0
    path_prefix: str = ""
    is_resolved: bool = True  # False for a language whose uses are not indexed.
    candidates: Page[Symbol] | None = None  # In place of uses, if the name fits several things.
    possible: int = 0
    other: int = 0  # Proved to be something else.
    prose: int = 0
    unread: Sequence[str] = ()
    _printed: int = 0  # How many of `items` the text shows.
    _folded: Counter[str] = field(default_factory=Counter)  # The possible places after those, by path.
    _args: FindReferences | None = None

    def __bool__(self) -> bool:
        return self.total > 0 or self.candidates is not None


def render_references(found: References) -> Iterator[str]:
    if found.candidates is not None:
        yield f"{found.candidates.total} definitions fit. Call again with Class.method, or path and line:"
        yield from map(definition_line, found.candidates.items)
        yield from render_rest(found.candidates)
        return
    symbol, args, printed = found.symbol, found._args, found.items[: found._printed]
    assert symbol is not None and args is not None
    scope = (f" as {args.role}" if args.role else "") + under(found.path_prefix)
    yield f"{symbol.qualified} {symbol.path}:{symbol.line}, {found.certain} certain, {found.possible} possible{scope}"
    if not found.is_resolved and symbol.kind != Kind.TEMPLATE:
        yield f"uses are not resolved for {symbol.file.language}, so these come from its spelling alone"
    elif not found.certain + found.possible:
        yield UNSEEN
    yield from _render_places(printed)
    if found._folded:
        yield _folded_line(found._folded)
    yield from render_rest(Page(printed, found.total, found.offset))
    counts = [
        f"{count} {_NOT_USES[role]}"
        for role, count in ((_OTHER, found.other), (_PROSE, found.prose))
        if count
    ]
    if counts and not args.all:
        yield f"not uses: {', '.join(counts)} (all=true)"
    yield from render_unread(found.unread)
    yield from render_implicit(symbol)


def _folded_line(counts: Counter[str]) -> str:
    from codepith.graph.usages.likelihood import is_snapshot

    files = [f"{path} {count}" for path, count in counts.items() if not is_snapshot(path)]
    parts = [f"by file: {some_of(files, _FOLDED_FILES)}"] if files else []
    if in_snapshots := sum(count for path, count in counts.items() if is_snapshot(path)):
        parts.append(f"{in_snapshots} in test snapshots")
    return f"{counts.total()} more possible, {'; '.join(parts)}"


def _render_places(references: Sequence[Reference]) -> Iterator[str]:
    hashed = set()
    for doubt, group in groupby(references, key=lambda each: each.doubt):
        if doubt:
            yield f"{'not uses' if doubt in _NOT_USES.values() else 'possible'} ({doubt})"
        for each in group:
            head = f"{each.path}:{each.line}:{each.column}" + (
                f" in {short_name(each.within)}" if each.within else ""
            )
            if not (context := each.context):
                yield f"{head}: {each.text}"
                continue
            head += "" if each.path in hashed else f" hash={context.hash}"
            hashed.add(each.path)
            yield head if 0 <= each.line - context.first_line < len(context.lines) else f"{head}: {each.text}"
            yield from numbered(context.lines, context.first_line)


@tool(render=render_references, group=Group.RELATE, lean=True, by_name=True, example="Cart.total")
def find_references(call: Call, args: FindReferences) -> References:
    if symbols := _routes_asked_for(call, args):
        if also := dict.fromkeys(each.name for each in symbols if each.name != symbols[0].name):
            call.notice(f"also {some_of(list(also), _FOLDED_FILES)}")
    else:
        found = [] if args.line else template_named(call, args.name)
        found = found or find_indexed(call, args.name, path=args.path, line=args.line)
        choice = choose_among(call, found, strict=True)
        if choice is None:
            return References((), 0, candidates=args.page(principal(found)))
        symbols = choice.declarations[:1]
    symbol, relations = symbols[0], call.relations
    account, is_under = relations.account(*symbols), call.workspace.prefix(args.path_prefix)

    def wanted(edges: Sequence["Edge"]) -> list["Edge"]:
        return [each for each in edges if is_under(each.file.path) and _may_have_role(each, args.role)]

    likely = wanted(account.uses[: len(account.uses) - account.doubtful])
    uses = likely + wanted(account.uses[len(account.uses) - account.doubtful :])
    others = [(each, _OTHER) for each in account.others if is_under(each.file.path)]
    prose = [(each, _PROSE) for each in account.prose if is_under(each.file.path)]
    not_uses = others + prose if args.all else []
    items = [_use(call, each) for each in args.page(uses).items]
    first = max(0, args.offset - len(uses))
    items += [_not_use(call, *each) for each in not_uses[first : first + args.limit - len(items)]]
    is_folded = (args.limit, args.offset, args.all) == (Paged.limit, 0, False)
    printed = len(items)
    if is_folded:
        printed = min(printed, len(likely) + _worth_printing(uses[len(likely) :]) or 1)
    if args.before or args.after:
        items[:printed] = _with_context(call, items[:printed], [*uses, *(each for each, _ in not_uses)], args)
    certain = sum(each.certain for each in uses)
    return References(
        items,
        len(uses) + len(not_uses),
        args.offset,
        symbol,
        certain,
        args.path_prefix,
        relations.is_resolved(symbol.file),
        possible=len(uses) - certain,
        other=len(others),
        prose=len(prose),
        unread=account.unread,
        _printed=printed,
        _folded=Counter(each.file.path for each in uses[max(printed, certain) :] if is_folded),
        _args=args,
    )


def _routes_asked_for(call: Call, args: FindReferences) -> list[Symbol]:
    """A URL can mean several, one for each method."""
    is_asked = not args.path and is_route(args.name)
    return [each.symbol for each in call.relations.routes(args.name)] if is_asked else []


def _worth_printing(doubtful: Sequence["Edge"]) -> int:
    """How many of the places that only their spelling speaks for. Those in code come first."""
    from codepith.graph.usages.likelihood import is_in_data, is_snapshot

    code = sum(not is_in_data(each) for each in doubtful)
    data = sum(not is_snapshot(each.file.path) for each in doubtful) - code
    if code + data <= 2 * _DOUBTFUL_SHOWN and data <= _DOUBTFUL_SHOWN:
        return code + data
    return min(code, _DOUBTFUL_SHOWN)


def _may_have_role(edge: "Edge", role: str | None) -> bool:
    """A mention has no known role, so it may have any."""
    return role in (None, edge.kind) or edge.kind == "mention" or (role, edge.kind) == ("type", "base")


def _use(call: Call, edge: "Edge") -> Reference:
    listed = listed_edge(call, edge, max_chars=_CODE_CHARS)
    return Reference(
        listed.path, listed.line, listed.column, listed.enclosing, edge.kind, listed.doubt, listed.code
    )


def _not_use(call: Call, location: "Location", role: str) -> Reference:
    file, line, column = location
    text, _ = window(call.index.lines(file)[line - 1], column, _CODE_CHARS)
    return Reference(file.path, line, column, "", role, _NOT_USES[role], text)


def _with_context(
    call: Call, references: Sequence[Reference], places: Sequence["Edge | Location"], args: FindReferences
) -> Iterator[Reference]:
    """`places` are all that can be paged through. No line is shown twice, and a run stops at the next reference."""
    shown: set[tuple[str, int]] = set()
    for each, following, place in zip(
        references, [*references[1:], None], places[args.offset :], strict=False
    ):
        lines, last = call.index.lines(place.file), each.line + args.after
        if following and following.path == each.path and following.line > each.line:
            last = min(last, following.line - 1)
        span = range(max(1, each.line - args.before), min(last, len(lines)) + 1)
        numbers = [number for number in span if (each.path, number) not in shown]
        if not numbers:
            yield each
            continue
        span = range(numbers[0], numbers[-1] + 1)
        shown.update((each.path, number) for number in span)
        call.session.shown[each.path] = place.file.hash
        texts = [
            each.text if number == each.line and len(line) > _CONTEXT_CHARS else clipped(line, _CONTEXT_CHARS)
            for number, line in enumerate(lines[span.start - 1 : span.stop - 1], span.start)
        ]
        yield replace(each, context=Context(file_hash(place.file.hash), span.start, texts))
