"""The journal's SQLite file, which keeps the latest entries and only counts of older ones."""

import json
import os
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import apsw

from codepith.errors import UserError
from codepith.index.index import Index
from codepith.index.view import IndexView
from codepith.memory.journal.entries import Action, Entry, tally
from codepith.model import File
from codepith.workspace.stamps import stamp_at
from codepith.workspace.text import content_hash

FORMAT = 1
_FILE_NAME = "journal.db"
KEPT_ENTRIES = 5000
_PRUNE_EVERY = 1000
_BUSY_MILLISECONDS = 1000
_RELOCATE_SECONDS = 2.0  # How soon a `git init`, or the file's removal, is noticed.

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS entries(
    number INTEGER PRIMARY KEY, at, session, is_conversation, act, tool, amount, names, query, files
);
CREATE TABLE IF NOT EXISTS pruned(key TEXT PRIMARY KEY, count) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS seen(path TEXT PRIMARY KEY, hash) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS seen_state(state);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Journal:
    """One for each project. Thread-safe. Raises `UserError` when its file cannot be used."""

    def __init__(self, index: Index) -> None:
        self._workspace = index.workspace
        self._lock = threading.RLock()
        self._db: apsw.Connection | None = None
        self._identity: tuple[Path, int] | None = None
        self._located_at = 0.0
        self._seen_files: Mapping[str, File] = {}
        self.is_new = False  # Set when this process starts a journal.

    def add(self, entry: Entry) -> None:
        with self._connected() as db:
            _insert(db, entry)

    def entries(self) -> list[Entry]:
        with self._connected() as db:
            return _entries(db, "ORDER BY number")

    def latest_work(self, limit: int, session: str = "") -> list[Entry]:
        """The last `limit` reads, searches, checks and edits, with outside changes among them. Newest first."""
        actions = f"'{Action.READ}', '{Action.SEARCH}', '{Action.CHECK}', '{Action.EDIT}'"
        calls = f"SELECT number FROM entries WHERE act IN ({actions}) AND ?2 IN ('', session) ORDER BY 1 DESC LIMIT ?1"
        where = f"number >= (SELECT min(number) FROM ({calls})) AND act IN ({actions}, '{Action.OUTSIDE}')"
        with self._connected() as db:
            return _entries(db, f"WHERE {where} AND ?2 IN ('', session) ORDER BY number DESC", limit, session)

    def totals(self) -> Counter[str]:
        """Since the last reset, pruned entries included."""
        with self._connected() as db, db:
            counts = tally(_since_reset(db))
            counts.update(dict(db.execute("SELECT key, count FROM pruned")))
        return counts

    def reset(self, mark: Entry) -> None:
        """Zeroes the counts. The entries stay, for recaps."""
        with self._connected() as db, _writing(db):
            db.execute("DELETE FROM pruned")
            _insert(db, mark)

    def compare(self, view: IndexView) -> list[str]:
        """The files whose content differs from when any process last asked. The view must be complete."""
        if view.files is self._seen_files:
            return []
        state = f"{view.revision} {view.generation} {len(view.files)}"
        with self._connected() as db:
            before, self._seen_files = self._seen_files, view.files
            if not before and db.execute("SELECT state FROM seen_state").get == state:
                return []
            files = [
                file for path, file in view.files.items() if before.get(path) is not file and file.symbols
            ]
            with _writing(db):
                if before:
                    seen = dict(
                        db.executemany(
                            "SELECT path, hash FROM seen WHERE path = ?", [(f.path,) for f in files]
                        )
                    )
                else:
                    seen = dict(db.execute("SELECT path, hash FROM seen"))
                gone = [(path,) for path in (before or seen).keys() - view.files.keys()]
                differing = [(file.path, file.hash) for file in files if seen.get(file.path) != file.hash]
                db.executemany("DELETE FROM seen WHERE path = ?", gone)
                db.executemany("INSERT OR REPLACE INTO seen VALUES (?, ?)", differing)
                db.execute("DELETE FROM seen_state; INSERT INTO seen_state VALUES (?)", (state,))
        return [path for path, _ in differing if path in seen]

    def accept(self, hashes: Mapping[str, bytes]) -> None:
        """Notes the content that our own edit left, so that `compare` does not report it."""
        with self._connected() as db, _writing(db):
            db.executemany("INSERT OR REPLACE INTO seen VALUES (?, ?)", hashes.items())

    def close(self) -> None:
        with self._lock:
            if self._db is not None:
                self._db.close(force=True)
            self._db = self._identity = None

    @contextmanager
    def _connected(self) -> Iterator[apsw.Connection]:
        with self._lock:
            try:
                if self._db is None or time.monotonic() - self._located_at > _RELOCATE_SECONDS:
                    self._db = self._relocate()
                yield self._db
            except (apsw.CorruptError, apsw.NotADBError) as error:
                path = self._path()
                self.close()
                aside = path.with_name(f"{path.name}.corrupt-{int(time.time())}")
                os.replace(path, aside)
                raise UserError(
                    f"The journal was corrupt. It is kept as {aside}, and a new one begins."
                ) from error
            except apsw.Error as error:
                self.close()
                raise UserError(f"The journal {self._path()} cannot be used: {error}.") from error

    def _path(self) -> Path:
        # Roots in one checkout share the folder.
        prefix = self._workspace.git.prefix
        name = f"journal-{content_hash(os.fsencode(prefix)).hex()[:8]}.db" if prefix else _FILE_NAME
        return self._workspace.worktree_folder() / name

    def _relocate(self) -> apsw.Connection:
        path, self._located_at = self._path(), time.monotonic()
        if self._db is not None and self._identity == (path, stamp_at(str(path))[3]):
            return self._db
        self.close()
        if not path.exists():
            _carry_over(self._workspace.folder_outside_git() / _FILE_NAME, path)
            self.is_new = True
        self._db = db = apsw.Connection(str(path))
        db.set_busy_timeout(_BUSY_MILLISECONDS)
        # A crash of the program loses nothing. A power cut may, which is a fair price for a call that never waits.
        db.execute("PRAGMA synchronous = OFF; PRAGMA journal_size_limit = 1048576").fetchall()
        found = db.pragma("user_version")
        if found > FORMAT:
            self.close()
            raise UserError(
                f"The journal {path} is of a newer format. It was left untouched. Upgrade codepith."
            )
        if found < FORMAT:
            db.execute(_SCHEMA).fetchall()
        self._identity, self._seen_files = (path, stamp_at(str(path))[3]), {}
        return db


