"""Constants that take their value from their place in a list, and so change when a neighbour does."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from codepith.edit.splices import Splice, moved
from codepith.edit.version import Version
from codepith.model import VALUE_KINDS
from codepith.syntax.habits import Habits, habits_of


class _Value(NamedTuple):
    written: bytes  # The nearest value at or above it, less what is counted in `steps`.
    steps: int


def renumbered(old: Version, new: Version, splices: Sequence[Splice]) -> list[str]:
    """The names outside the splices whose values differ in `new`."""
    names = []
    before, after = _values(old), _values(new)
    for offset, (name, value) in before.items():
        is_outside = not any(start <= offset < end for start, end, _ in splices)
        if is_outside and after.get(moved(offset, splices), (name, value))[1] != value:
            names.append(name)
    return names


def left_without_value(old: Version, new: Version) -> str:
    """Where items repeat the value above, the first must have one."""
    if not habits_of(old.language).counter:
        return ""
    had, has = ({name for name, value in _values(each).values() if value is None} for each in (old, new))
    return f"{min(has - had)} would have no value. Give it one in the same call" if has - had else ""


def _values(version: Version) -> dict[int, tuple[str, _Value | None]]:
    """By the offset of each name."""
    habits, found = habits_of(version.language), {}
    by_list: dict[Node, list[tuple[Node, _Value | None]]] = {}
    for each in version.definitions if habits.numbered_lists else ():
        if each.kind not in VALUE_KINDS:
            continue
        offset = version.offset_of(each.line, each.column)
        holder = next(
            (node for node in version.ancestors(offset) if node.type in habits.numbered_lists), None
        )
        if holder is not None:
            if holder not in by_list:
                by_list[holder] = list(_items(version, holder, habits))
            value = next((value for item, value in by_list[holder] if offset < item.end_byte), None)
            found[offset] = each.name, value
    return found


def _items(version: Version, holder: Node, habits: Habits) -> Iterator[tuple[Node, _Value | None]]:
    items = (each for each in holder.named_children if not re.search("comment|attribute|preproc", each.type))
    written, written_at = habits.first_number.encode(), 0
    for position, item in enumerate(items):
        if value := item.child_by_field_name("value"):
            declared = item.child_by_field_name("type") or value
            written, written_at = (
                b"".join(version.text[declared.start_byte : value.end_byte].split()),
                position,
            )
        if not written:
            yield item, None
        elif habits.counter:  # The expression is repeated, and only the counter in it moves on.
            yield item, _Value(written, position if habits.counter.encode() in written else 0)
        elif re.fullmatch(rb"-?(?:0|[1-9]\d{0,30}|0[xX][\da-fA-F]+)", written):
            yield item, _Value(b"", int(written, 0) + position - written_at)
        else:
            yield item, _Value(written, position - written_at)
