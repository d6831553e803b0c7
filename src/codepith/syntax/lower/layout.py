"""Positions. Trees count bytes, but facts count characters, so that finding a column needs no text."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from codepith.facts.paths import FILE_SCOPE
from codepith.facts.records import Layout
from codepith.model import Symbol


class Lines:
    def __init__(self, text: bytes) -> None:
        self.is_ascii = text.isascii()  # Then no offset needs converting.
        self._lines = text.split(b"\n")
        self._lengths = [len(line) + 1 for line in self._lines]
        self._byte_starts = self._character_starts = list(accumulate(self._lengths, initial=0))
        if not self.is_ascii:
            self._lengths = [len(line) + 1 for line in text.decode(errors="replace").split("\n")]
            self._character_starts = list(accumulate(self._lengths, initial=0))

    def to_characters(self, offset: int) -> int:
        row = bisect_right(self._byte_starts, offset) - 1
        column, line = offset - self._byte_starts[row], self._lines[row]
        if len(line) + 1 != self._lengths[row]:
            column = len(line[:column].decode(errors="replace"))
        return self._character_starts[row] + column

    def name_offset(self, symbol: Symbol) -> int:
        """The byte at which a symbol's name starts."""
        row, column = symbol.line - 1, symbol.column - 1
        if not self.is_ascii:
            column = len(self._lines[row].decode(errors="replace")[:column].encode())
        return self._byte_starts[row] + column

    def layout(self, symbols: Sequence[Symbol]) -> Layout:
        changes = _enclosing_changes(symbols)
        if not self.is_ascii:
            changes = [(self.to_characters(offset), ordinal) for offset, ordinal in changes]
        return Layout(self._lengths, changes)


def _enclosing_changes(symbols: Sequence[Symbol]) -> list[tuple[int, int]]:
    """Each offset at which the innermost symbol changes, with its ordinal."""
    changes = [(0, FILE_SCOPE)]
    around: list[Symbol] = []

    def close(offset: float) -> None:
        while around and around[-1].end <= offset:
            end = around.pop().end
            changes.append((max(end, changes[-1][0]), around[-1].ordinal if around else FILE_SCOPE))

    for symbol in symbols:
        close(symbol.start)
        around.append(symbol)
        changes.append((symbol.start, symbol.ordinal))
    close(float("inf"))
    return changes
