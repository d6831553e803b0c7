"""A copy in memory of the `files` table, kept up by reading only the rows that changed."""

from typing import NamedTuple

import apsw

from codepith.model import File
from codepith.workspace.stamps import Stamp

# The stamp of a file that was read so soon after a write that another write could leave its times unchanged.
UNTRUSTED = 0
_FILE_DEFAULTS = File(0, "", "")[8:]  # Of the fields that are not stored.


class ChangedMeanwhile(Exception):
    """A file changed between the refresh and the read. The request starts again."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path


def stamp_number(stamp: Stamp | None) -> int:
    return UNTRUSTED if stamp is None else hash(stamp) | 1


class Counters(NamedTuple):
    serial: int = -1  # Moves with every write.
    revision: int = -1
    generation: int = -1
    next_id: int = -1
    complete: int = 0  # The `Part`s that every file has once had.


class FileRow(NamedTuple):
    file: File
    interface_hash: int  # See `FileFacts`.
    stamp: int
    serial: int
    skipped: str  # Why its content is not indexed.
    problem: str  # Why it is indexed as plain text although its language is known.
    options: int  # A digest of the settings that it was read with.
    lacking: int  # The `Part`s that it has yet to get.


def read_counters(db: apsw.Connection) -> Counters:
    row = db.execute("SELECT serial, revision, generation, next_id, complete FROM state").get
    if row is None:
        raise apsw.CorruptError("The index has lost its state.")
    return Counters(*row)


class FileTable:
    """Its dictionaries are replaced, never changed, so a view can keep the ones that it started with."""

    def __init__(self) -> None:
        self.counters = Counters()
        self.rows: dict[str, FileRow] = {}
        self.files: dict[str, File] = {}
        self.files_by_id: dict[int, File] = {}
        self.problems: dict[str, str] = {}
        self.lacking: dict[int, int] = {}  # By file id, for the files that lack any part.

    def catch_up(self, db: apsw.Connection) -> list[str]:
        """Returns the paths whose rows changed. Call it inside a transaction."""
        counters = read_counters(db)
        if counters == self.counters:
            return []
        rows, files, by_id = dict(self.rows), dict(self.files), dict(self.files_by_id)
        lacking = dict(self.lacking)

        def forget(path: str) -> None:
            if file := files.pop(path, None):
                del by_id[file.id]
                lacking.pop(file.id, None)

        changed = []
        query = "SELECT * FROM files WHERE serial > ?"
        for values in db.execute(query, (self.counters.serial,)).fetchall():
            file = File._make((*values[:7], bool(values[7]), *_FILE_DEFAULTS))
            row = rows[file.path] = FileRow._make((file, *values[8:]))
            forget(file.path)
            if not row.skipped:
                files[file.path] = by_id[file.id] = file
                if row.lacking:
                    lacking[file.id] = row.lacking
            changed.append(file.path)
        if len(rows) != db.execute("SELECT count(*) FROM files").get:
            for path in rows.keys() - {path for (path,) in db.execute("SELECT path FROM files")}:
                del rows[path]
                forget(path)
                changed.append(path)
        self.counters, self.rows, self.files, self.files_by_id = counters, rows, files, by_id
        self.lacking = lacking
        with_problems = sorted(
            path for path in (*self.problems, *changed) if path in rows and rows[path].problem
        )
        self.problems = {path: rows[path].problem for path in with_problems}
        return changed
