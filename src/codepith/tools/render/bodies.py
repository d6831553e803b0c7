"""A symbol's code, as the tools that read it show it."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from codepith.index.view import symbol_hash
from codepith.model import CALLABLE_KINDS, Symbol
from codepith.syntax.source_file import split_lines
from codepith.tools.render.short_names import short_name
from codepith.tools.render.skeleton import Skeleton, render_skeleton, skeleton_of
from codepith.tools.wording import clipped, numbered, size_of, span_of, truncated

_CHARS_PER_LINE = 120  # Turns `maxLines` into a cap on characters too, for files with very long lines.
_LEAST_CHARS = 6000
_CLASS_HEAD_LINES = 15
_LONGEST_LINE = 1000  # Among chosen lines.


@dataclass(frozen=True)
class Passage:
    first_line: int
    lines: Sequence[str]


@dataclass(frozen=True)
class Body:
    symbol: Symbol
    hash: str  # Empty for code that cannot be edited.
    first_line: int
    lines: Sequence[str]
    skeleton: Skeleton | None  # Its members, in place of most of its lines, when it is too long to show.
    passages: Sequence[Passage] | None = None  # If only chosen lines are shown: those after the first gap.

    @property
    def is_whole(self) -> bool:
        return self.first_line + len(self.lines) > self.symbol.end_line


def body_of(
    symbol: Symbol,
    text: bytes,
    siblings: Sequence[Symbol],
    *,
    before: int = 0,
    after: int = 0,
    max_lines: int,
) -> Body:
    """The lines to show of a symbol. `siblings` are all the symbols of its file.

    Context before and after is shown only if `max_lines` has room for it.
    """
    lines = split_lines(text)
    spare = max_lines - (symbol.end_line - symbol.doc_line + 1)
    max_chars = max(max_lines * _CHARS_PER_LINE, _LEAST_CHARS)
    first, last, skeleton = symbol.doc_line, symbol.end_line, None
    if spare >= 0:
        room = max_chars - size_of(lines[first - 1 : last])
        above = truncated(reversed(lines[max(0, first - 1 - min(before, spare)) : first - 1]), room)
        room -= size_of(above)
        first -= len(above)
        last += len(truncated(lines[last : last + min(after, spare - len(above))], room))
        while first < symbol.doc_line and not lines[first - 1].strip():
            first += 1
        while last > symbol.end_line and not lines[last - 1].strip():
            last -= 1
    else:
        members = [each for each in siblings[symbol.ordinal + 1 :] if each.start < symbol.end]
        if symbol.line - first > max_lines // 2:  # A long doc comment must not crowd out the code.
            first = symbol.start_line
        last = min(last, first + max_lines - 1)
        if members and symbol.kind not in CALLABLE_KINDS:
            skeleton = skeleton_of(members, max_chars // 3)
            last = min(last, max(symbol.line, min(members[0].doc_line - 1, symbol.line + _CLASS_HEAD_LINES)))
    wanted = lines[first - 1 : last]
    return Body(symbol, symbol_hash(text, symbol), first, truncated(wanted, max_chars), skeleton)


def focused_body(symbol: Symbol, text: bytes, numbers: Collection[int]) -> Body:
    """Only these lines of the symbol."""
    lines = split_lines(text)
    passages = []
    # A line costs less than the mark that would stand for it.
    numbers = {*numbers, *(each + 1 for each in numbers if each + 2 in numbers)}
    for _, run in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        neighbours = [number for _, number in run]
        passages.append(
            Passage(neighbours[0], [clipped(lines[each - 1], _LONGEST_LINE) for each in neighbours])
        )
    head, *rest = passages
    return Body(symbol, symbol_hash(text, symbol), head.first_line, head.lines, None, rest)


def render_body(body: Body) -> Iterator[str]:
    symbol = body.symbol
    yield f"{span_of(symbol)} {symbol.kind} {short_name(symbol.qualified)}" + (
        f" hash={body.hash}" if body.hash else ""
    )
    if body.passages is not None:
        following = symbol.start_line
        for passage in (Passage(body.first_line, body.lines), *body.passages):
            yield from _gap(following, passage.first_line - 1)
            yield from numbered(passage.lines, passage.first_line)
            following = passage.first_line + len(passage.lines)
        yield from _gap(following, symbol.end_line)
        return
    if body.first_line > symbol.doc_line:
        yield f"its doc comment, lines {symbol.doc_line}-{body.first_line - 1}, is left out"
    yield from numbered(body.lines, body.first_line)
    following = body.first_line + len(body.lines)
    if body.skeleton:
        yield "too long to show whole, so members only; name one, or raise maxLines"
        yield from render_skeleton(body.skeleton, "get_file_skeleton shows more")
    elif following <= symbol.end_line and os.path.isabs(symbol.path):  # Out of `read_lines`' reach.
        yield "cut at maxLines; raise it, or give focus"
    elif following <= symbol.end_line:
        yield f"cut at maxLines; next: read_lines start={following} end={symbol.end_line}"


def _gap(first: int, last: int) -> Iterator[str]:
    if first <= last:
        yield f"… {first}-{last} left out"
