"""Refuses an edit that would cut a merge conflict.

Between the markers a file holds two versions at once, so a symbol's span there is no sure thing.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codepith.edit.source_change import Action, TextEdit
from codepith.errors import UserError
from codepith.syntax.source_file import SourceFile, Span

_MARKER = re.compile(rb"(?m)^(?:<{7,}(?: .*)?|={7,}|>{7,}(?: .*)?)$")


class _Conflict(NamedTuple):
    opening: Span
    divider: Span
    closing: Span


def check_conflicts(source: SourceFile, edits: Sequence[TextEdit]) -> None:
    """Edits may leave a conflict alone, or resolve it by replacing all three of its markers."""
    conflicts = list(_conflicts(source.text)) if b"<<<<<<<" in source.text else []
    reaches = [*(Span(edit.start, edit.end) for edit in edits), *_true_spans(source, edits, conflicts)]
    for conflict in conflicts:
        start, end = conflict.opening.start, conflict.closing.end
        is_resolved = all(
            any(e.start <= marker.start and marker.end <= e.end for e in edits) for marker in conflict
        )
        if not is_resolved and any(span.start < end and start < span.end for span in reaches):
            lines = f"{source.line_of(start)}-{source.line_of(end)}"
            raise UserError(
                f"{source.path}:{lines} is an unresolved merge conflict, and the edit would cut it, so nothing "
                "was changed. Resolve it first, by replacing those lines whole."
            )


def _true_spans(
    source: SourceFile, edits: Sequence[TextEdit], conflicts: Sequence[_Conflict]
) -> Iterator[Span]:
    """Each target as it is with only our side of every conflict. A marker can make a grammar end it early."""
    targets = {
        (edit.intent.target.qualified, edit.intent.target.line)
        for edit in edits
        if edit.intent and edit.intent.action is not Action.RENAME
    }
    if not targets or not conflicts:
        return
    ours = bytearray(source.text)
    for opening, divider, closing in conflicts:
        base = source.text.find(b"\n|||||||", opening.end, divider.start)
        for start, end in (opening, (divider.start if base < 0 else base, closing.end)):
            ours[start:end] = re.sub(rb".", b" ", source.text[start:end])
    for symbol in source.with_text(bytes(ours)).symbols:
        if (symbol.qualified, symbol.line) in targets:
            yield Span(symbol.start, symbol.end)


def _conflicts(text: bytes) -> Iterator[_Conflict]:
    found: list[Span] = []
    for marker in _MARKER.finditer(text):
        position = b"<=>".index(marker[0][:1])
        if position in (0, len(found)):
            found[position:] = [Span(*marker.span())]
        if len(found) == 3:
            yield _Conflict(*found)
            found = []
