"""Divides a file into passages, the things that a search can return: definitions and free comments."""

import re
from array import array
from enum import IntEnum
from typing import NamedTuple

from codepith.model import CALLABLE_KINDS, TYPE_KINDS, FileFacts, Kind


class Sort(IntEnum):
    """The kinds of passage that ranking tells apart. Those before `OUTLINE` get a card."""

    CALLABLE = 0
    TYPE = 1
    VALUE = 2
    CONTAINER = 3  # A namespace, or a block that extends a type.
    SECTION = 4
    COMMENT = 5
    OUTLINE = 6  # A top-level key or a style rule.
    LINES = 7  # A run of lines outside every passage. Never stored.


# Marks a line outside every passage, and the card of the whole file. It also bounds the passages of a file.
NO_PASSAGE = 0xFFFF
NO_ORDINAL = -1
SPAN_COLUMNS = 4

_SORTS: dict[str, Sort] = {
    **dict.fromkeys(CALLABLE_KINDS, Sort.CALLABLE),
    **dict.fromkeys(TYPE_KINDS, Sort.TYPE),
    **dict.fromkeys((Kind.MODULE, Kind.EXTENSION, Kind.COMPONENT), Sort.CONTAINER),
    **dict.fromkeys((Kind.KEY, Kind.RULE), Sort.OUTLINE),
    Kind.SECTION: Sort.SECTION,
}
_PARTS_OF_THEIR_PARENT = frozenset({Kind.FIELD, Kind.MEMBER, Kind.KEY})
_LEGAL_NOTICE = re.compile(rb"(?i)copyright|\blicen[sc]ed? (under|to)|spdx-|all rights reserved|\(c\) ")
_SHORTEST_COMMENT = 24
_OPENING_BYTES = 300


class Passages(NamedTuple):
    spans: bytes  # int32 rows: sort, ordinal, first line, last line.
    owners: bytes  # uint16 for each line: the innermost passage that holds it.
    names: list[str]  # One for each passage; empty for a comment.
    openings: list[str]  # What the file says of itself, then the opening of each comment passage.
    cards: int


def divide(text: bytes, facts: FileFacts) -> Passages:
    spans = array("i")
    owners = array("H", [NO_PASSAGE]) * (text.count(b"\n") + 1)
    names: list[str] = []

    def add(sort: Sort, ordinal: int, first: int, last: int, name: str) -> None:
        last = min(last, len(owners))
        spans.extend((sort, ordinal, first, last))
        owners[first - 1 : last] = array("H", [len(names)]) * (last - first + 1)
        names.append(name)

    for ordinal, each in enumerate(facts.symbols[:NO_PASSAGE]):
        if each.parent < 0 or not (each.is_local or each.kind in _PARTS_OF_THEIR_PARENT):
            add(_SORTS.get(each.kind, Sort.VALUE), ordinal, each.doc_line, each.end_line, each.name)

    is_bare = not facts.symbols and not facts.comments
    openings = [text[:_OPENING_BYTES].decode(errors="ignore") if is_bare else ""]
    first_definition = facts.symbols[0].doc_start if facts.symbols else len(text)
    line, counted = 1, 0
    for start, end in facts.comments:
        if end - start < _SHORTEST_COMMENT or len(names) >= NO_PASSAGE:
            continue
        line += text.count(b"\n", counted, start)
        counted = start
        owner = owners[line - 1]
        if owner != NO_PASSAGE and spans[owner * SPAN_COLUMNS] != Sort.CONTAINER:
            continue
        opening = text[start : min(end, start + _OPENING_BYTES)]
        if not _LEGAL_NOTICE.search(opening):
            add(Sort.COMMENT, NO_ORDINAL, line, line + text.count(b"\n", start, end - 1), "")
            openings.append(opening.decode(errors="ignore"))
            if not openings[0] and start < first_definition:
                openings[0] = openings[-1]
    cards = 1 + len(names) - spans[::SPAN_COLUMNS].count(Sort.OUTLINE)
    return Passages(spans.tobytes(), owners.tobytes(), names, openings, cards)
