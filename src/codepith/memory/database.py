"""The note store's file: its format, and opening it so that one we cannot read is never changed."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import apsw

from codepith.errors import UserError
from codepith.workspace.stamps import stamp_at

FORMAT = 1
APPLICATION_ID = 0x50495448  # "PITH"
_LOCK_WAIT_SECONDS = 30
_LOCK_RETRY_SECONDS = 0.004

# A later format adds a step that starts from the one before, and never edits an earlier step.
_MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE notes(
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, text TEXT NOT NULL, tags TEXT NOT NULL,
        created TEXT NOT NULL, updated TEXT NOT NULL, context TEXT NOT NULL, untied_root TEXT
    );
    CREATE INDEX notes_by_time ON notes(updated);
    CREATE INDEX untied_notes ON notes(untied_root) WHERE untied_root IS NOT NULL;
    CREATE TABLE anchors(
        note INTEGER NOT NULL, path TEXT NOT NULL, symbol TEXT NOT NULL, hash TEXT NOT NULL,
        lines INTEGER NOT NULL, copies INTEGER NOT NULL, late INTEGER NOT NULL
    );
    CREATE INDEX anchors_by_note ON anchors(note);
    CREATE INDEX anchors_by_target ON anchors(symbol, path);
    CREATE TABLE deleted(id TEXT PRIMARY KEY, at TEXT NOT NULL);
    CREATE TABLE digests(
        root TEXT PRIMARY KEY, text TEXT NOT NULL, covers TEXT NOT NULL, saved TEXT NOT NULL, hashes TEXT
    );
    CREATE TABLE imports(source TEXT PRIMARY KEY);
    CREATE VIRTUAL TABLE words USING fts5(terms, tokenize=ascii);
    """,
)


class StoreUnusable(UserError):
    """The notes cannot be read or written. Everything else goes on working."""


class Database:
    """Connects anew for each transaction, so that a file replaced or damaged under a server is noticed.

    It keeps SQLite's rollback journal, not a write-ahead log: at rest the notes are one whole file, which
    can be copied, and reading it writes nothing.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._sound_stamp: object = None

    @contextmanager
    def reading(self) -> Iterator[apsw.Connection]:
        """A store that does not exist yet reads as an empty one, and is not created."""
        with self._connected(apsw.SQLITE_OPEN_READWRITE if os.path.lexists(self.path) else None) as db:
            with db:
                found = self._format(db)
                if found == FORMAT:
                    yield db
                    return
            if found:
                with self.writing() as migrated:
                    yield migrated
                return
        with self._connected(None) as db:
            _migrate(db, 0)
            yield db

    @contextmanager
    def writing(self) -> Iterator[apsw.Connection]:
        """When the block ends, what it wrote has been synced to disk."""
        with self._connected(apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE) as db:
            db.execute("PRAGMA synchronous = EXTRA; BEGIN IMMEDIATE")
            found = self._format(db)
            is_known_sound = stamp_at(str(self.path)) == self._sound_stamp
            if not is_known_sound and db.execute("PRAGMA quick_check(1)").get != "ok":
                raise self._damaged("its integrity check fails")
            _migrate(db, found)
            yield db
            db.execute("COMMIT")
            self._sound_stamp = stamp_at(str(self.path))

    @contextmanager
    def _connected(self, flags: int | None) -> Iterator[apsw.Connection]:
        try:
            db = apsw.Connection(":memory:") if flags is None else apsw.Connection(str(self.path), flags)
            try:
                db.set_busy_handler(_wait_for_lock)
                yield db
            finally:
                db.close(force=True)
        except (apsw.CorruptError, apsw.NotADBError, apsw.SQLError) as error:
            raise self._damaged(str(error)) from error
        except apsw.BusyError as error:
            raise StoreUnusable(
                f"Another program keeps {self.path} locked. Close it and call again."
            ) from error
        except (apsw.CantOpenError, apsw.ReadOnlyError, apsw.FullError, apsw.IOError) as error:
            advice = "Check its permissions and the disk's free space."
            raise StoreUnusable(f"The note store {self.path} cannot be used ({error}). {advice}") from error

    def _format(self, db: apsw.Connection) -> int:
        found: int = db.pragma("user_version")
        if found > FORMAT:
            raise StoreUnusable(
                f"The note store {self.path} is of a newer format ({found}; this codepith reads {FORMAT}). "
                "It was left untouched. Upgrade codepith to use it."
            )
        is_blank = found == 0 and not db.pragma("schema_version")
        if not is_blank and (found < 1 or db.pragma("application_id") != APPLICATION_ID):
            raise self._damaged("it is some other database")
        return found

    def _damaged(self, reason: str) -> StoreUnusable:
        return StoreUnusable(
            f"The note store {self.path} is corrupt ({reason}). It was left untouched. "
            "Restore it from a backup, or move it away to start a new one."
        )


def _wait_for_lock(tries: int) -> bool:
    """SQLite's own handler backs off to 100 ms, while a save holds the lock for a tenth of that."""
    time.sleep(_LOCK_RETRY_SECONDS)
    return tries * _LOCK_RETRY_SECONDS < _LOCK_WAIT_SECONDS


def _migrate(db: apsw.Connection, found: int) -> None:
    for number in range(found, FORMAT):
        db.execute(f"{_MIGRATIONS[number]}; PRAGMA user_version = {number + 1}")
