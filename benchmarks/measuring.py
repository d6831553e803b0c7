"""Timing, sampling and reporting, for the speed and scale benchmarks."""

import compileall
import random
import shutil
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import codepith
from benchmarks.client import ToolFailed
from codepith.index.index import Index
from codepith.model import Kind, Symbol
from codepith.workspace.workspace import Workspace

Item = TypeVar("Item")

INDEX_FOLDERS = (".codepith", ".slimdex", ".codegraph")


def compile_package() -> None:
    """As an installer does. Without it every start pays for compiling."""
    compileall.compile_dir(codepith.__path__[0], quiet=2)


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def median_seconds(items: Iterable[Item], *jobs: Callable[[Item], object]) -> list[float]:
    """One median for each job. The jobs take turns on each item, so that noise falls on all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for item in items:
        for job, its_times in zip(jobs, times, strict=True):
            started = time.perf_counter()
            with suppress(ToolFailed):  # A refusal is an answer too.
                job(item)
            its_times.append(time.perf_counter() - started)
    return [statistics.median(each) for each in times]


def run_quietly(*command: str | Path) -> None:
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False)


def git(root: Path, *arguments: str) -> str:
    """Runs in a scratch repository, whatever the user's own settings are."""
    settings = ("user.name=bench", "user.email=bench@example.invalid", "commit.gpgsign=false", "gc.auto=0")
    options = [word for setting in settings for word in ("-c", setting)]
    return subprocess.run(
        ["git", *options, *arguments], cwd=root, check=True, capture_output=True, text=True
    ).stdout


def copy_tree(source: Path, target: Path) -> Path:
    shutil.copytree(source, target, symlinks=True, ignore=shutil.ignore_patterns(".git", *INDEX_FOLDERS))
    return target


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def unique_functions(root: Path, count: int) -> list[Symbol]:
    """A seeded sample of the functions and methods outside tests whose name is defined once."""
    with closing(Index(Workspace(root))) as index, index.view() as view:
        files = sorted((file for file in view.files.values() if not file.is_test), key=lambda file: file.path)
        random.Random(0).shuffle(files)
        candidates = [
            symbol
            for file in files[:2000]
            for symbol in view.symbols_in(file)
            if symbol.kind in (Kind.FUNCTION, Kind.METHOD) and symbol.name.isidentifier()
        ]
        times_seen = Counter(symbol.name for symbol in candidates)
        candidates = [symbol for symbol in candidates if times_seen[symbol.name] == 1]
        random.Random(0).shuffle(candidates)
        return [each for each in candidates[: count * 3] if len(view.symbols_named(each.name)) == 1][:count]


def likeliest_definition(root: Path, name: str) -> Symbol:
    """The one in the longest source file."""
    with closing(Index(Workspace(root))) as index, index.view() as view:
        return max(view.symbols_named(name), key=lambda symbol: (not symbol.is_test, symbol.file.lines))


def is_parsed(index: Index) -> bool:
    """Whether idle work has nothing left to parse."""
    table = index.planner.file_table
    return bool(table.counters.complete) and not table.lacking


def wait_until_parsed(root: Path) -> None:
    with closing(Index(Workspace(root))) as index:
        while not is_parsed(index):
            time.sleep(0.2)


class Table:
    """Prints Markdown rows as they are measured."""

    def __init__(self) -> None:
        print("| Measure | codepith | Against | Its figure | Ratio | Target | Met |\n" + "|---" * 7 + "|")

    def add(
        self, measure: str, ours: float, against: str, theirs: float, target: float, unit: str = "s"
    ) -> None:
        ratio = ours / theirs
        cells = [
            measure,
            _shown(ours, unit),
            against,
            _shown(theirs, unit),
            f"{ratio:.2g}" if ratio < 1 else f"{ratio:.2f}",
        ]
        print(
            f"| {' | '.join(cells)} | ≤ {target:g} | {'yes' if ratio <= target else '**no**'} |", flush=True
        )


def _shown(value: float, unit: str) -> str:
    if unit == "bytes":
        return f"{value / 1e6:.0f} MB"
    if unit != "s":
        return f"{value:.3g} {unit}"
    return f"{value:.1f} s" if value >= 1 else f"{value * 1000:.3g} ms"