def _carry_over(earlier: Path, path: Path) -> None:
    """Continues the journal from before `git init`. If it cannot be copied, a new one begins."""
    if earlier.is_file():
        with (
            suppress(apsw.Error),
            closing(apsw.Connection(str(earlier))) as source,
            closing(apsw.Connection(str(path))) as target,
            target.backup("main", source, "main") as backup,
        ):
            backup.step()


@contextmanager
def _writing(db: apsw.Connection) -> Iterator[None]:
    db.transaction_mode = "IMMEDIATE"
    try:
        with db:
            yield
    finally:
        db.transaction_mode = "DEFERRED"


def _insert(db: apsw.Connection, entry: Entry) -> None:
    row = (*entry[:6], json.dumps(entry.names), entry.query, json.dumps(entry.files))
    db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    number = db.last_insert_rowid()
    if number % _PRUNE_EVERY == 0 and number > KEPT_ENTRIES:
        with _writing(db):
            counts = tally(_since_reset(db))
            db.execute("DELETE FROM entries WHERE number <= ?", (number - KEPT_ENTRIES,))
            counts.subtract(tally(_since_reset(db)))
            upsert = "INSERT INTO pruned VALUES (?1, ?2) ON CONFLICT DO UPDATE SET count = count + ?2"
            db.executemany(upsert, counts.items())


def _since_reset(db: apsw.Connection) -> list[Entry]:
    reset = "SELECT coalesce(max(number), 0) FROM entries WHERE act = ?"
    return _entries(db, f"WHERE number > ({reset}) ORDER BY number", Action.RESET)


def _entries(db: apsw.Connection, clause: str, *bindings: Any) -> list[Entry]:
    return [
        Entry(
            at,
            session,
            bool(is_conversation),
            action,
            tool,
            amount,
            tuple(json.loads(names)),
            query,
            json.loads(files),
        )
        for _, at, session, is_conversation, action, tool, amount, names, query, files in db.execute(
            f"SELECT * FROM entries {clause}", bindings
        )
    ]
