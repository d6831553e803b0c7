"""Text search: runs a pattern over the files whose gram filter allows a match."""

import time
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.index.filters import Filters
from codepith.index.index import Index
from codepith.index.text.pattern import Pattern
from codepith.index.view import ChangedMeanwhile, IndexView
from codepith.model import OUTLINE_KINDS, File, Symbol
from codepith.syntax.registry import language_named
from codepith.workspace.text import NotText

_MOST_SECONDS = 20


class TextMatch(NamedTuple):
    path: str
    line: int
    column: int
    length: int  # In characters, as far as the end of the line.
    text: str
    within: str  # The enclosing symbol.


class TextMatches(NamedTuple):
    matches: list[TextMatch]
    total: int
    files_unread: int  # Above zero only if time ran out.


class MatchCounts(NamedTuple):
    by_file: dict[File, int]  # Source, then tests, then everything that is not code.
    files_unread: int


class Run(NamedTuple):
    """Matches of one file that are listed together."""

    file: File
    size: int
    includes: Callable[[int], bool] | None = None  # Picks them by offset, if they are not all of the file's.


class TextSearch:
    def __init__(self, index: Index | None) -> None:
        self._filters = index.filters if index else Filters()

    def search(
        self, view: IndexView, pattern: Pattern, inside: Callable[[str], bool], offset: int, limit: int
    ) -> TextMatches:
        counts, files_unread = self.count_by_file(view, pattern, inside)
        runs = [Run(file, count) for file, count in counts.items()]
        return TextMatches(page_of(view, pattern, runs, offset, limit), sum(counts.values()), files_unread)

    def count_by_file(self, view: IndexView, pattern: Pattern, inside: Callable[[str], bool]) -> MatchCounts:
        files = sorted((file for file in self.candidates(view, pattern) if inside(file.path)), key=_standing)
        deadline = time.monotonic() + _MOST_SECONDS
        counts: dict[File, int] = {}
        for position, file in enumerate(files):
            checkpoint()
            if time.monotonic() > deadline:
                return MatchCounts(counts, len(files) - position)
            try:
                if count := pattern.count(view.workspace.decode(file.path, view.raw(file)).text):
                    counts[file] = count
            except NotText as error:
                raise ChangedMeanwhile(file.path) from error
        return MatchCounts(counts, 0)

    def candidates(self, view: IndexView, pattern: Pattern) -> list[File]:
        """The files that may hold a match."""
        return self._filters.with_grams(view, pattern.alternatives)


def page_of(
    view: IndexView, pattern: Pattern, runs: Iterable[Run], offset: int, limit: int
) -> list[TextMatch]:
    """One page of the runs' matches. Only the files on that page are read again."""
    matches: list[TextMatch] = []
    for file, size, includes in runs:
        if len(matches) == limit:
            break
        if offset < size:
            spans = (span for span in pattern.spans(view.text(file)) if not includes or includes(span[0]))
            wanted = islice(spans, offset, offset + limit - len(matches))
            matches += (_describe(view, file, start, end) for start, end in wanted)
        offset = max(0, offset - size)
    return matches


def _standing(file: File) -> tuple[bool, bool, str]:
    """Source, then tests, then everything that is not code."""
    language = language_named(file.language) if file.language else None
    return not (language and language.is_code), file.is_test, file.path


def _describe(view: IndexView, file: File, start: int, end: int) -> TextMatch:
    text = view.text(file)
    line_start = text.rfind(b"\n", 0, start) + 1
    line_end = text.find(b"\n", start) % (len(text) + 1)
    return TextMatch(
        path=file.path,
        line=text.count(b"\n", 0, start) + 1,
        column=len(text[line_start:start].decode(errors="replace")) + 1,
        length=len(text[start : min(end, line_end)].decode(errors="replace")),
        text=text[line_start:line_end].decode(errors="replace"),
        within=_short_name(view.enclosing(file, start)),
    )


def _short_name(symbol: Symbol | None) -> str:
    if symbol is None:
        return ""
    return symbol.name if symbol.kind in OUTLINE_KINDS or " " in symbol.qualified else symbol.qualified
