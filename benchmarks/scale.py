"""Compares codepith on a huge tree with codepith on a mid-sized one. It indexes the huge one in place."""

import argparse
import os
import shutil
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks import client
from benchmarks.measuring import (
    Table,
    compile_package,
    copy_tree,
    folder_bytes,
    is_parsed,
    median_seconds,
    run_quietly,
    seconds,
    unique_functions,
)
from codepith.index.index import Index
from codepith.syntax.registry import all_languages
from codepith.workspace.workspace import Workspace


class Figures(NamedTuple):
    index_seconds: float  # Until idle work has parsed every file.
    first_answer: float  # Until a lookup by name is complete.
    files: int
    text_bytes: int
    code_bytes: int
    peak_memory: int
    reads_meanwhile: list[float]
    searches_meanwhile: list[float]
    definition: float
    body: float
    text_search: float
    ripgrep: float
    question: float
    disk: int


def measure(root: Path, ripgrep: str) -> Figures:
    shutil.rmtree(root / ".codepith", ignore_errors=True)
    readme = next(root.glob("README*")).name
    peak, reads, searches = 0, [], []
    with (
        tempfile.TemporaryDirectory() as cache,
        client.codepith(root, CODEPITH_CACHE_DIR=cache) as server,
        closing(Index(Workspace(root))) as index,
    ):
        started, first_answer = time.perf_counter(), 0.0
        while not (first_answer and is_parsed(index)):
            peak = max(peak, server.memory())
            reads.append(seconds(lambda: server.call("read_lines", path=readme, start=1, end=5)))
            elapsed = time.perf_counter() - started
            if not first_answer or len(reads) % 10 == 0:  # Idle work gives way to each of these.
                is_partial = server.call("find_definition", name="main").startswith("partial")
                searches.append(time.perf_counter() - started - elapsed)
                first_answer = first_answer or (0.0 if is_partial else elapsed + searches[-1])
            time.sleep(min(2, elapsed / 100))  # Short enough not to blur the time of a small tree.
        elapsed = time.perf_counter() - started
        symbols = unique_functions(root, 220)
        names = [symbol.name for symbol in symbols]
        [definition] = median_seconds(names[:100], lambda name: server.call("find_definition", name=name))
        [body] = median_seconds(names[100:200], lambda name: server.call("get_symbol_context", name=name))
        text_search, peer = median_seconds(
            names[200:],
            lambda name: server.call("search_code", pattern=name),
            lambda name: run_quietly(ripgrep, "-nF", name, root),
        )
        [question] = median_seconds(
            names[:20], lambda name: server.call("code_search", query=name.replace("_", " "))
        )
        peak = max(peak, server.memory())
    with closing(Index(Workspace(root))) as index, index.view() as view:
        code = {language.name for language in all_languages() if language.is_code}
        sizes = [(file.size, file.language in code) for file in view.files.values()]
    counts = len(sizes), sum(size for size, _ in sizes), sum(size for size, is_code in sizes if is_code)
    latencies = definition, body, text_search, peer, question
    return Figures(
        elapsed, first_answer, *counts, peak, reads, searches, *latencies, folder_bytes(root / ".codepith")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("huge", type=Path, help="The Linux kernel's source")
    parser.add_argument("baseline", type=Path, help="Django's source distribution")
    parser.add_argument("--ripgrep", default="rg")
    options = parser.parse_args()
    compile_package()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(
            CODEPITH_MODEL="none", CODEPITH_DATA_DIR=f"{scratch}/data", CODEPITH_CACHE_DIR=f"{scratch}/cache"
        )
        baseline = copy_tree(options.baseline, Path(scratch, "baseline"))
        # The machine's speed drifts over a long run, so the baseline is taken on both sides of it.
        runs = [measure(root, options.ripgrep) for root in (baseline, options.huge.resolve(), baseline)]
    before, huge, after = runs
    small = before._replace(index_seconds=(before.index_seconds + after.index_seconds) / 2)
    table, name = Table(), options.baseline.name
    for title, field in (("text", "text_bytes"), ("code", "code_bytes")):
        ours, theirs = (each.index_seconds * 1e6 / getattr(each, field) for each in (huge, small))
        table.add(f"First index, per MB of {title}", ours, name, theirs, 1.5)
    table.add("Peak memory, all processes", huge.peak_memory, "the limit", 2e9, 1, "bytes")
    table.add("A definition", huge.definition, name, small.definition, 3)
    table.add("A body", huge.body, name, small.body, 3)
    table.add("Text search for a rare word", huge.text_search, "ripgrep", huge.ripgrep, 0.2)
    print(
        f"\n{huge.files} files, {huge.text_bytes / 1e6:.0f} MB, indexed in {huge.index_seconds:.0f} s into "
        f"{huge.disk / 1e6:.0f} MB. A lookup by name was complete after {huge.first_answer:.0f} s. "
        f"code_search on words: {huge.question * 1000:.0f} ms."
    )
    for tool, times in (("read_lines", huge.reads_meanwhile), ("find_definition", huge.searches_meanwhile)):
        print(f"{tool} while indexing: median {statistics.median(times):.3f} s, slowest {max(times):.1f} s.")


if __name__ == "__main__":
    main()
