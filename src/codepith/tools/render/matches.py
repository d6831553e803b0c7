"""The matches of a text search, as rows or as blocks with the lines round them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from codepith.index.text.search import TextMatch
from codepith.index.view import file_hash
from codepith.tools.core.context import Call
from codepith.tools.render.short_names import name_in_file
from codepith.tools.wording import clipped, numbered, window

_WITHIN_CHARS = 80  # A selector or a test's title can be longer than the match.
_CONTEXT_LINE_CHARS = 300
_REPLY_CHARS = 60_000


@dataclass(frozen=True)
class Block:
    """Neighbouring matches of one symbol, with the lines round them."""

    path: str
    hash: str
    first_line: int
    lines: Sequence[str]
    _matches: Sequence[TextMatch]


def render_rows(matches: Sequence[TextMatch], *, highlight: bool) -> Iterator[str]:
    by_line: dict[tuple[str, int], list[TextMatch]] = {}
    for match in matches:
        by_line.setdefault((match.path, match.line), []).append(match)
    for first, *others in by_line.values():
        text, column = window(first.text, first.column)
        head = f"{_heading(first._replace(within='') if _spells_its_rule(first) else first)}: "
        yield head + text
        if highlight:
            starts = [(column + each.column - first.column, each.length) for each in (first, *others)]
            marked = {at for start, length in starts for at in range(start, start + max(1, length))}
            carets = "".join("^" if at in marked else " " for at in range(1, max(len(text), column) + 1))
            yield " " * len(head) + carets.rstrip()


def render_blocks(blocks: Sequence[Block]) -> Iterator[str]:
    hashed = set()
    for block in blocks:
        first = block._matches[0]
        others = sorted({match.line for match in block._matches} - {first.line})
        also = f", also {', '.join(map(str, others))}" if others else ""
        yield _heading(first) + also + ("" if block.path in hashed else f" hash={block.hash}")
        hashed.add(block.path)
        yield from numbered(block.lines, block.first_line)


def _spells_its_rule(match: TextMatch) -> bool:
    """Whether the line is a style rule's selector, which is also its name."""
    selector = match.text.strip(" \t{,")
    return match.within.startswith(tuple(".#@&")) and bool(selector) and selector in match.within


def _heading(match: TextMatch) -> str:
    within = f" in {clipped(name_in_file(match.within, match.path), _WITHIN_CHARS)}" if match.within else ""
    return f"{match.path}:{match.line}:{match.column}{within}"


def with_context(
    call: Call, matches: list[TextMatch], before: int, after: int
) -> tuple[list[TextMatch], list[Block]]:
    """As many of the first matches as the reply has room for, and their blocks."""
    while True:
        paths = dict.fromkeys(match.path for match in matches)
        blocks = [block for path in paths for block in _blocks_in(call, path, matches, before, after)]
        if len(matches) < 2 or sum(len(line) + 8 for each in blocks for line in each.lines) <= _REPLY_CHARS:
            return matches, blocks
        matches = matches[: len(matches) // 2]


def _blocks_in(call: Call, path: str, matches: Sequence[TextMatch], before: int, after: int) -> list[Block]:
    """No line is in two blocks. A block whose match was listed earlier, as a definition's is, comes earlier."""
    file = call.index.files[path]
    lines = call.index.lines(file)
    call.session.shown[path] = file.hash
    ranks = {match: rank for rank, match in enumerate(matches) if match.path == path}
    groups: list[list[TextMatch]] = []
    for line, (first, *others) in groupby(sorted(ranks), key=lambda match: match.line):
        last = groups[-1][-1] if groups else None
        if not (last and last.within == first.within and line - before <= last.line + after + 1):
            groups.append([])
        groups[-1] += [first, *others]
    blocks, end = [], 0
    for group, following in zip(
        groups, [*(each[0].line for each in groups[1:]), len(lines) + 1], strict=True
    ):
        start, end = (
            max(end + 1, group[0].line - before),
            min(group[-1].line + after, following - 1),
        )
        columns = {match.line: match.column for match in reversed(group)}
        shown = [
            line if len(line) <= _CONTEXT_LINE_CHARS else window(line, columns.get(number, 1))[0]
            for number, line in enumerate(lines[start - 1 : end], start)
        ]
        blocks.append(Block(path, file_hash(file.hash), start, shown, group))
    return sorted(blocks, key=lambda block: min(ranks[match] for match in block._matches))
