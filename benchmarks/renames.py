"""Renames symbols in a copy of a repository, and runs that repository's own tests before and after.

    python -m benchmarks.renames FOLDER --test COMMAND [NAME...] [--sample 60] [--under src] [--values]

Each NAME is renamed with its possible uses. `--sample` adds random functions, methods and types, and renames
those for which the tool reports no doubt, no warning and no mention in a string. `--values` samples fields and
constants too. Exits with 1 if the tests fail, or if undoing every rename does not restore every byte.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from codepith import CodepithError, Project
from codepith.index.index import Index, Wait
from codepith.model import TYPE_KINDS, VALUE_KINDS, Kind
from codepith.workspace.survey import Survey
from codepith.workspace.workspace import Workspace


def run_tests(command: str, root: Path) -> int:
    done = subprocess.run(command, shell=True, cwd=root, capture_output=True, text=True)
    lines = (done.stdout + done.stderr).strip().splitlines()
    print(f"tests exit with {done.returncode}:", *lines[-25 if done.returncode else -1 :], sep="\n  ")
    return done.returncode


def sampled_names(root: Path, under: str, count: int, *, with_values: bool) -> list[str]:
    index = Index(Workspace(root))
    index.refresh(wait=Wait.TO_THE_END)
    with index.view() as view:
        files = [
            file for path, file in sorted(view.files.items()) if path.startswith(under) and not file.is_test
        ]
        kinds = TYPE_KINDS | {Kind.FUNCTION, Kind.METHOD} | (VALUE_KINDS if with_values else set())
        symbols = [each for file in files for each in view.symbols_in(file) if each.kind in kinds]
    index.close()
    # Renaming an owner would leave its members' qualified names behind, so members go first.
    chosen = random.Random(1).sample(symbols, min(count, len(symbols)))
    chosen.sort(key=lambda each: -each.qualified.count("."))
    return [f"{each.path}:{each.qualified}" for each in chosen]


def contents(root: Path) -> dict[str, bytes]:
    return {path: (root / path).read_bytes() for path in Survey(Workspace(root)).poll()}


def rename(project: Project, name: str, *, is_forced: bool) -> tuple[str, int]:
    """What happened, and in how many places."""
    arguments = {"name": name, "newName": name.rpartition(":")[2].rpartition(".")[2] + "Renamed"}
    try:
        reply = project.call("rename_symbol", **arguments, possible="include" if is_forced else None)
    except CodepithError as error:
        print(f"refused {name}: {str(error).splitlines()[0]}", file=sys.stderr)
        return "refused", 0
    if not is_forced and (not reply.data["undo"] or reply.data["strings"]["total"] or reply.data["warnings"]):
        if reply.data["undo"]:
            project.call("undo_edit")
        return "left to the caller", 0
    print(reply.text if is_forced else reply.text.splitlines()[0], file=sys.stderr)
    return "renamed", sum(reply.data["places"].values())


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--test", required=True, help="a shell command, run in the copy")
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--under", default="")
    parser.add_argument("--values", action="store_true")
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(args.folder, Path(scratch, args.folder.name), symlinks=True))
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)  # Keeps undo records inside the copy.
        if run_tests(args.test, root):
            sys.exit("The tests fail before any rename, so they cannot judge one.")
        before = contents(root)
        with Project(root) as project:
            results = [rename(project, name, is_forced=True) for name in args.names]
            results += [
                rename(project, name, is_forced=False)
                for name in sampled_names(root, args.under, args.sample, with_values=args.values)
            ]
            outcomes = Counter(outcome for outcome, _ in results)
            print(dict(outcomes), f"in {sum(places for _, places in results)} places")
            passes = run_tests(args.test, root) == 0
            for _ in range(outcomes["renamed"]):
                project.call("undo_edit")
        is_restored = before.items() <= contents(root).items()
    print("undo restored every byte" if is_restored else "UNDO LEFT CHANGES")
    return int(not (passes and is_restored))


if __name__ == "__main__":
    sys.exit(main())
