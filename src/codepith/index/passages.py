"""Divides a file into passages, the things that a search can return: definitions and free comments."""

import re
from array import array
from typing import NamedTuple

from codepith.model import FileFacts, Kind

# Marks a line outside every passage. It also bounds the passages of one file.
NO_PASSAGE = 0xFFFF
# Stands for the ordinal of a passage that is no definition.
COMMENT = -1

_PARTS_OF_THEIR_PARENT = frozenset({Kind.FIELD.value, Kind.MEMBER.value, Kind.KEY.value})
_LEGAL_NOTICE = re.compile(rb"(?i)copyright|\blicen[sc]ed? (under|to)|spdx-|all rights reserved|\(c\) ")
_SHORTEST_COMMENT = 16
_OPENING_BYTES = 300


class Passages(NamedTuple):
    spans: bytes  # int32 rows: ordinal or COMMENT, first line, last line.
    owners: bytes  # uint16 for each line: the innermost passage that holds it.
    names: list[str]  # One for each passage; empty for a comment.
    comments: list[str]  # The opening of each comment passage, in order.


def divide(text: bytes, facts: FileFacts) -> Passages:
    spans = array("i")
    owners = array("H", [NO_PASSAGE]) * (text.count(b"\n") + 1)
    names: list[str] = []
    comments: list[str] = []

    def add(ordinal: int, first: int, last: int, name: str) -> None:
        last = min(last, len(owners))
        owners[first - 1 : last] = array("H", [len(names)]) * (last - first + 1)
        spans.extend((ordinal, first, last))
        names.append(name)

    for ordinal, definition in enumerate(facts.definitions[:NO_PASSAGE]):
        if definition.parent < 0 or definition.kind not in _PARTS_OF_THEIR_PARENT:
            add(ordinal, definition.doc_line, definition.end_line, definition.name)

    line, counted = 1, 0
    for start, end in sorted(facts.comments):
        line += text.count(b"\n", counted, start)
        counted = start
        if end - start < _SHORTEST_COMMENT or len(names) >= NO_PASSAGE:
            continue
        owner = owners[line - 1]
        if owner != NO_PASSAGE and not _is_namespace(facts, spans[owner * 3]):
            continue
        opening = text[start : min(end, start + _OPENING_BYTES)]
        if not _LEGAL_NOTICE.search(opening):
            add(COMMENT, line, line + text.count(b"\n", start, end - 1), "")
            comments.append(opening.decode(errors="ignore"))
    return Passages(spans.tobytes(), owners.tobytes(), names, comments)


def _is_namespace(facts: FileFacts, ordinal: int) -> bool:
    return ordinal != COMMENT and facts.definitions[ordinal].kind == Kind.MODULE
