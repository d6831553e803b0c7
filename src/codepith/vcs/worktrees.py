"""The worktrees of a repository, read from git's own records."""

import os
import re
from contextlib import suppress
from pathlib import Path

from codepith.workspace.git import Repository, find_repository, repository_at
from codepith.workspace.root import is_too_broad
from codepith.workspace.stamps import read_regular

_LONGEST_PATH = 4096


def other_worktrees(root: Path) -> list[Path]:
    """The same folder in the repository's other checkouts: for `main/api`, that is `feature/api`.

    A tree can come with a `.git` that points anywhere. So a checkout counts only if the repository records it and
    it points back, and that goes for the root's own too.
    """
    repository = find_repository(root)
    if repository is None or repository.top not in (tops := _checkouts(repository)):
        return []
    folders = (top / root.relative_to(repository.top) for top in tops if top != repository.top)
    return [each for each in folders if _is_real_folder(each) and not is_too_broad(each)]


def worktrees_locked_by(root: Path, pid: int) -> list[Path]:
    """Claude Code locks the worktree of each of its running subagents, and gives its process id as the reason."""
    repository, records = find_repository(root), set()
    for lock in repository.common_dir.glob("worktrees/*/locked") if repository else ():
        with suppress(OSError):
            if re.search(rb"\bpid %d\b" % pid, read_regular(lock, _LONGEST_PATH)):
                records.add(lock.parent)
    others = other_worktrees(root) if records else []
    return [each for each in others if (found := find_repository(each)) and found.git_dir in records]


def _checkouts(repository: Repository) -> list[Path]:
    common = repository.common_dir
    main = repository_at(common.parent)
    if main is None or main.git_dir != common:  # The repository is bare, or lies apart as a submodule's does.
        main = repository
    tops = [main.top] if main.git_dir == common else []
    for record in sorted(common.glob("worktrees/*/gitdir")):
        with suppress(OSError, ValueError):
            pointer = os.fsdecode(read_regular(record, _LONGEST_PATH)).strip()
            linked = repository_at(Path(os.path.realpath(record.parent / pointer)).parent)
            if linked and linked.git_dir == record.parent:
                tops.append(linked.top)
    return tops


def _is_real_folder(folder: Path) -> bool:
    """On another branch, the folder may be missing, or a link to anywhere."""
    return os.path.isdir(folder) and os.path.realpath(folder) == str(folder)
