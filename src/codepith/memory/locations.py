"""Where a project's notes may lie. Light to import, since every read of a symbol asks if there are any."""

import os
import time

from codepith.index.index import Index

STORE_NAME = "notes.db"
SLIMDEX_FILES = (".slimdex/memory.json", ".slimdex/digest.json")
_TRUSTED_SECONDS = 1.0


class NoteLocations:
    def __init__(self, index: Index) -> None:
        self._workspace = index.workspace
        self._paths: list[str] = []
        self._listed_at = float("-inf")
        self.may_have_older = False  # Whether notes from before `git init` may be waiting.

    def exist(self) -> bool:
        if time.monotonic() - self._listed_at > _TRUSTED_SECONDS:
            self._paths, self._listed_at = self._list(), time.monotonic()
        return any(map(os.path.lexists, self._paths))

    def _list(self) -> list[str]:
        workspace = self._workspace
        repository = workspace.git.repository
        folder = f"{repository.common_dir if repository else workspace.root / '.git'}/codepith"
        paths = [f"{folder}/{STORE_NAME}", *(f"{workspace.root}/{name}" for name in SLIMDEX_FILES)]
        # CheckedAnchor the user's data folder is slow to import. Once we have used git's, older notes were brought in.
        self.may_have_older = not os.access(folder, os.W_OK)
        return [*paths, f"{workspace.folder_outside_git()}/{STORE_NAME}"] if self.may_have_older else paths
