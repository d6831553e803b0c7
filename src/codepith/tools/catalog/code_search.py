from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from codepith.errors import UserError
from codepith.model import File
from codepith.search.path_filter import path_test
from codepith.syntax.registry import all_languages, language_named
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, IsPath, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.render.searching import Query, ask, caveats, nothing_found
from codepith.tools.render.served_urls import route_lines, routes_mentioned
from codepith.tools.render.short_names import short_name
from codepith.tools.wording import clipped, window

if TYPE_CHECKING:
    from codepith.search.engine import Answer
    from codepith.search.ranking.hits import Hit

# The first hits are the ones that get read, so they show more.
_LEADING_HITS, _LEADING_LINES, _TRAILING_LINES = 3, 3, 1
_FAR_BEHIND = 4.0  # In log odds. Such a hit is only named.
_LINE_WIDTH = 160


@dataclass(frozen=True, kw_only=True)
class CodeSearch:
    """Find code by what it does: plain words, a name, or a whole bug report or trace."""

    query: Query
    limit: Annotated[int, Range(most=100)] = 10
    path_filter: Annotated[str, Help("Folder, glob or part of a path"), IsPath] = ""
    language: str = ""
    code_only: Annotated[bool, Help("No docs or data files", for_agents=False)] = False


@dataclass(frozen=True)
class Match:
    path: str
    start_line: int
    end_line: int
    kind: str
    name: str
    score: float
    parts: dict[str, float]
    passage_parts: dict[str, float]
    snippet: dict[int, str]
    is_part: bool  # The lines are one part of a long symbol.


@dataclass(frozen=True)
class Matches:
    hits: list[Match]
    weak: bool
    corrections: dict[str, str]
    notes: list[str]

    def __bool__(self) -> bool:
        return bool(self.hits)


def render_matches(found: Matches) -> Iterator[str]:
    yield from found.notes
    for hit in found.hits:
        title = f"{hit.kind} {short_name(hit.name)}" if hit.name else hit.kind
        yield f"{hit.path}:{hit.start_line}-{hit.end_line} {'in ' * hit.is_part}{title} ({hit.score:.1f})"
        for number, line in hit.snippet.items():
            yield f"{number}: {line}"


@tool(
    render=render_matches,
    group=Group.FIND,
    lean=True,
    example='"where is the discount applied"',
)
def code_search(call: Call, args: CodeSearch) -> Matches:
    from codepith.search.engine import Scope

    answer = ask(call, args.query, args.limit, Scope(_file_test(call, args), code_only=args.code_only))
    hits = [
        _match(call, hit, answer.terms, _snippet_lines(answer, rank)) for rank, hit in enumerate(answer.hits)
    ]
    notes = [*caveats(call, answer), *route_lines(routes_mentioned(call, args.query))]
    if not hits:
        filters = {
            "pathFilter": args.path_filter,
            "language": args.language,
            "codeOnly": args.code_only and "true",
        }
        notes.append(nothing_found(args.query, answer, " ".join(f"{k}={v}" for k, v in filters.items() if v)))
    return Matches(hits, answer.is_weak, answer.corrections, notes)


def _snippet_lines(answer: "Answer", rank: int) -> int:
    if rank < _LEADING_HITS:
        return _TRAILING_LINES if answer.is_weak else _LEADING_LINES
    hit = answer.hits[rank]
    is_close = answer.hits[0].score - hit.score < _FAR_BEHIND or "frame" in hit.passage_parts
    return _TRAILING_LINES if is_close and not answer.is_weak else 0


def _match(call: Call, hit: "Hit", terms: Sequence[str], most_lines: int) -> Match:
    lines = call.index.lines(hit.file)
    is_part = (
        hit.symbol is not None and hit.end_line - hit.start_line < hit.symbol.end_line - hit.symbol.start_line
    )
    first = hit.symbol.line if hit.symbol else hit.start_line
    # A lone line is the one that matched, since the hit's own line already names the symbol.
    wanted = [*hit.key_lines[:1], first, *hit.key_lines[1:]]
    shown = sorted(
        list(dict.fromkeys(n for n in wanted if n <= len(lines) and lines[n - 1].strip()))[:most_lines]
    )
    snippet = {number: _round_the_match(lines[number - 1], terms) for number in shown}
    name = hit.symbol.qualified if hit.symbol else ""
    return Match(
        hit.file.path,
        hit.start_line,
        hit.end_line,
        hit.kind,
        name,
        hit.score,
        hit.parts,
        hit.passage_parts,
        snippet,
        is_part,
    )


def _round_the_match(line: str, terms: Sequence[str]) -> str:
    """A paragraph is often one line, and its start may hold nothing of the question."""
    # A stem may end in a letter that its word lacks: `retri`.
    places = (line.lower().find(term.removesuffix("i") or term) for term in terms)
    place = next((each for each in places if each >= 0), 0)
    if len(line) <= _LINE_WIDTH or place < _LINE_WIDTH * 3 // 4:
        return clipped(line, _LINE_WIDTH)
    return window(line, place + 1, _LINE_WIDTH)[0]


def _file_test(call: Call, args: CodeSearch) -> Callable[[File], bool] | None:
    if not args.path_filter and not args.language:
        return None
    language = language_named(args.language)
    if args.language and language is None:
        known = ", ".join(each.name for each in all_languages())
        raise UserError(
            f"Unknown language {args.language!r}. Use one of {known}; or pathFilter=*.ext for any other."
        )
    has_path = path_test(call.workspace, call.index.files, args.path_filter)
    names = {language.name, *language.includes} if language else None
    return lambda file: (names is None or file.language in names) and has_path(file.path)
