"""Finds a literal or an RE2 expression in one text."""

from collections.abc import Iterator
from typing import Any

from codepith.errors import UserError
from codepith.index.grams import gram_hashes
from codepith.index.text.literals import asks_for_line_ends, required_literals, without_word_edges

_CHARACTER_BYTES = 4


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
