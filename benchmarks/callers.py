"""Scores `find_references` against call sites bound by compilers, beside name matching and codegraph.

    python -m benchmarks.callers LABELS CORPORA [NAME...] [--codegraph COMMAND] [--earlier COMMAND] [--misses]

CORPORA holds each repository, at the revision that its data file names, as CORPORA/NAME. With `--earlier`, a second
table sets the default reply's median size and time against those of another version of codepith.
"""

import argparse
import json
import re
import shlex
import sqlite3
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.client import Client, codepith, index_with_codegraph
from benchmarks.measuring import copy_tree, median_seconds
from codepith import Project

PAGE = 1000
WORDS_ONLY = {"CODEPITH_MODEL": "none"}
LEAST = {"precision": 0.97, "recall": 0.80, "recall with possible": 0.98, "others absent": 0.80}
MOST_GROWTH = {"size": 1.2, "time": 1.5}

Target = dict[str, Any]
Sites = set[str]  # As `path:line`.


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


def score(targets: Sequence[Target], found: Sequence[Sites]) -> Score:
    """Precision is over all sites. Recall and F1 are means over targets, since one can hold a third of the calls."""
    right_total = wrong_total = 0
    recalls, f1s = [], []
    for target, sites in zip(targets, found, strict=True):
        calls = set(target["calls"])
        right, wrong = len(sites & calls), len(sites & (set(target["others"]) - calls))
        right_total, wrong_total = right_total + right, wrong_total + wrong
        recalls.append(right / len(calls))
        f1s.append(2 * right / (right + wrong + len(calls)))
    return Score(
        right_total / max(1, right_total + wrong_total), statistics.mean(recalls), statistics.mean(f1s)
    )


def absent_share(targets: Sequence[Target], found: Sequence[Sites]) -> float:
    others = [set(target["others"]) - set(target["calls"]) for target in targets]
    absent = sum(len(wrong - sites) for wrong, sites in zip(others, found, strict=True))
    return absent / max(1, sum(map(len, others)))


def ask_codepith(project: Project, target: Target) -> tuple[Sites, Sites]:
    """The certain sites, and all of them, read from the reply as an agent would."""
    certain: Sites = set()
    listed: Sites = set()
    offset = 0
    while True:
        where = {key: target[key] for key in ("name", "path", "line")}
        text = project.call("find_references", **where, limit=PAGE, offset=offset).text
        is_guess = False
        for line in text.splitlines():
            is_guess |= line.startswith("possible")
            if hit := re.match(r"(\S+:\d+):\d+", line):
                listed.add(hit[1])
                certain.update([] if is_guess else [hit[1]])
        if not (more := re.search(r"(?m)^showing .* next: offset=(\d+)$", text)):
            return certain, listed
        offset = int(more[1])


def ask_codegraph(command: str, root: Path, targets: Sequence[Target]) -> list[Sites]:
    """Its tools name callers but not their lines, so this reads the edges that those tools are built on."""
    index_with_codegraph(command, root)
    query = """
        SELECT caller.file_path || ':' || edges.line FROM edges
        JOIN nodes caller ON caller.id = edges.source JOIN nodes callee ON callee.id = edges.target
        WHERE edges.kind != 'contains' AND edges.line IS NOT NULL AND (callee.file_path, callee.qualified_name) IN (
            SELECT file_path, qualified_name FROM nodes
            WHERE file_path = ? AND name = ? AND ? BETWEEN start_line AND end_line)"""
    with closing(sqlite3.connect(root / ".codegraph" / "codegraph.db")) as db:
        keys = [(each["path"], each["name"].rpartition(".")[2], each["line"]) for each in targets]
        return [{site for (site,) in db.execute(query, key)} for key in keys]


def print_misses(root: Path, targets: Sequence[Target], answers: Sequence[tuple[Sites, Sites]]) -> None:
    for target, (certain, listed) in zip(targets, answers, strict=True):
        calls, others = set(target["calls"]), set(target["others"]) - set(target["calls"])
        for label, sites in (
            ("wrong", certain & others),
            ("lost", calls - listed),
            ("unsure", calls & listed - certain),
        ):
            for site in sorted(sites)[:2]:
                path, _, line = site.rpartition(":")
                text = (root / path).read_text(errors="replace").split("\n")[int(line) - 1].strip()
                print(
                    f"{label} {len(sites)}/{len(calls)} {target['name']} {site} {text[:100]}", file=sys.stderr
                )


