"""The index's SQLite file: opening it, and replacing one that is damaged or was made elsewhere."""

import errno
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import apsw

from codepith.cancellation import checkpoint
from codepith.index.schema import SCHEMA, version
from codepith.workspace.workspace import Workspace

# What SQLite raises when the file was overwritten, cut short or removed.
DAMAGE = (apsw.CorruptError, apsw.NotADBError, apsw.IOError, apsw.CantOpenError, apsw.ReadOnlyError)

_FAILED_WRITES = (apsw.SQLITE_IOERR_WRITE, apsw.SQLITE_IOERR_SHMSIZE, apsw.SQLITE_IOERR_SHMOPEN)
_BUSY_MILLISECONDS = 60_000
_WAL_BYTES = 8 << 20
_OTHER_VERSION_SECONDS = 14 * 86_400
_IDLE_CONNECTIONS = 2


class Lease:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # Slow to import, and most calls take no lease.

        if path.is_symlink():
            path.unlink(missing_ok=True)
        self._lock = FileLock(path, thread_local=False)

    def try_acquire(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except TimeoutError:
            return False
        return True

    def release(self) -> None:
        self._lock.release()

    @contextmanager
    def held(self) -> Iterator[None]:
        while not self.try_acquire():
            checkpoint()
            time.sleep(0.02)
        try:
            yield
        finally:
            self.release()


def is_out_of_room(error: Exception) -> bool:
    """Whether a write failed for a full disk, a quota or a limit on a file's size."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return isinstance(error, apsw.FullError) or getattr(error, "extendedresult", 0) in _FAILED_WRITES


class IndexStore:
    def __init__(self, workspace: Workspace) -> None:
        self._root = str(workspace.root)
        # Files that belong with this index share its stem, and go when it does.
        self.path: Path = workspace.index_folder() / f"index-{version()}.sqlite"
        self._idle: list[apsw.Connection] = []
        self._lock = threading.Lock()
        self._closed = False
        self._home = ""
        self.opened_at = time.monotonic()
        if not self._adopt():
            with self.lease("create").held():
                if not self._adopt():
                    self._create()

    def lease(self, purpose: str) -> Lease:
        return Lease(self.path.with_suffix(f".{purpose}.lock"))

    def is_current(self) -> bool:
        """False once the file has been deleted or replaced."""
        return self._home == self._identity()

    @contextmanager
    def reading(self) -> Iterator[apsw.Connection]:
        with self._connection() as db, _transaction(db, "BEGIN"):
            yield db

    @contextmanager
    def writing(self) -> Iterator[apsw.Connection]:
        with self._connection() as db, _transaction(db, "BEGIN IMMEDIATE"):
            yield db

    def trim_log(self) -> None:
        """Gives back the space that a bulk write took, unless a reader still needs it."""
        with self._connection() as db:
            db.set_busy_timeout(0)
            try:
                with suppress(apsw.BusyError):
                    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                db.set_busy_timeout(_BUSY_MILLISECONDS)

    def discard(self) -> None:
        """Removes a damaged file, unless another process has replaced it already."""
        with self.lease("create").held():
            damaged = self.is_current()
            self.close()
            if damaged:
                self._remove()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop().close(force=True)

    @contextmanager
    def _connection(self) -> Iterator[apsw.Connection]:
        with self._lock:
            db = self._idle.pop() if self._idle else None
        if db is None:
            if not self.is_current():
                raise apsw.CantOpenError("The index was replaced.")
            db = self._connect(apsw.SQLITE_OPEN_READWRITE)
        try:
            yield db
        except apsw.SQLError as error:
            if str(error).startswith("no such table"):  # SQLite takes an emptied file for a new database.
                raise apsw.CorruptError(str(error)) from error
            raise
        finally:
            with self._lock:
                if self._closed or db.in_transaction or len(self._idle) >= _IDLE_CONNECTIONS:
                    db.close(force=True)
                else:
                    self._idle.append(db)

    def _connect(self, flags: int) -> apsw.Connection:
        db = apsw.Connection(str(self.path), flags=flags)
        db.set_busy_timeout(_BUSY_MILLISECONDS)
        try:
            db.execute(
                "PRAGMA trusted_schema=OFF; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-16000;"
                f"PRAGMA journal_size_limit={_WAL_BYTES}; PRAGMA wal_autocheckpoint=2000"
            ).fetchall()
        except apsw.Error:
            db.close(force=True)
            raise
        return db

    def _identity(self) -> str:
        """Differs for a copy, so an index that came with the tree is never believed."""
        try:
            return f"{os.lstat(self.path).st_ino} {self._root!a}"
        except OSError:
            return "missing"

    def _adopt(self) -> bool:
        if any(os.path.islink(f"{self.path}{suffix}") for suffix in ("", "-wal", "-shm")):
            return False
        self._home = self._identity()
        try:
            db = self._connect(apsw.SQLITE_OPEN_READWRITE)
        except (*DAMAGE, apsw.SQLError):
            return False
        with suppress(*DAMAGE, apsw.SQLError):
            if db.execute("SELECT home FROM state").get == self._home:
                self._idle.append(db)
                return True
        db.close(force=True)
        return False

    def _create(self) -> None:
        self._remove()
        self._remove_other_versions()
        db = self._connect(apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE)
        db.execute("PRAGMA page_size=8192; PRAGMA journal_mode=WAL").fetchall()
        self._home = self._identity()
        # Counting from a random point keeps what was cached from an earlier file from matching this one.
        start = int.from_bytes(os.urandom(4)) >> 2
        with _transaction(db, "BEGIN IMMEDIATE"):
            db.execute(SCHEMA).fetchall()
            db.execute("INSERT INTO state VALUES (?1, ?2, ?2, ?2, ?2 + 1, 0)", (self._home, start))
        self._idle.append(db)

    def _remove(self) -> None:
        # The database goes first, so that nobody opens it without its log.
        for suffix in ("", "-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def _remove_other_versions(self) -> None:
        for other in self.path.parent.glob("index-*.sqlite"):
            with suppress(OSError):
                files = list(other.parent.glob(f"{other.stem}.*"))
                if all(time.time() - file.lstat().st_mtime > _OTHER_VERSION_SECONDS for file in files):
                    for file in files:
                        file.unlink()


@contextmanager
def _transaction(db: apsw.Connection, begin: str) -> Iterator[None]:
    db.execute(begin)
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            with suppress(apsw.Error):
                db.execute("ROLLBACK")
