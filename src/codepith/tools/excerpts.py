"""Cuts a symbol's code to a number of characters, keeping its head and the lines that a question points at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from codepith.model import Symbol

_LINE_CHARS = 200
_DOC_LINES_KEPT = 3
_GAP = "…"
_FAR = 10**6


@dataclass(frozen=True)
class Excerpt:
    lines: Sequence[tuple[int, str]]  # Number and text. Blank lines are never kept.
    gaps_after: Sequence[int]  # Lines after which something is left out.

    @property
    def size(self) -> int:
        return sum(len(line) + 1 for line in render_excerpt(self))


def render_excerpt(excerpt: Excerpt) -> Iterator[str]:
    gaps = set(excerpt.gaps_after)
    for number, text in excerpt.lines:
        yield f"{number}: {text}"
        if number in gaps:
            yield _GAP


def excerpt_of(
    symbol: Symbol, file_lines: Sequence[str], key_lines: Sequence[int], max_chars: int
) -> Excerpt:
    """Long documentation is cut even where there is room: the question is about the code."""
    texts = {
        number: text if len(text) <= _LINE_CHARS else text[:_LINE_CHARS] + _GAP
        for number in range(symbol.doc_line, symbol.end_line + 1)
        if (text := file_lines[number - 1].rstrip())
    }
    numbers = list(texts)
    prose = _documentation(symbol, texts)
    telling = [number for number in prose if any(map(str.isalnum, texts[number]))]
    dropped = (
        set(prose[prose.index(telling[_DOC_LINES_KEPT]) :]) if len(telling) > _DOC_LINES_KEPT + 1 else set()
    )
    # The closing quotes stay, or the code after them would read as prose.
    wanted = [number for number in numbers if number not in dropped or number in (*key_lines, prose[-1])]
    places = {number: position for position, number in enumerate(wanted)}
    anchors = [places[number] for number in key_lines if number in places and number not in prose]
    head = places.get(symbol.line, 0)

    def urgency(position: int) -> tuple[float, int]:
        """What follows a matching line says more than what precedes it."""
        if position == head:
            return -1, 0
        distances = (
            position - anchor if position >= anchor else 2 * (anchor - position) for anchor in anchors
        )
        return min(min(distances, default=_FAR), 3 * abs(position - head)), position

    def of(kept: Sequence[int]) -> Excerpt:
        chosen = {wanted[position] for position in kept}
        gaps = [a for a, b in pairwise(numbers) if a in chosen and b not in chosen]
        return Excerpt([(number, texts[number]) for number in sorted(chosen)], gaps)

    order = sorted(range(len(wanted)), key=urgency)
    least, most = 0, len(order)
    while least < most:
        middle = (least + most + 1) // 2
        least, most = (middle, most) if of(order[:middle]).size <= max_chars else (least, middle - 1)
    return of(order[:least])


def _documentation(symbol: Symbol, texts: dict[int, str]) -> list[int]:
    """The lines of its doc comment, or else of its docstring."""
    if symbol.doc_line < symbol.start_line or not symbol.doc:
        return [number for number in texts if number < symbol.start_line]
    quoted = [number for number, text in texts.items() if '"""' in text]
    if (
        len(quoted) < 2
        or texts[quoted[0]].count('"""') > 1
        or not texts[quoted[0]].lstrip(" \tr").startswith('"""')
    ):
        return []
    return [number for number in texts if quoted[0] <= number <= quoted[1]]