def measure(data: dict[str, Any], root: Path, codegraph: str, shows_misses: bool) -> bool:
    targets = data["targets"]
    with Project(root) as project:
        project.call("index_repo")
        answers = [ask_codepith(project, each) for each in targets]
    if shows_misses:
        print_misses(root, targets, answers)
    certain, listed = [each for each, _ in answers], [each for _, each in answers]
    ours = score(targets, certain)
    figures = (ours.precision, ours.recall, score(targets, listed).recall, absent_share(targets, listed))
    peers = [score(targets, [{*each["calls"], *each["others"]} for each in targets])]
    peers += [score(targets, ask_codegraph(codegraph, root, targets))] if codegraph else []
    is_met = all(figure >= least for figure, least in zip(figures, LEAST.values(), strict=True))
    is_met &= all(ours.f1 > peer.f1 for peer in peers)
    cells = [f"{data['name']} ({data['language']})", *(f"{each:.3f}" for each in (*figures, ours.f1))]
    cells += [", ".join(f"{each:.2f}" for each in peer) for peer in peers] + ["not run"] * (2 - len(peers))
    print(f"| {' | '.join(cells)} | {'yes' if is_met else '**no**'} |", flush=True)
    return is_met


def compare_replies(data: dict[str, Any], root: Path, earlier: str) -> tuple[str, bool]:
    """A row of the second table. Both servers start on a finished index, and no target is asked twice."""
    roots = root, copy_tree(root, root.with_name("earlier"))
    command = [*shlex.split(earlier), "serve", str(roots[1])]
    with Client(command, roots[1], WORDS_ONLY) as indexer:
        indexer.call("index_repo")
    sizes: tuple[list[int], list[int]] = [], []

    def asking(client: Client, its_sizes: list[int]) -> Callable[[Target], None]:
        client.call("index_repo")
        keys = ("name", "path", "line")
        return lambda each: its_sizes.append(
            len(client.call("find_references", **{key: each[key] for key in keys}))
        )

    with codepith(root, **WORDS_ONLY) as ours, Client(command, roots[1], WORDS_ONLY) as theirs:
        times = median_seconds(data["targets"], *map(asking, (ours, theirs), sizes))
    size, old_size = map(statistics.median, sizes)
    growth = size / old_size, times[0] / times[1]
    is_met = all(each <= most for each, most in zip(growth, MOST_GROWTH.values(), strict=True))
    cells = f"{size:.0f} | {growth[0]:.2f} | {times[0] * 1000:.1f} ms | {growth[1]:.2f}"
    return f"| {data['name']} | {cells} | {'yes' if is_met else '**no**'} |", is_met


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("labels", type=Path, help="a folder with one JSON file of call sites a repository")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("names", nargs="*", help="only these repositories")
    parser.add_argument("--codegraph", default="", help="the command that runs it")
    parser.add_argument("--earlier", default="", help="the command that runs another version of codepith")
    parser.add_argument("--misses", action="store_true", help="show wrong and missed sites on stderr")
    args = parser.parse_args()
    peers = "Name matching: P, R, F1 | codegraph: P, R, F1"
    print(
        f"| Repository | {' | '.join(map(str.capitalize, LEAST))} | F1 | {peers} | Met |\n" + "|---" * 9 + "|"
    )
    met, rows = [], []
    for path in [args.labels / f"{name}.json" for name in args.names] or sorted(args.labels.glob("*.json")):
        data = json.loads(path.read_text(encoding="utf-8"))
        with tempfile.TemporaryDirectory() as scratch:
            root = copy_tree(args.corpora / data["name"], Path(scratch).resolve() / data["name"])
            met.append(measure(data, root, args.codegraph, args.misses))
            if args.earlier:
                row, is_met = compare_replies(data, root, args.earlier)
                rows.append(row)
                met.append(is_met)
    if rows:
        print("\n| Repository | Median characters | Ratio | Median time | Ratio | Met |\n" + "|---" * 6 + "|")
        print("\n".join(rows))
    return 0 if met and all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
