"""Text search: a literal or an RE2 expression, over the files whose gram filter allows a match."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.index.grams import gram_hashes, holding_all
from codepith.index.index import Index
from codepith.index.view import ChangedMeanwhile, IndexView
from codepith.model import OUTLINE_KINDS, File, Symbol
from codepith.search.literals import asks_for_line_ends, required_literals, without_word_edges
from codepith.syntax.registry import language_named
from codepith.workspace.text import NotText, decode

_MOST_SECONDS = 20
_CHARACTER_BYTES = 4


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


class Pattern:
    def __init__(self, pattern: str, *, regex: bool, ignore_case: bool) -> None:
        pattern = pattern.replace("\r\n", "\n")
        self._needle = pattern.encode()
        self._fold = ignore_case
        self._expression: Any = None
        self._opens_word = self._closes_word = False
        if regex and not pattern.isascii():  # RE2's `\b` knows only ASCII, so it is checked here instead.
            self._opens_word, pattern, self._closes_word = without_word_edges(pattern)
        if regex or (ignore_case and not pattern.isascii()):
            self._expression = _compile(pattern, regex, ignore_case)
        elif ignore_case:
            self._needle = self._needle.lower()
        options = required_literals(pattern) if regex else [[pattern]]
        # Case is folded for ASCII alone in the filters, and an expression can turn folding on by itself.
        ascii_only = ignore_case or regex
        self.alternatives = [gram_hashes(map(str.encode, each), ascii_only=ascii_only) for each in options]

    def spans(self, text: bytes) -> Iterator[tuple[int, int]]:
        if self._expression:
            yield from self._regex_spans(text)
            return
        text = text.lower() if self._fold else text
        end = 0
        while (start := text.find(self._needle, end)) >= 0:
            end = start + len(self._needle)
            yield start, end

    def count(self, text: bytes) -> int:
        if self._expression:
            return sum(1 for _ in self.spans(text))
        return (text.lower() if self._fold else text).count(self._needle)

    def _regex_spans(self, text: bytes) -> Iterator[tuple[int, int]]:
        """An empty match, as of `^`, counts only as the first match of its line."""
        last_line_end = len(text) - text.endswith(b"\n") if text else -1
        matched_line_end = -1
        for match in self._expression.finditer(text):
            start, end = match.span()
            if start == end and not matched_line_end < start <= last_line_end:
                continue
            if (self._opens_word and not _is_word_edge(text, start)) or (
                self._closes_word and not _is_word_edge(text, end)
            ):
                continue
            if start > matched_line_end:
                matched_line_end = text.find(b"\n", start) % (len(text) + 1)
            yield start, end


def _is_word_edge(text: bytes, offset: int) -> bool:
    before = text[max(offset - _CHARACTER_BYTES, 0) : offset].decode(errors="ignore")[-1:]
    after = text[offset : offset + _CHARACTER_BYTES].decode(errors="ignore")[:1]
    return (before.isalnum() or before == "_") != (after.isalnum() or after == "_")


def _compile(pattern: str, regex: bool, ignore_case: bool) -> Any:
    import re2

    options = re2.Options()
    options.case_sensitive, options.log_errors, options.never_capture = not ignore_case, False, True
    options.literal = not regex
    # A match stays within a line, unless the pattern asks for a line end.
    options.never_nl = not (asks_for_line_ends(pattern) if regex else "\n" in pattern)
    try:
        return re2.compile((b"(?m)" if regex else b"") + pattern.encode(), options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise UserError(
            f"Invalid regex: {cause.replace('(?m)', '')}. The syntax is RE2's, which has no lookaround or "
            "backreferences. Leave regex off to match the text as it is."
        ) from None


class TextSearch:
    """Holds the gram filters of a project in memory."""

    def __init__(self, index: Index) -> None:
        self._revision = -1
        self._filters: dict[int, bytes] = {}
        self._by_size: list[list[tuple[int, bytes]]] = []

    def search(
        self, view: IndexView, pattern: Pattern, inside: Callable[[str], bool], offset: int, limit: int
    ) -> TextMatches:
        files = sorted((file for file in self._candidates(view, pattern) if inside(file.path)), key=_standing)
        deadline = time.monotonic() + _MOST_SECONDS
        matches: list[TextMatch] = []
        total = 0
        for position, file in enumerate(files):
            checkpoint()
            if time.monotonic() > deadline:
                return TextMatches(matches, total, len(files) - position)
            try:
                count = pattern.count(decode(view.raw(file)).text)
            except NotText as error:
                raise ChangedMeanwhile(file.path) from error
            if count and len(matches) < limit and total + count > offset:
                skipped = max(0, offset - total)
                spans = islice(pattern.spans(view.text(file)), skipped, skipped + limit - len(matches))
                matches += (_describe(view, file, start, end) for start, end in spans)
            total += count
        return TextMatches(matches, total, 0)

    def _candidates(self, view: IndexView, pattern: Pattern) -> list[File]:
        if not all(pattern.alternatives):
            return list(view.files.values())
        self._catch_up(view)
        ids = {
            file_id
            for hashes in pattern.alternatives
            for filters in self._by_size
            for file_id in holding_all(filters, hashes)
        }
        return [view.files_by_id[file_id] for file_id in ids]

    def _catch_up(self, view: IndexView) -> None:
        if view.revision == self._revision:
            return
        self._filters = {key: bits for key, bits in self._filters.items() if key in view.files_by_id}
        if missing := view.files_by_id.keys() - self._filters.keys():
            self._filters.update(
                view.db.execute("SELECT file, bits FROM grams WHERE file >= ?", (min(missing),))
            )
        by_size = defaultdict(list)
        for entry in self._filters.items():
            by_size[len(entry[1])].append(entry)
        self._by_size, self._revision = list(by_size.values()), view.revision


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
