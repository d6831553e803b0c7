"""Watchers. Only inotify is exact; with any other, every poll is still a sweep."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from codepith.workspace import skips


class Events(NamedTuple):
    files: set[str]  # Written, created, removed or renamed.
    listings: set[str]  # Folders whose entries changed.
    replaced_folders: set[str]  # Nothing that was known below these still holds.


class Watcher:
    """Watches nothing."""

    def __init__(self, description: str) -> None:
        self.description = description

    def cover(self, folders: Iterable[str]) -> None:
        """Watches these folders, if it does not yet."""

    def uncover(self, folder: str) -> None:
        pass

    def drain(self) -> Events | None:
        """All that happened since the last drain, or None if only a sweep can tell."""
        return None

    def close(self) -> None:
        pass


class WakingWatcher(Watcher):
    """Starts background refreshes early. watchfiles can lose events without saying so."""

    def __init__(self, root: Path, wake: Callable[[], None]) -> None:
        super().__init__("watchfiles, with a sweep at each request")
        self._stop = threading.Event()
        self._thread = threading.Thread(
            target=self._run, args=(root, wake), name="codepith-watch", daemon=True
        )
        self._thread.start()

    def _run(self, root: Path, wake: Callable[[], None]) -> None:
        def matters(_: object, path: str) -> bool:
            parts = Path(path).parts[len(root.parts) :]
            return not any(part in skips.INVISIBLE or part in skips.FOLDERS for part in parts)

        try:
            from watchfiles import watch

            for _ in watch(root, watch_filter=matters, stop_event=self._stop, ignore_permission_denied=True):
                wake()
        except (ImportError, OSError, RuntimeError) as error:
            self.description = f"sweeps ({error})"

    def close(self) -> None:
        self._stop.set()
        self._thread.join(timeout=1)
