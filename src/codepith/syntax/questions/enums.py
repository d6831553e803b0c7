"""Constants that take their value from their position, as in a C enum or a Go `iota` group."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from codepith.model import VALUE_KINDS
from codepith.syntax.source_file import SourceFile


class Value(NamedTuple):
    """An expression plus a number. In `enum { A = N, B, C }`, `C` is `Value(b"N", 2)`."""

    expression: bytes
    plus: int


class Enumerator(NamedTuple):
    name: str
    value: Value | None  # None if nothing at or above it gives one.


def enumerators(source: SourceFile) -> dict[int, Enumerator]:
    """By the offset of each name."""
    list_types, found = source.spec.edits.numbered_lists, {}
    by_list: dict[Node, list[tuple[Node, Value | None]]] = {}
    for symbol in source.symbols if list_types else ():
        if symbol.kind not in VALUE_KINDS:
            continue
        offset = source.offset_of(symbol.line, symbol.column)
        if holder := next((node for node in source.ancestors(offset) if node.type in list_types), None):
            if holder not in by_list:
                by_list[holder] = list(_items(source, holder))
            value = next((value for item, value in by_list[holder] if offset < item.end_byte), None)
            found[offset] = Enumerator(symbol.name, value)
    return found


def _items(source: SourceFile, holder: Node) -> Iterator[tuple[Node, Value | None]]:
    spec = source.spec
    items = (each for each in holder.named_children if not re.search("comment|attribute|preproc", each.type))
    written, written_at = spec.edits.first_number.encode(), 0
    for position, item in enumerate(items):
        if value := item.child_by_field_name("value"):
            declared = item.child_by_field_name("type") or value
            written = b"".join(source.text[declared.start_byte : value.end_byte].split())
            written_at = position
        if not written:
            yield item, None
        elif spec.edits.counter:  # The expression is repeated, and only the counter in it moves on.
            yield item, Value(written, position if spec.edits.counter.encode() in written else 0)
        elif re.fullmatch(rb"-?(?:0|[1-9]\d{0,30}|0[xX][\da-fA-F]+)", written):
            yield item, Value(b"", int(written, 0) + position - written_at)
        else:
            yield item, Value(written, position - written_at)
