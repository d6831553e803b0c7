"""Reads a new tree in another process, while a server is still loading the MCP library.

That load takes about as long as the first pass over a large project. Nothing depends on this process: the server
finds the pass done, waits for its lease, or does the pass itself.
"""

import os
import sys
import threading
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from codepith.index.processes import GONE, Child, receive, usable_cores
from codepith.workspace.folders import INDEX_FOLDER

_FEWEST_FILES = 1000  # A smaller tree is read faster than a process starts.


def begin(root: Path, environ: Mapping[str, str]) -> None:
    """Returns at once. The process ends with the pass, or with this one."""
    if os.path.lexists(root / INDEX_FOLDER) or usable_cores() < 2 or not _is_large(root):
        return
    with suppress(*GONE):
        child = Child(__name__, environ)
        threading.Thread(target=_see_out, args=(child, root), name="codepith-head-start", daemon=True).start()


def _is_large(root: Path) -> bool:
    count = 0
    for _, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if (count := count + len(folders) + len(files)) >= _FEWEST_FILES:
            return True
    return False


def _see_out(child: Child, root: Path) -> None:
    with closing(child), suppress(*GONE):
        child.ask(str(root))


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


def main() -> None:
    import gc

    gc.disable()
    root = Path(receive(sys.stdin.buffer))
    if sys.platform == "win32":  # There, importing it hangs while another thread reads stdin.
        import numpy  # noqa: F401
    threading.Thread(target=_end_with_parent, daemon=True).start()

    from codepith.index.index import Index
    from codepith.workspace.workspace import Workspace

    with closing(Index(Workspace(root))) as index:
        index.read_new_files()
    os._exit(0)


if __name__ == "__main__":
    main()
