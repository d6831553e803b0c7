"""Keeps what was parsed in the user's cache folder, so that no clone, worktree or branch parses a file twice."""

import marshal
import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from threading import Lock
from typing import Any

import apsw

from codepith.errors import UserError
from codepith.index.refresh.entries import FIELDS_OF_PART, Entry, Job, Part, ReadOptions
from codepith.index.schema import version
from codepith.workspace.workspace import Workspace

FILE_NAME = "facts-1.db"

_BUSY_MILLISECONDS = 2000
_REST_FACTOR = 10  # After a failure it is left alone for this many times as long as that took.
_CHECK_BYTES = 4
_KEPT_SHARE = 0.8  # Of the limit, after making room.
# A row's id is its place in the queue for eviction.
_SCHEMA = """
PRAGMA page_size=8192;
PRAGMA auto_vacuum=INCREMENTAL;
PRAGMA journal_mode=WAL;
PRAGMA synchronous=OFF;
PRAGMA trusted_schema=OFF;
PRAGMA journal_size_limit=4194304;
CREATE TABLE IF NOT EXISTS facts(id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, value BLOB NOT NULL);
"""


class _Unused(Exception):
    """The cache is off, or resting."""


class FactCache:
    """The parts of entries, by all that they depend on. If it fails, it acts as an empty one.

    Only what this user's codepith parsed gets in, under the hash of the very bytes that it parsed. Each value
    has a checksum, so a torn or damaged one is a miss. Past its size, the parts unused for longest make way.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock = Lock()
        self._db: apsw.Connection | None = None
        self._path = ""
        self._resting_until = 0.0

    def get(self, options: ReadOptions, jobs: Sequence[Job]) -> dict[str, Entry]:
        """By path. An entry has only its path, its hash and the parts that were found."""
        found: dict[str, Entry] = {}
        context = _context(options)
        wanted = {
            _key(context, job.path, job.hash, part): (job, part)
            for job in jobs
            for part in FIELDS_OF_PART
            if job.parts & part
        }
        with self._trying(), self._connected() as db:
            query = "SELECT id, key, value FROM facts WHERE key = ?"
            rows: list[Any] = db.executemany(query, [(key,) for key in wanted]).fetchall()
            for _, key, value in rows:
                (job, part), packed = wanted[key], memoryview(value)[_CHECK_BYTES:]
                if value[:_CHECK_BYTES] == _checksum(key, packed):
                    entry = found.get(job.path) or Entry(job.path, 0, hash=job.hash)
                    fields = dict(zip(FIELDS_OF_PART[part], marshal.loads(packed), strict=True))
                    found[job.path] = entry._replace(parts=entry.parts | part, **fields)
            if rows and _bytes_used(db) > self._limit / 2:
                with suppress(apsw.BusyError):  # Another process is writing.
                    _renew(db, [row[0] for row in rows])
        return found

    def put(self, options: ReadOptions, entries: Iterable[Entry]) -> bool:
        """False if they could not be kept. A failure to parse is never kept, since it may not recur."""
        rows, context = [], _context(options)
        for entry in entries if self._limit else ():
            is_parsed = (entry.language or entry.terms) and not entry.problem
            for part, fields in FIELDS_OF_PART.items():
                if entry.parts & part and entry.hash and (is_parsed or part == Part.TEXT):
                    key = _key(context, entry.path, entry.hash, part)
                    packed = marshal.dumps([getattr(entry, name) for name in fields])
                    rows.append((key, _checksum(key, packed) + packed))
        with self._trying():
            with self._connected() as db:
                db.executemany("INSERT OR REPLACE INTO facts(key, value) VALUES (?, ?)", rows)
                if _bytes_used(db) > self._limit:
                    _evict(db, int(self._limit * _KEPT_SHARE))
            return True
        return False

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    @property
    def _limit(self) -> int:
        return self._workspace.settings.fact_cache_bytes

    @contextmanager
    def _trying(self) -> Iterator[None]:
        with self._lock:
            started = time.monotonic()
            try:
                yield
            except _Unused:
                pass
            except (apsw.Error, OSError, UserError, TypeError) as error:
                self._resting_until = time.monotonic() + _REST_FACTOR * (time.monotonic() - started)
                self._disconnect()
                if isinstance(error, apsw.CorruptError | apsw.NotADBError | apsw.SQLError | TypeError):
                    for suffix in ("", "-wal", "-shm"):
                        with suppress(OSError):
                            os.unlink(self._path + suffix)

    def _connected(self) -> apsw.Connection:
        if not self._limit or time.monotonic() < self._resting_until:
            raise _Unused
        if self._db is not None and not os.path.exists(self._path):
            self._disconnect()
        if self._db is None:
            self._path = str(self._workspace.cache_folder() / FILE_NAME)
            self._db = apsw.Connection(self._path)
            self._db.set_busy_timeout(_BUSY_MILLISECONDS)
            self._db.execute(_SCHEMA).fetchall()
        return self._db

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close(force=True)
            self._db = None


def _context(options: ReadOptions) -> bytes:
    """The extractor, the settings, and Python, whose tables of Unicode decide what a word is."""
    return repr((version(), options.settings(), sys.version_info[:2], sys.byteorder)).encode()


def _key(context: bytes, path: str, content: bytes, part: int) -> bytes:
    """The path counts too: it gives the language, the search terms of the path, and whether this is a test."""
    return sha256(b"\0".join((context, b"%d" % part, os.fsencode(path), content))).digest()[:20]


def _checksum(key: bytes, packed: bytes | memoryview) -> bytes:
    return zlib.crc32(packed, zlib.crc32(key)).to_bytes(_CHECK_BYTES)


def _bytes_used(db: apsw.Connection) -> int:
    return int((db.pragma("page_count") - db.pragma("freelist_count")) * db.pragma("page_size"))


def _renew(db: apsw.Connection, ids: Iterable[int]) -> None:
    """Moves rows from the older half of the queue to its end."""
    middle = db.execute("SELECT ((SELECT min(id) FROM facts) + (SELECT max(id) FROM facts)) / 2").get
    query = "UPDATE facts SET id = (SELECT max(id) + 1 FROM facts) WHERE id = ?"
    db.executemany(query, [(each,) for each in ids if each <= middle])


def _evict(db: apsw.Connection, kept_bytes: int) -> None:
    oldest = "SELECT id FROM facts ORDER BY id LIMIT (SELECT count(*) / 16 + 1 FROM facts)"
    while _bytes_used(db) > kept_bytes:
        db.execute(f"DELETE FROM facts WHERE id IN ({oldest})")
        if not db.changes():
            break
    db.execute("PRAGMA incremental_vacuum").fetchall()
