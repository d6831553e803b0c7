"""Opens the project's notes for a call, and checks them against its snapshot."""

from collections.abc import Iterator, Sequence

import apsw

from codepith.errors import UserError
from codepith.index.store import is_out_of_room
from codepith.index.view import IndexView
from codepith.memory.freshness import CheckedNote, FreshnessChecker, unchecked
from codepith.memory.notebook import ImportResult, Notebook
from codepith.memory.records import Note
from codepith.memory.store import NoteStore
from codepith.tools.core.context import Call
from codepith.tools.wording import counted

_PROBLEMS_SHOWN = 3
_NO_ROOM = (
    "warning: the disk is full and the index cannot be updated, so notes are not checked against the code"
)


def open_notes(call: Call) -> Notebook:
    """The project's notes, with any from slimdex-mcp or from before `git init` brought in."""
    notebook = call.service(Notebook)
    if problem := notebook.adopt_from_before_git():
        call.notice(f"warning: notes from before git init were not brought in. {problem}")
    for each in notebook.import_slimdex():
        for line in _render_import(each):
            call.notice(line)
    anchor_pending_notes(call, notebook)
    return notebook


def _render_import(outcome: ImportResult) -> Iterator[str]:
    source, merged, problems = outcome
    if merged is None:
        yield f"warning: {source} was not imported: {problems[0]}. It is tried again once it is mended."
        return
    yield from (f"warning: {source} was not imported whole: {each}" for each in problems[:_PROBLEMS_SHOWN])
    if merged.added or merged.digest:
        yield f"imported {'the digest' if merged.digest else counted(merged.added, 'note')} from {source}"


def index_if_writable(call: Call) -> IndexView | None:
    """The index, or None with a notice if the disk is too full to update it. Notes are worth reading even so."""
    if _NO_ROOM in call.notices:
        return None
    try:
        return call.index
    except (OSError, apsw.Error) as error:
        if not is_out_of_room(error):
            raise
        call.notice(_NO_ROOM)
        return None


def anchor_pending_notes(call: Call, notebook: Notebook) -> None:
    if notebook.has_unanchored() and (view := index_if_writable(call)) and not call.is_partial:
        notebook.anchor_pending(view)


def check_notes(call: Call, notes: Sequence[Note]) -> list[CheckedNote]:
    """Call it outside any transaction on the store, since it may wait for the index."""
    if not notes:
        return []
    if (view := index_if_writable(call)) is None:
        return list(map(unchecked, notes))
    checker = FreshnessChecker(view, call.service(Notebook).root(), is_partial=call.is_partial)
    return [checker.check(note) for note in notes]


def note_with_id(store: NoteStore, note_id: str) -> Note:
    if note := store.note(note_id.strip()):
        return note
    raise UserError(f"There is no note {note_id}. memory_list and memory_search show ids.")
