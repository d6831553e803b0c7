"""The work that a server does between requests."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from codepith.cancellation import Cancelled, cancellable
from codepith.tools.context import Services

_SETTLE_SECONDS = 0.2  # Lets a burst of saves end before any of them is parsed.
_IDLE_SECONDS = 300.0
_RETRY_SECONDS = 5.0
_STOP_SECONDS = 1.0

_log = logging.getLogger("codepith")


class Upkeep:
    def __init__(self, services: Services, wanted: threading.Event) -> None:
        self._services, self._wanted = services, wanted
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="codepith-upkeep", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._wanted.set()
        self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        with cancellable(self._stop), suppress(Cancelled):
            while not self._stop.is_set():
                self._wanted.clear()
                self._attempt(lambda: self._services.index.refresh(wait=True))
                self._wanted.wait(_IDLE_SECONDS)
                self._stop.wait(_SETTLE_SECONDS)

    def _attempt(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception as error:  # The next request meets the same fault, and reports it.
            _log.warning("Background work failed", exc_info=True)
            self._services.index.recover_from(error)
            self._stop.wait(_RETRY_SECONDS)
