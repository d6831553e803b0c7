"""Parses files in worker processes, because tree-sitter holds the GIL and a grammar can hang or crash."""

import math
import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from queue import Empty, Full, Queue

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.index.processes import GONE, Child, usable_cores
from codepith.index.refresh.entries import Entry, Job, Part, ReadOptions
from codepith.index.refresh.reading import read_entry

_WORKER = "codepith.index.refresh.worker"
_BATCH_FILES = 48
_BATCH_BYTES, _LAST_BATCH_BYTES = 400_000, 30_000
_MOST_WORKERS = 8  # One process commits for all of them, and cannot keep up with more.
_POLL_SECONDS = 0.05
_UNPARSED_SHARE = 0.1  # What reading a file's text costs, as a share of parsing it.


class Worker(Child):
    def __init__(self, is_idle: bool) -> None:
        super().__init__(_WORKER, {**os.environ, "OPENBLAS_NUM_THREADS": "1"})
        self._is_idle = is_idle

    def read(self, options: ReadOptions, jobs: Sequence[Job]) -> list[Entry] | None:
        """None if the process died."""
        wanted = {job.path: job.parts for job in jobs}
        try:
            return [Entry(*values) for values in self.ask((tuple(options), wanted, self._is_idle))]
        except GONE:
            return None


class Pool:
    """Keeps one worker between reads. An idle pool keeps none, and its workers run at low priority."""

    def __init__(self, *, is_idle: bool = False) -> None:
        self._is_idle, self._spare_limit = is_idle, int(not is_idle)
        self._spare: list[Worker] = []
        self._busy: dict[Worker, threading.Event] = {}
        self._lock = threading.Lock()

    def read(
        self, options: ReadOptions, jobs: Sequence[Job], give_way: Callable[[], None] | None = None
    ) -> Generator[list[Entry], None, None]:
        """Yields batches of entries, roughly in the order given. Closing the generator stops the work.

        `give_way` is called before each batch, and may wait.
        """
        batches = list(_batches(jobs))
        todo = iter(batches)
        # Bounded, so that memory stays flat when committing is the slower side.
        done: Queue[list[Entry] | Exception] = Queue(maxsize=4 * _MOST_WORKERS)
        stop = threading.Event()

        def feed() -> None:
            worker = _Slot(self, stop)
            try:
                for batch in todo:
                    if give_way:
                        give_way()
                    _offer(done, self._read_batch(worker, options, batch), stop)
            except Exception as error:
                with suppress(InterruptedError):
                    _offer(done, error, stop)
            finally:
                worker.give_back()

        # Starting a worker costs about as much as a full batch.
        full_batches = max(len(jobs) / _BATCH_FILES, sum(job.size for job in jobs) / _BATCH_BYTES)
        if all(job.parts == Part.TEXT for job in jobs):
            full_batches *= _UNPARSED_SHARE
        count = min(usable_cores(), _MOST_WORKERS, len(batches), math.ceil(full_batches / 2))
        feeders = [threading.Thread(target=feed, name="codepith-parse", daemon=True) for _ in range(count)]
        for feeder in feeders:
            feeder.start()
        try:
            for _ in batches:
                yield _take(done)
        except BaseException:
            self._abort(stop)
            raise
        finally:
            for feeder in feeders:
                feeder.join()

    def warm_up(self) -> None:
        with self._lock:
            if len(self._spare) + len(self._busy) < self._spare_limit:
                self._spare.append(Worker(self._is_idle))

    def close(self) -> None:
        self._spare_limit = 0
        self.end_spare()

    def end_spare(self) -> None:
        with self._lock:
            while self._spare:
                self._spare.pop().close()

    def take(self, stop: threading.Event) -> Worker:
        with self._lock:
            if stop.is_set():
                raise InterruptedError
            worker = self._spare.pop() if self._spare else Worker(self._is_idle)
            self._busy[worker] = stop
            return worker

    def give_back(self, worker: Worker, *, alive: bool) -> None:
        with self._lock:
            stopped = self._busy.pop(worker).is_set()
            if alive and not stopped and len(self._spare) < self._spare_limit:
                self._spare.append(worker)
            else:
                worker.close()

    def _abort(self, stop: threading.Event) -> None:
        with self._lock:
            stop.set()
            for worker, its_stop in self._busy.items():
                if its_stop is stop:
                    worker.kill()

    def _read_batch(self, slot: "_Slot", options: ReadOptions, jobs: Sequence[Job]) -> list[Entry]:
        """A dead worker costs one file: the batch is tried again file by file, to find which."""
        entries = slot.read(options, jobs)
        if entries is not None:
            return entries
        if slot.read(options, []) is None:
            raise UserError(f"A parser process cannot start. See why with: {sys.executable} -m {_WORKER}")
        entries = []
        for job in jobs:
            alone = slot.read(options, [job])
            entries += alone or [read_entry(options, job.path, job.parts, "hung or crashed its parser")]
        return entries


class _Slot:
    """One thread's worker, replaced when it dies."""

    def __init__(self, pool: Pool, stop: threading.Event) -> None:
        self._pool, self._stop = pool, stop
        self._worker: Worker | None = None

    def read(self, options: ReadOptions, jobs: Sequence[Job]) -> list[Entry] | None:
        self._worker = self._worker or self._pool.take(self._stop)
        entries = self._worker.read(options, jobs)
        if entries is None:
            self.give_back(alive=False)
        return entries

    def give_back(self, *, alive: bool = True) -> None:
        if self._worker:
            self._pool.give_back(self._worker, alive=alive)
            self._worker = None


def _batches(jobs: Sequence[Job]) -> Iterator[list[Job]]:
    """They shrink towards the end, so that the workers finish together."""
    batch: list[Job] = []
    total, left = 0, sum(job.size for job in jobs)
    for job in jobs:
        batch.append(job)
        total, left = total + job.size, left - job.size
        enough = min(_BATCH_BYTES, max(left // _MOST_WORKERS, _LAST_BATCH_BYTES))
        if len(batch) >= _BATCH_FILES or total >= enough:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _offer(
    queue: "Queue[list[Entry] | Exception]", item: list[Entry] | Exception, stop: threading.Event
) -> None:
    while not stop.is_set():
        with suppress(Full):
            return queue.put(item, timeout=_POLL_SECONDS)
    raise InterruptedError


def _take(queue: "Queue[list[Entry] | Exception]") -> list[Entry]:
    while True:
        checkpoint()
        with suppress(Empty):
            item = queue.get(timeout=_POLL_SECONDS)
            if isinstance(item, Exception):
                raise item
            return item
