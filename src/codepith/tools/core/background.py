"""The work that a server does between requests."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from codepith.cancellation import Cancelled, cancellable
from codepith.edit.store.snapshots import snapshot_if_due
from codepith.index.processes import return_free_memory
from codepith.index.vectors import Embedder
from codepith.tools.core.context import Services

_SETTLE_SECONDS = 0.2  # Lets a burst of saves end before any of them is parsed.
_IDLE_SECONDS = 300.0
_RETRY_SECONDS = 5.0
_STOP_SECONDS = 1.0
_TRIM_SECONDS = 10.0

_log = logging.getLogger("codepith")


class BackgroundWork:
    """Two threads, so that an hour of embedding never delays a refresh."""

    def __init__(self, services: Services, refresh_wanted: threading.Event) -> None:
        self._services = services
        self._refresh_wanted, self._vectors_wanted = refresh_wanted, threading.Event()
        self._stop = threading.Event()
        self._abandoned = threading.Event()
        self._next_snapshot_check = self._next_trim = 0.0
        refresh_wanted.set()
        self._threads = [
            threading.Thread(target=self._work, args=(job, wanted), name="codepith-background", daemon=True)
            for job, wanted in ((self._refresh, refresh_wanted), (self._embed, self._vectors_wanted))
        ]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """A job that cannot stop at once, such as a download, is left to end by itself."""
        for event in (self._stop, self._refresh_wanted, self._vectors_wanted):
            event.set()
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        self._abandoned.set()

    def _refresh(self) -> None:
        if not self._services.index.work_at_idle(self._on_declared):
            self._refresh_wanted.wait(_RETRY_SECONDS)
            self._refresh_wanted.set()

    def _on_declared(self) -> None:
        self._vectors_wanted.set()
        if time.monotonic() >= self._next_snapshot_check:  # On a clean tree, each check runs git.
            self._next_snapshot_check = time.monotonic() + _IDLE_SECONDS - 1
            snapshot_if_due(self._services.index.workspace)

    def _embed(self) -> None:
        status = self._services.get(Embedder).embed_pending(self._stop, background=True)
        if time.monotonic() >= self._next_trim:
            self._next_trim = time.monotonic() + _TRIM_SECONDS
            return_free_memory()
        if status.problem or not status.complete:  # The network may come back, or the lease's holder die.
            self._stop.wait(_RETRY_SECONDS)
            self._vectors_wanted.set()

    def _work(self, job: Callable[[], None], wanted: threading.Event) -> None:
        with cancellable(self._stop), suppress(Cancelled):
            self._repeat(job, wanted)
        if self._abandoned.is_set():  # It may have opened files since the project was closed.
            self._services.close()

    def _repeat(self, job: Callable[[], None], wanted: threading.Event) -> None:
        pause = 0.0
        while True:
            wanted.wait(_IDLE_SECONDS)
            if self._stop.wait(pause):
                return
            pause = _SETTLE_SECONDS
            wanted.clear()
            try:
                job()
            except Exception as error:  # The next request meets the same fault, and reports it.
                _log.warning("Background work failed", exc_info=not self._stop.is_set())
                with suppress(OSError):
                    self._services.index.recover_from(error)
                pause = _RETRY_SECONDS
