import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import Annotated

from codepith.analysis import match_order
from codepith.errors import UserError
from codepith.index.text.literals import without_word_edges
from codepith.index.text.pattern import Pattern
from codepith.index.text.search import Run, TextMatch, TextSearch, page_of
from codepith.index.text.skipped import SkippedFiles
from codepith.index.view import file_hash
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Letter, Longest, Positional, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.render.matches import Block, render_blocks, render_rows, with_context
from codepith.tools.render.paging import Page, Paged, render_rest
from codepith.tools.render.served_urls import route_lines, routes_mentioned
from codepith.tools.render.short_paths import short_labels
from codepith.tools.wording import counted, some_of, under
from codepith.workspace import skips

_FOLDED_FILES = 8
_HASHED_FILES = 10  # An edit may follow a narrow search. A wide one is followed by a read.
_LIKE_COUNTS = 2  # Files with no more distinct counts than this are alike, as translations are.
_REGEX_MARKS = (".*", ".+", "|", "\\b", "\\w", "\\s", "\\d", "\\(", "\\.")
_SKIPPED_TEXT = (skips.TOO_LARGE, skips.MINIFIED, skips.LOCK_FILE, skips.UNREADABLE)
_IDENTIFIER = re.compile(r"(?:\\b)?([\w$]+)(?:\\b|\\?\()?")


@dataclass(frozen=True, kw_only=True)
class SearchCode(Paged):
    """Exact text or an RE2 regex in any text file, with each match's symbol."""

    pattern: Annotated[str, Positional]
    regex: Annotated[bool, Letter("E")] = False
    ignore_case: Annotated[bool, Letter("i")] = False
    path_prefix: str = ""
    glob: Annotated[tuple[str, ...], Help("As *.py; ! excludes"), Letter("g"), Longest(50)] = ()
    before: Annotated[int, Letter("B"), Range(least=0, most=1000)] = 0
    after: Annotated[int, Letter("A"), Range(least=0, most=1000)] = 0
    files_only: Annotated[bool, Letter("l")] = False
    highlight: bool = False
    cursor: str = ""


@dataclass(frozen=True)
class FileCount:
    path: str
    matches: int


@dataclass(frozen=True, kw_only=True)
class Matches(Page[TextMatch]):
    files: Sequence[FileCount]  # With `filesOnly`, the page of files. Otherwise, the files that were folded.
    context: Sequence[Block]
    files_searched: int
    files_unread: int
    files_skipped: Mapping[str, int]  # By reason. Counted only when nothing matched.
    skipped_matches: Sequence[FileCount]  # In files that are too large or minified. They are not in `total`.
    _printed: Sequence[TextMatch]  # The first of `items`, or with `filesOnly` each file's first match.
    _hashes: Mapping[str, str]  # By file name, for rows. A block has its own.
    _files_left: int
    _routes: Sequence[str]  # What serves the pattern, if it is a URL.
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
    elif args.files_only and found.files:
        yield from _render_files(found)
    else:
        yield from (
            render_blocks(found.context)
            if found.context
            else render_rows(found._printed, highlight=args.highlight)
        )
        if found._hashes:
            yield ", ".join(f"{name} hash={digest}" for name, digest in found._hashes.items())
        if found.files:
            yield f"{sum(each.matches for each in found.files)} outside source, by file: {_by_file(found.files)}"
        yield from render_rest(Page(found._printed, found.total, found.offset))
    yield from found._routes
    if found.skipped_matches:
        yield f"also in files too large or minified to list: {_by_file(found.skipped_matches)}"
    if found.files_unread:
        yield f"partial: time ran out with {found.files_unread} files unread; narrow the pattern or pathPrefix"


def _by_file(files: Sequence[FileCount]) -> str:
    """The most matches first. A folder of many like files is one entry."""
    by_folder: dict[str, list[FileCount]] = {}
    for file in files:
        by_folder.setdefault(file.path.rpartition("/")[0], []).append(file)
    entries = []
    for folder, held in by_folder.items():
        total = sum(file.matches for file in held)
        if len(held) > _FOLDED_FILES and len({file.matches for file in held}) <= _LIKE_COUNTS:
            entries.append((total, f"{folder or '.'}/ {total} in {len(held)} files"))
        else:
            entries += [(file.matches, f"{file.path} {file.matches}") for file in held]
    return some_of([text for _, text in sorted(entries, key=lambda entry: -entry[0])], _FOLDED_FILES)


def _render_files(found: Matches) -> Iterator[str]:
    for file, first in zip(found.files, found._printed, strict=True):
        yield f"{file.path}:{first.line} {counted(file.matches, 'match', 'matches')}"
    if found._files_left:
        following = found.offset + sum(file.matches for file in found.files)
        yield f"showing {len(found.files)} of {len(found.files) + found._files_left} files; next: offset={following}"


