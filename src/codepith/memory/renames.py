"""Recognises what was stored under this root's former name, when the root is a folder of a repository.

Notes are not rewritten: the old name can come back with another branch. `prefix` is the root's path from git's top.
"""

import os
from pathlib import Path

from codepith.memory.records import Digest
from codepith.syntax.registry import detect_language, language_named
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import NotText, content_hash, decode

_SAMPLED_FILES = 50


def path_after_rename(root: Path, prefix: str, from_top: str) -> str:
    """The path in this root of a file whose folder has vanished.

    After `api/` is renamed to `server/`, `api/src/app.py` is `src/app.py`. The result is "" if no such file
    is here, or if a sibling of the root has one too.
    """
    folders = from_top.split("/")
    for depth in range(len(folders)):
        former, path = "/".join(folders[:depth]), "/".join(folders[depth:])
        if os.path.isfile(root / path) and _is_gone(root, prefix, former):
            beside = (each for each in root.parent.iterdir() if each != root)
            return "" if any(os.path.isfile(each / path) for each in beside) else path
    return ""


def was_saved_here(root: Path, prefix: str, former: str, digest: Digest) -> bool:
    """Whether the digest of a vanished root is this root's: half of its source files are here, unchanged."""
    if not digest.hashes or not _is_gone(root, prefix, former):
        return False
    files = list(digest.hashes.items())
    sample = ([each for each in files if _is_distinctive(*each)] or files)[:_SAMPLED_FILES]
    return 2 * sum(_has_content(root / path, fingerprint) for path, fingerprint in sample) >= len(sample)


def _is_distinctive(path: str, fingerprint: str) -> bool:
    """The packages of one repository often have the same licence, settings and empty files."""
    language = language_named(detect_language(path, b""))
    return language is not None and language.is_code and fingerprint != content_hash(b"").hex()


def _is_gone(root: Path, prefix: str, folder: str) -> bool:
    """A checkout that renames a folder leaves the old one behind, if our index is in it."""
    try:
        return all(
            name.startswith(".") for name in os.listdir(root.joinpath("../" * prefix.count("/"), folder))
        )
    except OSError as error:
        return isinstance(error, FileNotFoundError)


def _has_content(file: Path, fingerprint: str) -> bool:
    try:
        raw = read_regular(file)
        return fingerprint in (content_hash(raw).hex(), content_hash(decode(raw).text).hex())
    except (OSError, NotText):
        return False
