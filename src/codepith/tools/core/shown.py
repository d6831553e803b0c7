"""What each printed hash belongs to: its file and, for a symbol's, where that stood. An edit must know.

A connection remembers this itself. Each terminal command is a new one, so those share a log in the index's folder.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

from codepith.index.view import file_hash
from codepith.workspace.workspace import Workspace

_FILE_NAME = "shown.log"
_MOST_BYTES = 200_000
_WHOLE_FILE = 0  # In place of a symbol's first line.

Places = dict[tuple[str, str], int]  # First lines, by path and symbol hash.


def log_place(workspace: Workspace, path: str, digest: str, line: int) -> None:
    _append(workspace, {(path, digest): line})


def log_files(workspace: Workspace, content_hashes: Mapping[str, bytes]) -> None:
    if content_hashes:
        _append(workspace, as_places(content_hashes.items()))


def as_places(content_hashes: Iterable[tuple[str, bytes]]) -> Places:
    return {(path, file_hash(digest)): _WHOLE_FILE for path, digest in content_hashes}


def _append(workspace: Workspace, places: Places) -> None:
    rows = "".join(f"{digest} {line} {path}\n" for (path, digest), line in places.items())
    with suppress(OSError):  # It only adds a guard.
        log = workspace.index_folder() / _FILE_NAME
        with open(log, "ab") as file:
            file.write(rows.encode())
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
