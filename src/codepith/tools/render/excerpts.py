"""Cuts a symbol's code to a number of characters, keeping its head and the lines that a question points at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from codepith.model import Symbol
from codepith.search.pack.symbol_lines import lines_of
from codepith.tools.wording import clipped, size_of

_LINE_CHARS = 200
_PROSE_LINES_KEPT = 2
_GAP = "…"


@dataclass(frozen=True)
class Excerpt:
    lines: Sequence[tuple[int, str]]  # Number and text. Blank lines are never kept.
    gaps_after: Sequence[int]  # Lines of code are left out after these.
    lacks_prose: bool = False

    @property
    def size(self) -> int:
        return size_of(render_excerpt(self))


def render_excerpt(excerpt: Excerpt) -> Iterator[str]:
    gaps = set(excerpt.gaps_after)
    for number, text in excerpt.lines:
        yield f"{number}: {text}"
        if number in gaps:
            yield _GAP


class Cutter:
    """Code comes before comments, and long documentation is cut even where there is room."""

    def __init__(self, symbol: Symbol, file_lines: Sequence[str], key_lines: Sequence[int] = ()) -> None:
        self._symbol, self._key_lines = symbol, key_lines
        self._texts, self._doc, self._comments, self._code = lines_of(symbol, file_lines)

    def cut(self, max_chars: int, *, with_prose: bool = True) -> Excerpt:
        order = self._by_urgency(self._code)
        if with_prose:
            order += [self._short_doc(), *self._by_urgency(self._comments)]
        least, most = 0, len(order)
        while least < most:
            middle = (least + most + 1) // 2
            least, most = (
                (middle, most) if self._of(order[:middle]).size <= max_chars else (least, middle - 1)
            )
        return self._of(order[:least])

    def _by_urgency(self, numbers: Sequence[int]) -> list[list[int]]:
        head = self._symbol.line
        anchors = [number for number in self._key_lines if number not in self._doc]
        opening = max([head, *self._doc])

        def urgency(number: int) -> tuple[int, int]:
            """What follows a matching line says more than what precedes it."""
            from_anchors = [number - each if number >= each else 2 * (each - number) for each in anchors]
            return -1 if number == head else min([2 * abs(number - opening), *from_anchors]), number

        return [[number] for number in sorted(numbers, key=urgency)]

    def _short_doc(self) -> list[int]:
        """Its first lines and any that match, with the marks that open and close it."""
        telling = [number for number in self._doc if any(map(str.isalnum, self._texts[number]))]
        dropped = set(telling[_PROSE_LINES_KEPT:]).difference(self._key_lines)
        if len(dropped) < 2:
            return self._doc
        closing = self._texts[self._doc[-1]].endswith(('"""', "*/"))
        kept = [
            number
            for number in self._doc
            if number < telling[0] or (number in telling and number not in dropped)
        ]
        return kept + self._doc[-1:] * closing

    def _of(self, groups: Sequence[Sequence[int]]) -> Excerpt:
        chosen = {number for group in groups for number in group}
        # A cut in prose is marked too, where it leaves a sentence unfinished.
        runs = (pair for numbers in (self._code, self._doc) for pair in pairwise(numbers))
        gaps = sorted(one for one, other in runs if one in chosen and other not in chosen)
        lacks_prose = bool(chosen) and not chosen.issuperset([*self._doc, *self._comments])
        lines = [(number, clipped(self._texts[number], _LINE_CHARS)) for number in sorted(chosen)]
        return Excerpt(lines, gaps, lacks_prose)
