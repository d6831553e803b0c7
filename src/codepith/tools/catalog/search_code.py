import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from codepith.errors import UserError
from codepith.index.text.literals import without_word_edges
from codepith.index.text.pattern import Pattern
from codepith.index.text.search import TextMatch, TextSearch
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Letter, Positional
from codepith.tools.core.table import Group, tool
from codepith.tools.render.paging import Page, Paged, render_rest
from codepith.tools.wording import clipped, counted, under, window
from codepith.workspace import skips

_WITHIN_CHARS = 80  # A selector or a test's title can be longer than the match.
_REGEX_MARKS = (".*", ".+", "|", "\\b", "\\w", "\\s", "\\d", "\\(", "\\.")
_SKIPPED_TEXT = (skips.TOO_LARGE, skips.MINIFIED, skips.LOCK_FILE, skips.UNREADABLE)


@dataclass(frozen=True, kw_only=True)
class SearchCode(Paged):
    """Exact text or an RE2 regex in any text file. Each match comes with its enclosing symbol."""

    pattern: Annotated[str, Positional]
    regex: Annotated[bool, Letter("E")] = False
    ignore_case: Annotated[bool, Letter("i")] = False
    path_prefix: str = ""
    highlight: Annotated[bool, Help("Add a caret line")] = False
    cursor: Annotated[str, Help("Same as offset")] = ""


@dataclass(frozen=True, kw_only=True)
class Matches(Page[TextMatch]):
    files_searched: int
    files_unread: int
    files_skipped: Mapping[str, int]  # By reason. Counted only when nothing matched.
    _args: SearchCode


def render(found: Matches) -> Iterator[str]:
    args = found._args
    if not found:
        searched = counted(found.files_searched, "file") + under(args.path_prefix)
        pattern = args.pattern.replace("\n", "\\n")
        yield f"No match for {pattern} in {searched}. {_advice(args, found.files_searched)}"
        if found.files_skipped:
            counts = ", ".join(f"{reason} {count}" for reason, count in found.files_skipped.items())
            yield f"files not searched: {counts}"
    for match in found.items:
        text, column = window(match.text, match.column)
        within = f" in {clipped(match.within, _WITHIN_CHARS)}" if match.within else ""
        head = f"{match.path}:{match.line}:{match.column}{within}: "
        yield head + text
        if args.highlight:
            yield " " * (len(head) + column - 1) + "^" * max(1, min(match.length, len(text) - column + 1))
    yield from render_rest(found)
    if found.files_unread:
        yield f"partial: time ran out with {found.files_unread} files unread; narrow the pattern or pathPrefix"


def _advice(args: SearchCode, files_searched: int) -> str:
    if args.path_prefix and not files_searched:
        return "pathPrefix is the start of an indexed path, not a glob; repo_map lists the folders."
    if (
        args.regex
        and not args.pattern.isascii()
        and re.search(r"\\[bw]", without_word_edges(args.pattern)[1])
    ):
        return "In RE2, \\w and an inner \\b know only ASCII; \\pL is any letter."
    if not args.regex and any(mark in args.pattern for mark in _REGEX_MARKS):
        return "It was read as plain text; set regex=true for a regex."
    return "code_search finds code by meaning." if args.ignore_case else "Try ignoreCase, or code_search."


@tool(render=render, group=Group.FIND, lean=True, example="'def \\w+_password' --regex")
def search_code(call: Call, args: SearchCode) -> Matches:
    cursor = args.cursor.removeprefix("offset=")
    if cursor and not cursor.isdecimal():
        raise UserError(
            f"cursor {args.cursor!r} is not from this tool. Use the offset on the last reply's last line."
        )
    offset = int(cursor) if cursor else args.offset
    pattern = Pattern(args.pattern, regex=args.regex, ignore_case=args.ignore_case)
    index, inside = call.index, call.workspace.prefix(args.path_prefix)
    found = call.service(TextSearch).search(index, pattern, inside, offset, args.limit)
    searched = sum(map(inside, index.files)) if args.path_prefix else len(index.files)
    return Matches(
        found.matches,
        found.total,
        offset,
        files_searched=searched,
        files_unread=found.files_unread,
        files_skipped={} if found.total else _skipped_text(call, inside),
        _args=args,
    )


def _skipped_text(call: Call, inside: Callable[[str], bool]) -> dict[str, int]:
    reasons = [why for path, why in call.skipped_paths().items() if why in _SKIPPED_TEXT and inside(path)]
    return dict(Counter(sorted(reasons)))
