"""What a word is, going by its place in the tree alone: part of a string, a shorthand, a bare name."""

import re
from typing import NamedTuple

from codepith.syntax.source_file import SourceFile

_STRING = re.compile(
    r"(?!concatenated|chained).*(string|heredoc|nowdoc|text_block|template_literal)(?!_array)"
)
_STATEMENT = "expression_statement"
_MEMBER_NAMES = ("property_identifier", "field_identifier")  # Spelt like a variable, but looked up elsewhere.


class StringLiteral(NamedTuple):
    start: int
    end: int
    is_heredoc: bool  # Its first line is content, with no quote before it.
    is_docstring: bool  # It stands alone as a statement, where it has no value.


def string_at(source: SourceFile, offset: int) -> StringLiteral | None:
    strings = [node for node in source.ancestors(offset) if node.is_named and _STRING.match(node.type)]
    if not strings:
        return None
    string, parent = strings[-1], strings[-1].parent
    is_docstring = parent is not None and parent.type == _STATEMENT and parent.named_child_count == 1
    return StringLiteral(*string.byte_range, "doc" in string.type, is_docstring)


def is_markup(source: SourceFile, offset: int) -> bool:
    """Whether it lies outside every script and expression, as a plain attribute of a page or a component does."""
    return source.node_at(offset) is None


class Word:
    """The word that starts at an offset."""

    def __init__(self, source: SourceFile, start: int, end: int | None = None) -> None:
        self.source, self.start, self._end, self._spec = source, start, end, source.spec.edits
        self._node = node = source.node_at(start, end)
        self._parent = node.parent if node else None
        self._type = node.type if node else ""
        self._parent_type = self._parent.type if self._parent else None

    @property
    def is_whole(self) -> bool:
        """Whether `start` and `end` are those of one token, which is no keyword."""
        node = self._node
        return node is not None and node.is_named and node.byte_range == (self.start, self._end)

    @property
    def is_tag(self) -> bool:
        """`<Total />`"""
        return self._parent_type in self._spec.tags

    @property
    def is_shorthand(self) -> bool:
        """`{ total }`, where one word is both a key and a variable."""
        return "shorthand" in self._type + (self._parent_type or "")

    @property
    def is_pattern(self) -> bool:
        """`const { total } = cart`"""
        return "pattern" in self._type or self._parent_type == "field_pattern"

    @property
    def is_ambient(self) -> bool:
        """Under TypeScript's `declare`, which describes what something else defines."""
        return any(each.type == "ambient_declaration" for each in self.source.ancestors(self.start))

    @property
    def is_loose_in_macro(self) -> bool:
        """`check!(total)`, where it is neither called nor part of a path. The macro can make it mean anything."""
        text, node = self.source.text, self._node
        if node is None or self._parent_type != self._spec.macro_input:
            return False
        is_called = text.startswith((b"(", b"::", b"!"), node.end_byte)
        return not is_called and not text.endswith((b"::", b"."), 0, self.start)

    @property
    def binding_start(self) -> int:
        """Where a shorthand starts, with its modifiers: at `ref` in Rust's `Cart { ref mut total }`."""
        return (
            self._parent.start_byte if self._parent and self._parent_type == "field_pattern" else self.start
        )

    @property
    def is_bare(self) -> bool:
        """Whether it is looked up in the scopes around it: `total`, but not `cart.total` or `pay(total=1)`."""
        if self._node is None or self._type in _MEMBER_NAMES or "string" in self._type:
            return False
        if self._parent_type == self._spec.named_argument and self._node.prev_sibling is None:
            return False
        text, end = self.source.text, self.start
        if not text.endswith((b".", b"->", b"::"), 0, end):  # Spares a climb up the tree in a long chain.
            end = self.source.code_before(end) + 1
        return not text.endswith((b".", b"->", b"::"), 0, end) or text.endswith(b"...", 0, end)
