"""What a word is, going by its place in the tree alone: part of a string, a label, a bare name."""

import re
from enum import Enum, auto
from typing import NamedTuple

from codepith.syntax.source_file import SourceFile

_STRING = re.compile(
    r"(?!concatenated|chained).*(string|heredoc|nowdoc|text_block|template_literal)(?!_array)"
)
_FUNCTION = re.compile(r"(?:function|method)_(?:definition|declaration|item)|method")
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


class Named(Enum):
    """What a word is the name of."""

    PROPERTY = auto()  # `{ total: 1 }`
    ARGUMENT = auto()  # `pay(total=1)`
    FUNCTION = auto()  # `def total()`, also where that is no symbol.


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
    def is_unparsed(self) -> bool:
        """Whether it is in a template, a macro's body or broken code."""
        if self._node is None or any(each.is_error for each in self.source.ancestors(self.start)):
            return True
        return not re.fullmatch(rb"[\w$@\x80-\xff#?!=:]+", self.source.text_of(self._node))

    @property
    def is_identifier(self) -> bool:
        """True also inside a string that holds code, as `f"{total}"`."""
        return "identifier" in self._type

    @property
    def is_field_name(self) -> bool:
        return self._type == "field_identifier"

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
        return "pattern" in self._type

    @property
    def is_macro_input(self) -> bool:
        """`log!(total)`"""
        return self._parent_type == self._spec.macro_input

    @property
    def is_label(self) -> bool:
        """`total:` or `total =` among arguments, in a literal or in a pattern."""
        source, node = self.source, self._node
        if node is None or self._parent is None or source.text[source.code_before(self.start)] not in b"({,":
            return False
        if not re.compile(rb"\s*(?::(?![:=])|=(?![=>]))").match(source.text, node.end_byte):
            return False
        around = [each.type for each in source.ancestors(self.start)][1:4]
        is_declared = re.search("param|declara|signature|definition", " ".join(around[:2]))
        return not is_declared and bool(re.search("argument|keyed|pattern|initializer", " ".join(around)))

    @property
    def is_bare(self) -> bool:
        """Whether it is looked up in the scopes around it: `total`, but not `cart.total` or `pay(total=1)`."""
        if self._node is None or self._type in _MEMBER_NAMES or "string" in self._type:
            return False
        if self._parent_type == self._spec.named_argument and self._node.prev_sibling is None:
            return False
        text, end = self.source.text, self.source.code_before(self.start) + 1
        return not text.endswith((b".", b"->", b"::"), 0, end) or text.endswith(b"...", 0, end)

    @property
    def names(self) -> Named | None:
        parent = self._parent
        if parent is None or self._node not in map(parent.child_by_field_name, ("name", "key")):
            return None
        if parent.type == "pair":
            return Named.PROPERTY if self._type == "property_identifier" else None
        if parent.type == self._spec.named_argument:
            return Named.ARGUMENT
        return Named.FUNCTION if _FUNCTION.fullmatch(parent.type) else None

    @property
    def is_in_object_literal(self) -> bool:
        """Whether what it names is an entry of one."""
        holder = self._parent.parent if self._parent else None
        return holder is not None and holder.type == self._spec.object_literal

    @property
    def is_in_export_list(self) -> bool:
        """`__all__ = ["total"]`"""
        text, variable = self.source.text, self.source.spec.modules.export_list.encode()
        if not variable or text[self.start - 1] not in b"'\"":
            return False
        statements = (node for node in self.source.ancestors(self.start) if node.type == _STATEMENT)
        return any(text.startswith(variable, node.start_byte) for node in statements)
