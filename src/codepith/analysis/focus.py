"""Picks the lines of a long symbol to show: those round one line, or round what matches some words."""

import math
from collections.abc import Sequence

from codepith.index.words import terms_of
from codepith.model import Symbol

_MOST_SIGNATURE_LINES = 12
_MOST_DECORATOR_LINES = 3
_WEAKEST_SHARE = 0.6  # Of the best line's score, for another line to count as a match.


def signature_lines(symbol: Symbol, lines: Sequence[str]) -> range:
    """From its decorators, if those are short, to the line that closes its parameters."""
    first = symbol.start_line if symbol.line - symbol.start_line <= _MOST_DECORATOR_LINES else symbol.line
    depth = 0
    for last in range(symbol.line, min(symbol.line + _MOST_SIGNATURE_LINES, symbol.end_line + 1)):
        depth += lines[last - 1].count("(") - lines[last - 1].count(")")
        if depth <= 0:
            return range(first, last + 1)
    return range(first, symbol.line + 1)


def matching_lines(symbol: Symbol, lines: Sequence[str], focus: str) -> list[int]:
    """The lines that hold the text. Failing that, those with the rarest of its words, best first."""
    numbers = range(symbol.doc_line, symbol.end_line + 1)
    text = focus.strip().partition("\n")[0].strip().casefold()
    if exact := [number for number in numbers if text in lines[number - 1].casefold()]:
        return exact
    wanted = set(terms_of(focus))
    held = {
        number: terms for number in numbers if (terms := wanted.intersection(terms_of(lines[number - 1])))
    }
    rarity = {
        term: math.log(1 + len(numbers) / (1 + sum(term in each for each in held.values())))
        for term in wanted
    }
    scores = {number: sum(rarity[term] for term in sorted(terms)) for number, terms in held.items()}
    least = _WEAKEST_SHARE * max(scores.values(), default=0)
    return sorted(
        (number for number in scores if scores[number] >= least), key=lambda number: -scores[number]
    )


def lines_round(symbol: Symbol, anchors: Sequence[int], before: int, after: int, most: int) -> set[int]:
    """The surroundings of as many of the first anchors as fit in `most` lines. The first is always there."""
    chosen: set[int] = set()
    for anchor in anchors:
        around = range(max(symbol.doc_line, anchor - before), min(symbol.end_line, anchor + after) + 1)
        if not chosen:
            chosen.update(sorted(around, key=lambda number: abs(number - anchor))[: max(most, 1)])
        elif len(chosen.union(around)) <= most:
            chosen.update(around)
    return chosen
