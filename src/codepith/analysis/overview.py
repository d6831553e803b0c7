"""A repository at a glance, and the work in progress in it."""

import os
from collections import Counter
from dataclasses import dataclass

from codepith.index.view import IndexView
from codepith.vcs.status import Unfinished, checkouts, uncommitted, unfinished
from codepith.workspace.git import Git, GitError


@dataclass(frozen=True)
class Overview:
    name: str
    files: int
    lines: int
    symbols: int
    languages: dict[str, int]  # Files in each, the most first.
    folders: dict[str, int]


@dataclass(frozen=True)
class WorkInProgress:
    branch: str  # Empty on a detached head.
    last_commit: str  # Its subject.
    uncommitted: list[str]
    unfinished: list[Unfinished]
    not_compared: list[str]  # Touched files that only a clean filter could tell from HEAD's.


def overview_of(view: IndexView) -> Overview:
    files = view.files.values()
    languages = Counter(file.language for file in files if file.language)
    folders = Counter(path[: path.find("/") + 1] for path in view.files if "/" in path)
    return Overview(
        name=view.workspace.root.name,
        files=len(files),
        lines=sum(file.lines for file in files),
        symbols=sum(file.symbols for file in files),
        languages=_most_first(languages),
        folders=_most_first(folders),
    )


def work_in_progress(git: Git) -> WorkInProgress | None:
    """None outside git, or without the program."""
    if git.repository is None:
        return None
    try:
        found = list(checkouts(git))
        files, stopped = list(uncommitted(found)), unfinished(found)
    except GitError:
        return None
    return WorkInProgress(
        branch=git.branch(),
        last_commit=git.ask("log", "-1", "--no-show-signature", "--format=%s") or "",
        uncommitted=[_shown(each.path) for each in files if not each.is_doubtful],
        unfinished=stopped,
        not_compared=[_shown(each.path) for each in files if each.is_doubtful],
    )


def _shown(path: str) -> str:
    return os.fsencode(path).decode(errors="replace")


def _most_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