def _advice(args: SearchCode, files_searched: int) -> str:
    if args.glob and not files_searched:
        return "No indexed file fits. Send each glob apart; * stops at a /, and **/ matches any folders."
    if args.path_prefix and not files_searched:
        return "pathPrefix is the start of an indexed path; send a pattern such as *.py as glob."
    if (
        args.regex
        and not args.pattern.isascii()
        and re.search(r"\\[bw]", without_word_edges(args.pattern)[1])
    ):
        return "In RE2, \\w and an inner \\b know only ASCII; \\pL is any letter."
    if args.regex and "\\|" in args.pattern:
        return "In RE2, | means or, and \\| is the character."
    if not args.regex and (args.pattern[0] == "^" or any(mark in args.pattern for mark in _REGEX_MARKS)):
        return "It was read as plain text; set regex=true for a regex."
    return "code_search finds code by meaning." if args.ignore_case else "Try ignoreCase, or code_search."


@tool(
    render=render,
    group=Group.FIND,
    lean=True,
    by_name=True,
    example="'def \\w+_password' --regex -A 3 -g '!tests'",
)
def search_code(call: Call, args: SearchCode) -> Matches:
    offset = _offset(args)
    pattern = Pattern(args.pattern, regex=args.regex, ignore_case=args.ignore_case)
    view, inside = call.index, _path_test(call, args)
    counts, files_unread = call.service(TextSearch).count_by_file(view, pattern, inside)
    total = sum(counts.values())
    name = _IDENTIFIER.fullmatch(args.pattern)
    definitions = match_order.definitions_of(view, name[1], counts) if name else []
    if args.files_only:
        runs = match_order.by_file(counts, definitions)
    else:
        runs = match_order.by_match(view, pattern, counts, definitions)
    printed = items = page_of(view, pattern, runs, offset, args.limit)
    listed: list[Run] = []
    context: list[Block] = []
    files_left = 0
    if args.files_only:
        ends = accumulate(run.size for run in runs)
        remaining = [run for run, end in zip(runs, ends, strict=True) if end > offset]
        listed, files_left = remaining[: args.limit], max(0, len(remaining) - args.limit)
        printed = [match for run in listed for match in page_of(view, pattern, [run], 0, 1)]
    else:
        source = list(takewhile(lambda run: match_order.tier_of(run.file).is_source, runs))
        if source and not offset and total > args.limit:
            printed, listed = items[: sum(run.size for run in source)], runs[len(source) :]
        if args.before or args.after:
            printed, context = with_context(call, printed, args.before, args.after)
    skipped = {
        file.path: pattern.count(text)
        for file, _, text in call.service(SkippedFiles).texts(view, pattern.alternatives)
        if text is not None and inside(file.path)
    }
    return Matches(
        items,
        total,
        offset,
        files=[FileCount(run.file.path, run.size) for run in listed],
        context=context,
        files_searched=sum(map(inside, view.files)) if args.path_prefix or args.glob else len(view.files),
        files_unread=files_unread,
        files_skipped={} if total else _not_searched(call, inside, searched=skipped),
        skipped_matches=[FileCount(path, count) for path, count in skipped.items() if count],
        _printed=printed,
        _hashes={} if context or args.files_only or len(printed) < total else _hashes(call, printed),
        _files_left=files_left,
        _routes=[] if offset else route_lines(routes_mentioned(call, args.pattern)),
        _args=args,
    )


def _hashes(call: Call, matches: Sequence[TextMatch]) -> dict[str, str]:
    paths = dict.fromkeys(match.path for match in matches)
    if len(paths) > _HASHED_FILES:
        return {}
    call.session.shown |= {path: call.index.files[path].hash for path in paths}
    return {
        label: file_hash(call.index.files[path].hash) for path, label in short_labels(call, paths).items()
    }


def _offset(args: SearchCode) -> int:
    cursor = args.cursor.removeprefix("offset=")
    if cursor and not cursor.isdecimal():
        raise UserError(
            f"cursor {args.cursor!r} is not from this tool. Use the offset on the last reply's last line."
        )
    return int(cursor) if cursor else args.offset


def _path_test(call: Call, args: SearchCode) -> Callable[[str], bool]:
    is_under = call.workspace.prefix(args.path_prefix)
    if not args.glob:
        return is_under
    from codepith.search.path_filter import as_meant, glob_test

    fits = glob_test([as_meant(each, call.index.files) for each in args.glob])
    return lambda path: is_under(path) and fits(path)


def _not_searched(call: Call, inside: Callable[[str], bool], searched: Container[str]) -> dict[str, int]:
    skipped = {
        path: why for path, why in call.skipped_paths().items() if why in _SKIPPED_TEXT and inside(path)
    }
    return dict(Counter(sorted(why for path, why in skipped.items() if path not in searched)))
