"""The state of a checkout: its uncommitted files, those of its submodules, and a merge or rebase under way."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from codepith.vcs.blobs import blob_sizes, read_blobs
from codepith.workspace.git import Git, repository_at
from codepith.workspace.stamps import read_regular

# What git keeps in its folder while each waits for the user. A rebase is made of the others, so it is first.
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply/applying": "git am",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
_SUBMODULE_MODE = b"160000 "
_MOST_HASHED_BYTES = 100_000_000
_MOST_POINTER_BYTES = 1024
_LFS_POINTER = rb"version https://git-lfs\S+\noid sha256:(\w+)\nsize \d+\n"


class Checkout(NamedTuple):
    """The root's repository, or a submodule of it."""

    git: Git
    prefix: str  # From the root: "" or "libs/engine/".


class Uncommitted(NamedTuple):
    path: str  # From the root.
    is_untracked: bool = False
    is_doubtful: bool = False  # See `Touched.doubtful`.


@dataclass(frozen=True)
class Unfinished:
    """An operation that has stopped for the user."""

    operation: str  # "merge", "rebase" and so on. Empty for conflicts alone, as `git stash pop` leaves them.
    submodule: str  # Empty in the root's own repository.
    conflicts: Sequence[str]


class Touched(NamedTuple):
    """Files under a clean filter that git calls changed, perhaps only because it may not run the filter."""

    unchanged: set[str]  # Proved by the hash in a Git LFS pointer.
    doubtful: set[str]  # As long as when they were staged. Only the filter could tell more.


def checkouts(git: Git, prefix: str = "") -> Iterator[Checkout]:
    """The repository, then each submodule under the root that is checked out.

    Git is never let into a submodule by itself, since it would run that repository's filters.
    """
    yield Checkout(git, prefix)
    for path in submodules(git):
        yield from checkouts(git.inside(git.root / path), f"{prefix}{path}/")


def submodules(git: Git) -> list[str]:
    entries = git.run("ls-files", "--stage", "-z").split(b"\0")
    paths = {os.fsdecode(entry.partition(b"\t")[2]) for entry in entries if entry.startswith(_SUBMODULE_MODE)}
    return [path for path in sorted(paths) if _is_repository(git, path)]


def _is_repository(git: Git, path: str) -> bool:
    folder = git.root / path
    return path != "./" and os.path.realpath(folder) == str(folder) and repository_at(folder) is not None


def uncommitted(found: Sequence[Checkout], *, every_untracked: bool = False) -> Iterator[Uncommitted]:
    """Staged, unstaged and untracked. An untracked folder is one entry, unless `every_untracked`."""
    untracked = "--untracked-files=" + ("all" if every_untracked else "normal")
    for git, prefix in found:
        output = git.run("status", "--porcelain", "-z", untracked, "--no-renames", "--", ".")
        lines = [os.fsdecode(line) for line in output.split(b"\0") if line]
        start = git.prefix
        states = {line[3:].removeprefix(start) or "./": line[:2] for line in lines}
        touched = only_touched(git, [path for path, state in states.items() if state == " M"])
        for path, state in states.items():
            if path not in touched.unchanged:
                yield Uncommitted(prefix + path, state == "??", path in touched.doubtful)


def unfinished(found: Sequence[Checkout]) -> list[Unfinished]:
    stopped = []
    for git, prefix in found:
        repository = git.repository
        assert repository
        marks = (name for mark, name in _OPERATIONS.items() if os.path.lexists(repository.git_dir / mark))
        entries = git.run("ls-files", "--unmerged", "-z").split(b"\0")[:-1]
        paths = {prefix + entry.partition(b"\t")[2].decode(errors="backslashreplace") for entry in entries}
        if (operation := next(marks, "")) or paths:
            stopped.append(Unfinished(operation, prefix.rstrip("/"), sorted(paths)))
    return stopped


def only_touched(git: Git, paths: Sequence[str]) -> Touched:
    """Sorts out, from files that differ from what is staged, those that may differ only by their filter."""
    touched = Touched(set(), set())
    if not paths or not (filters := git.filters()):
        return touched
    asked = b"\0".join(map(os.fsencode, paths))
    fields = os.fsdecode(git.run("check-attr", "-z", "--stdin", "filter", stdin=asked)).split("\0")
    filtered = {path for path, name in zip(fields[::3], fields[2::3], strict=False) if name in filters}
    same_size = {entry.path: entry.blob for entry in _staged(git, filtered) if entry.fits_the_disk(git)}
    pointers = _lfs_hashes(git, set(same_size.values()))
    room = _MOST_HASHED_BYTES
    for path, blob in same_size.items():
        with suppress(OSError):
            if blob in pointers:
                raw = read_regular(git.root / path, room)
                room -= len(raw)
                if sha256(raw).hexdigest() == pointers[blob]:
                    touched.unchanged.add(path)
                continue
        touched.doubtful.add(path)
    return touched


class _Staged(NamedTuple):
    path: str
    blob: str
    size: int  # Of the file on disk when it was staged, not of the blob.
    is_executable: bool

    def fits_the_disk(self, git: Git) -> bool:
        try:
            status = os.lstat(git.root / self.path)
        except OSError:
            return False
        has_mode = os.name == "nt" or bool(status.st_mode & stat.S_IXUSR) == self.is_executable
        return has_mode and status.st_size % 2**32 == self.size


def _staged(git: Git, paths: set[str]) -> Iterator[_Staged]:
    output = git.run("ls-files", "--stage", "--debug", "-z") if paths else b""
    for mode, blob, path, size in re.findall(rb"(?s)(\d{6}) (\w+) 0\t(.*?)\0.*?  size: (\d+)", output):
        if os.fsdecode(path) in paths:
            yield _Staged(os.fsdecode(path), blob.decode(), int(size), mode == b"100755")


def _lfs_hashes(git: Git, ids: set[str]) -> dict[str, str]:
    small = [blob for blob, size in blob_sizes(git, list(ids)).items() if size <= _MOST_POINTER_BYTES]
    found = {blob: re.fullmatch(_LFS_POINTER, raw) for blob, raw in read_blobs(git, small).items()}
    return {blob: pointer[1].decode() for blob, pointer in found.items() if pointer}
