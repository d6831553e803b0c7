from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated

from codepith.analysis import lookup
from codepith.analysis.choice import Choice, choose
from codepith.errors import SymbolNotFound, UserError
from codepith.index.index import Wait
from codepith.model import NOT_INDEXED, Symbol
from codepith.syntax.registry import detect_language
from codepith.syntax.source_file import split_lines
from codepith.tools.core.context import Call
from codepith.tools.core.failures import explain
from codepith.tools.core.parameters import Help, Longest, NotBlank, Positional, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Name, file_named, find_symbols, location_in
from codepith.tools.render.bodies import Body, body_of, focused_body, render_body
from codepith.tools.render.dependencies import dependency_line, look_in_libraries, shown_path, shown_symbols
from codepith.tools.render.nearby_notes import note_lines
from codepith.tools.render.references import usage_line
from codepith.tools.render.rendered import rendered_line
from codepith.tools.render.short_paths import completed, completed_path
from codepith.tools.render.skeleton import file_heading, render_skeleton, skeleton_of
from codepith.tools.wording import definition_lines, some_of

if TYPE_CHECKING:
    from codepith.graph.libraries import Definition

_LISTED, _ALSO_LISTED = 20, 5
_REPLY_CHARS = 60_000
_ROUND_A_LINE, _ROUND_A_MATCH = 20, 2  # Lines on each side.
_MODULE_CHARS = 3000
_FOCUSED_LINES = 80
_ALWAYS_WHOLE_LINES = 25
_LISTED_MATCHES = 12

Context = Annotated[int, Range(least=0, most=1000)]


@dataclass(frozen=True, kw_only=True)
class GetSymbolContext:
    """Read functions or classes, a library's too, by name or by path and line."""

    name: Name = ""
    names: Annotated[tuple[str, ...], Longest(50), Positional] = ()
    path: str = ""
    line: int = 0
    focus: Annotated[str, Help("Only lines near these words"), NotBlank] = ""
    path_prefix: str = ""
    before: Context = 0
    after: Context = 0
    max_lines: Annotated[int, Range(most=10_000)] = 200


@dataclass(frozen=True)
class Reading:
    """What one name gave: code, or the definitions to choose from, or an error."""

    name: str
    bodies: Sequence[Body] = ()
    others: Sequence[Symbol] = ()
    total: int = 0
    remarks: Sequence[str] = ()
    error: str = ""
    package: str = ""  # The installed dependency that the code is from, with its version.


@dataclass(frozen=True)
class Readings:
    items: list[Reading] = field(default_factory=list)
    not_read: list[str] = field(default_factory=list)  # Names past the cap on a reply's size.

    def __bool__(self) -> bool:
        return any(reading.total or reading.remarks for reading in self.items)


def render(readings: Readings) -> Iterator[str]:
    for reading in readings.items:
        if reading.error:
            yield reading.error
        if reading.package:
            yield dependency_line(reading.package)
        for body in reading.bodies:
            yield from render_body(body)
        yield from reading.remarks
        rest = reading.total - len(reading.bodies)
        if rest and reading.bodies:
            yield f"{rest} more of this name:"
        elif rest and not reading.package:
            yield f"{reading.name} has {rest} definitions. Ask for one as Class.name or path:name, or by path and line."
        yield from definition_lines(reading.others, len(reading.others) if reading.package else rest)
    if readings.not_read:
        yield f"the reply is full; ask again for: {', '.join(readings.not_read)}"


@tool(render=render, group=Group.READ, lean=True, by_name=True, example="Cart.total")
def get_symbol_context(call: Call, args: GetSymbolContext) -> Readings:
    names = list(dict.fromkeys(filter(None, [args.name, *args.names]))) or [""]
    readings, size = Readings(), 0
    for name in names:
        if size > _REPLY_CHARS:
            readings.not_read.append(name)
            continue
        try:
            found = [_read(call, args, name)]
        except SymbolNotFound as error:
            found = _read_library(call, args, name, error)
        except UserError as error:
            if len(names) == 1:
                raise
            found = [Reading(name, error="\n".join(explain(error)))]
        readings.items.extend(found)
        size += sum(len(line) for reading in found for body in reading.bodies for line in body.lines)
    return readings


def _read(call: Call, args: GetSymbolContext, name: str) -> Reading:
    if hit := location_in(call, completed(call, name)):
        name, args = "", replace(args, path=hit[0], line=hit[1])
    elif not args.path and (path := _file_meant(call, name)):
        document = call.document(path)
        outline = render_skeleton(skeleton_of(document.symbols, _MODULE_CHARS), "name a class")
        return Reading(name, remarks=[file_heading(document), *outline])
    written, _, within = name.partition(":")
    if within and not args.path and (path := file_named(call, written)) and path not in call.index.files:
        name, args = within.lstrip(":"), replace(args, path=path)  # An ignored file can still be read.
    if args.path:  # The index is only for the line on callers, which is not worth a wait.
        call.open_index(Wait.NOT_AT_ALL)
    found = find_symbols(call, name, path=args.path, line=args.line, prefix=args.path_prefix)
    chosen = _to_show(call, found)
    if not chosen:
        return Reading(name or f"{args.path}:{args.line}", others=found[:_LISTED], total=len(found))
    if args.path:
        document = call.document(args.path)
        text, siblings = document.text, document.symbols
    else:
        text, siblings = call.index.text(chosen[0].file), call.index.symbols_in(chosen[0].file)
    before, after = (args.before, args.after) if len(chosen) == 1 else (0, 0)
    bodies = [
        body_of(each, text, siblings, before=before, after=after, max_lines=args.max_lines) for each in chosen
    ]
    bodies = [_focused(call, args, body, text) for body in bodies]
    call.session.shown[chosen[0].path] = chosen[0].file.hash
    for body in bodies:
        call.note_shown(body.symbol, body.hash)
    wiring = [usage_line(call, chosen[0]), rendered_line(call, chosen[0])]
    remarks = [*filter(None, wiring), *note_lines(call, chosen)]
    others = [symbol for symbol in found if symbol not in chosen]
    return Reading(name, bodies, others[:_ALSO_LISTED], len(found), remarks)


