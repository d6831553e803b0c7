"""Moves sampled symbols and files in a copy of a repository, and lets its own compiler and tests judge them.

    python -m benchmarks.moves FOLDER --test COMMAND --under src [--symbols 50] [--files 20] [--seed 1]

Each move takes a random top-level symbol or file outside the tests, as the earlier moves left them. Destinations go
in turn: for a symbol, a new and an existing file in its folder, then the same in another; for a file, a new name,
another folder and a new folder. A Java type keeps its file's name, so it always changes package.

A refusal that names symbols to move along is tried once more with them, and a question about strings is answered
with `include`. One about places that need a reader counts as refused. So does one that asks for leave to make names
public, which is then given, so that the result is judged too. The command runs after each batch, and only
a failure is bisected. Exits with 1 if a move breaks it.
"""

import argparse
import posixpath
import random
import re
import shutil
import sys
import tempfile
from bisect import bisect_left
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from benchmarks.renames import failure
from codepith import CodepithError, Project
from codepith.index.index import Index, Wait
from codepith.model import Symbol
from codepith.workspace.workspace import Workspace

MOVED, TOGETHER, REFUSED, BROKEN = "moved", "moved with what the refusal named", "refused", "BROKEN"
EXPOSED = "refused, then moved with leave to make names public"
_CAUSES = {
    "import cycle": "import cycle",
    "private name": "private to|only the package",
    "no stated type": "isolatedDeclarations",
    "shared variable": " assigns ",
    "clash": "means something else|another export",
    "not movable": "Move (?:the file|its symbols) instead",
    "other": "",
}
_CODE = (".py", ".js", ".ts", ".tsx", ".go", ".java")
_BATCH = 18


class Step(NamedTuple):
    request: dict[str, str]
    outcome: str
    detail: str
    files: dict[str, bytes]  # Afterwards.
    symbols: list[Symbol]


def indexed(root: Path, under: list[str]) -> tuple[dict[str, bytes], list[Symbol]]:
    """Every file, and the top-level symbols that may be sampled."""
    index = Index(Workspace(root))
    index.refresh(wait=Wait.TO_THE_END)
    with index.view() as view:
        sources = [
            file
            for path, file in sorted(view.files.items())
            if path.startswith(tuple(under)) and path.endswith(_CODE) and not file.is_test
        ]
        symbols = [each for file in sources for each in view.symbols_in(file)]
        files = {path: view.raw(file) for path, file in view.files.items()}
    index.close()
    return files, [each for each in symbols if each.parent < 0 and each.name == each.qualified]


def sampled(number: int, is_file: bool, symbols: list[Symbol], seed: int) -> dict[str, str]:
    chance = random.Random(f"{seed} {number}")
    paths = sorted({each.path for each in symbols})
    symbol = chance.choice(symbols)
    path = chance.choice(paths) if is_file else symbol.path
    (folder, name), extension = posixpath.split(path), posixpath.splitext(path)[1]
    others = [each for each in paths if each != path and each.endswith(extension)]
    beside = [each for each in others if posixpath.dirname(each) == folder]
    away = chance.choice([each for each in others if each not in beside] or others)
    new, elsewhere, below = (
        f"part{number}{extension}",
        posixpath.dirname(away),
        posixpath.join(folder, f"sub{number}"),
    )
    if extension == ".java":
        name = name if is_file else f"{symbol.name}.java"
        places = [(elsewhere, name), (below, name)]
    elif is_file:
        places = [(folder, new), (elsewhere, new), (below, name)]
    else:
        places = [(folder, new), (chance.choice(beside or others),), (elsewhere, new), (away,)]
    request = {"path": path, "to": posixpath.join(*places[number % len(places)])}
    return request if is_file else request | {"name": symbol.name}


def attempt(project: Project, request: dict[str, str], outcome: str = MOVED) -> tuple[str, str]:
    try:
        result = project.call("move_symbol", **request)
        if result.data["status"] == "undecided" and not result.data["doubtful"]["total"]:
            result = project.call("move_symbol", **request | {"possible": "include"})
    except CodepithError as error:
        if outcome == MOVED and (together := re.search(r'with name="(.*?)"', str(error))):
            return attempt(project, request | {"name": together[1]}, TOGETHER)
        if "public as it moves" in str(error):
            return attempt(project, request | {"possible": "include"}, EXPOSED)
        return REFUSED, str(error)
    return outcome if result.data["status"] == "moved" else REFUSED, result.text


