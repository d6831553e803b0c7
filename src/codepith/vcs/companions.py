"""Files that usually change together, by the commits that changed them."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from codepith.workspace.git import Git, GitError

RECENT_COMMITS = 2_000
_NEWEST_CHANGES = 20  # Of each file. Habits change.
_MOST_FILES_A_COMMIT = 30  # A larger commit is a sweep, such as a reformat, and ties nothing together.
_MOST_PATHS = 30
_SECONDS = 2.0


@dataclass(frozen=True)
class Companion:
    """`path` changed in `together` of the `commits` that changed `of`."""

    path: str
    of: str
    together: int
    commits: int


@dataclass(frozen=True)
class Evidence:
    """What it takes to call a file a companion."""

    together: int
    share: float


USUAL = Evidence(together=3, share=0.5)
STRONG = Evidence(together=8, share=0.9)


def forgotten_companions(
    git: Git, changed: Collection[str], revision: str, evidence: Evidence = STRONG
) -> list[Companion]:
    """Files that are not among `changed`, though up to `revision` they nearly always changed with one that is."""
    if not changed or len(changed) > _MOST_PATHS:
        return []
    changes = recent_changes(git, changed, revision)
    found = [each for path in changed for each in companions(path, changes, evidence)]
    weakest_first = reversed(_strongest_first(found))
    by_path = {each.path: each for each in weakest_first if each.path not in changed}
    return _strongest_first([each for each in by_path.values() if os.path.lexists(git.root / each.path)])


def companions(path: str, changes: Sequence[set[str]], evidence: Evidence = USUAL) -> list[Companion]:
    """`changes` holds the files of each commit, newest first."""
    own = [files for files in changes if path in files][:_NEWEST_CHANGES]
    counts = Counter(other for files in own for other in files if other != path)
    least = max(evidence.together, evidence.share * len(own))
    return _strongest_first(
        [Companion(other, path, count, len(own)) for other, count in counts.items() if count >= least]
    )


def recent_changes(git: Git, paths: Collection[str], revision: str) -> list[set[str]]:
    """The files of each recent commit that changed one of `paths`. Empty if git cannot tell in time."""
    try:
        recent = git.run(
            "rev-list", f"--max-count={RECENT_COMMITS}", "--no-merges", revision, seconds=_SECONDS
        )
    except GitError:
        return []
    return files_changed(git, recent.decode().split(), paths)


def files_changed(
    git: Git, commits: Sequence[str], paths: Collection[str] = (), seconds: float = _SECONDS
) -> list[set[str]]:
    """The files of each commit that changed one of `paths`, but for sweeps. Paths are from git's folder."""
    options = ("--no-walk=unsorted", "--stdin", "--no-renames", "--full-diff", "--relative")
    listing = ("--format=%x00", "--name-only", "-z", "--min-parents=1", "--no-merges")
    if not commits:
        return []
    try:
        output = git.run(
            "log", *options, *listing, "--", *paths, stdin="\n".join(commits).encode(), seconds=seconds
        )
    except GitError:
        return []
    return [files for files in _file_sets(output) if len(files) <= _MOST_FILES_A_COMMIT]


def _file_sets(output: bytes) -> Iterator[set[str]]:
    for record in output.split(b"\0\0\n")[1:]:
        yield {os.fsdecode(path) for path in record.split(b"\0") if path}


def _strongest_first(found: list[Companion]) -> list[Companion]:
    return sorted(found, key=lambda each: (-each.together / each.commits, -each.together, each.path, each.of))
