"""One version of one file: its text and, on first use, its lines, tree and symbols."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from codepith.model import CALLABLE_KINDS, NOT_INDEXED, TYPE_KINDS, File, Symbol
from codepith.syntax.spec import spec_of

if TYPE_CHECKING:  # No grammar is loaded until a tree is asked for.
    from tree_sitter import Node

    from codepith.facts.signatures import CallSite, Signature
    from codepith.syntax.calls import CallReader
    from codepith.syntax.parsing import Layer

SPACE = b" \t\n\f"


class Span(NamedTuple):
    """A range of bytes of the clean text. `end` is just past it."""

    start: int
    end: int


class SourceFile:
    """A file's clean text, whether it is on disk, in a past revision or only planned.

        source = SourceFile.of("cart.py", "python", b"def total():  # In cents.\\n    return 0\\n")
        source.symbols[0].qualified  # "total"
        source.comment_at(16)        # Span(14, 25)

    `layers`, `node_at` and `ancestors` expose the tree, and are for `syntax` alone.
    """

    def __init__(
        self, file: File, text: bytes, symbols: Sequence[Symbol] | None = None, all_keys: bool = False
    ) -> None:
        """`symbols`, where the index has them, spare a parse. With `all_keys`, nested keys are symbols too."""
        self.file, self.text, self.all_keys = file, text, all_keys
        self.path, self.language, self.spec = file.path, file.language, spec_of(file.language)
        if symbols is not None:
            self.symbols = symbols

    # Cached, since a trial edit is usually the final one, and one edit's result the next one's input.
    @staticmethod
    @lru_cache(maxsize=6)
    def of(
        path: str, language: str, text: bytes, is_test: bool = False, all_keys: bool = False, /
    ) -> "SourceFile":
        """A version that the index need not hold."""
        return SourceFile(File(NOT_INDEXED, path, language, is_test=is_test), text, all_keys=all_keys)

    def with_text(self, text: bytes) -> "SourceFile":
        """Another version of the same file."""
        return SourceFile.of(self.path, self.language, text, self.file.is_test, self.all_keys)

    @cached_property
    def lines(self) -> list[str]:
        """Line 1 is at position 0."""
        return split_lines(self.text)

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

    @cached_property
    def symbols(self) -> Sequence[Symbol]:
        """In the file's order. Raises `ParseTimeout` if a grammar gets stuck."""
        from codepith.syntax.extract import extract_symbols

        return extract_symbols(self.file, self.text, all_keys=self.all_keys)

    def parent_of(self, symbol: Symbol) -> Symbol | None:
        return self.symbols[symbol.parent] if symbol.parent >= 0 else None

    def defined_in(self, start: int, end: int) -> list[Symbol]:
        """The outermost symbols that start in a span."""
        inside = {each.ordinal: each for each in self.symbols if start <= each.start < end}
        return [each for each in inside.values() if each.parent not in inside]

    @cached_property
    def bases(self) -> dict[int, set[str]]:
        """By the ordinal of a type, the last name of each base, interface or mixin, as written."""
        from codepith.syntax.extract import extract_bases

        return extract_bases(self.file, self.text)

    def head_of(self, symbol: Symbol) -> str:
        """A symbol's decorators, and the line of its name."""
        end = self.line_end(self.offset_of(symbol.line, 1))
        return self.text[symbol.start : min(end, symbol.end)].decode(errors="replace")

    def signature_of(self, symbol: Symbol) -> "Signature | None":
        """None if it has no parameter list, or one that cannot be read."""
        offset = self.offset_of(symbol.line, symbol.column)
        name = self.node_at(offset) if symbol.kind in CALLABLE_KINDS | TYPE_KINDS else None
        return name and self._reader_at(offset).signature(name, symbol, self.head_of(symbol))

    def call_at(self, offset: int) -> "CallSite | None":
        """The call of the name at an offset. None if no arguments follow: a decorator, a tag, a callback."""
        name = self.node_at(offset)
        return name and self._reader_at(offset).call(name)

    def calls_around(self, offset: int) -> list[int]:
        """The line on which each list of arguments that holds a byte opens."""
        nodes = list(self.ancestors(offset))
        reader = self._reader_at(offset) if nodes else None
        return [node.start_point.row + 1 for node in nodes if reader and reader.is_arguments(node)]

    def _reader_at(self, offset: int) -> "CallReader":
        from codepith.syntax.calls import CallReader

        languages = [language for language, root in self.layers if root.start_byte <= offset < root.end_byte]
        return CallReader(self.text, self.spec.calls, languages[-1])

    @cached_property
    def layers(self) -> "list[Layer]":
        """The file's own tree, then one for each embedded block."""
        from codepith.syntax.parsing import parse

        return parse(self.text, self.language) if self.language else []

    @property
    def has_errors(self) -> bool:
        """Whether the grammar rejects any of the text."""
        return any(layer.root.has_error for layer in self.layers)

    def node_at(self, start: int, end: int | None = None) -> "Node | None":
        """The smallest node around a span, or around one byte, in the innermost embedded block."""
        end = start + 1 if end is None else end
        for _, root in reversed(self.layers):
            if root.start_byte <= start and end <= root.end_byte:
                return root.descendant_for_byte_range(start, end)
        return None

    def ancestors(self, offset: int) -> "Iterator[Node]":
        """The node at a byte, and then each that holds it."""
        node = self.node_at(offset)
        while node is not None:
            yield node
            node = node.parent

    def text_of(self, node: "Node") -> bytes:
        """`node.text` is the masked text that the grammar read. This is the file's own."""
        return self.text[node.start_byte : node.end_byte]

    @cached_property
    def attributes(self) -> dict[int, int]:
        """The end of each decorator or annotation, by its start."""
        from codepith.syntax.symbols.captures import capture

        return capture(self.layers, self.file.is_test).attributes

    @cached_property
    def comment_marks(self) -> tuple[bytes, ...]:
        """What can open a comment, also in an embedded block."""
        specs = [self.spec, *(spec_of(each.language) for each in self.spec.parsing.injections)]
        marks = [
            mark for spec in specs for mark in (*spec.line_comments, *(b[0] for b in spec.block_comments))
        ]
        return tuple(mark.encode() for mark in marks)

    def comment_at(self, offset: int) -> Span | None:
        comments = [node for node in self.ancestors(offset) if "comment" in node.type]
        return Span(*comments[-1].byte_range) if comments else None

    def code_after(self, offset: int) -> int:
        """The first byte from here on that is neither space nor comment, or the text's length."""
        while True:
            while offset < len(self.text) and self.text[offset] in SPACE:
                offset += 1
            if offset == len(self.text) or not (comment := self.comment_at(offset)):
                return offset
            offset = max(comment.end, offset + 1)

    def code_before(self, offset: int) -> int:
        """The last such byte before here, or -1."""
        while True:
            while offset and self.text[offset - 1] in SPACE:
                offset -= 1
            if not offset or not (comment := self.comment_at(offset - 1)):
                return offset - 1
            offset = min(comment.start, offset - 1)


def split_lines(text: bytes) -> list[str]:
    """Splits as an editor does: a form feed or U+2028 ends no line."""
    lines = text.decode(errors="replace").split("\n")
    return lines if lines[-1] else lines[:-1]


def indent_of(line: bytes) -> bytes:
    return line[: len(line) - len(line.lstrip(b" \t"))]
