"""Real commits of some applications, and a work tree that steps through them.

The folder of tasks has `repositories.json`, with each application's GitHub name and range of commits, and
`derive.py`, which picks commits from a range. Each repository's git directory is at MIRRORS/OWNER+NAME/repo.

    for application in applications(args):
        for commit in application.commits():
            application.check_out(f"{commit.id}^")

Commits come oldest first, and the work tree keeps its index, so each step indexes only the files that differ.
"""

import argparse
import json
import runpy
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import git


class Commit(NamedTuple):
    id: str
    sources: list[str]  # The source files that it changed, without tests and docs.


class Application(NamedTuple):
    name: str
    root: Path  # Of its work tree.
    base: str
    tip: str
    derive: Path

    def commits(self, width: str = "NARROW") -> list[Commit]:
        """NARROW commits change up to 3 source files, and WIDE ones 4 to 12."""
        saved = self.root.with_name(f"{self.name}-{width.lower()}.json")
        if not saved.exists():
            script = runpy.run_path(str(self.derive))
            tasks = script["derive"](str(self.root / ".git"), self.base, self.tip, script[width])
            saved.write_text(json.dumps(tasks), "utf-8")
        sources = {each["commit"]: list(each["files"]) for each in json.loads(saved.read_text("utf-8"))}
        in_order = git(self.root, "rev-list", "--topo-order", "--reverse", f"{self.base}..{self.tip}").split()
        return [Commit(each, sources[each[:10]]) for each in in_order if each[:10] in sources]

    def check_out(self, revision: str, without: Sequence[str] = ()) -> None:
        """Drops whatever was written since the last time, apart from the index. `without` has git's patterns."""
        # A mirror may lack its largest files, which are left out.
        rows = (row.split("\t") for row in git(self.root, "ls-tree", "-r", "-l", "-z", revision).split("\0"))
        absent = "".join(f"!/{row[1]}\n" for row in rows if row[0].endswith("BAD"))
        absent += "".join(f"!{pattern}\n" for pattern in without)
        (self.root / ".git/info/sparse-checkout").write_text(f"/*\n{absent}", "utf-8")
        git(self.root, "config", "core.sparseCheckout", "true")
        git(self.root, "checkout", "--quiet", "--force", "--detach", revision)
        git(self.root, "clean", "--quiet", "--force", "-d", "--exclude=.codepith")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tasks", type=Path, help="the folder with repositories.json and derive.py")
    parser.add_argument("mirrors", type=Path, help="the folder with each OWNER+NAME/repo")
    parser.add_argument("work", type=Path, help="where work trees and lists of commits are kept between runs")
    parser.add_argument("--only", nargs="+", metavar="APPLICATION")


def applications(args: argparse.Namespace) -> Iterator[Application]:
    for name, each in json.loads((args.tasks / "repositories.json").read_text("utf-8")).items():
        if args.only and name not in args.only:
            continue
        root, mirror = args.work.resolve() / name, args.mirrors.resolve() / each["repo"].replace("/", "+")
        if not root.exists():
            root.mkdir(parents=True)
            git(root, "init", "--quiet")
            (root / ".git/objects/info/alternates").write_text(f"{mirror}/repo/objects\n", "utf-8")
        yield Application(name, root, each["base"], each["tip"], args.tasks / "derive.py")
