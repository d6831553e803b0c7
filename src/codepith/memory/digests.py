"""Ties the architecture digest to the files that it covers, and says what became of each."""

import os
from collections.abc import Sequence

from codepith.index.view import IndexView
from codepith.memory.fingerprints import Fingerprints
from codepith.memory.records import Digest
from codepith.memory.tying import modified_since
from codepith.memory.verdicts import Fate
from codepith.model import File

# Past this many files the index's own hashes are used unread, and a change of line ends counts as a change.
_MOST_FILES_READ = 2000


def covered_files(view: IndexView, covers: Sequence[str]) -> list[File]:
    paths = {cover.replace("\\", "/").removeprefix("./").rstrip("/") for cover in covers}
    if not paths or paths & {"", "."}:
        return list(view.files.values())
    folders = tuple(path + "/" for path in paths)
    return [file for path, file in view.files.items() if path in paths or path.startswith(folders)]


def take_hashes(view: IndexView, covers: Sequence[str], written: float | None = None) -> dict[str, str]:
    """If the digest was `written` earlier, a file modified since has no known hash, and so shows as changed."""
    files, prints = covered_files(view, covers), Fingerprints(view)
    hashes = {f.path: prints.of_file(f) if len(files) <= _MOST_FILES_READ else f.hash.hex() for f in files}
    if written is not None:
        hashes.update((file.path, "") for file in files if modified_since(view, file, written))
    return hashes


def check_digest(view: IndexView, digest: Digest) -> dict[str, Fate]:
    """For each file that is or was covered: the changed first, then by path."""
    prints = Fingerprints(view)
    now = {file.path: file for file in covered_files(view, digest.covers)}
    if digest.hashes is None:
        return dict.fromkeys(sorted(now), Fate.UNCHECKED)
    fates = dict.fromkeys(now, Fate.ADDED)
    for path, fingerprint in digest.hashes.items():
        if path in now:
            is_same = fingerprint and prints.file_matches(now[path], fingerprint)
            fates[path] = Fate.UNCHANGED if is_same else Fate.CHANGED
        else:
            fates[path] = Fate.UNCHECKED if os.path.isfile(view.workspace.absolute(path)) else Fate.GONE
    order = [Fate.CHANGED, Fate.GONE, Fate.ADDED, Fate.UNCHECKED, Fate.UNCHANGED]
    return dict(sorted(fates.items(), key=lambda pair: (order.index(pair[1]), pair[0])))
