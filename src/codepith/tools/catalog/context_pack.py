from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from codepith.index.view import file_hash
from codepith.model import TYPE_KINDS, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.render.excerpts import Cutter, Excerpt, render_excerpt
from codepith.tools.render.nearby_notes import note_lines
from codepith.tools.render.searching import Query, ask, caveats, nothing_found
from codepith.tools.render.served_urls import route_lines, routes_mentioned
from codepith.tools.wording import counted, size_of, span_of, truncated

if TYPE_CHECKING:
    from codepith.search.pack.picks import Pick

_USUAL_BODIES, _ROOM_FOR_GLIMPSES = 3, 2000
_TYPE_CHARS = 1000  # Its methods compete by themselves.
_FAR_BEHIND = 4.0  # In score, from the first. Such a symbol is only named.
_LEAST_BODY_CHARS, _GLIMPSE_CHARS, _FRAME_CHARS = 150, 750, 400
_MOST_FRAMES_A_SYMBOL = 4
_FIRST_CLAIM, _BODY_CLAIM, _GLIMPSE_CLAIM = 8, 4, 2  # On the room that is left for code.
_LIST_SHARE, _NOTES_SHARE, _CAVEATS_SHARE = 0.4, 0.1, 0.2
_PROSE_NOTE = "some comments and docstrings are left out"
_LEFT_OUT_CHARS = 42 + len(_PROSE_NOTE)


@dataclass(frozen=True, kw_only=True)
class ContextPack:
    """The code for a topic, bug report or trace: symbols, calls, bodies, notes."""

    query: Query
    budget: Annotated[int, Help("Characters"), Range(least=500, most=60_000)] = 6000
    symbols: Annotated[int, Range(most=40)] = 8
    bodies: Annotated[int, Range(least=0, most=40)] = _USUAL_BODIES


@dataclass(frozen=True)
class FrameLine:
    line: int | None  # None if the function no longer has the frame's line.
    line_in_trace: int
    is_innermost: bool  # Of its trace's frames in this project.


@dataclass
class Entry:
    symbol: Symbol
    calls: Sequence[str]  # Among the pack's symbols, for certain. A framework's call says how it is made.
    frames: Sequence[FrameLine] = ()
    hash: str = ""  # Of the file, on its first entry.
    code: Excerpt | None = None


@dataclass
class Pack:
    caveats: Sequence[str]
    entries: list[Entry] = field(default_factory=list)
    notes: Sequence[str] = ()
    symbols_left_out: int = 0

    def __bool__(self) -> bool:
        return bool(self.entries)


def render(pack: Pack) -> Iterator[str]:
    yield from pack.caveats
    for entry in pack.entries:
        yield _heading(entry)
        if entry.code:
            yield from render_excerpt(entry.code)
    if any(entry.code and entry.code.lacks_prose for entry in pack.entries):
        yield _PROSE_NOTE
    yield from pack.notes
    if pack.symbols_left_out:
        yield f"{counted(pack.symbols_left_out, 'more symbol')} did not fit the budget"


def _heading(entry: Entry) -> str:
    frames = f" ({'; '.join(map(_frame_words, entry.frames))})" if entry.frames else ""
    calls = f" calls {', '.join(entry.calls)}" if entry.calls else ""
    digest = f" hash={entry.hash}" if entry.hash else ""
    return f"{span_of(entry.symbol)} {entry.symbol.qualified}{frames}{calls}{digest}"


def _frame_words(frame: FrameLine) -> str:
    which = "innermost frame" if frame.is_innermost else "frame"
    if frame.line is None:
        return f"{which}, but line {frame.line_in_trace} is of another version"
    moved = f", was {frame.line_in_trace}" if frame.line != frame.line_in_trace else ""
    return f"{which} at {frame.line}{moved}"


