"""Puts back files that the history holds. That is a change like any other, so it can be undone in turn."""

from collections.abc import Iterable, Sequence
from itertools import islice

from codepith.edit.apply import Preview, apply
from codepith.edit.source_change import SourceChange, WholeFile
from codepith.edit.store import files
from codepith.edit.store.history import Entry, History, Record, State
from codepith.edit.store.snapshots import existing_record
from codepith.edit.store.transaction import editing
from codepith.errors import UserError
from codepith.workspace.workspace import Workspace


def undo(workspace: Workspace, edit_id: str) -> tuple[Record, Preview]:
    """The edit, and its undoing. Refuses if one of its files has changed since."""
    with editing(workspace) as history:
        record = history.find(edit_id)
        if record is None or record.state != State.DONE:
            problem = (
                f"There is no edit {edit_id} to undo." if edit_id else "This connection has no edit to undo."
            )
            raise UserError(problem + _recent_edits(history))
        current = {entry: files.read_current(workspace, entry.path) for entry in record.entries}
        hashes = {entry: files.hash_of(raw) for entry, raw in current.items()}
        if all(hashes[entry] == entry.saved for entry in record.entries):
            raise UserError(f"{edit_id} is already undone.")
        if changed := [entry.path for entry in record.entries if hashes[entry] != entry.written]:
            raise UserError(
                f"{', '.join(changed[:10])} changed after {edit_id}, so nothing was undone. Undo the later "
                f"edits first, or overwrite them in a terminal: codepith snapshots restore {edit_id}"
            )
        undoing = apply(history, f"undo {edit_id}", _plan(history, current.items()))
        files.remove_if_empty(workspace, history.folders_made(record))
        return record, undoing


def restore(workspace: Workspace, record_id: str, paths: Sequence[str] = ()) -> Preview:
    """Puts back the files of a snapshot, or those that an edit overwrote, whatever they hold now."""
    with editing(workspace) as history:
        entries = [entry for entry in existing_record(history, record_id).entries if entry.saved]
        chosen = set() if paths else set(entries)
        for path in map(workspace.relative, paths):
            under = {entry for entry in entries if not path or f"{entry.path}/".startswith(f"{path}/")}
            if not under:
                raise UserError(
                    f"{record_id} does not hold {path}. `codepith snapshots list {record_id}` shows all."
                )
            chosen |= under
        current = ((entry, files.read_current(workspace, entry.path)) for entry in sorted(chosen))
        return apply(history, f"restore {record_id}", _plan(history, current))


def _plan(history: History, current: Iterable[tuple[Entry, bytes | None]]) -> SourceChange:
    """From the bytes that each entry's file has now to those that it saved."""
    stale = [(entry, raw) for entry, raw in current if files.hash_of(raw) != entry.saved]
    return SourceChange(
        creates=[WholeFile(e.path, history.content(e.saved), e.mode) for e, _ in stale if e.saved],
        deletes=[WholeFile(entry.path, raw) for entry, raw in stale if raw is not None],
    )


def _recent_edits(history: History) -> str:
    recent = [f"\n{record.id} {record.summary}" for record in islice(history.records(State.DONE), 5)]
    return f" Give an id. The latest are:{''.join(recent)}" if recent else ""
