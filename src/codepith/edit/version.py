"""One version of a file's text, and what its grammar makes of it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from tree_sitter import Node

from codepith.edit.splices import Splice, spliced
from codepith.model import Definition
from codepith.syntax.captures import capture
from codepith.syntax.extract import extract
from codepith.syntax.parsing import Layer, parse, spec_of

SPACE = b" \t\n\f"
_STRING_NODE = re.compile(
    r"(?!concatenated|chained).*(string|heredoc|nowdoc|text_block|template_literal)(?!_array)"
)


class Version:
    def __init__(self, text: bytes, language: str, is_test: bool) -> None:
        self.text, self.language, self.is_test = text, language, is_test
        self.spec = spec_of(language)

    @cached_property
    def definitions(self) -> Sequence[Definition]:
        return extract(self.text, self.language, is_test=self.is_test, with_uses=False).definitions

    @cached_property
    def layers(self) -> list[Layer]:
        return parse(self.text, self.language)

    @cached_property
    def attributes(self) -> dict[int, int]:
        """The start and end of each decorator or annotation."""
        return capture(self.layers, self.is_test).attributes

    @cached_property
    def comment_marks(self) -> tuple[bytes, ...]:
        specs = [self.spec, *(spec_of(entry["language"]) for entry in self.spec.embedded)]
        marks = [
            mark for spec in specs for mark in (*spec.line_comments, *(b[0] for b in spec.block_comments))
        ]
        return tuple(mark.encode() for mark in marks)

    def changed(self, splices: Sequence[Splice]) -> "Version":
        return version_of(spliced(self.text, splices), self.language, self.is_test)

    def line_start(self, offset: int) -> int:
        return self.text.rfind(b"\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        end = self.text.find(b"\n", offset)
        return len(self.text) if end < 0 else end

    def line_of(self, offset: int) -> int:
        return self.text.count(b"\n", 0, offset) + 1

    def offset_of(self, line: int, column: int) -> int:
        start = self._line_starts[line - 1]
        return start + len(self.text[start : self.line_end(start)].decode()[: column - 1].encode())

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(b"\n", self.text))]

    def indent_at(self, offset: int) -> bytes:
        return indent_of(self.text[self.line_start(offset) : self.line_end(offset)])

    def node_at(self, start: int, end: int) -> Node | None:
        """The smallest node around a span, in the innermost embedded block."""
        for _, root in reversed(self.layers):
            if root.start_byte <= start and end <= root.end_byte:
                return root.descendant_for_byte_range(start, end)
        return None

    def ancestors(self, offset: int) -> Iterator[Node]:
        node = self.node_at(offset, offset + 1)
        while node is not None:
            yield node
            node = node.parent

    def comment_at(self, offset: int) -> Node | None:
        comments = [node for node in self.ancestors(offset) if "comment" in node.type]
        return comments[-1] if comments else None

    def string_at(self, offset: int) -> Node | None:
        strings = [node for node in self.ancestors(offset) if node.is_named and _STRING_NODE.match(node.type)]
        return strings[-1] if strings else None

    def is_docstring(self, string: Node) -> bool:
        """A string that stands alone as a statement, where it has no value."""
        statement = string.parent
        return (
            statement is not None
            and statement.type == "expression_statement"
            and statement.named_child_count == 1
        )

    def code_after(self, offset: int) -> int:
        """The first byte from here on that is neither space nor comment, or the text's length."""
        while True:
            while offset < len(self.text) and self.text[offset] in SPACE:
                offset += 1
            if offset == len(self.text) or not (comment := self.comment_at(offset)):
                return offset
            offset = max(comment.end_byte, offset + 1)

    def code_before(self, offset: int) -> int:
        """The last such byte before here, or -1."""
        while True:
            while offset and self.text[offset - 1] in SPACE:
                offset -= 1
            if not offset or not (comment := self.comment_at(offset - 1)):
                return offset - 1
            offset = min(comment.start_byte, offset - 1)

    def defined_in(self, start: int, end: int) -> list[Definition]:
        """The outermost definitions that start in a span."""
        inside = {n: each for n, each in enumerate(self.definitions) if start <= each.start < end}
        return [each for each in inside.values() if each.parent not in inside]


@lru_cache(maxsize=6)  # A trial splice is usually the final one, and one edit's result the next one's input.
def version_of(text: bytes, language: str, is_test: bool) -> Version:
    return Version(text, language, is_test)


def indent_of(line: bytes) -> bytes:
    return line[: len(line) - len(line.lstrip(b" \t"))]
