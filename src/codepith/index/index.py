"""Keeps the index up to date with the disk."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

import apsw

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.index.document import Document
from codepith.index.refresh.entries import Entry, ReadOptions
from codepith.index.refresh.planning import Plan, Planner
from codepith.index.store import DAMAGE, IndexStore
from codepith.index.view import ChangedMeanwhile, IndexView
from codepith.syntax.registry import is_test_path
from codepith.workspace.workspace import Workspace

if TYPE_CHECKING:
    from codepith.index.refresh.pool import Pool

MOST_FILES = 500_000

Progress = Callable[[str, int, int], None]  # What is being done, how much of it is done, and the total.

# Past either of these a change is bulk work: it takes the lease, and goes to workers.
_BULK_FILES = 40
_BULK_BYTES = 400_000
_LARGE_FILE_BYTES = 60_000
_COMMIT_SECONDS = 0.4
_COMMIT_BYTES = 8_000_000
_ROUNDS = 5
# A request waits for a first index until it is this old. From then on it waits briefly, and only near the end.
_FIRST_INDEX_PATIENCE = 8.0
_LATER_PATIENCE = 0.5
_FILES_WORTH_A_BRIEF_WAIT = 500
_STALLED_SECONDS = 60.0


class Wait(Enum):
    """How long to wait for a first index that runs in the background."""

    NOT_AT_ALL = auto()
    A_WHILE = auto()
    TO_THE_END = auto()


class Refreshed(NamedTuple):
    read: int = 0
    removed: int = 0
    pending: int = 0  # Files that a first index, running in the background, has yet to reach.


class Index:
    """Thread-safe. It starts no thread of its own.

    Given `wake`, some other thread is expected to call `refresh(Wait.TO_THE_END)` whenever that is called.
    Requests then stop waiting for a long first index, and no file is parsed in this process.
    """

    def __init__(
        self,
        workspace: Workspace,
        *,
        wake: Callable[[], None] | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.workspace = workspace
        self.planner = Planner(workspace, wake)
        self.progress = progress
        self.wake = wake
        self._small_change = threading.Lock()
        self._first_refresh = threading.Event()
        self._pool: Pool | None = None
        self._starting_pool = threading.Lock()

    @property
    def store(self) -> IndexStore:
        return self.planner.store

    @contextmanager
    def view(self) -> Iterator[IndexView]:
        self.refresh()
        with self.snapshot() as view:
            yield view

    def snapshot(self) -> AbstractContextManager[IndexView]:
        """The index as it stands, with no refresh."""
        return self.planner.snapshot()

    def refresh(self, wait: Wait = Wait.A_WHILE, *, force: bool = False) -> Refreshed:
        read = removed = 0
        if self.wake and not self._first_refresh.is_set() and not self.planner.file_table.rows:
            self._workers().warm_up()  # It loads while the tree is listed.
        for _ in range(_ROUNDS):
            # One thread at a time, or a request would parse the file that the background is parsing.
            with self._small_change:
                plan = self.planner.plan(force=force)
                is_bulk = _is_bulk(plan)
                settled = not is_bulk and self._apply(plan)
            if len(plan.to_read) > MOST_FILES:
                raise UserError(
                    f"{self.workspace.root} has {len(plan.to_read)} files to index, and the limit is "
                    f"{MOST_FILES}. Choose a narrower root, or list folders in .codepithignore."
                )
            if is_bulk and self.wake and wait is not Wait.TO_THE_END and not plan.complete:
                return self._while_first_index_runs(plan, wait)
            if is_bulk:
                with self._bulk_lease(plan.store) as waited:
                    plan = self.planner.plan(force=force) if waited else plan
                    settled = self._apply(plan)
                plan.store.trim_log()
            read, removed, force = read + len(plan.to_read), removed + len(plan.removed), False
            if settled:
                self._finish(plan)
                break
        return Refreshed(read, removed)

    def document(self, path: str) -> Document:
        return Document(self.workspace, path, self.snapshot, self._read_one)

    def recover_from(self, error: Exception) -> None:
        """Mends what made a request fail, so that it can be tried again."""
        if isinstance(error, ChangedMeanwhile):
            self.planner.rehash(error.path)
        elif isinstance(error, DAMAGE):
            self.planner.discard_store()

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        if self._first_refresh.is_set():
            with suppress(apsw.Error, OSError):  # Only a head start for the next process is lost.
                self.planner.save_survey()
        self.planner.close()

    def _workers(self) -> "Pool":
        from codepith.index.refresh.pool import Pool

        with self._starting_pool:
            self._pool = self._pool or Pool(keep_warm=self.wake is not None)
            return self._pool

    def _finish(self, plan: Plan) -> None:
        if not plan.complete:
            with plan.store.writing() as db:
                db.execute("UPDATE state SET complete = 1")
        if not self._first_refresh.is_set():
            self._first_refresh.set()
            self.planner.save_survey()
        if self.wake and plan.to_read:
            self.wake()

    def _while_first_index_runs(self, plan: Plan, wait: Wait) -> Refreshed:
        assert self.wake
        self.wake()
        patience = _LATER_PATIENCE if len(plan.to_read) <= _FILES_WORTH_A_BRIEF_WAIT else 0
        deadline = max(plan.store.opened_at + _FIRST_INDEX_PATIENCE, time.monotonic() + patience)
        if wait is Wait.A_WHILE and time.monotonic() < deadline:
            while time.monotonic() < deadline:
                if self.planner.file_table.counters.complete:
                    return self.refresh(Wait.TO_THE_END)
                checkpoint()
                time.sleep(0.02)
            plan = self.planner.plan()
        # What is indexed already must still be fresh.
        changed = {path: stamp for path, stamp in plan.to_read.items() if path in plan.rows}
        self._apply(plan._replace(to_read=changed))
        return Refreshed(len(changed), len(plan.removed), len(plan.to_read) - len(changed))

    @contextmanager
    def _bulk_lease(self, store: IndexStore) -> Iterator[bool]:
        """Yields whether it waited. The lease only saves work, so a holder that stops committing is ignored."""
        lease = store.lease("bulk")
        serial, moved_at, waited = -1, time.monotonic(), False
        while not (held := lease.try_acquire()) and time.monotonic() - moved_at < _STALLED_SECONDS:
            checkpoint()
            time.sleep(0.05)
            waited = True
            if serial != (latest := self.planner.file_table.counters.serial):
                serial, moved_at = latest, time.monotonic()
        try:
            yield waited
        finally:
            if held:
                lease.release()

    def _apply(self, plan: Plan) -> bool:
        """False if another writer got to some file first, so that it needs another look."""
        settled = True
        if plan.removed or plan.restamped:
            settled &= _commit(plan, plan.removed, plan.restamped, [])
        if not plan.to_read:
            return settled
        order = sorted(plan.to_read, key=lambda path: (is_test_path(path, ""), path))
        sizes = {path: plan.to_read[path][0] for path in order}
        waiting: list[Entry] = []
        done, committed_at = 0, time.monotonic()
        with closing(self._read(plan.options, sizes)) as batches:
            for batch in batches:
                waiting += batch
                done += len(batch)
                is_due = time.monotonic() - committed_at > _COMMIT_SECONDS or done == len(sizes)
                if is_due or sum(entry.size for entry in waiting) > _COMMIT_BYTES:
                    settled &= _commit(plan, [], {}, waiting)
                    waiting, committed_at = [], time.monotonic()
                if self.progress and len(sizes) > _BULK_FILES:
                    self.progress("Indexing files", done, len(sizes))
        return settled

    def _read(self, options: ReadOptions, sizes: Mapping[str, int]) -> Generator[list[Entry], None, None]:
        from codepith.index.refresh.reading import read_entry

        if self.wake or len(sizes) > _BULK_FILES or max(sizes.values()) > _LARGE_FILE_BYTES:
            yield from self._workers().read(options, sizes)
        else:
            yield [read_entry(options, path) for path in sizes]

    def _read_one(self, path: str, size: int) -> Entry:
        [[entry]] = self._read(ReadOptions.of(self.workspace), {path: size})
        return entry


def _is_bulk(plan: Plan) -> bool:
    if len(plan.to_read) > _BULK_FILES:
        return True
    return len(plan.to_read) > 1 and sum(stamp[0] for stamp in plan.to_read.values()) > _BULK_BYTES


def _commit(plan: Plan, removed: Iterable[str], restamped: Mapping[str, int], entries: list[Entry]) -> bool:
    from codepith.index.refresh.writing import Commit

    with plan.store.writing() as db:
        commit = Commit(db, plan.rows, plan.options.digest())
        for path in removed:
            commit.remove(path)
        for path, stamp in restamped.items():
            commit.restamp(path, stamp)
        for entry in entries:
            commit.put(entry)
        commit.finish()
    return not commit.has_conflict
