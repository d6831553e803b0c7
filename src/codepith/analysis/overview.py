"""A repository at a glance, and the work in progress in it."""

from collections import Counter
from dataclasses import dataclass

from codepith.index.view import IndexView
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
        status = git.run(
            "status", "--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames", "-z", "--", "."
        )
    except GitError:
        return None
    branch, paths = "", []
    # The number of fields before the path, for a change, a conflict and an untracked file.
    fields = {"1": 8, "u": 10, "?": 1}
    for record in status.decode(errors="replace").split("\0"):
        if record.startswith("# branch.head "):
            branch = record.split(" ", 2)[2].replace("(detached)", "")
        elif record[:1] in fields:
            paths.append(record.split(" ", fields[record[0]])[-1].removeprefix(git.prefix) or "./")
    return WorkInProgress(branch, git.ask("log", "-1", "--no-show-signature", "--format=%s") or "", paths)


def _most_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
