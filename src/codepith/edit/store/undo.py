"""Takes an edit back. The undo is an edit too, so it can be undone in turn."""

from itertools import islice

from codepith.edit.store import files
from codepith.edit.store.history import History, Record, State
from codepith.edit.store.transaction import Change, commit, editing
from codepith.errors import UserError
from codepith.workspace.workspace import Workspace


def undo(workspace: Workspace, edit_id: str) -> tuple[Record, Record]:
    """The edit, and the record of its undoing."""
    with editing(workspace) as history:
        record = history.find(edit_id)
        if record is None or record.state != State.DONE:
            problem = (
                f"There is no edit {edit_id} to undo." if edit_id else "This connection has no edit to undo."
            )
            raise UserError(problem + _recent_edits(history))
        current = {entry.path: files.read_current(workspace, entry.path) for entry in record.entries}
        hashes = {path: files.hash_of(raw) for path, raw in current.items()}
        if all(hashes[entry.path] == entry.saved for entry in record.entries):
            raise UserError(f"{edit_id} is already undone.")
        if changed := [entry.path for entry in record.entries if hashes[entry.path] != entry.written]:
            raise UserError(
                f"{', '.join(changed[:10])} changed after {edit_id}, so nothing was undone. Undo the later "
                f"edits first, or overwrite them in a terminal: codepith snapshots restore {edit_id}"
            )
        changes = [
            Change(path, current[path], history.content(saved) if saved else None, mode)
            for path, saved, _, mode in record.entries
        ]
        return record, commit(history, f"undo {edit_id}", changes)


def _recent_edits(history: History) -> str:
    recent = [f"\n{record.id} {record.summary}" for record in islice(history.records(State.DONE), 5)]
    return f" Give an id. The latest are:{''.join(recent)}" if recent else ""
