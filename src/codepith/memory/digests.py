"""Anchors the architecture digest to the files that it covers, and says what became of each."""

import os
from collections.abc import Sequence

from codepith.index.view import IndexView
from codepith.memory.anchoring import modified_since
from codepith.memory.fingerprints import Fingerprints
from codepith.memory.freshness import Status
from codepith.memory.records import Digest
from codepith.model import File

# Past this many files the index's own hashes are used unread, and a change of line ends counts as a change.
_MOST_FILES_READ = 2000


def covered_files(view: IndexView, covers: Sequence[str]) -> list[File]:
    paths = {cover.replace("\\", "/").removeprefix("./").rstrip("/") for cover in covers}
    if not paths or paths & {"", "."}:
        return list(view.files.values())
    folders = tuple(path + "/" for path in paths)
    return [file for path, file in view.files.items() if path in paths or path.startswith(folders)]


def fingerprints_of(view: IndexView, covers: Sequence[str], written: float | None = None) -> dict[str, str]:
    """The fingerprint of each covered file.

    `written` is the time of an imported digest. A file modified since then gets "", and so shows as changed.
    """
    files, prints = covered_files(view, covers), Fingerprints(view)
    hashes = {f.path: prints.of_file(f) if len(files) <= _MOST_FILES_READ else f.hash.hex() for f in files}
    if written is not None:
        hashes.update((file.path, "") for file in files if modified_since(view, file, written))
    return hashes


def check_digest(view: IndexView, digest: Digest) -> dict[str, Status]:
    """The status of each file that is or was covered: the changed first, then by path."""
    prints = Fingerprints(view)
    now = {file.path: file for file in covered_files(view, digest.covers)}
    if digest.hashes is None:
        return dict.fromkeys(sorted(now), Status.UNCHECKED)
    statuses = dict.fromkeys(now, Status.ADDED)
    for path, fingerprint in digest.hashes.items():
        if path in now:
            is_same = fingerprint and prints.file_matches(now[path], fingerprint)
            statuses[path] = Status.UNCHANGED if is_same else Status.CHANGED
        else:
            statuses[path] = (
                Status.UNCHECKED if os.path.isfile(view.workspace.absolute(path)) else Status.GONE
            )
    order = [Status.CHANGED, Status.GONE, Status.ADDED, Status.UNCHECKED, Status.UNCHANGED]
    return dict(sorted(statuses.items(), key=lambda pair: (order.index(pair[1]), pair[0])))
