"""Keeps vectors by model and text, so that no clone, branch or worktree embeds a card twice."""

import hashlib
import logging
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from threading import Lock

import apsw

_log = logging.getLogger(__name__)

MAX_CACHE_BYTES = 512 << 20  # About a million cards.
_BUSY_MILLISECONDS = 2000
_SECONDS_A_DAY = 86400
_SCHEMA = """
PRAGMA journal_mode=WAL;
PRAGMA synchronous=NORMAL;
PRAGMA journal_size_limit=4194304;
CREATE TABLE IF NOT EXISTS vectors(
    model TEXT NOT NULL, text_hash BLOB NOT NULL, day_used INTEGER NOT NULL, vector BLOB NOT NULL,
    UNIQUE(model, text_hash)
);
"""


def text_hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()


class VectorCache:
    """Packed vectors by `text_hash`, in the user's cache folder. If it fails, it acts as an empty one.

    Past its size, the vectors unused for longest make way.
    """

    def __init__(self, cache_folder: Path, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self._path = cache_folder / "vectors-1.db"
        self._max_bytes = max_bytes
        self._lock = Lock()
        self._db: apsw.Connection | None = None

    def get_many(self, model: str, hashes: Sequence[bytes]) -> dict[bytes, bytes]:
        today = int(time.time() // _SECONDS_A_DAY)
        found: dict[bytes, bytes] = {}

        def read(db: apsw.Connection) -> None:
            query = "SELECT text_hash, vector, rowid, day_used FROM vectors WHERE model = ? AND text_hash = ?"
            with db:
                rows = list(db.executemany(query, [(model, key) for key in hashes]))
            found.update((key, vector) for key, vector, _, _ in rows)
            if aged := [(today, rowid) for _, _, rowid, day in rows if day != today]:
                with db:
                    db.executemany("UPDATE vectors SET day_used = ? WHERE rowid = ?", aged)

        self._attempt(read)
        return found

    def put_many(self, model: str, vectors: Mapping[bytes, bytes]) -> None:
        today = int(time.time() // _SECONDS_A_DAY)

        def write(db: apsw.Connection) -> None:
            rows = [(model, key, today, vector) for key, vector in vectors.items()]
            with db:
                db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?, ?)", rows)
                pages = db.pragma("page_count") - db.pragma("freelist_count")
                if pages * db.pragma("page_size") > self._max_bytes:
                    db.execute(
                        "DELETE FROM vectors WHERE rowid IN (SELECT rowid FROM vectors"
                        " ORDER BY day_used, rowid LIMIT (SELECT count(*) / 4 + 1 FROM vectors))"
                    )

        if vectors:
            self._attempt(write)

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _attempt(self, work: Callable[[apsw.Connection], None]) -> None:
        with self._lock:
            try:
                work(self._db or self._connect())
            except (apsw.Error, OSError) as error:
                _log.info("vector cache %s: %s", self._path, error)
                self._disconnect()
                if isinstance(error, apsw.CorruptError | apsw.NotADBError):
                    self._remove()

    def _connect(self) -> apsw.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._db = apsw.Connection(str(self._path))
        self._db.set_busy_timeout(_BUSY_MILLISECONDS)
        self._db.execute(_SCHEMA).fetchall()
        return self._db

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close(force=True)
            self._db = None

    def _remove(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            try:
                Path(f"{self._path}{suffix}").unlink(missing_ok=True)
            except OSError as error:
                _log.info("could not remove the damaged vector cache: %s", error)
