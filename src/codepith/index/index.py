"""Keeps the index up to date with the disk."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import apsw

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.index.document import Document
from codepith.index.file_table import FileTable
from codepith.index.filters import Filters
from codepith.index.on_demand import OnDemand, Patience
from codepith.index.refresh.dispatch import Dispatcher, Manner
from codepith.index.refresh.entries import Entry, Part, ReadOptions
from codepith.index.refresh.passes import Passes, jobs_lacking, mark_complete
from codepith.index.refresh.passes import Progress as Progress
from codepith.index.refresh.planning import Plan, Planner
from codepith.index.store import DAMAGE, IndexStore
from codepith.index.traffic import Traffic
from codepith.index.view import ChangedMeanwhile, IndexView
from codepith.model import Symbol
from codepith.workspace.workspace import Workspace

MOST_FILES = 500_000

# Past either of these a change is bulk work: it takes a lease, and its files are parsed in later passes.
_BULK_FILES = 40
_BULK_BYTES = 400_000
_ROUNDS = 5
# A request waits for a first index until it is this old. From then on it waits briefly, and only near the end.
_FIRST_INDEX_PATIENCE = 8.0
_LATER_PATIENCE = 0.5
_FILES_WORTH_A_BRIEF_WAIT = 500
# How long a server's request may parse what it needs, since clients give up after a minute.
_PARSING_PATIENCE = 30.0
_PARSING_PATIENCE_IF_PARTIAL = 2.0
_IDLE_SLICE_SECONDS = 60.0  # Then idle work looks at the disk again, and the server's other jobs get a turn.
_MOST_KEPT_SYMBOLS = 20_000
_EPOCH = 1 << 40  # More than a revision or generation ever counts.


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
    """Thread-safe, but threads that search views by name take turns. It starts no thread of its own.

    Given `wake`, some other thread is expected to call `work_at_idle` whenever that is called.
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
        self._dispatcher = Dispatcher(workspace, is_server=wake is not None)
        self._passes = Passes(self.planner, self._dispatcher, progress)
        self._traffic = Traffic()
        self.filters = Filters()
        self._symbols: dict[int, list[Symbol]] = {}
        self._symbols_revision = -1
        self._small_change = threading.Lock()
        self._first_refresh = threading.Event()
        self._times_given_up = 0

    @property
    def store(self) -> IndexStore:
        return self.planner.store

    @contextmanager
    def view(self, *, by_name: bool = False) -> Iterator[IndexView]:
        self.refresh(by_name=by_name)
        with self.snapshot(by_name=by_name) as view:
            yield view

    @contextmanager
    def snapshot(
        self, *, by_name: bool = False, on_partial: Callable[[int], None] | None = None
    ) -> Iterator[IndexView]:
        """The index as it stands, with no refresh.

        Given `on_partial`, a server stops parsing for a question that takes too long, and says how many files are left.
        """
        with (
            self.planner.reading() as (store, db, table),
            self._traffic.request() if by_name else nullcontext(),
        ):
            options, patience = ReadOptions.of(self.workspace), None
            if self.wake and on_partial and table.lacking:
                is_partial = not table.counters.complete & (Part.TEXT if by_name else Part.DECLARATIONS)
                seconds = _PARSING_PATIENCE_IF_PARTIAL if is_partial else _PARSING_PATIENCE
                patience = Patience(seconds, partial(self._give_up, on_partial))
            parse = partial(self._passes.parse_for_view, store, table.rows, options)
            on_demand = OnDemand(options, table, parse, patience)
            symbols = self._kept_symbols(table)
            view = IndexView(self.workspace, db, table, on_demand, self.filters.with_word, symbols, by_name)
            # What was worked out from a partial answer must not be taken for whole later.
            view.revision += self._times_given_up * _EPOCH
            view.generation += self._times_given_up * _EPOCH
            try:
                yield view
            finally:
                self._dispatcher.rest()

    def refresh(self, wait: Wait = Wait.A_WHILE, *, force: bool = False, by_name: bool = False) -> Refreshed:
        """Gives every file its declarations, or with `by_name` only its row.

        Where there is no idle time to leave them to, `Wait.TO_THE_END` also extracts every file's uses.
        """
        parts = Part.TEXT if by_name else Part.DECLARATIONS
        if force or (wait is Wait.TO_THE_END and not self.wake):
            parts = Part.PARSED
        try:
            with self._traffic.request() if by_name else nullcontext():
                return self._refresh(parts, wait, Manner(force=force))
        finally:
            self._dispatcher.rest()

    def read_new_files(self) -> None:
        """Only the first pass, and only of a large change, so that no parser runs."""
        plan = self.planner.plan()
        self.planner.save_survey()
        if _BULK_FILES < len(plan.to_read) <= MOST_FILES and self._read_in_bulk(plan, force=False)[1]:
            self._finish(plan)

    def work_at_idle(self, on_declared: Callable[[], None]) -> bool:
        """Brings the index up to date, and then parses what no question has needed yet.

        False if it left that to another process, which may die before it is done.
        """
        manner = Manner(give_way=self._traffic.give_way)
        self._refresh(Part.DECLARATIONS, Wait.TO_THE_END, manner)
        on_declared()
        if not self.planner.file_table.lacking:
            return True
        if not (lease := self.store.lease("idle")).try_acquire():
            return False
        try:
            options, manner = ReadOptions.of(self.workspace), manner._replace(is_idle=True)
            if not self._passes.fill(options, Part.PARSED, manner, _IDLE_SLICE_SECONDS) and self.wake:
                self.wake()
        finally:
            lease.release()
        return True

    def document(self, path: str) -> Document:
        return Document(self.workspace, path, self.snapshot, self._read_one)

    def recover_from(self, error: Exception) -> None:
        """Mends what made a request fail, so that it can be tried again."""
        if isinstance(error, ChangedMeanwhile):
            self.planner.rehash(error.path)
        elif isinstance(error, DAMAGE):
            self.planner.discard_store()

    def close(self) -> None:
        self._dispatcher.close()
        if self._first_refresh.is_set():
            with suppress(apsw.Error, OSError):  # Only a head start for the next process is lost.
                self.planner.save_survey()
        self.planner.close()

    def _kept_symbols(self, table: FileTable) -> dict[int, list[Symbol]]:
        """Those that earlier views read, less those of old versions of files, which every edit leaves behind."""
        if self._symbols_revision != table.counters.revision:
            kept = self._symbols.copy().items()  # Another thread's view may be adding to it.
            self._symbols = {key: symbols for key, symbols in kept if key in table.files_by_id}
            self._symbols_revision = table.counters.revision
        if sum(map(len, list(self._symbols.values()))) > _MOST_KEPT_SYMBOLS:
            self._symbols = {}
        return self._symbols

    def _refresh(self, parts: int, wait: Wait, manner: Manner) -> Refreshed:
        read = removed = 0
        may_leave, force = self.wake and wait is not Wait.TO_THE_END, manner.force
        if self.wake and not self._first_refresh.is_set() and not self.planner.file_table.rows:
            self._dispatcher.warm_up()  # It loads while the tree is listed.
        for _ in range(_ROUNDS):
            # One thread at a time, or a request would parse the file that the background is parsing.
            with self._small_change:
                plan = self.planner.plan(force=force)
                is_bulk = _is_bulk([stamp[0] for stamp in plan.to_read.values()])
                settled = not is_bulk and self._passes.apply(plan, Part.ALL, manner._replace(give_way=None))
            if len(plan.to_read) > MOST_FILES:
                raise UserError(
                    f"{self.workspace.root} has {len(plan.to_read)} files to index, and the limit is "
                    f"{MOST_FILES}. Choose a narrower root, or list folders in .codepithignore."
                )
            if is_bulk and may_leave and not plan.complete:
                return self._while_first_index_runs(plan, len(plan.to_read), parts, wait)
            if is_bulk:
                plan, settled = self._read_in_bulk(plan, force=force)
            read, removed, force = read + len(plan.to_read), removed + len(plan.removed), False
            if not settled:
                continue
            self._finish(plan)
            if parts == Part.TEXT:
                break
            sizes = [job.size for job in jobs_lacking(self.planner.file_table, parts)]
            is_bulk, is_first = _is_bulk(sizes), not plan.complete & Part.DECLARATIONS
            if is_bulk and may_leave and is_first:
                return self._while_first_index_runs(plan, len(sizes), parts, wait)
            with self._passes.lease(plan.store, "parse") if is_bulk else nullcontext():
                settled = not sizes or self._passes.fill(plan.options, parts, manner)
            if settled:
                if is_first:
                    mark_complete(plan.store, Part.DECLARATIONS)
                if not is_bulk or not self.wake:
                    break
                # Files may have changed in the time that took, so a server looks again.
        return Refreshed(read, removed)

    def _read_in_bulk(self, plan: Plan, *, force: bool) -> tuple[Plan, bool]:
        """The plan that it carried out, which is a new one if it had to wait, and the result of `Passes.apply`."""
        with self._passes.lease(plan.store, "bulk") as waited:
            plan = self.planner.plan(force=force) if waited else plan
            settled = self._passes.apply(plan, Part.TEXT, Manner(force=force))
        plan.store.trim_log()
        return plan, settled

    def _finish(self, plan: Plan) -> None:
        if not plan.complete:
            mark_complete(plan.store, Part.TEXT)
        if not self._first_refresh.is_set():
            self._first_refresh.set()
            self.planner.save_survey()
        if self.wake and plan.to_read:
            self.wake()

    def _while_first_index_runs(self, plan: Plan, files_left: int, parts: int, wait: Wait) -> Refreshed:
        assert self.wake
        self.wake()
        patience = _LATER_PATIENCE if files_left <= _FILES_WORTH_A_BRIEF_WAIT else 0
        deadline = max(plan.store.opened_at + _FIRST_INDEX_PATIENCE, time.monotonic() + patience)
        while wait is Wait.A_WHILE and time.monotonic() < deadline:
            if self.planner.file_table.counters.complete & parts:
                return self._refresh(parts, Wait.TO_THE_END, Manner())
            checkpoint()
            time.sleep(0.02)
        plan = self.planner.plan()
        # What is indexed already must still be fresh.
        changed = {path: stamp for path, stamp in plan.to_read.items() if path in plan.rows}
        is_bulk = _is_bulk([stamp[0] for stamp in changed.values()])
        self._passes.apply(plan._replace(to_read=changed), Part.TEXT if is_bulk else Part.ALL, Manner())
        unparsed = sum(1 for lacking in self.planner.file_table.lacking.values() if lacking & parts)
        return Refreshed(len(changed), len(plan.removed), len(plan.to_read) - len(changed) + unparsed)

    def _give_up(self, on_partial: Callable[[int], None], files_left: int) -> None:
        self._times_given_up += 1
        on_partial(files_left)

    def _read_one(self, path: str, size: int) -> Entry:
        return self._dispatcher.read_outside_index(ReadOptions.of(self.workspace), path, size)


def _is_bulk(sizes: Sequence[int]) -> bool:
    return len(sizes) > _BULK_FILES or (len(sizes) > 1 and sum(sizes) > _BULK_BYTES)
