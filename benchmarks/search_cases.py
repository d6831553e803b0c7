"""The questions that the search benchmarks ask, and how an answer is scored."""

import argparse
import json
import math
import random
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

DATA = Path(__file__).parent / "data"
DEPTH = 10

# A paraphrase says what a function does, in words that avoid its name.
_SYMBOL_QUESTIONS = {"by symbol": "symbol_questions.json", "paraphrase": "paraphrased_questions.json"}
_MESSAGES_A_REPOSITORY = 12
_RAISES = re.compile(
    r"""(?:raise|throw|Errorf|errors\.New|panic!?)\b[^"'\n]*(?:\n[^"'\n]*)?(["'])([^\n\\]{25,120}?)\1"""
)
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z]|[$#]?\{[^{}]*\}|\$\w+")
_SOURCE_ENDINGS = (".py", ".js", ".ts", ".go", ".java", ".rb", ".php", ".rs", ".cs", ".kt")


class Target(NamedTuple):
    """What a hit must match. `path` is from the repository's top."""

    path: str
    start_line: int = 0
    end_line: int = 1 << 30

    def is_hit_by(self, path: str, start_line: int, end_line: int) -> bool:
        return path == self.path and start_line <= self.end_line and self.start_line <= end_line


class Case(NamedTuple):
    query: str
    category: str
    targets: Sequence[Target] = ()
    symbols: Sequence[str] = ()  # `path:qualified name`, with any end of the path.

    def is_answered_by(self, path: str, qualified: str) -> bool:
        return any(f"/{path}:{qualified}".endswith(f"/{symbol}") for symbol in self.symbols)


class Repository(NamedTuple):
    name: str
    root: str  # The folder to index.
    labelled: list[Case]
    by_symbol: list[Case]

    def copy(self, corpora: Path, work: Path) -> Path:
        """Indexing writes into the tree, so it works on a copy. A copy from an earlier run is kept."""
        copy = work / (self.name + ("-root" if self.root else ""))
        if not copy.exists():
            shutil.copytree(
                corpora / self.name / self.root, copy, symlinks=True, ignore=shutil.ignore_patterns(".git")
            )
        return copy

    def cases(self, copy: Path) -> list[Case]:
        return [*self.labelled, *self.by_symbol, *_error_messages(self, copy), *_off_topic()]

    def from_top(self, path: str) -> str:
        return f"{self.root}/{path}" if self.root else path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "labels", type=Path, help="the folder of labelled questions, one JSON file a repository"
    )
    parser.add_argument("corpora", type=Path, help="the folder that holds each repository under its name")
    parser.add_argument("--work", type=Path, required=True, help="where to keep indexed copies between runs")


def repositories(labels: Path, corpora: Path, *, whole: bool = False) -> list[Repository]:
    """Those with labelled questions, and any other that has questions about symbols and is among the corpora."""
    by_symbol: dict[str, list[Case]] = {}
    for category, file_name in _SYMBOL_QUESTIONS.items():
        for name, questions in json.loads((DATA / file_name).read_text("utf-8")).items():
            cases = [Case(each["query"], category, symbols=each["answers"]) for each in questions]
            by_symbol.setdefault(name, []).extend(cases)
    found = []
    for file in sorted(labels.glob("*.json")):
        data = json.loads(file.read_text("utf-8"))
        cases = [
            Case(each["query"], each["category"], [*map(_target, each["relevant"] + each["secondary"])])
            for each in data["queries"]
        ]
        found.append(
            Repository(data["name"], "" if whole else data["root"], cases, by_symbol.pop(data["name"], []))
        )
    return found + [
        Repository(name, "", [], cases) for name, cases in by_symbol.items() if (corpora / name).exists()
    ]


def _target(entry: str) -> Target:
    """`path` or `path:start-end`."""
    path, _, span = entry.partition(":")
    return Target(path, *map(int, span.split("-"))) if span else Target(path)


def _off_topic() -> list[Case]:
    lines = (DATA / "off_topic_questions.txt").read_text("utf-8").splitlines()
    return [Case(line, "off topic") for line in lines]


def _error_messages(repository: Repository, copy: Path) -> list[Case]:
    """Messages that the source raises, with made-up values in their placeholders, as a user would paste them."""
    places: dict[str, list[Target]] = {}
    for file in sorted(copy.rglob("*")):
        path = file.relative_to(copy).as_posix()
        if path.endswith(_SOURCE_ENDINGS) and not re.search(
            r"(?i)test|spec|bench|example|vendor|^dist/|\.min\.", path
        ):
            text = file.read_text("utf-8", errors="replace")
            for found in _RAISES.finditer(text):
                line = text.count("\n", 0, found.start(2)) + 1
                if len(_PLACEHOLDER.sub("", found[2]).split()) >= 5 and " + " not in found[2]:
                    places.setdefault(found[2], []).append(Target(repository.from_top(path), line, line))
    chance = random.Random(0)
    chosen = chance.sample(sorted(places), min(len(places), _MESSAGES_A_REPOSITORY))
    values = ["invoice_total", "42", "'alice'", "Customer", "/srv/app"]
    return [
        Case(_PLACEHOLDER.sub(lambda _: chance.choice(values), each), "message", places[each])
        for each in chosen
    ]


def ndcg(hits: Iterable[tuple[str, int, int]], targets: Sequence[Target]) -> float:
    """Each target counts once. A hit that earns nothing still takes its rank."""
    left, gain = list(targets), 0.0
    for rank, hit in zip(range(DEPTH), hits, strict=False):
        if target := next((each for each in left if each.is_hit_by(*hit)), None):
            left.remove(target)
            gain += 1 / math.log2(rank + 2)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(len(targets), DEPTH)))


class Results:
    def __init__(self) -> None:
        self._values: dict[str, dict[str, list[float]]] = {}

    def add(self, repository: str, figures: Mapping[str, float]) -> None:
        for figure, value in figures.items():
            self._values.setdefault(figure, {}).setdefault(repository, []).append(float(value))

    def lines(self) -> Iterator[str]:
        """NDCG@10 is the mean of the repositories' means. Every other figure pools its questions."""
        for figure, by_repository in self._values.items():
            means = {name: mean(values) for name, values in by_repository.items()}
            pooled = [value for values in by_repository.values() for value in values]
            overall = mean(means.values()) if figure == "NDCG@10" else mean(pooled)
            each = ", ".join(f"{name} {value:.2f}" for name, value in means.items())
            yield f"{figure}: {overall:.3f} over {len(pooled)} ({each})"
