from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from codepith.model import TYPE_KINDS, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.render.excerpts import Cutter, Excerpt, render_excerpt
from codepith.tools.render.nearby_notes import note_lines
from codepith.tools.render.searching import Query, ask, caveats, nothing_found
from codepith.tools.wording import counted, size_of, span_of, truncated

if TYPE_CHECKING:
    from codepith.search.pack.picks import Pick

_USUAL_BODIES, _ROOM_FOR_GLIMPSES = 3, 2000
_TYPE_CHARS = 1000  # Its methods compete by themselves.
_FAR_BEHIND = 4.0  # In score, from the first. Such a symbol is only named.
_LEAST_BODY_CHARS, _GLIMPSE_CHARS = 150, 750
_FIRST_CLAIM, _BODY_CLAIM, _GLIMPSE_CLAIM = 8, 4, 2  # On the room that is left for code.
_LIST_SHARE, _NOTES_SHARE, _CAVEATS_SHARE = 0.4, 0.1, 0.2
_PROSE_NOTE = "some comments and docstrings are left out"
_LEFT_OUT_CHARS = 42 + len(_PROSE_NOTE)


@dataclass(frozen=True, kw_only=True)
class ContextPack:
    """Explain a topic in one call: ranked symbols, the calls between them, the best bodies, notes."""

    query: Query
    budget: Annotated[int, Help("Characters"), Range(least=500, most=60_000)] = 6000
    symbols: Annotated[int, Range(most=40)] = 8
    bodies: Annotated[int, Range(least=0, most=40)] = _USUAL_BODIES


@dataclass
class Entry:
    symbol: Symbol
    calls: Sequence[str]  # Among the pack's symbols, for certain.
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
    calls = f" calls {', '.join(entry.calls)}" if entry.calls else ""
    return f"{span_of(entry.symbol)} {entry.symbol.qualified}{calls}"


@tool(render=render, group=Group.READ, lean=True, example='"how does a session expire"')
def context_pack(call: Call, args: ContextPack) -> Pack:
    from codepith.index.vectors import Embedder
    from codepith.search.engine import Scope
    from codepith.search.pack.picks import HITS, picks_for

    answer = ask(call, args.query, HITS, Scope(symbols_only=True), spread=False)
    encoder = call.service(Embedder).encoder()
    picks = picks_for(call.index, call.relations, encoder, args.query, answer.hits, args.symbols)
    if not picks:
        return Pack(truncated([*caveats(call, answer), nothing_found(args.query, answer, "")], args.budget))
    pack = Pack(truncated(caveats(call, answer), int(args.budget * _CAVEATS_SHARE)))
    notes = note_lines(call, [pick.symbol for pick in picks])
    pack.notes = truncated(notes, int(args.budget * _NOTES_SHARE))
    if len(pack.notes) < len(notes):
        pack.notes = [*pack.notes, "more notes: memory_search"]
    room = args.budget - size_of([*call.notices, *pack.caveats, *pack.notes]) - _LEFT_OUT_CHARS

    entries = [Entry(pick.symbol, [each.name for each in pick.callees]) for pick in picks]
    listed = len(truncated(map(_heading, entries), int(room * _LIST_SHARE) if args.bodies else room))
    pack.entries = entries[: max(listed, 1)]
    pack.symbols_left_out = len(entries) - len(pack.entries)
    if not listed:
        entries[0].calls = ()
    room -= size_of([_heading(entry) for entry in pack.entries])
    if room < 0:
        return Pack([f"budget={args.budget} cannot hold even the first symbol's path. Raise it."])
    _add_code(call, list(zip(pack.entries, picks, strict=False)), args.bodies, room)
    return pack


def _add_code(call: Call, pairs: "Sequence[tuple[Entry, Pick]]", bodies: int, room: int) -> None:
    """Short bodies come whole, and long ones share the rest. The other symbols get their most telling lines."""
    full = min(bodies, len(pairs), max(1, room // _LEAST_BODY_CHARS))
    if not full:
        return
    # Whoever asks for fewer bodies wants less code, not other code.
    if bodies < _USUAL_BODIES or room < _ROOM_FOR_GLIMPSES:
        pairs = pairs[:full]
    cutters = [Cutter(pick.symbol, call.index.lines(pick.symbol.file), pick.key_lines) for _, pick in pairs]
    claims = [_FIRST_CLAIM, *[_BODY_CLAIM] * (full - 1), *[_GLIMPSE_CLAIM] * (len(pairs) - full)]

    def cut(position: int, max_chars: int) -> Excerpt:
        pick = pairs[position][1]
        if position < full:
            return cutters[position].cut(
                min(max_chars, _TYPE_CHARS) if pick.symbol.kind in TYPE_KINDS else max_chars
            )
        if pick.score < pairs[0][1].score - _FAR_BEHIND:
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
