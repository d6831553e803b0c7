"""Checks the account of a name against ripgrep: each whole-word match must be in exactly one class.

    python -m benchmarks.account ROOT... [--symbols 100] [--seed 0] [--show other --places 20]

Each ROOT is indexed in place. `--show` prints a sample of one class on stderr, at most one place for each symbol.
"""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from codepith.graph.edges import Location
from codepith.graph.relations import Graph
from codepith.graph.usages.account import Account
from codepith.graph.usages.places import SIGILS
from codepith.index.index import Index, Wait
from codepith.index.text.skipped import SkippedFiles
from codepith.index.view import IndexView
from codepith.model import OUTLINE_KINDS, Kind, Symbol
from codepith.workspace.workspace import Workspace

CLASSES = ("declaration", "certain", "possible", "other", "prose")
Place = tuple[str, int, int]  # A path, a line and a column.


def ripgrep(root: Path, word: str) -> Iterator[tuple[Place, bool]]:
    """Each match in any file, and whether a sigil or a quote precedes it."""
    options = ["--json", "--no-config", "--no-ignore", "--hidden", "--glob=!.git", "--glob=!.codepith"]
    output = subprocess.run(
        ["rg", *options, "-wF", "-e", word, "."], cwd=root, capture_output=True, check=False
    )
    for event in map(json.loads, output.stdout.splitlines()):
        data = event["data"]
        if event["type"] == "match" and "text" in data["lines"]:
            line, path = data["lines"]["text"].encode(), data["path"]["text"].removeprefix("./")
            for match in data["submatches"]:
                before = line[: match["start"]].decode()
                yield (path, data["line_number"], len(before) + 1), before.endswith(tuple(SIGILS))


def classes_of(account: Account) -> list[tuple[Location, str]]:
    found = [(each, "declaration") for each in account.declarations]
    found += [(each.location, str(each.confidence)) for each in account.uses]
    return found + [(each, "other") for each in account.others] + [(each, "prose") for each in account.prose]


def sample(view: IndexView, count: int, seed: int) -> list[Symbol]:
    """Symbols of code, of every kind, outside tests."""
    files = sorted((file for file in view.files.values() if not file.is_test), key=lambda file: file.path)
    left_out = OUTLINE_KINDS | {Kind.TEST, Kind.EXTENSION}
    symbols = [
        each for file in files for each in view.symbols_in(file) if each.name and each.kind not in left_out
    ]
    return random.Random(seed).sample(symbols, min(count, len(symbols)))


def measure(root: Path, args: argparse.Namespace) -> bool:
    counts: Counter[str] = Counter()
    chance = random.Random(args.seed)
    with closing(Index(Workspace(root))) as index:
        index.refresh(Wait.TO_THE_END)
        with index.view() as view:
            relations = Graph(index).over(view)
            readable = {
                *view.files,
                *(each.file.path for each in SkippedFiles(index).texts(view) if each.text),
            }
            for symbol in sample(view, args.symbols, args.seed):
                classified = classes_of(relations.account(symbol))
                by_place: dict[Place, list[str]] = {}
                for (file, line, column), name in classified:
                    by_place.setdefault((file.path, line, column), []).append(name)
                for (path, line, column), is_marked in ripgrep(root, symbol.name):
                    if path not in readable:
                        continue
                    found = by_place.get((path, line, column), [])
                    found = found or by_place.get((path, line, column - is_marked), [])
                    counts[found[0] if len(found) == 1 else "faults"] += 1
                    if len(found) != 1:
                        print(
                            f"fault: {symbol.qualified} at {path}:{line}:{column} is in {found}",
                            file=sys.stderr,
                        )
                shown = [place for place, name in classified if name == args.show]
                if shown and counts["shown"] < args.places:
                    counts["shown"] += 1
                    file, line, column = chance.choice(shown)
                    text = view.lines(file)[line - 1]
                    text = f"{text[: column - 1][-70:].lstrip()}»{text[column - 1 :][:70]}"
                    print(
                        f"{symbol.kind} {symbol.qualified} {symbol.path} | {file.path}:{line} {text}",
                        file=sys.stderr,
                    )
    cells = [
        sum(counts[each] for each in (*CLASSES, "faults")),
        *(counts[each] for each in (*CLASSES, "faults")),
    ]
    print(f"| {root.name} | {' | '.join(f'{each:,}' for each in cells)} |", flush=True)
    return not counts["faults"]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("roots", type=Path, nargs="+")
    parser.add_argument("--symbols", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", choices=CLASSES)
    parser.add_argument("--places", type=int, default=20)
    args = parser.parse_args()
    print(f"| Application | Matches | {' | '.join(map(str.capitalize, CLASSES))} | In none or several |")
    print("|---" * (len(CLASSES) + 3) + "|")
    met = [measure(root.resolve(), args) for root in args.roots]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
