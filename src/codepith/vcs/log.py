"""The commits that changed some lines, or a file, as they are on disk now.

The lines are first traced back through uncommitted edits to HEAD. `git log -L` follows them from there, and
where it ends at a commit that only moved them, it is started again from where they came from.
"""

import os
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.vcs.moves import (
    Lines,
    Removed,
    added_lines,
    before_edits,
    moved_from,
    removed_by_edits,
    removed_by_patch,
)
from codepith.workspace.git import Git, GitError, GitTimeout, find_repository
from codepith.workspace.text import NotText, decode_file
from codepith.workspace.workspace import Workspace

SECONDS = 10.0
_MARGIN = 3  # Lines on each side that help to find where a short range came from.
_MOST_PATCH_BYTES = 20_000_000
_PREFIXES = ("--src-prefix=a/", "--dst-prefix=b/")
# No line of a patch starts with this word, so a file's text cannot pass for a commit.
_FORMAT = ("--format=commit %H %h %as %P%x09%s", "--encoding=UTF-8", *_PREFIXES)
_COMMIT = re.compile(rb"(?m)^commit (\w+) (\w+) (\S*) ([\w ]*)\t(.*)\n")


class Commit(NamedTuple):
    id: str
    short_id: str
    date: str  # The author's.
    subject: str
    parents: tuple[str, ...]
    moved_from: str = ""  # The file that this commit moved the lines out of.


class Cut(StrEnum):
    """Why older commits may be missing."""

    SHALLOW = "shallow"
    TIME = "time"
    OBJECTS = "objects"  # As in a partial clone, for which nothing is fetched.


@dataclass
class Log:
    git: Git  # At the top of the repository that holds the file, which may be a submodule.
    path: str  # From that top, as HEAD has it.
    commits: list[Commit] = field(default_factory=list)  # Newest first.
    is_edited: bool = False  # The lines differ from HEAD's.
    is_tracked: bool = True
    is_of_file: bool = False  # The commits are the whole file's.
    cut: Cut | None = None


def read_log(
    workspace: Workspace, path: str, text: bytes, span: range | None, most: int, seconds: float = SECONDS
) -> Log:
    """Up to `most` commits of the line numbers `span` in the file's clean `text`, or else of the whole file."""
    repository = find_repository(workspace.absolute(path).parent)
    if repository is None:
        raise UserError(f"{path} is not in a git repository, so it has no history.")
    git = workspace.git.inside(repository.top)
    log = Log(git, workspace.absolute(path).relative_to(repository.top).as_posix())
    if head := git.commit("HEAD"):
        try:
            _Tracer(workspace, log, most, time.monotonic() + seconds).trace(head, text, span)
        except GitTimeout:
            log.cut = Cut.TIME
        except GitError:
            if not git.ask("config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$"):
                raise
            log.cut = Cut.OBJECTS
    else:
        git.run("rev-parse", "--git-dir")  # Fails with git's reason, if that is not the lack of a commit.
        log.is_tracked, log.is_edited = False, True
    if not log.cut and os.path.exists(repository.common_dir / "shallow"):
        log.cut = Cut.SHALLOW
    return log


class _Tracer:
    """Fills in a log as it goes, so that what was found by the deadline is kept."""

    def __init__(self, workspace: Workspace, log: Log, most: int, deadline: float) -> None:
        self._workspace, self._log, self._most, self._deadline = workspace, log, most, deadline

    def trace(self, head: str, text: bytes, span: range | None) -> None:
        log, new = self._log, text.splitlines()
        raw = self._blob(head, log.path)
        log.is_tracked = raw is not None
        old = self._lines(raw or b"")
        lines = Lines(log.path, span[0], span[-1]) if span else Lines(log.path, 1, len(new))
        before = before_edits(lines, old, new)
        is_whole = not span and raw is not None
        own = new[lines.first - 1 : lines.last]
        was = old if is_whole else old[before.first - 1 : before.last] if before else []
        log.is_edited = was != own
        if not is_whole and len(set(own) & set(was)) * 2 <= len(set(own)):
            removed = self._removed(head) | removed_by_edits(log.path, old, new)
            if origin := _origin(new, lines, removed):
                before, log.path = origin, origin.path
                raw = self._blob(head, log.path)
                old = self._lines(raw or b"")
        # Git counts only line feeds, so it cannot number the lines of a file with other line ends.
        if raw is not None and (not span or raw.count(b"\n") + 1 < len(old)):
            log.is_of_file = True
            self._read(head, "--follow", "--no-patch", "--", log.path)
        elif before:
            self._follow(head, before)

    def _follow(self, revision: str, lines: Lines | None) -> None:
        commits = self._log.commits
        while lines:
            patch = self._read(revision, f"-L{lines.first},{lines.last}:{lines.path}", "-M")
            added = added_lines(patch)
            if not added or len(commits) >= self._most or len(commits[-1].parents) != 1:
                return
            oldest = commits[-1]
            text = self._lines(self._blob(oldest.id, added.path) or b"")
            revision = oldest.parents[0]
            if lines := _origin(text, added, self._removed(revision, oldest.id)):
                commits[-1] = oldest._replace(moved_from=lines.path if lines.path != added.path else "")

    def _removed(self, *revisions: str) -> Removed:
        """The lines that go between two revisions, or between one and the disk."""
        options = ("-U0", "--inter-hunk-context=0", "--no-renames", "--diff-filter=MD", *_PREFIXES)
        return removed_by_patch(self._run("diff", *options, *revisions, "--")[:_MOST_PATCH_BYTES])

    def _read(self, revision: str, *arguments: str) -> list[bytes]:
        """Adds the commits that `git log` lists, and gives the patch of the last."""
        count = f"--max-count={self._most - len(self._log.commits)}"
        output = b""
        try:
            output = self._run("log", *_FORMAT, count, revision, *arguments)
        except GitError as error:
            output = error.output
            raise
        finally:
            self._log.commits += _commits_in(output)
        return _COMMIT.split(output)[-1].split(b"\n")

    def _blob(self, revision: str, path: str) -> bytes | None:
        entry = self._run("ls-tree", "-z", revision, "--", path).split()
        return self._run("cat-file", "blob", entry[2].decode()) if entry[1:2] == [b"blob"] else None

    def _lines(self, raw: bytes) -> list[bytes]:
        try:
            return decode_file(self._log.path, raw, self._workspace.settings.encodings).text.splitlines()
        except NotText:
            return []

    def _run(self, command: str, *arguments: str) -> bytes:
        checkpoint()
        return self._log.git.run(command, *arguments, seconds=max(self._deadline - time.monotonic(), 0))


def _origin(text: Sequence[bytes], lines: Lines, removed: Removed) -> Lines | None:
    margin = _MARGIN if lines.last - lines.first < _MARGIN else 0
    start, end = max(lines.first - 1 - margin, 0), min(lines.last + margin, len(text))
    return moved_from(text[start:end], removed, (lines.first - 1 - start, max(end - lines.last, 0)))


def _commits_in(output: bytes) -> Iterator[Commit]:
    for match in _COMMIT.finditer(output):
        commit, short_id, date, parents, subject = (part.decode(errors="replace") for part in match.groups())
        yield Commit(commit, short_id, date, subject, tuple(parents.split()))
