"""Gets entries the cheapest way: from the user's cache, by reading in place, or from workers."""

import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING, NamedTuple

from codepith.cancellation import checkpoint
from codepith.index.refresh.cache import FactCache
from codepith.index.refresh.entries import Entry, Job, Part, ReadOptions, merged, read_content
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace

if TYPE_CHECKING:
    from codepith.index.refresh.pool import Pool

_IN_PLACE_FILES = 40
_IN_PLACE_FILE_BYTES = 60_000
_UNPARSED_IN_PLACE_FILES = 1000
_JOBS_A_LOOKUP = 100
_SAMPLED_JOBS = 20

Batches = Generator[list[Entry], None, None]


class Manner(NamedTuple):
    force: bool = False  # Parse even what the cache has.
    is_idle: bool = False  # At low priority.
    give_way: Callable[[], None] | None = None  # Called before each batch, and may wait.


class Dispatcher:
    """Thread-safe. In a server no file is parsed in this process, since a grammar can hang or crash."""

    def __init__(self, workspace: Workspace, *, is_server: bool) -> None:
        self.is_server = is_server
        self._cache = FactCache(workspace)
        self.is_caching = True  # As of the last attempt.
        self._pool: Pool | None = None
        self._starting_pool = threading.Lock()

    def read(self, options: ReadOptions, jobs: Sequence[Job], manner: Manner) -> Batches:
        """An entry for each job. If the file has changed, its hash is not the job's, and it may lack parts."""
        left: list[Job] = []
        cached: dict[str, Entry] = {}  # Of the files of which the cache has only some parts.
        if manner.force or not self._is_worth_looking_up(options, jobs):
            left, jobs = list(jobs), []
        for start in range(0, len(jobs), _JOBS_A_LOOKUP):
            checkpoint()
            if manner.give_way:
                manner.give_way()
            some = jobs[start : start + _JOBS_A_LOOKUP]
            found = self._look_up(options, some)
            for job in some:
                if missing := job.parts & ~(found[job.path].parts if job.path in found else 0):
                    left.append(job._replace(parts=missing))
                    if job.path in found:
                        cached[job.path] = found.pop(job.path)
            if found:
                yield list(found.values())
        with closing(self._read_files(options, left, manner)) as batches:
            for batch in batches:
                self.is_caching = self._cache.put(options, batch)
                yield [_completed(entry, cached.pop(entry.path, None)) for entry in batch]

    def read_outside_index(self, options: ReadOptions, path: str, size: int) -> Entry:
        """The file may be one that the user had left out, so the cache is not told of it."""
        try:
            [[entry]] = self._read_files(options, [Job(path, size, Part.DECLARATIONS)], Manner())
        finally:
            self.rest()
        return entry

    def warm_up(self) -> None:
        self._workers().warm_up()

    def rest(self) -> None:
        """Only a server keeps a worker between requests."""
        if self._pool and not self.is_server:
            self._pool.end_spare()

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._cache.close()

    def _is_worth_looking_up(self, options: ReadOptions, jobs: Sequence[Job]) -> bool:
        """A file with no hash must be read here first. In a tree that is new, the workers are better at that."""
        if len(jobs) <= _JOBS_A_LOOKUP or jobs[0].hash:
            return True
        sample = jobs[:: len(jobs) // _SAMPLED_JOBS]
        return 2 * len(self._look_up(options, sample)) >= len(sample)

    def _look_up(self, options: ReadOptions, jobs: Sequence[Job]) -> dict[str, Entry]:
        """By path, with those of a job's parts that the cache has."""
        from codepith.index.refresh.reading import empty_parts

        hashed, stamps = [], {}
        for job in jobs:
            if job.hash:
                hashed.append(job)
                continue
            with suppress(OSError):  # Reading the file again will say why.
                raw, stamps[job.path] = read_content(options.root, job.path)
                hashed.append(Job(job.path, job.size, job.parts, content_hash(raw)))
        found = self._cache.get(options, hashed)
        for path, entry in found.items():
            if entry.parts & Part.TEXT:
                empty = Part.PARSED if entry.skipped else empty_parts(options, path, entry.language)
                found[path] = entry._replace(parts=entry.parts | empty, stamp=stamps[path])
        return found

    def _workers(self) -> "Pool":
        from codepith.index.refresh.pool import Pool

        with self._starting_pool:
            self._pool = self._pool or Pool()
            return self._pool

    def _read_files(self, options: ReadOptions, jobs: Sequence[Job], manner: Manner) -> Batches:
        if not jobs:
            return
        from codepith.index.refresh.reading import read_entry

        parsed = [job.size for job in jobs if job.parts != Part.TEXT]
        is_small = len(parsed) <= _IN_PLACE_FILES and max(parsed, default=0) <= _IN_PLACE_FILE_BYTES
        if manner.is_idle:
            from codepith.index.refresh.pool import Pool

            yield from Pool(is_idle=True).read(options, jobs, manner.give_way)
        elif self.is_server or not is_small or len(jobs) > _UNPARSED_IN_PLACE_FILES:
            yield from self._workers().read(options, jobs, manner.give_way)
        else:
            yield [read_entry(options, job.path, job.parts) for job in jobs]


def _completed(entry: Entry, cached: Entry | None) -> Entry:
    return merged(entry, cached) if cached and cached.hash == entry.hash else entry
