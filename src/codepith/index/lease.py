"""A lock between processes that dies with its holder."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codepith.cancellation import checkpoint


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
