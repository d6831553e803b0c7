"""Commits changes to the index. Parsing happened before, outside the lock."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import apsw

from codepith.index import terms
from codepith.index.file_table import FileRow, read_counters, stamp_number
from codepith.index.refresh.entries import Entry, Part, ReadOptions
from codepith.index.schema import FIRST_STORED_FIELD, ORDINAL_BITS, symbol_ids
from codepith.index.store import IndexStore
from codepith.model import Symbol

_INSERT_SYMBOL = f"INSERT INTO symbols VALUES (?{', ?' * len(Symbol._fields[FIRST_STORED_FIELD:])})"


class Commit:
    """One write transaction. It leaves alone any row that another writer has touched since `seen` was read."""

    def __init__(self, db: apsw.Connection, seen: Mapping[str, FileRow], options: int) -> None:
        self._db, self._seen, self._options = db, seen, options
        self._counters = read_counters(db)
        self._serial = self._counters.serial + 1
        self._next_id = self._counters.next_id
        self._content_moved = self._interface_moved = False
        self.has_conflict = False

    def restamp(self, path: str, stamp: int) -> None:
        if self._is_as_seen(path):
            self._db.execute(
                "UPDATE files SET stamp = ?, serial = ? WHERE path = ?", (stamp, self._serial, path)
            )

    def remove(self, path: str) -> None:
        if self._is_as_seen(path):
            self._delete(self._seen[path])
            self._content_moved = self._interface_moved = True

    def put(self, entry: Entry) -> None:
        if not self._is_as_seen(entry.path):
            return
        old = self._seen.get(entry.path)
        if old:
            self._delete(old)
        interface = (entry.interface_hash, entry.language, entry.skipped)
        self._content_moved = True
        lacking = Part.PARSED & ~entry.parts
        self._interface_moved |= (
            not old
            or bool(lacking or old.lacking)
            or (old.interface_hash, old.file.language, old.skipped) != interface
        )
        file_id, self._next_id = self._next_id, self._next_id + 1
        file = (entry.path, entry.language, entry.hash, entry.size, entry.lines, len(entry.symbol_rows))
        record = (stamp_number(entry.stamp), self._serial, entry.skipped, entry.problem, self._options)
        self._db.execute(
            "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (file_id, *file, entry.is_test, entry.interface_hash, *record, lacking),
        )
        if not entry.skipped:
            self._insert(file_id, entry, entry.parts)

    def extend(self, entry: Entry) -> None:
        """Gives a file the parts that it lacks. It keeps its id, since its content is the same."""
        file_id = self._seen[entry.path].file.id
        lacking = self._db.execute("SELECT lacking FROM files WHERE id = ?", (file_id,)).get
        added = entry.parts & (lacking or 0)
        if not added:
            return  # Another writer got there first.
        self._insert(file_id, entry, added)
        declares = bool(added & Part.DECLARATIONS)
        self._db.execute(
            "UPDATE files SET lacking = ?, serial = ?, problem = ?, symbols = symbols + ?,"
            " interface_hash = max(interface_hash, ?) WHERE id = ?",
            (
                lacking & ~added,
                self._serial,
                entry.problem,
                len(entry.symbol_rows) * declares,
                entry.interface_hash,
                file_id,
            ),
        )
        # Its `File` has a new count of symbols, and search has new terms.
        self._content_moved |= declares
        self._interface_moved |= declares

    def finish(self) -> None:
        self._db.execute(
            "UPDATE state SET serial = ?, revision = revision + ?, generation = generation + ?, next_id = ?",
            (self._serial, self._content_moved, self._interface_moved, self._next_id),
        )

    def _is_as_seen(self, path: str) -> bool:
        serial = self._db.execute("SELECT serial FROM files WHERE path = ?", (path,)).get
        seen = self._seen.get(path)
        same: bool = serial == (seen.serial if seen else None)
        self.has_conflict |= not same
        return same

    def _insert(self, file_id: int, entry: Entry, parts: int) -> None:
        db = self._db
        if parts & Part.TEXT:
            db.execute("INSERT INTO grams VALUES (?, ?)", (file_id, entry.grams))
        if parts & Part.DECLARATIONS and entry.terms:
            terms.insert(db, file_id, entry.terms)
        if parts & Part.DECLARATIONS and entry.symbol_rows:
            numbered = enumerate(entry.symbol_rows, file_id << ORDINAL_BITS)
            db.executemany(_INSERT_SYMBOL, [(symbol_id, *fields) for symbol_id, fields in numbered])
        if parts & Part.USES and entry.uses:
            db.execute("INSERT INTO uses VALUES (?, ?)", (file_id, entry.uses))
        if parts & Part.USES and entry.mentions:
            db.execute("INSERT INTO mentions(rowid, names) VALUES (?, ?)", (file_id, entry.mentions))

    def _delete(self, row: FileRow) -> None:
        db, file_id = self._db, row.file.id
        if not row.skipped:
            terms.delete(db, file_id)
            db.execute("DELETE FROM symbols WHERE id BETWEEN ? AND ?", symbol_ids(file_id))
            db.execute("DELETE FROM uses WHERE file = ?", (file_id,))
            db.execute("DELETE FROM mentions WHERE rowid = ?", (file_id,))
            db.execute("DELETE FROM grams WHERE file = ?", (file_id,))
        db.execute("DELETE FROM files WHERE id = ?", (file_id,))


@contextmanager
def committing(store: IndexStore, seen: Mapping[str, FileRow], options: ReadOptions) -> Iterator[Commit]:
    with store.writing() as db:
        commit = Commit(db, seen, options.digest())
        yield commit
        commit.finish()
