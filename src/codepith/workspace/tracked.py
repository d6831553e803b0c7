"""Which files git tracks."""

import os
from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path

from codepith.workspace.git import Git, GitError, repository_at
from codepith.workspace.stamps import ABSENT, stamp_at

_PLACEHOLDERS = (b"/.gitkeep", b"/.keep", b"/.gitignore")


class TrackedFiles:
    def __init__(self, top: Path, environ: Mapping[str, str]) -> None:
        repository = repository_at(top)
        self.index = str((repository.git_dir if repository else top / ".git") / "index")
        self._git = Git(top, environ)
        self._base = os.path.join(top, "")
        self._stamp = ABSENT
        self._paths: list[bytes] = []

    def refresh(self) -> None:
        stamp = stamp_at(self.index)  # Git replaces the file, so even a recent stamp tells versions apart.
        if stamp != self._stamp:
            self._stamp = stamp
            try:
                self._paths = self._git.run("ls-files", "-z").split(b"\0")[:-1]  # Sorted by bytes.
            except GitError:
                self._paths = []  # Without git, names and ignore files decide.

    def holds(self, absolute: str) -> bool:
        """True for a tracked file, and for a folder with one that is more than a placeholder."""
        path, paths = absolute.removeprefix(self._base).replace(os.sep, "/").encode(), self._paths
        position = bisect_left(paths, path)
        if paths[position : position + 1] == [path]:
            return True
        below = range(bisect_left(paths, path + b"/"), bisect_left(paths, path + b"0"))  # "0" follows "/".
        return any(not paths[position].endswith(_PLACEHOLDERS) for position in below)
