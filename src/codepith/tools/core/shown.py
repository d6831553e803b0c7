"""Where each symbol stood when its hash was last printed. The hash does not say, and an edit by line must know.

A connection remembers this itself. Each terminal command is a new one, so those share a log in the index's folder.
"""

import os
from contextlib import suppress

from codepith.workspace.workspace import Workspace

_FILE_NAME = "shown.log"
_MOST_BYTES = 200_000

Places = dict[tuple[str, str], int]  # First lines, by path and symbol hash.


def log_place(workspace: Workspace, path: str, digest: str, line: int) -> None:
    with suppress(OSError):  # It only adds a guard.
        log = workspace.index_folder() / _FILE_NAME
        with open(log, "ab") as file:
            file.write(f"{digest} {line} {path}\n".encode())
            is_full = file.tell() > _MOST_BYTES
        if is_full:
            os.replace(log, log.with_suffix(".old"))


def logged_places(workspace: Workspace) -> Places:
    log, places = workspace.index_folder() / _FILE_NAME, Places()
    for file in (log.with_suffix(".old"), log):
        with suppress(OSError, ValueError):
            for row in file.read_text("utf-8").split("\n")[:-1]:
                digest, line, path = row.split(" ", 2)
                places[path, digest] = int(line)
    return places
