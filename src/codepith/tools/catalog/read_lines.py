from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from codepith.errors import UserError
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Positional
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import FilePath, location_in
from codepith.tools.render.paging import MaxChars
from codepith.tools.wording import counted, numbered, truncated


@dataclass(frozen=True, kw_only=True)
class ReadLines:
    """A range of a file's lines, numbered."""

    path: FilePath
    start: Annotated[int, Positional] = 1
    end: Annotated[int, Positional] = 0
    max_chars: MaxChars = 6000


@dataclass(frozen=True)
class Lines:
    path: str
    start: int
    end: int
    lines: Sequence[str]
    total_lines: int
    next_start: int | None  # Set if the range asked for goes on.
    characters_cut: int  # From a single line that is longer than `maxChars`.


def render(read: Lines) -> Iterator[str]:
    if not read.lines:
        yield f"{read.path} is empty."
        return
    yield f"{read.path}:{read.start}-{read.end} of {read.total_lines}"
    yield from numbered(read.lines, read.start)
    if read.characters_cut:
        yield f"line {read.end} has {read.characters_cut} more characters; raise maxChars to see them"
    if read.next_start:
        yield f"cut at maxChars; next: start={read.next_start}"


@tool(render=render, group=Group.READ, lean=True, suppress_repeats=True, example="shop/cart.py 40 60")
def read_lines(call: Call, args: ReadLines) -> Lines:
    if hit := location_in(call, args.path):
        path, start, end = hit
        args = replace(args, path=path, start=args.start if args.start > 1 else start, end=args.end or end)
    document = call.document(args.path)
    total = len(document.lines)
    if args.end and args.end < args.start:
        raise UserError(f"end ({args.end}) is before start ({args.start}). Swap them.")
    if args.start > max(total, 1):
        raise UserError(f"start={args.start} is past the end: {document.path} has {counted(total, 'line')}.")
    wanted = document.lines[args.start - 1 : args.end or total]
    shown = wanted[: len(truncated(numbered(wanted, args.start), args.max_chars))]
    cut = 0
    if wanted and not shown:
        shown, cut = [wanted[0][: args.max_chars]], max(0, len(wanted[0]) - args.max_chars)
    end = args.start + len(shown) - 1
    return Lines(
        document.path, args.start, end, shown, total, end + 1 if len(shown) < len(wanted) else None, cut
    )
