"""Which files differ between a commit and the disk, with the text of both versions."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz.distance import Indel, LCSseq

from codepith.errors import UserError
from codepith.index.view import IndexView
from codepith.workspace.git import Git
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import NotText, decode
from codepith.workspace.workspace import Workspace

_SPECIAL_MODES = {"160000": "submodule", "120000": "link"}
_MODE_ONLY = "mode only"
_MOST_BYTES_READ = 48_000_000
_MOST_RENAME_PAIRS = 40_000
_RENAMED_SIMILARITY = 0.6


class Status(StrEnum):
    ADDED = "added"
    UNTRACKED = "untracked"
    MODIFIED = "modified"
    DELETED = "deleted"
    RENAMED = "renamed"


@dataclass
class FileChange:
    path: str
    status: Status
    old_path: str = ""
    old: bytes = b""  # Clean text.
    new: bytes = b""
    remark: str = ""  # Why there is no text to compare.
    blob: str = ""  # Git's id of the old content.

    def line_counts(self) -> tuple[int, int]:
        """Lines added and removed."""
        old, new = self.old.splitlines(), self.new.splitlines()
        kept = LCSseq.similarity(old, new)
        return len(new) - kept, len(old) - kept


class Base(NamedTuple):
    commit: str  # Empty before the first commit.
    label: str


def find_base(git: Git, revision: str) -> Base:
    """Where the work left `revision`, so that later commits on that branch do not count as undone."""
    head = git.commit("HEAD")
    if not revision:
        return Base(head, "HEAD") if head else Base("", "an empty repository")
    commit = git.commit(revision)
    if commit is None:
        raise UserError(
            f"base {revision!r} is no commit here. Give one branch, tag or commit, such as main or HEAD~3."
        )
    fork = (head and git.ask("merge-base", commit, head)) or commit
    return Base(fork, revision if fork == commit else f"{fork[:8]}, the merge base with {revision}")


def file_changes(view: IndexView, base: Base) -> list[FileChange]:
    """Staged, unstaged and untracked alike, by path. Only files under the root."""
    workspace = view.workspace
    changes = {change.path: change for change in _tracked(workspace.git, base)}
    for path in _paths(workspace.git.run("ls-files", "-z", "--others", "--exclude-standard")):
        if path in changes:  # After `git rm --cached`.
            changes[path].status = Status.MODIFIED
        else:
            changes[path] = FileChange(path, Status.UNTRACKED, remark="repository" * path.endswith("/"))
    # If the diff is too large to read whole, code gets the room.
    ordered = sorted(changes.values(), key=lambda each: (not _has_symbols(view, each), each.path))
    found = _with_renames(list(_with_texts(workspace, ordered)))
    listed = {path for change in found for path in (change.path, change.old_path)}
    if base.label == "HEAD":
        staged = _paths(
            workspace.git.run("diff", "--cached", "--name-only", "-z", "--relative", "--no-renames")
        )
        remark = "staged, then undone on disk"
        found += [FileChange(path, Status.MODIFIED, remark=remark) for path in staged if path not in listed]
    return sorted(found, key=lambda change: change.path)


def _has_symbols(view: IndexView, change: FileChange) -> bool:
    file = view.files.get(change.path)
    return change.status is Status.DELETED or (file is not None and file.symbols > 0)


def _paths(output: bytes) -> list[str]:
    return [entry.decode(errors="backslashreplace") for entry in output.split(b"\0") if entry]


def _tracked(git: Git, base: Base) -> Iterator[FileChange]:
    commit = base.commit or git.run("hash-object", "-t", "tree", "--stdin").decode().strip()
    fields = _paths(git.run("diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", commit, "--"))
    for record, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, blob, _, letter = record[1:].split()
        status = {"A": Status.ADDED, "D": Status.DELETED}.get(letter, Status.MODIFIED)
        change = FileChange(path, status, blob=blob if blob.strip("0") else "")
        change.remark = _SPECIAL_MODES.get(new_mode) or _SPECIAL_MODES.get(old_mode, "")
        if status is Status.MODIFIED and old_mode != new_mode and not change.remark:
            change.remark = _MODE_ONLY
        yield change


def _with_texts(workspace: Workspace, changes: Sequence[FileChange]) -> Iterator[FileChange]:
    """Drops the files that git lists only because their timestamps moved."""
    limit, room = workspace.settings.max_file_bytes, _MOST_BYTES_READ
    old_sizes = _blob_sizes(workspace.git, [change.blob for change in changes if change.blob])
    readable = []
    for change in changes:
        if change.remark in ("", _MODE_ONLY):
            size = _size_on_disk(workspace, change)
            largest = max(size or 0, old_sizes.get(change.blob, 0))
            if workspace.is_secret(change.path):
                change.remark = "holds secrets, not read"
            elif size is None or (change.blob and change.blob not in old_sizes):
                change.remark = "not checked out"
            elif largest > limit:
                change.remark = "too large to compare"
            elif (room := room - largest) < 0:
                change.remark = "not compared, the diff is too large"
            else:
                readable.append(change)
                continue
        yield change
    blobs = _blobs(workspace.git, [change.blob for change in readable if change.blob])
    for change in readable:
        if _read(workspace, change, blobs.get(change.blob, b"")):
            yield change


def _size_on_disk(workspace: Workspace, change: FileChange) -> int | None:
    try:
        return 0 if change.status is Status.DELETED else os.lstat(workspace.absolute(change.path)).st_size
    except OSError:
        return None


def _read(workspace: Workspace, change: FileChange, old: bytes) -> bool:
    """Fills in both texts. False if nothing differs."""
    try:
        new = b"" if change.status is Status.DELETED else read_regular(workspace.absolute(change.path))
    except OSError:
        change.remark = "link" if os.path.islink(workspace.absolute(change.path)) else "unreadable"
        return True
    if change.status is Status.MODIFIED and old == new:
        return change.remark == _MODE_ONLY
    try:
        change.old, change.new, change.remark = decode(old).text, decode(new).text, ""
    except NotText:
        change.old, change.new, change.remark = old, new, "binary"
    if change.status is Status.MODIFIED and change.old == change.new:
        # With autocrlf every file differs so from its blob, and git knows which of them count.
        change.remark = "line ends or encoding only"
        return workspace.git.ask("hash-object", "--", change.path) != change.blob
    return True


def _blob_sizes(git: Git, ids: Sequence[str]) -> dict[str, int]:
    output = git.run("cat-file", "--batch-check", stdin="\n".join(ids).encode()) if ids else b""
    rows = [line.split() for line in output.decode().splitlines()]
    return {row[0]: int(row[2]) for row in rows if row[1] == "blob"}


def _blobs(git: Git, ids: Sequence[str]) -> dict[str, bytes]:
    output = git.run("cat-file", "--batch", stdin="\n".join(ids).encode()) if ids else b""
    blobs, position = {}, 0
    for blob in ids:
        start = output.index(b"\n", position) + 1
        end = start + int(output[position:start].split()[2])
        blobs[blob], position = output[start:end], end + 1
    return blobs


def _with_renames(changes: list[FileChange]) -> list[FileChange]:
    """Pairs deleted files with new ones. Git would not, while the new one is untracked."""
    gone = [each for each in changes if each.status is Status.DELETED and each.old]
    come = [each for each in changes if each.status in (Status.ADDED, Status.UNTRACKED) and each.new]
    by_text = {old.old: old for old in gone}
    pairs = [(2.0, by_text[new.new], new) for new in come if new.new in by_text]
    if len(gone) * len(come) <= _MOST_RENAME_PAIRS:
        lines = {each.path: [*filter(None, (each.old or each.new).splitlines())] for each in gone + come}
        for old in (each for each in gone if not each.remark):
            for new in (each for each in come if not each.remark):
                similarity = Indel.normalized_similarity(
                    lines[old.path], lines[new.path], score_cutoff=_RENAMED_SIMILARITY
                )
                if similarity:
                    pairs.append((similarity, old, new))
    taken = set()
    for _, old, new in sorted(pairs, key=lambda pair: -pair[0]):
        if old.path not in taken and new.status is not Status.RENAMED:
            taken.add(old.path)
            new.status, new.old_path, new.old = Status.RENAMED, old.path, old.old
    return [change for change in changes if change.path not in taken]
