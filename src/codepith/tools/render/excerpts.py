"""Cuts a symbol's code to a number of characters, in whole statements, from those that a question points at."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from codepith.model import Symbol
from codepith.search.pack.statements import Statement, by_urgency, statements_in
from codepith.search.pack.symbol_lines import lines_of
from codepith.tools.wording import clipped, size_of

_LINE_CHARS = 200
_PROSE_LINES_KEPT = 2
_KEY_LINES = 3  # So many of the best lines are kept even in a doc comment.
_OPENING_FOCUS = 0.5  # Against 1 for the line that matches best.
_GAP = "…"


@dataclass(frozen=True)
class Excerpt:
    lines: Sequence[tuple[int, str]]  # Number and text.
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

    def __init__(
        self,
        symbol: Symbol,
        file_lines: Sequence[str],
        focus: Mapping[int, float],
        pinned: Sequence[int] = (),
        shown_elsewhere: Container[int] = (),
    ) -> None:
        """`pinned` lines come before all else, even if the rest of their statements does not fit."""
        self._texts, self._doc, self._comments, self._code = lines_of(symbol, file_lines)
        self._key_lines = sorted(focus, key=lambda line: -focus[line])[:_KEY_LINES]
        opening = max([symbol.line, *self._doc])
        focus = {opening: _OPENING_FOCUS} | {line: focus[line] for line in focus.keys() - set(self._doc)}

        def ordered(statements: Sequence[Statement]) -> list[list[int]]:
            groups = by_urgency(statements, focus, symbol.line)
            return [group for group in groups if not any(line in shown_elsewhere for line in group)]

        self._code_order = [[line] for line in (*pinned, symbol.line) if line in self._texts]
        statements = ordered(statements_in({line: self._texts[line] for line in self._code}))
        telling_comments = [[line] for line in self._key_lines if line in self._comments]
        self._code_order += [*statements[:1], *telling_comments, *statements[1:]]
        self._comment_order = ordered([Statement([line], -1) for line in self._comments])

    def cut(self, max_chars: int, *, with_prose: bool = True) -> Excerpt:
        order = (
            [*self._code_order, self._short_doc(), *self._comment_order] if with_prose else self._code_order
        )
        least, most = 0, len(order)
        while least < most:
            middle = (least + most + 1) // 2
            least, most = (
                (middle, most) if self._of(order[:middle]).size <= max_chars else (least, middle - 1)
            )
        return self._of(order[:least])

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
        # Blank lines stay between kept ones, so that a run of numbers is the file as it is, and safe to replace.
        for one, other in pairwise(self._texts):
            if other - one > 1 and one in chosen and other in chosen:
                chosen.update(range(one, other))
        lines = [(number, clipped(self._texts.get(number, ""), _LINE_CHARS)) for number in sorted(chosen)]
        return Excerpt(lines, gaps, lacks_prose)
