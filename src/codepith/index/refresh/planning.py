"""Compares the disk with the index, and says what differs."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from typing import NamedTuple

import apsw

from codepith.index.file_table import FileRow, FileTable, stamp_number
from codepith.index.refresh.entries import ReadOptions, read_content
from codepith.index.store import IndexStore
from codepith.workspace.stamps import Stamp
from codepith.workspace.survey import Survey
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace


class Plan(NamedTuple):
    store: IndexStore
    rows: Mapping[str, FileRow]  # The index as it was when the plan was made.
    complete: int  # See `Counters`.
    options: ReadOptions
    removed: list[str]
    restamped: dict[str, int]  # Touched, with the same content.
    to_read: dict[str, Stamp]


class DiskStatus(NamedTuple):
    skipped: Mapping[str, str]
    watcher: str
    warnings: tuple[str, ...]


class Planner:
    """Holds what this process knows of the disk and of the index. Thread-safe."""

    def __init__(self, workspace: Workspace, wake: Callable[[], None] | None) -> None:
        self._workspace, self._wake = workspace, wake
        self._lock = threading.RLock()
        self._store: IndexStore | None = None
        self._survey: Survey | None = None
        self._table = FileTable()
        # Every path on which the two sides may differ. A path leaves only when they are seen to agree.
        self._dirty: set[str] = set()
        self._to_rehash: set[str] = set()
        self._digest = 0

    @property
    def store(self) -> IndexStore:
        with self._lock:
            if self._store is None or not self._store.is_current():
                if self._store:
                    self._store.close()
                self._store, self._table = IndexStore(self._workspace), FileTable()
                self._dirty.update(self._survey.files if self._survey else ())
            return self._store

    @property
    def survey(self) -> Survey:
        with self._lock:
            if self._survey is None:
                with self.store.reading() as db:
                    saved = db.execute("SELECT saved FROM survey").get
                watch = self._wake is not None and self._workspace.settings.watch
                sweep = None
                if self._wake:
                    from codepith.index.refresh.sweepers import SharedSweep

                    sweep = SharedSweep()
                self._survey = Survey(self._workspace, saved=saved, watch=watch, wake=self._wake, sweep=sweep)
            return self._survey

    @property
    def file_table(self) -> FileTable:
        with self._lock, self.store.reading() as db:
            self._dirty.update(self._table.catch_up(db))
            return copy(self._table)

    @contextmanager
    def reading(self) -> Iterator[tuple[IndexStore, apsw.Connection, FileTable]]:
        """A read transaction, and the files as it sees them."""
        with ExitStack() as transaction:
            with self._lock:
                store = self.store
                db = transaction.enter_context(store.reading())
                self._dirty.update(self._table.catch_up(db))
                table = copy(self._table)
            yield store, db, table

    def rehash(self, path: str) -> None:
        """Makes the next plan compare this file's content, whatever its stamp says."""
        with self._lock:
            self._to_rehash.add(path)

    def plan(self, *, force: bool = False) -> Plan:
        with self._lock:
            # The index is read before the disk, so a row that the disk lacks is really out of date.
            survey, table = self.survey, self.file_table
            assert self._store
            self._dirty |= survey.poll()
            options = ReadOptions.of(self._workspace)
            digest = options.digest()
            if force or digest != self._digest:
                self._dirty.update(survey.files)
                self._digest = digest
            plan = Plan(self._store, table.rows, table.counters.complete, options, [], {}, {})
            dirty = self._dirty | self._to_rehash
            self._dirty = {path for path in dirty if self._differs(plan, survey, path, force)}
            self._to_rehash &= plan.to_read.keys()
            return plan

    def _differs(self, plan: Plan, survey: Survey, path: str, force: bool) -> bool:
        row, stamp = plan.rows.get(path), survey.files.get(path)
        if stamp is None:
            if row:
                plan.removed.append(path)
            return row is not None
        if row and row.options == self._digest and not force:
            if row.stamp == stamp_number(stamp) and path not in self._to_rehash:
                return False
            if row.file.size == stamp[0]:
                with suppress(OSError):
                    content = read_content(str(self._workspace.root), path)
                    if content_hash(content.raw) == row.file.hash:
                        if (number := stamp_number(content.stamp)) != row.stamp:
                            plan.restamped[path] = number
                        return True
        plan.to_read[path] = stamp
        return True

    def disk_status(self) -> DiskStatus:
        """As of the last poll."""
        with self._lock:
            return DiskStatus(self.survey.skipped, self.survey.watcher, tuple(self.survey.warnings))

    def explain(self, path: str) -> str:
        """Why the last poll left a path out, or "" if it did not."""
        with self._lock:
            return self.survey.explain(path)

    def discard_store(self) -> None:
        with self._lock:
            if self._store:
                store, self._store = self._store, None
                store.discard()

    def save_survey(self) -> None:
        """Lets the next process sweep instead of walking."""
        with self._lock:
            saved = self._survey.save() if self._survey else None
        if saved is not None:
            with self.store.writing() as db:
                db.execute("DELETE FROM survey; INSERT INTO survey VALUES (?)", (saved,))

    def close(self) -> None:
        with self._lock:
            if self._survey:
                self._survey.close()
            if self._store:
                self._store.close()
            self._survey = self._store = None