def restore(root: Path, present: dict[str, bytes], wanted: dict[str, bytes]) -> None:
    for path in present.keys() - wanted.keys():
        (root / path).unlink(missing_ok=True)
    for path, raw in wanted.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        if not (root / path).exists() or (root / path).read_bytes() != raw:
            (root / path).write_bytes(raw)


def take_back_first_failure(root: Path, command: str, steps: list[Step], sound: int, error: str) -> None:
    """`steps[sound]` passed, and the last one fails. Those after the culprit are dropped, to be made again."""
    every = {path: b"" for step in steps for path in step.files}
    errors = {len(steps) - 1: error}

    def fails(position: int) -> bool:
        restore(root, every, steps[position].files)
        errors[position] = failure(command, root)
        return bool(errors[position])

    culprit = bisect_left(range(len(steps)), True, sound + 1, len(steps) - 1, key=fails)
    before = steps[culprit - 1]
    steps[culprit:] = [
        before._replace(request=steps[culprit].request, outcome=BROKEN, detail=errors[culprit])
    ]
    restore(root, every, steps[-1].files)


def report(steps: list[Step]) -> None:
    for request, outcome, detail, *_ in steps:
        if outcome in (REFUSED, BROKEN) or re.search(r"(?m)^broken", detail):
            print(
                f"{outcome}: {request.get('name', '')} {request['path']} to {request['to']}\n  {detail}",
                flush=True,
            )


def run(root: Path, args: argparse.Namespace) -> list[Step]:
    if error := failure(args.test, root):
        sys.exit(f"The command fails before any move.\n{error}")
    total, sound = args.symbols + args.files, 0
    file_moves = set(random.Random(args.seed).sample(range(total), args.files))
    steps = [Step({}, "", "", *indexed(root, args.under))]
    with Project(root) as project:
        while sound < total:
            for number in range(sound, min(sound + _BATCH, total)):
                request = sampled(number, number in file_moves, steps[-1].symbols, args.seed)
                steps.append(Step(request, *attempt(project, request), *indexed(root, args.under)))
            if error := failure(args.test, root):
                take_back_first_failure(root, args.test, steps, sound, error)
            report(steps[sound + 1 :])
            sound = len(steps) - 1
    return steps[1:]


# Files are parsed in this process. A worker would compile every query again for each move, which takes longer.
@mock.patch.multiple("codepith.index.refresh.dispatch", _IN_PLACE_FILES=10**9, _IN_PLACE_FILE_BYTES=10**9)
def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--test", required=True)
    parser.add_argument("--under", nargs="+", default=[""])
    parser.add_argument("--symbols", type=int, default=50)
    parser.add_argument("--files", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        steps = run(Path(shutil.copytree(args.folder, Path(scratch, "copy"), symlinks=True)), args)
    for kind in ("symbols", "files"):
        counts = Counter(each.outcome for each in steps if ("name" in each.request) == (kind == "symbols"))
        print(
            f"{kind}: "
            + ", ".join(f"{counts[each]} {each}" for each in (MOVED, TOGETHER, EXPOSED, REFUSED, BROKEN))
        )
    near = [
        each.outcome
        for each in steps
        if len({posixpath.dirname(each.request[key]) for key in ("path", "to")}) == 1
    ]
    print(f"within a folder: {near.count(REFUSED)} of {len(near)} refused")
    refusals = (each.detail for each in steps if each.outcome == REFUSED)
    causes = Counter(next(key for key, sign in _CAUSES.items() if re.search(sign, each)) for each in refusals)
    print("refused for: " + ", ".join(f"{count} {cause}" for cause, count in causes.most_common()))
    harmless = sum("new import cycle" in each.detail for each in steps)
    print(f"moved with a harmless import cycle: {harmless}")
    sys.exit(any(each.outcome == BROKEN for each in steps))


if __name__ == "__main__":
    main()
