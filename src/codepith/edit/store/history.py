"""Keeps the bytes that edits overwrote, and snapshots. This is users' data: versioned, and never reset."""

import os
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import apsw

from codepith.edit.store.files import PENDING_MARK
from codepith.errors import UserError
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace

FORMAT = 1
FILE_NAME = "edits.db"
MAX_AGE_SECONDS = 14 * 24 * 3600
MAX_BYTES = 200_000_000
_PRUNE_INTERVAL_SECONDS = 3600
_LOCK_SECONDS = 60

# Paths start at git's top, since every root in one checkout shares the store.
_SCHEMA = f"""
CREATE TABLE blobs (hash BLOB PRIMARY KEY, size INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE records (
    id TEXT NOT NULL UNIQUE, state TEXT NOT NULL, created REAL NOT NULL, summary TEXT NOT NULL
);
CREATE TABLE entries (
    record TEXT NOT NULL, path TEXT NOT NULL, saved BLOB, written BLOB, mode INTEGER NOT NULL,
    PRIMARY KEY (record, path)
) WITHOUT ROWID;
CREATE INDEX records_by_state ON records (state, created);
PRAGMA user_version = {FORMAT};
"""
# A store may lack this table, and a release that does not know it only leaves empty folders behind.
_FOLDERS = """
CREATE TABLE IF NOT EXISTS folders (
    record TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (record, path)
) WITHOUT ROWID
"""


class State(StrEnum):
    PENDING = "pending"  # Intended. Files may be on either side of it.
    DONE = "done"
    ABANDONED = "abandoned"  # Rolled back after a crash.
    SNAPSHOT = "snapshot"


class Entry(NamedTuple):
    path: str
    saved: bytes | None  # The hash of the bytes that are kept here. None if the file did not exist.
    written: bytes | None  # The hash of what an edit left in their place.
    mode: int


class Record(NamedTuple):
    id: str
    state: str
    created: float
    summary: str
    entries: Sequence[Entry]


def history_folder(workspace: Workspace, *, create: bool = True) -> Path:
    folder = workspace.worktree_folder(create=create)
    if not (folder / FILE_NAME).exists() and not workspace.git.prefix:
        earlier = workspace.folder_outside_git()  # From before `git init`.
        if (earlier / FILE_NAME).exists():
            return earlier
    return folder


@contextmanager
def locked_history(workspace: Workspace) -> Iterator["History"]:
    """Holds the edit lock, which the system releases if the process dies."""
    from filelock import FileLock, Timeout

    folder = history_folder(workspace)
    try:
        with (
            FileLock(folder / "edits.lock", timeout=_LOCK_SECONDS),
            closing(History(workspace, folder)) as history,
        ):
            yield history
    except Timeout:
        raise UserError(f"Another codepith has been editing for {_LOCK_SECONDS} s. Call again.") from None
    except (apsw.CorruptError, apsw.NotADBError) as error:
        raise UserError(
            f"{folder / FILE_NAME}, which holds undo records and snapshots, is damaged ({error}) and was left "
            "as it is. Move it away to edit again."
        ) from None
    except (apsw.FullError, apsw.IOError, apsw.CantOpenError, apsw.ReadOnlyError) as error:
        raise UserError(
            f"Cannot write {folder / FILE_NAME} ({error}). Check free space and permissions."
        ) from None


