"""Renames sampled symbols in a copy of a repository, and lets its own compiler and tests judge them.

    python -m benchmarks.renames FOLDER --test COMMAND [NAME...] [--sample 34] [--seed 1] [--under src]

Each NAME is renamed with its possible uses. The sample is of every kind of symbol outside the tests, and each is
sent once, with no `possible`. All that were written are judged together, and only a failure is bisected.
Exits with 1 if a rename breaks the command, or if undoing them all does not restore every byte.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from codepith import CodepithError, Project
from codepith.index.index import Index, Wait
from codepith.model import OUTLINE_KINDS, Kind, Symbol
from codepith.syntax.spec import spec_of
from codepith.workspace.survey import Survey
from codepith.workspace.workspace import Workspace

WRITTEN, ASKED, REFUSED = "written", "asked", "refused"


class Request(NamedTuple):
    name: str
    kind: str = ""
    path: str = ""
    line: int = 0
    possible: str | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.name} {self.path}:{self.line}" if self.path else self.name


def failure(command: str, root: Path) -> str:
    """The end of the command's output, if it fails."""
    done = subprocess.run(command, shell=True, cwd=root, capture_output=True, text=True, errors="replace")
    return f"exit {done.returncode}\n{(done.stdout + done.stderr)[-1200:]}" if done.returncode else ""


def shuffled_symbols(root: Path, under: Sequence[str], seed: int) -> list[Symbol]:
    """In random order, but with one of each kind first."""
    index = Index(Workspace(root))
    index.refresh(wait=Wait.TO_THE_END)
    with index.view() as view:
        files = [file for path, file in sorted(view.files.items()) if path.startswith(tuple(under))]
        symbols = [
            each
            for file in files
            for each in view.symbols_in(file)
            if spec_of(file.language).is_code
            and not (each.is_test or each.kind in OUTLINE_KINDS or each.kind == Kind.EXTENSION)
        ]
    index.close()
    random.Random(seed).shuffle(symbols)
    first = {each.kind: each for each in reversed(symbols)}
    # A prototype and its body, or overloads, are drawn once.
    return list({each.qualified: each for each in [*first.values(), *symbols]}.values())


def contents(root: Path) -> dict[str, bytes]:
    return {path: (root / path).read_bytes() for path in Survey(Workspace(root)).poll()}


class Trial:
    """Renames that are written one after another, and undone on leaving."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._moves: list[dict[str, str]] = []  # Of each rename that was written.

    def __enter__(self) -> "Trial":
        return self

    def __exit__(self, *_: object) -> None:
        for _move in self._moves:
            self._project.call("undo_edit")

    def path_of(self, request: Request) -> str:
        path = request.path
        for moved in self._moves:
            path = moved.get(path, path)
        return path

    def took_along(self, request: Request) -> bool:
        """Whether an earlier rename has renamed it already, as a method does its overrides."""
        lines = (self._project.root / self.path_of(request)).read_bytes().split(b"\n")
        return new_name(request).encode() in lines[request.line - 1]

    def send(self, request: Request) -> tuple[str, str]:
        """The outcome, and the reply."""
        where = {"path": self.path_of(request), "line": request.line} if request.path else {}
        try:
            reply = self._project.call(
                "rename_symbol",
                name=request.name,
                newName=new_name(request),
                possible=request.possible,
                **where,
            )
        except CodepithError as error:
            return REFUSED, str(error)
        if not reply.data["undo"]:
            return ASKED, reply.text
        self._moves.append(reply.data["moved"])
        return WRITTEN, reply.text


def new_name(request: Request) -> str:
    return request.name.rpartition(":")[2].rpartition(".")[2] + "Renamed"


def culprits(project: Project, command: str, group: Sequence[Request], output: str) -> Iterator[str]:
    """The smallest parts of a failing group that fail by themselves."""
    is_explained = False
    for half in (group[: len(group) // 2], group[len(group) // 2 :]) if len(group) > 1 else ():
        with Trial(project) as trial:
            for request in half:
                trial.send(request)
            its_output = failure(command, project.root)
        if its_output:
            is_explained = True
            yield from culprits(project, command, half, its_output)
    if not is_explained:
        yield f"{', '.join(map(str, group))}: {output}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--test", required=True, help="a shell command, run in the copy")
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--under", nargs="+", default=[""], help="the starts of the paths to sample")
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(args.folder, Path(scratch, args.folder.name), symlinks=True))
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)  # Keeps undo records inside the copy.
        before = contents(root)
        requests = [Request(name, possible="include") for name in args.names]
        for each in shuffled_symbols(root, args.under, args.seed):
            requests.append(Request(each.name, each.kind, each.path, each.line))
        outcomes: dict[Request, str] = {}
        with Project(root) as project:
            with Trial(project) as trial:
                for request in requests:
                    if len(outcomes) == len(args.names) + args.sample:
                        break
                    if not (request.path and trial.took_along(request)):
                        outcomes[request], reply = trial.send(request)
                        print(f"{outcomes[request]}: {request}\n{reply}\n", file=sys.stderr)
                output = failure(args.test, root)
            is_restored = before.items() <= contents(root).items()
            if output and (already := failure(args.test, root)):
                sys.exit(f"The command fails before any rename, so it cannot judge one: {already}")
            written = [request for request, outcome in outcomes.items() if outcome == WRITTEN]
            broken = list(culprits(project, args.test, written, output)) if output else []
    print(*(f"broken by {each}" for each in broken), sep="\n")
    print(dict(Counter(request.kind for request in outcomes)))
    print(dict(Counter(outcomes.values())), f"of {len(outcomes)}; {len(broken)} break the command")
    print("undo restored every byte" if is_restored else "UNDO LEFT CHANGES")
    return int(bool(broken) or not is_restored)


if __name__ == "__main__":
    sys.exit(main())
