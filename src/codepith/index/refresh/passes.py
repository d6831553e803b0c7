"""The passes that carry out a refresh: getting entries for many files, and committing them as they come."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress

import apsw

from codepith.cancellation import checkpoint
from codepith.index.file_table import FileRow, FileTable
from codepith.index.refresh.dispatch import Batches, Dispatcher, Manner
from codepith.index.refresh.entries import Entry, Job, ReadOptions
from codepith.index.refresh.planning import Plan, Planner
from codepith.index.store import IndexStore
from codepith.syntax.registry import is_test_path

Progress = Callable[[str, int, int], None]  # What is being done, how much of it is done, and the total.

_COMMIT_SECONDS = 0.4
_COMMIT_BYTES = 8_000_000
_FEW_FILES = 40  # Not worth a report of progress.
_STALLED_SECONDS = 60.0


class Passes:
    def __init__(self, planner: Planner, dispatcher: Dispatcher, progress: Progress | None) -> None:
        self._planner, self._dispatcher, self._progress = planner, dispatcher, progress

    @contextmanager
    def lease(self, store: IndexStore, purpose: str) -> Iterator[bool]:
        """Yields whether it waited. A lease only saves work, so a holder that stops committing is ignored."""
        lease = store.lease(purpose)
        serial, moved_at, waited = -1, time.monotonic(), False
        while not (held := lease.try_acquire()) and time.monotonic() - moved_at < _STALLED_SECONDS:
            checkpoint()
            time.sleep(0.02)
            waited = True
            if serial != (latest := self._planner.file_table.counters.serial):
                serial, moved_at = latest, time.monotonic()
        try:
            yield waited
        finally:
            if held:
                lease.release()

    def apply(self, plan: Plan, parts: int, manner: Manner) -> bool:
        """Gives each changed file a new row, with these parts. False if another writer got to some file first."""
        if not (plan.removed or plan.restamped or plan.to_read):
            return True
        from codepith.index.refresh.writing import committing

        settled = True
        if plan.removed or plan.restamped:
            with committing(plan.store, plan.rows, plan.options) as commit:
                for path in plan.removed:
                    commit.remove(path)
                for path, stamp in plan.restamped.items():
                    commit.restamp(path, stamp)
            settled = not commit.has_conflict
        order = sorted(plan.to_read, key=lambda path: (is_test_path(path, ""), path))
        jobs = [Job(path, plan.to_read[path][0], parts) for path in order]
        with closing(self._in_commits(plan.options, jobs, manner, "Reading files")) as groups:
            for entries in groups:
                with committing(plan.store, plan.rows, plan.options) as commit:
                    for entry in entries:
                        commit.put(entry)
                settled &= not commit.has_conflict
        return settled

    def fill(self, options: ReadOptions, parts: int, manner: Manner, seconds: float | None = None) -> bool:
        """Gives the files those of these parts that they lack, source first.

        False if time ran out, or a file has changed since it got its row.
        """
        with self._planner.reading() as (store, _, table):
            jobs = sorted(
                jobs_lacking(table, parts), key=lambda job: (table.files[job.path].is_test, job.path)
            )
        started, settled = time.monotonic(), True
        with closing(self._in_commits(options, jobs, manner, "Indexing files")) as groups:
            for entries in groups:
                if not store.is_current():
                    return False
                settled &= self._extend(store, table.rows, options, entries)
                if seconds is not None and time.monotonic() - started > seconds:
                    return False
        if len(jobs) > _FEW_FILES:
            store.trim_log()
        return settled

    def parse_for_view(
        self, store: IndexStore, rows: Mapping[str, FileRow], options: ReadOptions, jobs: Sequence[Job]
    ) -> Batches:
        """A server leaves the commit to its idle work, which will find these in the cache."""
        with closing(self._in_commits(options, jobs, Manner(), "Indexing files")) as groups:
            for entries in groups:
                if not (self._dispatcher.is_server and self._dispatcher.is_caching):
                    with suppress(apsw.Error):  # The answer does not depend on it.
                        self._extend(store, rows, options, entries)
                yield entries

    def _extend(
        self, store: IndexStore, rows: Mapping[str, FileRow], options: ReadOptions, entries: Sequence[Entry]
    ) -> bool:
        from codepith.index.refresh.writing import committing

        changed = {entry.path for entry in entries if entry.hash != rows[entry.path].file.hash}
        with committing(store, rows, options) as commit:
            for entry in entries:
                if entry.path not in changed:
                    commit.extend(entry)
        for path in changed:
            self._planner.rehash(path)
        return not changed

    def _in_commits(self, options: ReadOptions, jobs: Sequence[Job], manner: Manner, title: str) -> Batches:
        """The jobs' entries, in groups that are worth a transaction."""
        waiting: list[Entry] = []
        sizes = {job.path: job.size for job in jobs}
        done, size, committed_at = 0, 0, time.monotonic()
        with closing(self._dispatcher.read(options, jobs, manner)) as batches:
            for batch in batches:
                waiting += batch
                done, size = done + len(batch), size + sum(sizes[entry.path] for entry in batch)
                is_due = time.monotonic() - committed_at > _COMMIT_SECONDS or done == len(jobs)
                if is_due or size > _COMMIT_BYTES:
                    yield waiting
                    waiting, size, committed_at = [], 0, time.monotonic()
                if self._progress and len(jobs) > _FEW_FILES:
                    self._progress(title, done, len(jobs))


def jobs_lacking(table: FileTable, parts: int) -> Iterator[Job]:
    for file_id, lacking in table.lacking.items():
        if lacking & parts:
            file = table.files_by_id[file_id]
            yield Job(file.path, file.size, lacking & parts, file.hash)


def mark_complete(store: IndexStore, part: int) -> None:
    with store.writing() as db:
        db.execute("UPDATE state SET complete = complete | ?", (part,))