@tool(render=render, group=Group.READ, lean=True, example='"how does a session expire"')
def context_pack(call: Call, args: ContextPack) -> Pack:
    from codepith.index.vectors import Embedder
    from codepith.search.engine import Scope
    from codepith.search.pack.picks import HITS, picks_for

    answer = ask(call, args.query, HITS, Scope(), spread=False)
    routes = routes_mentioned(call, args.query)
    handlers = [each.handler for each in routes if each.handler != each.symbol]
    encoder = call.service(Embedder).encoder()
    picks = picks_for(call.index, call.relations, encoder, answer, args.symbols, handlers)
    warnings = [*caveats(call, answer), *route_lines(routes)]
    if not picks:
        return Pack(truncated([*warnings, nothing_found(args.query, answer, "")], args.budget))
    if outer := len(picks[args.symbols :]):
        picks = picks[: args.symbols]
        warnings.append(f"{counted(outer, 'outer frame')} left out: raise symbols")
    pack = Pack(truncated(warnings, int(args.budget * _CAVEATS_SHARE)))
    notes = note_lines(call, [pick.symbol for pick in picks])
    pack.notes = truncated(notes, int(args.budget * _NOTES_SHARE))
    if len(pack.notes) < len(notes):
        pack.notes = [*pack.notes, "more notes: memory_search"]
    room = args.budget - size_of([*call.notices, *pack.caveats, *pack.notes]) - _LEFT_OUT_CHARS

    entries = _entries(picks, with_hashes=args.bodies > 0)
    listed = len(truncated(map(_heading, entries), int(room * _LIST_SHARE) if args.bodies else room))
    pack.entries = entries[: max(listed, 1)]
    pack.symbols_left_out = len(entries) - len(pack.entries)
    if not listed:
        entries[0].calls, entries[0].frames = (), entries[0].frames[:1]
    room -= size_of([_heading(entry) for entry in pack.entries])
    if room < 0:
        return Pack([f"budget={args.budget} cannot hold even the first symbol's path. Raise it."])
    _add_code(call, list(zip(pack.entries, picks, strict=False)), args.bodies, room)
    return pack


def _entries(picks: "Sequence[Pick]", *, with_hashes: bool) -> list[Entry]:
    from codepith.search.traces.locations import Fit

    first_in_file = {pick.symbol.file: pick for pick in reversed(picks)}
    return [
        Entry(
            pick.symbol,
            [f"{each.name} ({how})" if how else each.name for each, how in pick.callees.items()],
            [
                FrameLine(None if each.fit == Fit.STALE else each.line, each.frame.line, each.depth == 0)
                for each in pick.frames[:_MOST_FRAMES_A_SYMBOL]
            ],
            file_hash(pick.symbol.file.hash)
            if with_hashes and first_in_file[pick.symbol.file] is pick
            else "",
        )
        for pick in picks
    ]


def _add_code(call: Call, pairs: "Sequence[tuple[Entry, Pick]]", bodies: int, room: int) -> None:
    """Short bodies come whole, and long ones share the rest. The other symbols get their most telling lines."""
    full = min(bodies, len(pairs), max(1, room // _LEAST_BODY_CHARS))
    if not full:
        return
    pairs = [pairs[0], *sorted(pairs[1:], key=lambda pair: -pair[1].score)]
    best_score = max(pick.score for _, pick in pairs)
    # Whoever asks for fewer bodies wants less code, not other code.
    if bodies < _USUAL_BODIES or room < _ROOM_FOR_GLIMPSES:
        pairs = [*pairs[:full], *(pair for pair in pairs[full:] if pair[1].frames)]
    cutters = [_cutter(call, entry, pick, [other.symbol for _, other in pairs]) for entry, pick in pairs]
    claims = [_FIRST_CLAIM, *[_BODY_CLAIM] * (full - 1), *[_GLIMPSE_CLAIM] * (len(pairs) - full)]

    def cut(position: int, max_chars: int) -> Excerpt:
        pick = pairs[position][1]
        if position < full:
            return cutters[position].cut(
                min(max_chars, _TYPE_CHARS) if pick.symbol.kind in TYPE_KINDS else max_chars
            )
        if pick.score < best_score - _FAR_BEHIND:
            if pick.frames:
                return cutters[position].cut(min(max_chars, _FRAME_CHARS), with_prose=False)
            return Excerpt((), ())
        return cutters[position].cut(min(max_chars, _GLIMPSE_CHARS), with_prose=False)

    left = sum(claims)
    for position in sorted(range(len(pairs)), key=lambda each: cut(each, room).size / claims[each]):
        excerpt = pairs[position][0].code = cut(position, room * claims[position] // left)
        room, left = room - excerpt.size, left - claims[position]
    if (first := pairs[0][0]).code and not first.code.lines:  # Its first line alone is longer than its share.
        for entry, _ in pairs[1:]:
            room, entry.code = room + (entry.code.size if entry.code else 0), None
        first.code = cutters[0].cut(room)


def _cutter(call: Call, entry: Entry, pick: "Pick", others: Sequence[Symbol]) -> Cutter:
    symbol = pick.symbol
    inner = [
        range(each.doc_line, each.end_line + 1)
        for each in others
        if each.file == symbol.file and each.end_line - each.start_line < symbol.end_line - symbol.start_line
    ]
    pinned = [frame.line for frame in entry.frames if frame.line]
    return Cutter(symbol, call.index.lines(symbol.file), pick.focus, pinned, set().union(*inner))
