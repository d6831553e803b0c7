"""Groups lines of code into statements, and orders those by nearness to the lines that matter.

It reads brackets and indentation, and no grammar, so it serves any language and costs no parse.
"""

import re
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

_LONGEST = 12  # Lines. A longer statement, such as a table of data, is taken in pieces.
_SMALL_BLOCK = 3  # A block of up to this many lines comes with its header.
_HALF_WAY = 6  # A line this far after one that matters is worth half as much. Before it, half as far.

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?:^|\s)(?:#\s|//).*""")
_OPENS_BLOCK = re.compile(r"(?:\{|\bdo(?: \|.*\|)?)$")
_UNFINISHED = re.compile(r"(?:[\\,=+.]|&&|\|\||=>)$")
# A chained call, an operator, an Allman brace, or only closing marks.
_CONTINUES = re.compile(r"\??\.\w|[?+] |: |&&|\|\||\{$|(?:[)\]}]|end\b)[)\]},;]*$")


class Statement(NamedTuple):
    lines: Sequence[int]
    parent: int  # The position of the statement that heads its block, or -1.


def statements_in(code: Mapping[int, str]) -> list[Statement]:
    """`code` holds the text of each line that is not blank, by number."""
    groups: list[list[int]] = []
    depth, is_open = 0, False
    for number, text in code.items():
        bare = _STRING_OR_COMMENT.sub(lambda found: '""' if found[1] else "", text[:500]).strip()
        if groups and len(groups[-1]) < _LONGEST and (is_open or _CONTINUES.match(bare)):
            groups[-1].append(number)
        else:
            groups.append([number])
            depth = 0
        depth = max(depth + sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}")), 0)
        is_open = not _OPENS_BLOCK.search(bare) and (depth > 0 or _UNFINISHED.search(bare) is not None)

    found: list[Statement] = []
    headers: list[tuple[int, int]] = []  # The indentation and position of each open block's header.
    for lines in groups:
        indent = len(code[lines[0]]) - len(code[lines[0]].lstrip())
        while headers and headers[-1][0] >= indent:
            headers.pop()
        found.append(Statement(lines, headers[-1][1] if headers else -1))
        headers.append((indent, len(found) - 1))
    return found


def with_surroundings(statements: Sequence[Statement], lines: Set[int]) -> set[int]:
    """The whole statements of these lines, and the first line of each block round them."""
    found: set[int] = set()
    for statement in statements:
        if not lines.isdisjoint(statement.lines):
            found.update(range(statement.lines[0], statement.lines[-1] + 1))
            parent = statement.parent
            while parent >= 0:
                found.add(statements[parent].lines[0])
                parent = statements[parent].parent
    return found


def by_urgency(statements: Sequence[Statement], focus: Mapping[int, float], head: int) -> list[list[int]]:
    """Each statement's lines, with the headers of the blocks round it. The signature, at `head`, is no such header."""
    bodies: list[list[int]] = [[] for _ in statements]
    headers: list[list[int]] = []
    for statement in statements:
        headers.append([])
        parent = statement.parent
        while parent >= 0 and head not in statements[parent].lines:
            headers[-1] += statements[parent].lines
            bodies[parent] += statement.lines
            parent = statements[parent].parent

    def urgency(at: int) -> float:
        first, last = statements[at].lines[0], statements[at].lines[-1]
        away = ((worth, max(first - line, 2 * (line - last), 0)) for line, worth in focus.items())
        return max(worth / (1 + distance / _HALF_WAY) for worth, distance in away)

    return [
        [*headers[at], *statements[at].lines, *(bodies[at] if len(bodies[at]) <= _SMALL_BLOCK else ())]
        for at in sorted(range(len(statements)), key=urgency, reverse=True)
    ]