class History:
    def __init__(self, workspace: Workspace, folder: Path) -> None:
        self.workspace, self.folder = workspace, folder
        self.pending_mark = workspace.worktree_folder() / PENDING_MARK
        self._prefix = workspace.git.prefix if folder != workspace.folder_outside_git() else ""
        self._db = apsw.Connection(str(folder / FILE_NAME))
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def _prepare(self) -> None:
        self._db.set_busy_timeout(_LOCK_SECONDS * 1000)
        version = self._db.pragma("user_version")
        if version > FORMAT:
            raise UserError(
                f"{self.folder / FILE_NAME} was written by a newer codepith. Upgrade to edit here."
            )
        self._db.pragma("synchronous", "full")
        if version == 0:
            self._db.pragma("auto_vacuum", "full")
            self._db.pragma("journal_mode", "wal")
            with self._db:
                self._db.execute(_SCHEMA)
        self._db.execute(_FOLDERS)

    def close(self) -> None:
        self._db.close()

    def add(
        self,
        state: State,
        summary: str,
        entries: Sequence[Entry],
        contents: Iterable[bytes],
        folders: Iterable[str] = (),
    ) -> Record:
        """On disk when this returns. `folders` are those that the edit has to make."""
        record = Record(self._new_id(state), state, time.time(), summary, entries)
        with self._db:
            for raw in contents:
                if not self.holds(digest := content_hash(raw)):
                    data = zlib.compress(raw, 1)
                    self._db.execute("INSERT INTO blobs VALUES (?, ?, ?)", (digest, len(data), data))
            self._db.execute("INSERT INTO records VALUES (?, ?, ?, ?)", record[:4])
            rows = [(record.id, self._prefix + entry.path, *entry[1:]) for entry in entries]
            self._db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)
            made = [(record.id, self._prefix + folder) for folder in folders]
            self._db.executemany("INSERT OR IGNORE INTO folders VALUES (?, ?)", made)
        return record

    def folders_made(self, record: Record) -> list[str]:
        """Each before the one that holds it."""
        rows = self._db.execute("SELECT path FROM folders WHERE record = ? ORDER BY path DESC", (record.id,))
        return [str(path).removeprefix(self._prefix) for (path,) in rows]

    def _new_id(self, state: State) -> str:
        # The letter keeps a client from sending it back as a number.
        while True:
            candidate = ("s" if state == State.SNAPSHOT else "u") + os.urandom(3).hex()
            if not self._db.execute("SELECT 1 FROM records WHERE id = ?", (candidate,)).get:
                return candidate

    def set_state(self, record: Record, state: State) -> None:
        self._db.execute("UPDATE records SET state = ? WHERE id = ?", (state, record.id))

    def renew(self, record: Record) -> None:
        self._db.execute("UPDATE records SET created = ? WHERE id = ?", (time.time(), record.id))

    def find(self, record_id: str) -> Record | None:
        return next(self._select("id = ?", record_id), None)

    def records(self, state: State) -> Iterator[Record]:
        """Newest first. Those that reach outside this root belong to another."""
        return self._select("state = ?", state)

    def has_pending(self) -> bool:
        """For any root."""
        return bool(self._db.execute("SELECT 1 FROM records WHERE state = ? LIMIT 1", (State.PENDING,)).get)

    def _select(self, condition: str, value: str) -> Iterator[Record]:
        query = f"SELECT id, state, created, summary FROM records WHERE {condition} ORDER BY created DESC"
        for record_id, state, created, summary in self._db.execute(query, (value,)).fetchall():
            rows = self._db.execute(
                "SELECT path, saved, written, mode FROM entries WHERE record = ?", (record_id,)
            )
            entries = [Entry._make(row) for row in rows]
            if all(entry.path.startswith(self._prefix) for entry in entries):
                entries = [entry._replace(path=entry.path[len(self._prefix) :]) for entry in entries]
                yield Record(str(record_id), str(state), float(str(created)), str(summary), entries)

    def holds(self, digest: bytes) -> bool:
        return bool(self._db.execute("SELECT 1 FROM blobs WHERE hash = ?", (digest,)).get)

    def content(self, digest: bytes) -> bytes:
        try:
            raw = zlib.decompress(
                self._db.execute("SELECT data FROM blobs WHERE hash = ?", (digest,)).get or b""
            )
        except zlib.error:
            raise apsw.CorruptError("a saved file cannot be unpacked") from None
        if content_hash(raw) != digest:
            raise apsw.CorruptError("a saved file does not match its hash")
        return raw

    def prune_if_due(self) -> None:
        mark = self.folder / "edits.pruned"
        if not mark.exists() or abs(time.time() - mark.stat().st_mtime) > _PRUNE_INTERVAL_SECONDS:
            mark.touch()
            self.prune(time.time() - MAX_AGE_SECONDS, MAX_BYTES)

    def prune(self, older_than: float, max_bytes: int) -> None:
        """Oldest first. A pending edit stays, and so do the newest edit and the newest snapshot."""
        spared = "SELECT id FROM (SELECT id, max(created) FROM records GROUP BY state)"
        query = f"SELECT id, created FROM records WHERE state != ? AND id NOT IN ({spared}) ORDER BY created"
        candidates = self._db.execute(query, (State.PENDING,)).fetchall()
        doomed = sum(float(str(created)) < older_than for _, created in candidates)
        with self._db:
            while True:
                ids = [row[:1] for row in candidates[:doomed]]
                self._db.executemany("DELETE FROM records WHERE id = ?", ids)
                self._db.executemany("DELETE FROM entries WHERE record = ?", ids)
                self._db.executemany("DELETE FROM folders WHERE record = ?", ids)
                self._db.execute(
                    "DELETE FROM blobs WHERE hash NOT IN (SELECT saved FROM entries WHERE saved NOTNULL)"
                )
                candidates = candidates[doomed:]
                if not candidates or self._db.execute("SELECT total(size) FROM blobs").get <= max_bytes:
                    return
                doomed = max(1, len(candidates) // 10)
