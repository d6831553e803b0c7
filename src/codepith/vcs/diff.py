"""The diff between a commit and the disk: which files differ, with the text of both versions."""

import operator
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel, LCSseq

from codepith.errors import UserError
from codepith.index.view import IndexView
from codepith.vcs.blobs import blob_sizes, read_blobs
from codepith.vcs.status import Checkout, only_touched, submodules
from codepith.workspace.git import Git
from codepith.workspace.notebooks import is_notebook
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import NotText, decode_file
from codepith.workspace.workspace import Workspace

_SPECIAL_MODES = {"160000": "submodule", "120000": "link"}
_MODE_ONLY, _BINARY = "mode only", "binary"
_MOST_BYTES_READ = 48_000_000
_MOST_RENAME_PAIRS = 40_000
_RENAMED_SIMILARITY = 0.6


class Status(StrEnum):
    ADDED = "added"
    UNTRACKED = "untracked"
    MODIFIED = "modified"
    DELETED = "deleted"
    RENAMED = "renamed"
    TOUCHED = "touched"  # Only a clean filter, which is never run, could tell if it has changed.


@dataclass
class FileDiff:
    """One file that differs. A version that does not exist has no text."""

    path: str
    status: Status
    old_path: str = ""
    old: bytes = b""  # Clean text.
    new: bytes = b""
    remark: str = ""  # Why there is no text to compare.
    blob: str = ""  # Git's id of the old content.

    def lines(self) -> tuple[list[bytes], list[bytes]]:
        """Of both versions. A notebook's empty lines come and go with its outputs, and are left out."""
        old, new = self.old.splitlines(), self.new.splitlines()
        return ([*filter(None, old)], [*filter(None, new)]) if is_notebook(self.path) else (old, new)

    def line_counts(self) -> tuple[int, int]:
        """Lines added and removed."""
        if self.remark == _BINARY:
            return 0, 0
        old, new = self.lines()
        kept = LCSseq.similarity(old, new)
        return len(new) - kept, len(old) - kept


class Base(NamedTuple):
    commit: str  # Empty before the first commit.
    label: str  # How a reply names it.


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


def diff_files(view: IndexView, base: Base) -> list[FileDiff]:
    """Staged, unstaged and untracked alike, by path. Only files under the root, with those of its submodules."""
    diffs = _in_checkout(view, Checkout(view.workspace.git, ""), base.commit, base.label == "HEAD")
    return sorted(_with_renames(diffs), key=lambda diff: diff.path)


def _in_checkout(view: IndexView, checkout: Checkout, commit: str, is_head: bool) -> list[FileDiff]:
    git, prefix = checkout
    tree = commit or git.run("hash-object", "-t", "tree", "--stdin").decode().strip()
    diffs = {diff.path: diff for diff in _tracked(checkout, tree)}
    staged = set(_fields(git, "diff", "--cached", "--name-only", "--relative", "--no-renames", tree, "--"))
    modified = [path for path, diff in diffs.items() if diff.status is Status.MODIFIED and not diff.remark]
    touched = only_touched(
        git, [own for path in modified if (own := path.removeprefix(prefix)) not in staged]
    )
    for path in touched.unchanged | touched.doubtful:
        del diffs[prefix + path]
    for path in (prefix + each for each in _fields(git, "ls-files", "--others", "--exclude-standard")):
        if path in diffs:  # After `git rm --cached`.
            diffs[path].status = Status.MODIFIED
        else:
            diffs[path] = FileDiff(path, Status.UNTRACKED, remark="repository" * path.endswith("/"))
    # If the diff is too large to read whole, code gets the room.
    ordered = sorted(diffs.values(), key=lambda each: (not _has_symbols(view, each), each.path))
    found = list(_with_texts(view.workspace, checkout, ordered))
    if is_head:
        undone = {prefix + path for path in staged} - {diff.path for diff in found}
        found += [FileDiff(path, Status.MODIFIED, remark="staged, then undone on disk") for path in undone]
    found += [FileDiff(prefix + path, Status.TOUCHED) for path in touched.doubtful]
    for path in submodules(git):
        inner = Checkout(git.inside(git.root / path), f"{prefix}{path}/")
        recorded = inner.git.commit(git.ask("rev-parse", "--verify", "--quiet", f"{tree}:./{path}") or "")
        head = inner.git.commit("HEAD") or ""
        found += _in_checkout(view, inner, recorded or head, recorded in (None, head))
    return found


def _has_symbols(view: IndexView, diff: FileDiff) -> bool:
    file = view.files.get(diff.path)
    return diff.status is Status.DELETED or (file is not None and file.symbols > 0)


def _fields(git: Git, command: str, *arguments: str) -> list[str]:
    output = git.run(command, "-z", *arguments)
    return [entry.decode(errors="backslashreplace") for entry in output.split(b"\0") if entry]