def _file_meant(call: Call, name: str) -> str:
    """The path, if the name is a file's and no symbol's."""
    if ":" in name or not detect_language(name, b"", {}) or lookup.definitions(call.index, name):
        return ""
    return file_named(call, completed_path(call, name))


def _read_library(call: Call, args: GetSymbolContext, name: str, absence: SymbolNotFound) -> list[Reading]:
    """The declaration, and then the source if that is another file."""
    found = None if args.path_prefix else look_in_libraries(call, name, args.path, args.line)
    if not found or not found.definitions:
        return [Reading(name, error="\n".join([*explain(absence), *filter(None, [found and found.problem])]))]
    first, *others = found.definitions
    elsewhere = [symbol for each in others for symbol in shown_symbols(call, each)[:1]]
    args = replace(args, line=0)  # That was a line of the project's file.
    readings = [_library_reading(call, args, name, each) for each in (first, found.source) if each]
    last = readings.pop()
    return [*readings, replace(last, others=elsewhere[:_ALSO_LISTED], total=last.total + len(elsewhere))]


def _library_reading(call: Call, args: GetSymbolContext, name: str, found: "Definition") -> Reading:
    symbols, package = shown_symbols(call, found), str(found.package)
    if not symbols:
        heading = (
            f"{shown_path(call, found.path)}:1 is the module {name}; ask for one of its names as {name}.name"
        )
        outline = render_skeleton(skeleton_of(found.siblings, _MODULE_CHARS), "name one")
        return Reading(name, total=1, remarks=[heading, *outline], package=package)
    # Of many overloads or merged declarations, the longest has the body. It is usually the last.
    longest = max(reversed(symbols), key=lambda each: each.end_line - each.start_line)
    shown = symbols if sum(each.end_line - each.doc_line for each in symbols) < args.max_lines else [longest]
    bodies = [body_of(each, found.text, found.siblings, max_lines=args.max_lines) for each in shown]
    bodies = [replace(_focused(call, args, body, found.text), hash="") for body in bodies]
    return Reading(name, bodies, total=len(bodies), package=package)


def _focused(call: Call, args: GetSymbolContext, body: Body, text: bytes) -> Body:
    """The signature and the lines asked about, if the body is too long to show them otherwise."""
    symbol = body.symbol
    if not (args.focus or args.line) or (body.is_whole and len(body.lines) <= _ALWAYS_WHOLE_LINES):
        return body
    from codepith.analysis import focus
    from codepith.search.pack.statements import statements_in, with_surroundings

    lines = split_lines(text)
    head = focus.signature_lines(symbol, lines)
    anchors = [args.line] if args.line >= head.stop else []
    matches = focus.matching_lines(symbol, lines, args.focus) if args.focus else []
    if args.focus and not matches:
        call.notice(f"nothing in {symbol.qualified} matches focus")
    if not matches and (body.is_whole or not anchors):
        return body
    reach = _ROUND_A_MATCH if matches else _ROUND_A_LINE
    before, after = max(args.before, reach), max(args.after, reach)
    most = min(args.max_lines - len(head), max(_FOCUSED_LINES, before + after + 1))
    numbers = focus.lines_round(symbol, anchors + matches, before, after, most).union(head)
    if missed := sorted(set(matches) - numbers):
        listed = some_of(list(map(str, missed)), _LISTED_MATCHES)
        call.notice(f"focus also matches lines {listed} of {symbol.qualified}")
    code = {n: lines[n - 1] for n in range(symbol.line, symbol.end_line + 1) if lines[n - 1].strip()}
    numbers |= with_surroundings(statements_in(code), numbers.intersection(matches))
    return focused_body(symbol, text, numbers)


def _to_show(call: Call, found: Sequence[Symbol]) -> list[Symbol]:
    """The declarations of the one thing meant, less its prototypes in other files. Empty if the caller must say."""
    # The graph is loaded only if the names cannot tell, and knows only indexed files.
    choice = choose(
        found, lambda each: call.relations.declarations(each) if each.file.id != NOT_INDEXED else ()
    )
    if choice and len({each.path for each in choice.declarations}) > 1:
        text_of = call.index.text
        bodies = [each for each in choice.declarations if b"{" in text_of(each.file)[each.start : each.end]]
        choice = Choice(bodies)
    return choice.declarations if choice and choice.is_short else []
