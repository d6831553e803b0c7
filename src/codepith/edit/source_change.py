"""A planned write: text edits, and files to create, move or delete."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from codepith.errors import UserError
from codepith.model import Symbol
from codepith.syntax.source_file import SourceFile, Span


class Action(StrEnum):
    REPLACE = "replace"
    AFTER = "insert after"
    BEFORE = "insert before"
    DELETE = "delete"
    RENAME = "rename"
    # These have no symbol as their target.
    EDIT = "edit"
    CREATE = "create"
    REMOVE = "remove"


class Intent(NamedTuple):
    """What a caller wants done to a symbol. An edit that carries one is checked for doing just that."""

    action: Action
    target: Symbol
    text: str = ""  # The new code as it was sent, or the new name.
    hash: str = ""  # Of the target, as the caller last read it.


class TextEdit(NamedTuple):
    """New text for a span of a file's clean text. An empty span inserts, and empty text deletes."""

    start: int
    end: int
    text: bytes
    intent: Intent | None = None


class FileEdit(NamedTuple):
    source: (
        SourceFile  # The version that the offsets refer to. If the file differs by now, nothing is written.
    )
    edits: Sequence[TextEdit]


class WholeFile(NamedTuple):
    path: str
    raw: bytes
    mode: int = 0o644
    # How the edits of a created file are saved, since it is empty and cannot show that.
    line_end: str = "\n"
    encoding: str = "utf-8"


class Move(NamedTuple):
    path: str
    to: str


@dataclass(frozen=True)
class SourceChange:
    """All that one call writes. Renaming a Java class is `SourceChange(edits, moves=[Move("A.java", "B.java")])`.

    Edits name a file by its path before any move. A created file's bytes are not validated, so new code is an
    empty file and an edit of it. To overwrite a file, delete it and create it.
    """

    edits: Sequence[FileEdit] = ()
    creates: Sequence[WholeFile] = ()
    moves: Sequence[Move] = ()
    deletes: Sequence[WholeFile] = ()  # As they were read. If one differs by now, nothing is written.
    warnings: Sequence[str] = ()

    def __add__(self, other: "SourceChange") -> "SourceChange":
        return SourceChange(**{name: [*own, *vars(other)[name]] for name, own in vars(self).items()})


class EditedFile(NamedTuple):
    """A file before and after some edits, which are in order and do not overlap."""

    old: SourceFile
    new: SourceFile
    edits: Sequence[TextEdit]

    def spans(self) -> Iterator[tuple[TextEdit, Span]]:
        """Each edit, and where its text stands in the new version."""
        return spans_of(self.edits)

    def covers(self, offset: int) -> bool:
        """Whether an edit replaces this byte of the old version."""
        return any(edit.start <= offset < edit.end for edit in self.edits)

    def moved(self, offset: int) -> int:
        """Where a byte that no edit covers ends up."""
        return offset + _growth([edit for edit in self.edits if edit.end <= offset])


def in_order(source: SourceFile, edits: Sequence[TextEdit]) -> list[TextEdit]:
    """Refuses edits that overlap. Insertions at one place keep the order that they were sent in."""
    edits = sorted(edits, key=lambda edit: (edit.start, edit.end))
    for pair in pairwise(edits):
        if pair[1].start < pair[0].end:
            names = (
                e.intent.target.qualified if e.intent else f"line {source.line_of(e.start)}" for e in pair
            )
            raise UserError(
                f"The edits of {' and '.join(names)} overlap, so nothing was changed. Send them as one."
            )
    return edits


def spans_of(edits: Sequence[TextEdit]) -> Iterator[tuple[TextEdit, Span]]:
    growth = 0
    for edit in edits:
        yield edit, Span(edit.start + growth, edit.start + growth + len(edit.text))
        growth += len(edit.text) - (edit.end - edit.start)


def spliced(text: bytes, edits: Sequence[TextEdit]) -> bytes:
    """The text with the edits made. They must be in order."""
    pieces, position = [], 0
    for edit in edits:
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return b"".join([*pieces, text[position:]])


def followed_by(first: FileEdit, later: TextEdit) -> FileEdit:
    """Adds an edit whose offsets refer to the result of the others, which are in order. It joins those it cuts."""
    before: list[TextEdit] = []
    cut: list[TextEdit] = []
    after: list[TextEdit] = []
    for edit, span in spans_of(first.edits):
        (before if span.end <= later.start else after if span.start >= later.end else cut).append(edit)
    shift = _growth(before)
    start, end = later.start - shift, later.end - shift - _growth(cut)
    if not cut:
        return first._replace(edits=[*before, later._replace(start=start, end=end), *after])
    head, tail = max(0, start - cut[0].start), max(0, cut[-1].end - end)
    result = spliced(first.source.text, first.edits)
    text = result[later.start - head : later.start] + later.text + result[later.end : later.end + tail]
    joined = TextEdit(start - head, end + tail, text, cut[0].intent if len(cut) == 1 else None)
    return first._replace(edits=[*before, joined, *after])


def _growth(edits: Sequence[TextEdit]) -> int:
    return sum(len(edit.text) - (edit.end - edit.start) for edit in edits)


def with_edits(source: SourceFile, *edits: TextEdit) -> SourceFile:
    return source.with_text(spliced(source.text, edits))


def without_tree(source: SourceFile) -> SourceFile:
    """A copy to keep. A tree is many times the size of its text, and a change may reach thousands of files."""
    return SourceFile(source.file, source.text, source.symbols)