def _tracked(checkout: Checkout, tree: str) -> Iterator[FileDiff]:
    git, prefix = checkout
    fields = _fields(git, "diff", "--raw", "--no-abbrev", "--no-renames", "--relative", tree, "--")
    for record, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, blob, _, letter = record[1:].split()
        status = {"A": Status.ADDED, "D": Status.DELETED}.get(letter, Status.MODIFIED)
        diff = FileDiff(prefix + path, status, blob=blob if blob.strip("0") else "")
        diff.remark = _SPECIAL_MODES.get(new_mode) or _SPECIAL_MODES.get(old_mode, "")
        if status is Status.MODIFIED and old_mode != new_mode and not diff.remark:
            diff.remark = _MODE_ONLY
        yield diff


def _with_texts(workspace: Workspace, checkout: Checkout, diffs: Sequence[FileDiff]) -> Iterator[FileDiff]:
    """Drops the files that git lists only because their timestamps moved."""
    room = _MOST_BYTES_READ
    old_sizes = blob_sizes(checkout.git, [diff.blob for diff in diffs if diff.blob])
    readable = []
    for diff in diffs:
        if diff.remark in ("", _MODE_ONLY):
            size = _size_on_disk(workspace, diff)
            largest = max(size or 0, old_sizes.get(diff.blob, 0))
            if workspace.is_secret(diff.path):
                diff.remark = "holds secrets, not read"
            elif size is None or (diff.blob and diff.blob not in old_sizes):
                diff.remark = "not checked out"
            elif largest > workspace.settings.size_limit(diff.path):
                diff.remark = "too large to compare"
            elif (room := room - largest) < 0:
                diff.remark = "not compared, the diff is too large"
            else:
                readable.append(diff)
                continue
        yield diff
    blobs = read_blobs(checkout.git, [diff.blob for diff in readable if diff.blob])
    for diff in readable:
        if _read_texts(workspace, checkout, diff, blobs.get(diff.blob, b"")):
            yield diff


def _size_on_disk(workspace: Workspace, diff: FileDiff) -> int | None:
    try:
        return 0 if diff.status is Status.DELETED else os.lstat(workspace.absolute(diff.path)).st_size
    except OSError:
        return None


def _read_texts(workspace: Workspace, checkout: Checkout, diff: FileDiff, old: bytes) -> bool:
    """Fills in both texts. False if nothing differs."""
    try:
        new = b"" if diff.status is Status.DELETED else read_regular(workspace.absolute(diff.path))
    except OSError:
        diff.remark = "link" if os.path.islink(workspace.absolute(diff.path)) else "unreadable"
        return True
    if diff.status is Status.MODIFIED and old == new:
        return diff.remark == _MODE_ONLY
    try:
        diff.old = decode_file(diff.path, old, workspace.settings.encodings).text
        diff.new, diff.remark = workspace.decode(diff.path, new).text, ""
    except NotText:
        diff.old, diff.new, diff.remark = old, new, _BINARY
    is_same = operator.eq(*diff.lines()) if is_notebook(diff.path) else diff.old == diff.new
    if diff.status is not Status.MODIFIED or (not is_same and b"$Id:" not in new):
        return True
    if is_same:
        diff.remark = "outputs or metadata only" if is_notebook(diff.path) else "line ends or encoding only"
    # Under autocrlf or `ident` every file differs so from its blob, and git knows which of them count.
    return checkout.git.ask("hash-object", "--", diff.path.removeprefix(checkout.prefix)) != diff.blob


def _with_renames(diffs: list[FileDiff]) -> list[FileDiff]:
    """Pairs deleted files with new ones. Git would not, while the new one is untracked."""
    gone = [each for each in diffs if each.status is Status.DELETED and each.old]
    come = [each for each in diffs if each.status in (Status.ADDED, Status.UNTRACKED) and each.new]
    by_text = {old.old: old for old in gone}
    pairs = [(2.0, by_text[new.new], new) for new in come if new.new in by_text]
    if len(gone) * len(come) <= _MOST_RENAME_PAIRS:
        lines = {each.path: [*filter(None, (each.old or each.new).splitlines())] for each in gone + come}
        likeness = partial(Indel.normalized_similarity, score_cutoff=_RENAMED_SIMILARITY)
        for old, new in product(gone, come):
            if not (old.remark or new.remark) and (similarity := likeness(lines[old.path], lines[new.path])):
                pairs.append((similarity, old, new))
    taken = set()
    for _, old, new in sorted(pairs, key=lambda pair: -pair[0]):
        if old.path not in taken and new.status is not Status.RENAMED:
            taken.add(old.path)
            new.status, new.old_path, new.old = Status.RENAMED, old.path, old.old
    return [diff for diff in diffs if diff.path not in taken]
