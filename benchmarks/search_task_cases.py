"""Bug reports and commit messages, each with the lines that its real fix changed, and how a reply is scored."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from codepith.index.index import Index
from codepith.index.vectors import Embedder
from codepith.workspace.workspace import Workspace

LONGEST_HIT = 300  # Lines. A longer hit points at nothing in particular.
LONGEST_PACK = 8000


class Task(NamedTuple):
    kind: str  # "issues" or "commits".
    repository: str  # `owner/name`.
    base: str
    query: str
    changed: Mapping[str, Sequence[int]]  # Lines by path, numbered at `base`.

    @property
    def name(self) -> str:
        return self.repository.replace("/", "+")

    def is_covered_by(self, path: str, start_line: int, end_line: int) -> bool:
        lines = self.changed.get(path, ())
        return end_line - start_line + 1 < LONGEST_HIT and any(start_line <= n <= end_line for n in lines)

    def score_files(self, paths: Sequence[str]) -> dict[str, bool]:
        distinct = list(dict.fromkeys(paths))
        return {f"file@{count}": not self.changed.keys().isdisjoint(distinct[:count]) for count in (1, 5)}

    def score_hits(self, hits: Sequence[tuple[str, int, int]]) -> dict[str, bool]:
        files = self.score_files([path for path, _, _ in hits])
        return {**files, "symbol@10": any(self.is_covered_by(*hit) for hit in hits[:10])}


def add_task_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tasks", type=Path, help="the folder with issues.jsonl, repositories.json, derive.py")
    parser.add_argument("mirrors", type=Path, help="the folder with each git directory, as OWNER+NAME/repo")


def read_tasks(folder: Path, mirrors: Path, work: Path) -> list[Task]:
    issues = map(json.loads, (folder / "issues.jsonl").read_text("utf-8").splitlines())
    tasks = [Task("issues", each["repo"], each["base"], each["query"], each["files"]) for each in issues]
    for name, each in json.loads((folder / "repositories.json").read_text("utf-8")).items():
        derived = work / f"{name}-commits.json"
        if not derived.exists():
            git_dir = mirrors / each["repo"].replace("/", "+") / "repo"
            command = [sys.executable, folder / "derive.py", git_dir, each["base"], each["tip"]]
            work.mkdir(parents=True, exist_ok=True)
            derived.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
        commits = json.loads(derived.read_text("utf-8"))
        tasks += [Task("commits", each["repo"], each["base"], one["query"], one["files"]) for one in commits]
    return tasks


def checkouts(tasks: Sequence[Task], mirrors: Path, work: Path) -> Iterator[tuple[Path, list[Task]]]:
    """Each base with its tasks. A repository has one folder, which moves forward in time, so little is reindexed."""
    for name in dict.fromkeys(task.name for task in tasks):
        folder = work / name
        if not folder.exists():
            folder.mkdir(parents=True)
            _git(folder, "init", "--quiet")
            objects = (mirrors / name / "repo" / "objects").resolve()
            (folder / ".git/objects/info/alternates").write_text(f"{objects}\n")
        dates = {
            task.base: int(_git(folder, "log", "-1", "--format=%ct", task.base))
            for task in tasks
            if task.name == name
        }
        for base in sorted(dates, key=dates.__getitem__):
            _check_out(folder, base)
            yield folder, [task for task in tasks if (task.name, task.base) == (name, base)]


@contextmanager
def indexed(folder: Path, base: str, model: str) -> Iterator[Index]:
    """The checkout's index, up to date and embedded. A copy is kept for each base, so a second run parses nothing."""
    environment = {**os.environ, "CODEPITH_MODEL": model}
    with closing(Index(Workspace(folder, environment))) as index:
        live = index.store.path
    kept = folder.parent / "indexes" / f"{folder.name}-{base[:12]}-{live.name}"
    if kept.exists():
        shutil.copyfile(kept, live)  # In place: the index is believed only while its file is the same.
    with closing(Index(Workspace(folder, environment))) as index, closing(Embedder(index)) as embedder:
        index.refresh()
        if problem := embedder.embed_pending().problem:
            raise SystemExit(problem)
        yield index
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        shutil.copyfile(live, kept)


def _check_out(folder: Path, base: str) -> None:
    """No branch or tag leads past `base`, so history gives nothing away. Blobs that a mirror lacks are left out."""
    entries = _git(folder, "ls-tree", "-r", "-z", base).split("\0")[:-1]
    sizes = _git(folder, "cat-file", "--batch-check", given="".join(e.split()[2] + "\n" for e in entries))
    present = [e for e, size in zip(entries, sizes.splitlines(), strict=True) if not size.endswith("missing")]
    tree = base
    if len(present) < len(entries):
        _git(folder, "read-tree", "--empty")
        _git(folder, "update-index", "-z", "--index-info", given="".join(each + "\0" for each in present))
        tree = _git(folder, "write-tree")
    _git(folder, "read-tree", "--reset", "-u", tree)
    _git(folder, "clean", "--force", "-d", "--quiet", "--exclude=.codepith")
    _git(folder, "update-ref", "HEAD", base)


def _git(folder: Path, *arguments: str, given: str = "") -> str:
    done = subprocess.run(
        ["git", *arguments], cwd=folder, input=given, check=True, capture_output=True, encoding="utf-8"
    )
    return done.stdout.strip()
