"""Lets idle work give way to the requests that would have to share the processors with it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 0.03  # Bridges the gap between one step of a request and the next.
_LONGEST_WAIT = 1.0  # So that steady requests slow the work, and do not stop it.


class Traffic:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running, self._ended_at = 0, 0.0

    @contextmanager
    def request(self) -> Iterator[None]:
        with self._lock:
            self._running += 1
        try:
            yield
        finally:
            with self._lock:
                self._running, self._ended_at = self._running - 1, time.monotonic()

    def give_way(self) -> None:
        deadline = time.monotonic() + _LONGEST_WAIT
        while (now := time.monotonic()) < deadline and (
            self._running or now - self._ended_at < _QUIET_SECONDS
        ):
            time.sleep(_QUIET_SECONDS)
