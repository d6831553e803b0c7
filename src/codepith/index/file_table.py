"""A copy in memory of the `files` table, kept up by reading only the rows that changed."""

from typing import NamedTuple

import apsw

from codepith.model import File, Origin
from codepith.workspace.stamps import Stamp

# The stamp of a file that was read so soon after a write that another write could leave its times unchanged.
UNTRUSTED = 0


def stamp_number(stamp: Stamp | None) -> int:
    return UNTRUSTED if stamp is None else hash(stamp) | 1


class Counters(NamedTuple):
    serial: int = -1  # Moves with every write.
    revision: int = -1
    generation: int = -1
    next_id: int = -1
    complete: bool = False  # Every file has been indexed once.


class FileRow(NamedTuple):
    file: File
    stamp: int
    serial: int
    skipped: str  # Why its content is not indexed.
    problem: str  # Why it is indexed as plain text although its language is known.
    options: int  # A digest of the settings that it was read with.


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

    def catch_up(self, db: apsw.Connection) -> list[str]:
        """Returns the paths whose rows changed. Call it inside a transaction."""
        counters = read_counters(db)
        if counters == self.counters:
            return []
        rows, files, by_id = dict(self.rows), dict(self.files), dict(self.files_by_id)

        def forget(path: str) -> None:
            if path in files:
                del by_id[files.pop(path).id]

        changed = []
        query = "SELECT * FROM files WHERE serial > ?"
        for values in db.execute(query, (self.counters.serial,)).fetchall():
            file = File._make((*values[:7], bool(values[7]), values[8], Origin.PROJECT))
            row = rows[file.path] = FileRow._make((file, *values[9:]))
            forget(file.path)
            if not row.skipped:
                files[file.path] = by_id[file.id] = file
            changed.append(file.path)
        if len(rows) != db.execute("SELECT count(*) FROM files").get:
            for path in rows.keys() - {path for (path,) in db.execute("SELECT path FROM files")}:
                del rows[path]
                forget(path)
                changed.append(path)
        self.counters, self.rows, self.files, self.files_by_id = counters, rows, files, by_id
        with_problems = sorted(
            path for path in (*self.problems, *changed) if path in rows and rows[path].problem
        )
        self.problems = {path: rows[path].problem for path in with_problems}
        return changed
