"""The inner loop of a repeated sweep: which paths no longer have the stamp that they had."""

import os
from collections.abc import Sequence

Known = tuple[str, int, int, int, int]  # A path from the root, then its `Stamp`.

_TAKES_A_FOLDER = os.stat in os.supports_dir_fd


class Sweep:
    def __init__(self) -> None:
        self._root = ""
        self._known: Sequence[Known] = ()

    def expect(self, root: str, known: Sequence[Known]) -> None:
        self._root, self._known = root, known

    def differing(self) -> list[str]:
        return differing(self._root, self._known)

    def close(self) -> None:
        pass


def differing(root: str, known: Sequence[Known]) -> list[str]:
    """Looking up from the open root spares the system the walk down to it, for every path."""
    try:
        folder = os.open(root, os.O_RDONLY | os.O_DIRECTORY) if _TAKES_A_FOLDER else None
    except OSError:
        return [each[0] for each in known]
    base, lstat, found = root if folder is None else "", os.lstat, []
    try:
        for path, size, modified, changed, inode in known:
            try:
                status = lstat(base + path or ".", dir_fd=folder)
            except OSError:
                found.append(path)
                continue
            if (
                status.st_ctime_ns != changed
                or status.st_mtime_ns != modified
                or status.st_size != size
                or status.st_ino != inode
            ):
                found.append(path)
    finally:
        if folder is not None:
            os.close(folder)
    return found
