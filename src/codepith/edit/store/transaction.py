"""Writes several files as one: all of them or none, also across a crash."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import apsw

from codepith.cancellation import checkpoint
from codepith.edit.store import files
from codepith.edit.store.history import Entry, History, Record, State, locked_history
from codepith.errors import UserError
from codepith.workspace.workspace import Workspace


class Write(NamedTuple):
    """One file's bytes, before and after."""

    path: str
    old: bytes | None  # None where there is no file.
    new: bytes | None
    mode: int = 0o644  # For a file that does not exist yet.


@contextmanager
def editing(workspace: Workspace) -> Iterator[History]:
    """The edit lock, taken after settling any edit whose process died."""
    with locked_history(workspace) as history:
        if history.has_pending() and (reports := settle(history)):
            raise UserError("\n".join([*reports, "Nothing else was done. Call again."]))
        yield history


def commit(history: History, summary: str, writes: Sequence[Write]) -> Record:
    """For `edit.apply` alone, which has checked the writes."""
    workspace = history.workspace
    entries = []
    for path, old, new, mode in writes:
        mode = files.mode_of(files.guarded(workspace, path), mode)
        entries.append(Entry(path, files.hash_of(old), files.hash_of(new), mode))
    folders = [folder for each in writes for folder in files.missing_folders(workspace, each.path)]
    checkpoint()
    history.prune_if_due()
    history.pending_mark.touch()
    files.sync_folder(history.pending_mark.parent)
    overwritten = (each.old for each in writes if each.old is not None)
    record = history.add(State.PENDING, summary, entries, overwritten, folders)
    try:
        _put_in_place(workspace, record, writes, folders)
    except BaseException as error:
        stuck = _roll_back(history, record)
        _close(history, record, State.ABANDONED)
        if isinstance(error, OSError):
            outcome = "nothing was changed" if not stuck else "it was rolled back"
            raise UserError(
                f"Writing failed ({error}), so {outcome}. Check free space and permissions."
            ) from None
        raise
    _close(history, record, State.DONE)
    return record


def _put_in_place(
    workspace: Workspace, record: Record, writes: Sequence[Write], folders: Sequence[str]
) -> None:
    # All that needs space comes first, so a full disk stops the edit before any file has changed.
    for write, entry in zip(writes, record.entries, strict=True):
        if write.new is not None:
            files.stage(workspace.absolute(write.path), record.id, write.new, entry.mode)
    checkpoint()  # The last one: from here on the edit is finished.
    for write in writes:
        target = workspace.absolute(write.path)
        if files.read_current(workspace, write.path) != write.old:
            raise UserError(f"{write.path} was saved during the edit, so nothing was changed. Call again.")
        if write.new is None:
            target.unlink(missing_ok=True)
        else:
            os.replace(files.staged_path(target, record.id), target)
    for folder in {workspace.absolute(path).parent for path in (*(each.path for each in writes), *folders)}:
        files.sync_folder(folder)


def _close(history: History, record: Record, state: State) -> None:
    with suppress(apsw.FullError, apsw.IOError):  # It stays pending, and `settle` comes to the same verdict.
        history.set_state(record, state)
        if not history.has_pending():
            history.pending_mark.unlink(missing_ok=True)


def settle(history: History) -> list[str]:
    """Finishes or rolls back each interrupted edit, and says what a user should know."""
    reports = []
    for record in list(history.records(State.PENDING)):
        if all(_current_hash(history, entry) == entry.written for entry in record.entries):
            _close(history, record, State.DONE)
            continue
        strangers = _roll_back(history, record)
        _close(history, record, State.ABANDONED)
        reports.append(f"An interrupted edit ({record.summary}) was rolled back.")
        if strangers:
            reports.append(
                f"Left alone, because they have changed since: {', '.join(strangers)}. "
                f"`codepith snapshots restore {record.id} PATH` gives a file as it was before that edit."
            )
    if not history.has_pending():
        history.pending_mark.unlink(missing_ok=True)
    return reports


def _current_hash(history: History, entry: Entry) -> bytes | None:
    try:
        return files.hash_of(files.read_current(history.workspace, entry.path))
    except (OSError, UserError):
        return b"unreadable"


def _roll_back(history: History, record: Record) -> list[str]:
    """Touches only files that hold what the edit wrote. Returns those that hold neither version."""
    strangers = []
    for entry in record.entries:
        with suppress(OSError, UserError):
            files.staged_path(files.guarded(history.workspace, entry.path), record.id).unlink(missing_ok=True)
    for entry in record.entries:
        target, current = history.workspace.absolute(entry.path), _current_hash(history, entry)
        if current == entry.saved:
            continue
        if current != entry.written:
            strangers.append(entry.path)
        elif entry.saved is None:
            target.unlink()
        else:
            files.stage(target, record.id, history.content(entry.saved), entry.mode)
            os.replace(files.staged_path(target, record.id), target)
            files.sync_folder(target.parent)
    files.remove_if_empty(history.workspace, history.folders_made(record))
    return strangers
