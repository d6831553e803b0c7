"""Drafts: the planned changes of one file, and the cuts that leave its layout tidy."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from codepith.edit.source_change import TextEdit, in_order, spliced
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import Binding, Import
from codepith.syntax.source_file import SourceFile, Span

# Stands where code was cut, until the gaps round it are closed. No text file holds a NUL.
_CUT = b"\0"
_CUT_LINES = re.compile(rb"(\A|\n+)(?:[ \t]*\0[\0 \t]*(?:\n+|\Z))+")
_LAST_ON_LINE = re.compile(rb",[ \t]*(?:(?:#|//).*)?\n")
_LINE_COMMENT = re.compile(rb";?[ \t]*(?:(?:#|//).*)?(?=\n|\Z)|; *")


@dataclass
class Draft:
    """Offsets are those of `outline`, the file as it is. A new file starts with its header."""

    outline: Outline
    edits: list[TextEdit] = field(default_factory=list)
    cuts: list[Span] = field(default_factory=list)  # The code that leaves.
    dropped: list[Import] = field(default_factory=list)
    added: list[Binding] = field(default_factory=list)

    def replace(self, start: int, end: int, text: str) -> None:
        if (edit := TextEdit(start, end, text.encode())) not in self.edits:
            self.edits.append(edit)

    def insert_below(self, found: Import, statement: str) -> None:
        """Beside an import, so that it runs when that one does."""
        source, start = self.outline.source, found.statement.start
        end, indent = with_line_end(source, found.statement).end, source.indent_at(start)
        if source.line_start(start) + len(indent) == start and end == source.line_end(end):
            self.replace(end, end, f"\n{indent.decode()}{statement}")
        else:  # It shares its line.
            self.replace(start, start, f"{statement.rstrip(';')}; ")

    def add(self, binding: Binding) -> None:
        if binding not in self.added:
            self.added.append(binding)

    def is_cut(self, offset: int) -> bool:
        return holds(self.cuts, offset)


def holds(spans: Iterable[Span], offset: int) -> bool:
    return any(start <= offset < end for start, end in spans)


def edited(source: SourceFile, edits: Iterable[TextEdit], span: Span | None = None) -> bytes:
    """The text, or a span of it, with the edits that lie there."""
    first, last = span or (0, len(source.text))
    inside = in_order(source, [each for each in edits if first <= each.start and each.end <= last])
    shifted = [TextEdit(each.start - first, each.end - first, each.text) for each in inside]
    return _without_gaps(spliced(source.text[first:last], shifted))


def cut(span: Span) -> TextEdit:
    return TextEdit(*span, _CUT)


def with_line_end(source: SourceFile, span: Span) -> Span:
    """With its semicolon, and the comment that ends its line."""
    rest = _LINE_COMMENT.match(source.text, span.end)
    return Span(span.start, rest.end()) if rest else span


def _without_gaps(text: bytes) -> bytes:
    """Of the blank lines above and below what was cut, the larger gap stays."""

    def gap(match: re.Match[bytes]) -> bytes:
        above, below = match[1], match[0][len(match[0].rstrip(b"\n")) :]
        if match.end() == len(text) or text[match.end() :].lstrip(b" \t")[:1] in b")}":
            return above[:1]
        opens_block = not above or text[match.start() - 1] in b"({:"
        return above if opens_block else max(above, below)

    return _CUT_LINES.sub(gap, text).replace(_CUT, b"")


def without_items(
    source: SourceFile, items: Sequence[Import], dropped: Sequence[Import]
) -> Iterator[TextEdit]:
    """Takes some names out of a list with commas. A name on a line of its own takes its comment along."""
    text = source.text
    for is_dropped, numbered in groupby(enumerate(items), key=lambda pair: pair[1] in dropped):
        if not is_dropped:
            continue
        numbers = [number for number, _ in numbered]
        start, end = items[numbers[0]].span.start, items[numbers[-1]].span.end
        if (comma := _LAST_ON_LINE.match(text, end)) and not text[source.line_start(start) : start].strip():
            yield TextEdit(source.line_start(start), comma.end(), b"")
        elif numbers[-1] + 1 < len(items):
            yield TextEdit(start, items[numbers[-1] + 1].span.start, b"")
        elif numbers[0]:
            yield TextEdit(items[numbers[0] - 1].span.end, end, b"")
        else:
            yield TextEdit(start, end + text.startswith(b",", end), b"")
