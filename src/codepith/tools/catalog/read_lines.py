import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import Annotated, NamedTuple

from codepith.errors import UserError
from codepith.index.view import file_hash
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, IsPath, Longest, Positional, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import location_in, split_location
from codepith.tools.render.short_paths import completed, completed_path
from codepith.tools.wording import counted, numbered, size_of, truncated
from codepith.workspace.notebooks import is_notebook

_RANGE_CHARS, _REPLY_CHARS = 6000, 60_000
_SPAN_CHARS = 12_000  # For `a.py:1-250`. A cut would only cost a second call.
_MOST_EMPTY_LINES = 2
_FURTHER_SPANS = re.compile(r"(?:,\s*\d{1,9}(?:-\d{1,9})?)+$")


@dataclass(frozen=True, kw_only=True)
class ReadLines:
    """Numbered lines of a file, or of many ranges."""

    path: Annotated[str, Positional] = ""
    start: Annotated[int, Positional] = 1
    end: Annotated[int, Positional] = 0
    ranges: Annotated[tuple[str, ...], Help("Each path:start-end"), IsPath, Longest(100)] = ()
    max_chars: Annotated[
        int,
        Help("Default 6000 a range, or 12000 if written path:start-end", for_agents=False),
        Range(most=1_000_000),
    ] = 0


class LineRange(NamedTuple):
    path: str
    start: int
    end: int  # 0 for the end of the file.


@dataclass(frozen=True)
class Lines:
    path: str
    start: int
    end: int
    lines: Sequence[str]
    total_lines: int
    next_start: int | None  # Set if the range asked for goes on.
    characters_cut: int  # From a single line that is longer than `maxChars`.
    hash: str


@dataclass(frozen=True)
class Ranges:
    items: Sequence[Lines]
    errors: Sequence[str]
    not_read: Sequence[str]  # Past the cap on a reply's size.


def render(read: Lines | Ranges) -> Iterator[str]:
    if isinstance(read, Lines):
        yield from _render_lines(read, is_first_of_file=True)
        return
    paths = [each.path for each in read.items]
    for position, each in enumerate(read.items):
        yield from _render_lines(each, is_first_of_file=paths.index(each.path) == position)
    yield from read.errors
    if read.not_read:
        yield f"the reply is full; ask again for: {', '.join(read.not_read)}"


def _render_lines(read: Lines, *, is_first_of_file: bool) -> Iterator[str]:
    if not read.lines:
        yield f"{read.path} is empty. hash={read.hash}"
        return
    about_file = f" of {read.total_lines} hash={read.hash}" if is_first_of_file else ""
    yield f"{read.path}:{read.start}-{read.end}{about_file}"
    yield from filter(None, _numbered(read.path, read.lines, read.start))
    if read.characters_cut:
        yield f"line {read.end} has {read.characters_cut} more characters; raise maxChars to see them"
    if read.next_start:
        yield f"cut at maxChars; next: start={read.next_start}"


def _numbered(path: str, lines: Sequence[str], start: int) -> Iterator[str]:
    """A notebook's outputs leave runs of empty lines, which are not worth their numbers."""
    shown = numbered(lines, start)
    if not is_notebook(path):
        yield from shown
        return
    for text, run in groupby(lines):
        length = len(list(run))
        is_gap = not text and length > _MOST_EMPTY_LINES
        yield from ("" if is_gap else line for line in islice(shown, length))


@tool(render=render, group=Group.READ, lean=True, suppress_repeats=True, example="shop/cart.py 40 60")
def read_lines(call: Call, args: ReadLines) -> Lines | Ranges:
    if ":" in args.path and (args.ranges or _FURTHER_SPANS.search(args.path)):
        args = replace(args, path="", ranges=(args.path, *args.ranges))
    if args.ranges:
        return _read_ranges(call, args)
    if not args.path:
        raise UserError("read_lines needs a non-empty path, or ranges such as shop/cart.py:40-60.")
    asked = _named_range(call, args)
    return _read(call, asked, args.max_chars or (_SPAN_CHARS if asked.end and not args.end else _RANGE_CHARS))


