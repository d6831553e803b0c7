import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Literal

from codepith.analysis.lookup import likelihood
from codepith.model import TYPE_KINDS, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Range
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Choices, Name, choose_symbol
from codepith.tools.render.bodies import Body, body_of, render_body
from codepith.tools.render.definitions import or_choices
from codepith.tools.render.nearby_notes import note_lines
from codepith.tools.render.references import (
    UNSEEN,
    ListedEdge,
    edge_line,
    grouped_by_reason,
    listed_edge,
    render_implicit,
    render_unfollowed,
    render_unread,
    running_uses,
)
from codepith.tools.render.tests_to_run import ListedTest, line_for_test, listed_test, render_commands, run_of
from codepith.tools.wording import clipped, size_of, span_of, truncated

if TYPE_CHECKING:
    from codepith.graph.relations import Relations

Section = Literal[
    "definition", "signature", "callers", "imports", "body", "dependents", "callees", "tests", "hierarchy"
]

_DEFAULT = ("definition", "signature", "callers", "imports")
_LISTED = 20
_BODY_LINES = 400
_SENTENCE_CHARS = 160
_SENTENCE_END = re.compile(r"(?<=[^.\s]{3}\.)\s")


@dataclass(frozen=True, kw_only=True)
class GetContext:
    """A symbol's definition, callers and imports, or other parts."""

    name: Name = ""
    path: str = ""
    line: int = 0
    path_prefix: str = ""
    include: tuple[Section, ...] = ()
    caller_limit: Annotated[int, Range(most=1000)] = 12
    max_chars: Annotated[int, Range(least=500, most=1_000_000)] = 12_000


@dataclass(frozen=True)
class Part:
    """One section. Its items are edges, symbols, tests or paths."""

    name: str
    items: Sequence[ListedEdge | Symbol | ListedTest | str]
    total: int
    _lines: Sequence[str]
    _summary: str = ""
    _rest: str = ""  # How to see what is left out.


@dataclass(frozen=True)
class Surroundings:
    symbol: Symbol
    body: Body | None
    notes: Sequence[str]
    sections: list[Part] = field(default_factory=list)
    _include: Sequence[str] = ()
    _max_chars: int = 0


def render(found: Surroundings) -> Iterator[str]:
    symbol = found.symbol
    blocks = [
        list(render_body(found.body))
        if found.body
        else [f"{span_of(symbol)} {symbol.kind} {symbol.qualified}"]
    ]
    if "signature" in found._include and not found.body:
        blocks[0][0] += f": {symbol.signature}"
    if "definition" in found._include and symbol.doc and not found.body:
        blocks[0].append(clipped(_SENTENCE_END.split(symbol.doc, maxsplit=1)[0], _SENTENCE_CHARS))
    for part in found.sections:
        shown = f", showing {len(part.items)}; {part._rest}" if len(part.items) < part.total else ""
        blocks.append([f"{part.name}: {part._summary or part.total or 'none'}{shown}", *part._lines])
    yield from _truncated_evenly(blocks + [list(found.notes)] * bool(found.notes), found._max_chars)


def _truncated_evenly(blocks: list[list[str]], max_chars: int) -> list[str]:
    """Short sections stay whole, and long ones share what is left."""
    left = max_chars + 1
    sizes = list(map(size_of, blocks))
    for done, position in enumerate(sorted(range(len(blocks)), key=sizes.__getitem__)):
        block, share = blocks[position], left // (len(blocks) - done)
        if sizes[position] > share:
            note = "cut at maxChars: {} more lines"
            room = share - len(note.format(len(block))) - 2
            kept = truncated(block, room) or [block[0][: room - 1] + "…"]
            blocks[position] = [*kept, note.format(len(block) - len(kept))]
        left -= size_of(blocks[position])
    return [line for block in blocks for line in block]


@tool(
    render=or_choices(render),
    group=Group.RELATE,
    lean=True,
    example="Cart.total --include callers --include body",
)
def get_context(call: Call, args: GetContext) -> Surroundings | Choices:
    symbol = choose_symbol(call, args.name, path=args.path, line=args.line, prefix=args.path_prefix)
    if isinstance(symbol, Choices):
        return symbol
    view, relations, include = call.index, call.relations, args.include or _DEFAULT
    body = None
    if "body" in include:
        body = body_of(symbol, view.text(symbol.file), view.symbols_in(symbol.file), max_lines=_BODY_LINES)
        call.note_shown(symbol, body.hash)
    found = Surroundings(symbol, body, note_lines(call, [symbol]), [], include, args.max_chars)
    if "callers" in include:
        found.sections.append(_callers(call, relations, symbol, args.caller_limit))
    if "callees" in include:
        callees = {edge.target: None for edge in relations.outgoing(symbol) if edge.certain}
        found.sections.append(_symbols("callees", list(callees), 2 * _LISTED))
    if "hierarchy" in include:
        is_type = symbol.kind in TYPE_KINDS
        above = relations.supertypes(symbol) if is_type else relations.overridden(symbol)
        below = relations.subtypes(symbol) if is_type else relations.overrides(symbol)
        found.sections.append(_symbols("supertypes" if is_type else "overrides", above, _LISTED))
        found.sections.append(
            _symbols("subtypes" if is_type else "overridden by", sorted(below, key=likelihood), _LISTED)
        )
    if "tests" in include:
        found.sections.append(_tests(call, relations, symbol, args.caller_limit))
    if "imports" in include:
        paths = [each.path for each in relations.needed_by(symbol.file) if each.certain]
        found.sections.append(_paths("its file imports", paths + relations.libraries(symbol.file)))
    if "dependents" in include:
        paths = [each.path for each in relations.needing(symbol.file) if each.certain]
        found.sections.append(_paths("its file's dependents", paths))
    return found


def _callers(call: Call, relations: "Relations", symbol: Symbol, limit: int) -> Part:
    account = relations.account(symbol)
    uses = running_uses(account.uses)
    certain = sum(each.certain for each in uses)
    edges = [listed_edge(call, each) for each in uses[:limit]]
    lines = [*grouped_by_reason(edges, edge_line)] or [UNSEEN]
    lines += [*render_unread(account.unread), *render_implicit(symbol)]
    summary = f"{certain} certain, {len(uses) - certain} possible" if certain < len(uses) else ""
    return Part("callers", edges, len(uses), lines, summary, "find_references lists all")


def _symbols(name: str, symbols: Sequence[Symbol], limit: int) -> Part:
    lines = [f"{each.path}:{each.line} {each.qualified}" for each in symbols[:limit]]
    return Part(name, symbols[:limit], len(symbols), lines, "", "the rest are left out")


def _paths(name: str, paths: Sequence[str]) -> Part:
    shown = paths[:_LISTED]
    part = Part(name, shown, len(paths), [", ".join(shown)], "", "dep_graph lists all")
    return part if len(shown) < len(paths) else replace(part, _summary=", ".join(shown), _lines=[])


def _tests(call: Call, relations: "Relations", symbol: Symbol, limit: int) -> Part:
    from codepith.analysis.budget import Budget
    from codepith.analysis.reaching_tests import tests_reaching

    found = tests_reaching(call.index, relations, [symbol], Budget(call.index))
    tests = [listed_test(each) for each in found.tests[:limit]]
    lines = [
        *(grouped_by_reason(tests, line_for_test) if tests else [UNSEEN]),
        *render_commands(run_of(call, found.tests[:limit])),
        *render_unfollowed([each.qualified for each in found.unfollowed]),
    ]
    return Part("tests", tests, len(found.tests), lines, "", "find_tests lists all")
