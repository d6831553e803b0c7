"""The facts of files that lie outside the project. They have no rows in the index, so no search or edit meets them."""

import os
import zlib
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

from codepith.errors import UserError
from codepith.index.schema import version
from codepith.model import File
from codepith.workspace.workspace import Workspace

_MOST_BYTES = 64_000_000  # In the user's cache, and again in memory.

_extracted: dict[bytes, bytes] = {}  # By the key of a text.


def dependency_facts(workspace: Workspace, file: File, text: bytes | None = None) -> bytes:
    """Extracted on first use. Loading a parser costs more than most questions, so the user's cache keeps them."""
    text = Path(file.path).read_bytes() if text is None else text
    key = blake2b(f"{version()} {file.language} ".encode() + text, digest_size=16).digest()
    if (facts := _extracted.get(key)) is None:
        if sum(map(len, list(_extracted.values()))) > _MOST_BYTES:
            _extracted.clear()
        facts = _extracted[key] = _cached(workspace, file, key) or _extract(workspace, file, key, text)
    return facts


def _cached(workspace: Workspace, file: File, key: bytes) -> bytes:
    try:
        stored = zlib.decompress(_cache_path(workspace, file).read_bytes())
    except (OSError, UserError, zlib.error):
        return b""  # Missing, or half written by another process.
    return stored[len(key) :] if stored.startswith(key) else b""


def _extract(workspace: Workspace, file: File, key: bytes, text: bytes) -> bytes:
    from codepith.syntax.extract import extract

    facts = extract(text.replace(b"\r\n", b"\n"), file.language).uses
    with suppress(OSError, UserError):  # Without a cache it is only slower.
        path = _cache_path(workspace, file)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(zlib.compress(key + facts))
        _trim(path.parent)
    return facts


@cache  # Once in a process is enough.
def _trim(folder: Path) -> None:
    """Keeps the newest files. Every worktree's virtual environment would otherwise leave its own for ever."""
    files = [(each.stat(), each) for each in folder.iterdir()]
    size = 0
    for status, path in sorted(files, key=lambda each: -each[0].st_mtime_ns):
        if (size := size + status.st_size) > _MOST_BYTES:
            path.unlink(missing_ok=True)


def _cache_path(workspace: Workspace, file: File) -> Path:
    return (
        workspace.cache_folder() / "dependencies" / blake2b(os.fsencode(file.path), digest_size=8).hexdigest()
    )