def _named_range(call: Call, args: ReadLines) -> LineRange:
    path, start, end = location_in(call, completed(call, args.path)) or (args.path, 1, 0)
    return LineRange(path, args.start if args.start > 1 else start, args.end or end)


def _read_ranges(call: Call, args: ReadLines) -> Ranges:
    """One bad range does not cost the others."""
    wanted = [_named_range(call, args)] if args.path and (args.start > 1 or args.end) else []
    items, errors, not_read = [], [], []
    for written in args.ranges:
        try:
            wanted += _ranges_in(call, written, args.path)
        except UserError as error:
            errors.append(str(error))
    if args.path and all(each.path != args.path for each in wanted):
        wanted.insert(0, _named_range(call, args))
    room = args.max_chars or _REPLY_CHARS
    for each in _merged(wanted):
        if room <= 0:
            not_read.append(f"{each.path}:{each.start}-{each.end}" if each.end else each.path)
            continue
        try:
            read = _read(call, each, room if args.max_chars else _SPAN_CHARS if each.end else _RANGE_CHARS)
        except UserError as error:
            errors.append(str(error))
            continue
        items.append(read)
        is_full = args.max_chars and (read.next_start or read.characters_cut)
        room = 0 if is_full else room - size_of(_numbered(read.path, read.lines, read.start))
    if not items:
        raise UserError("\n".join(dict.fromkeys(errors)))
    return Ranges(items, list(dict.fromkeys(errors)), not_read)


def _ranges_in(call: Call, written: str, path: str) -> list[LineRange]:
    """Of `a.py`, `a.py:4-9` or `a.py:4-9,20-31`. Given a `path`, `4-9` is a range of that file."""
    further = _FURTHER_SPANS.search(written)
    first = written[: further.start()] if further else written
    place = split_location(f"{path}:{first}") if path and first[:1].isdigit() else None
    place = place or split_location(completed(call, first))
    if place is None:
        return [LineRange(completed_path(call, written), 1, 0)]
    spans = re.findall(r"(\d+)-?(\d*)", further[0]) if further else []
    numbers = [place[1:], *((max(int(start), 1), int(end or 0)) for start, end in spans)]
    return [LineRange(place[0], start, end or start) for start, end in numbers]


def _merged(ranges: Sequence[LineRange]) -> list[LineRange]:
    """By file, in the order asked. Ranges that overlap become one, so that no line is paid for twice."""
    paths = [each.path for each in ranges]
    merged: list[LineRange] = []
    for each in sorted(ranges, key=lambda each: (paths.index(each.path), each.start)):
        last = merged[-1] if merged else None
        if last and last.path == each.path and each.start <= min(last.end, each.end):
            merged[-1] = last._replace(end=max(last.end, each.end))
        else:
            merged.append(each)
    return merged


def _read(call: Call, asked: LineRange, max_chars: int) -> Lines:
    document = call.document(asked.path)
    start, total = asked.start, len(document.lines)
    if asked.end and asked.end < start:
        raise UserError(f"end ({asked.end}) is before start ({start}). Swap them.")
    if start > max(total, 1):
        raise UserError(f"start={start} is past the end: {document.path} has {counted(total, 'line')}.")
    wanted = document.lines[start - 1 : asked.end or total]
    shown = wanted[: len(truncated(_numbered(document.path, wanted, start), max_chars))]
    cut = 0
    if wanted and not shown:
        shown, cut = [wanted[0][:max_chars]], max(0, len(wanted[0]) - max_chars)
    end = start + len(shown) - 1
    next_start = end + 1 if len(shown) < len(wanted) else None
    return Lines(document.path, start, end, shown, total, next_start, cut, file_hash(document.hash))
