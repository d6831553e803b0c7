"""Calls a `Table` in a child process, under a deadline.

LanceDB takes 2 s and 140 MB to import, and a call to a silent server cannot be interrupted. In a child,
neither touches the process that answers requests.
"""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from codepith.cancellation import checkpoint
from codepith.index.processes import GONE, Child
from codepith.index.team.address import StoreFailed

PATIENCE_SECONDS = 30.0
_WORKER = "codepith.index.team.worker"
_POLL_SECONDS = 0.05


class Stopped(Exception):
    """The caller asked to stop. The store is not at fault."""


class TableProcess:
    """For one thread at a time, though any may close it. After a failure it is only fit to be closed."""

    def __init__(self, environ: Mapping[str, str], stop: threading.Event) -> None:
        self._stop = stop
        self._unread = 0  # A cancelled call leaves its reply behind.
        self._calls: SimpleQueue[Any] = SimpleQueue()
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        try:
            # Without keys, AWS clients ask an address that only exists in its cloud.
            self._process = Child(_WORKER, {"AWS_EC2_METADATA_DISABLED": "true", **environ})
        except OSError as error:
            raise StoreFailed(f"its process could not start: {error.strerror}") from error
        threading.Thread(target=self._relay, name="codepith-store", daemon=True).start()

    def call(self, method: str, *arguments: Any, seconds: float | None = None) -> Any:
        seconds = seconds or PATIENCE_SECONDS
        deadline = time.monotonic() + seconds
        self._calls.put((method, arguments))
        self._unread += 1
        while (left := deadline - time.monotonic()) > 0:
            checkpoint()
            if self._stop.is_set():
                raise Stopped
            with suppress(Empty):
                problem, value = self._replies.get(timeout=min(left, _POLL_SECONDS))
                self._unread -= 1
                if problem:
                    raise StoreFailed(problem)
                if not self._unread:
                    return value
        raise StoreFailed(f"it gave no answer in {seconds:g} s")

    def close(self) -> None:
        self._process.kill()
        self._calls.put(None)

    def _relay(self) -> None:
        """Pipes have no deadline, so only this thread touches them."""
        with suppress(*GONE):
            while call := self._calls.get():
                self._replies.put(self._process.ask(call))
        self._replies.put(("its process ended", None))
        self._process.close()
