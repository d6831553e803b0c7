"""Compares the CPU time of other versions of codepith with the first one's, on copies of one repository.

    python -m benchmarks.versions REPOSITORY PYTHON PYTHON…

Each `PYTHON` is an interpreter with one version installed. The versions take turns, and CPU time counts workers too, so
the ratios hold on a busy machine. Search runs on words.
"""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.client import Client, ToolFailed
from benchmarks.measuring import copy_tree

SAMPLE = 60
COMMON_NAMES = ("get", "save", "__init__")


def command_seconds(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def call_seconds(server: Client, tool: str, arguments: dict[str, Any]) -> float:
    clock = (~server.process.pid << 3) | 2  # Linux's CPU clock of that process.
    started = time.clock_gettime(clock)
    with suppress(ToolFailed):  # A refusal is an answer too.
        server.call(tool, **arguments)
    return time.clock_gettime(clock) - started


def report(title: str, rounds: Sequence[Sequence[Callable[[], float]]]) -> None:
    """Each round has one job for each version."""
    first, *others = map(sum, zip(*([job() for job in jobs] for jobs in rounds), strict=True))
    ratios = " | ".join(f"{each / first:.2f}" for each in others)
    print(f"| {title} | {first / len(rounds) * 1000:.3g} ms | {ratios} |", flush=True)


def definitions(server: Client, name: str, kind: str) -> list[dict[str, Any]]:
    listed = server.call("search_symbols", query=name, kind=kind, limit=1000).split("\n")
    places = [line.split()[0].split(":") + line.split()[2:3] for line in listed if f" {kind} " in line]
    return [{"path": path, "line": int(line), "name": name.rstrip(":")} for path, line, _, name in places]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("pythons", nargs="+")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        os.environ.update(
            CODEPITH_MODEL="none", CODEPITH_DATA_DIR=f"{scratch}/data", CODEPITH_CACHE_DIR=f"{scratch}/cache"
        )
        roots = [copy_tree(options.repository, Path(scratch, str(n))) for n in range(len(options.pythons))]
        commands = [
            [python, "-P", "-m", "codepith", "-C", str(root)]
            for python, root in zip(options.pythons, roots, strict=True)
        ]
        report("First index", [[partial(command_seconds, *each, "index-repo") for each in commands]])
        servers = [stack.enter_context(Client([*each, "serve"], Path(each[-1]))) for each in commands]
        functions = definitions(servers[0], "e", "function")[:: 1000 // SAMPLE]
        for title, tool in (("A CLI lookup", "find-definition"), ("CLI references", "find-references")):
            report(
                title,
                [[partial(command_seconds, *each, tool, functions[0]["name"]) for each in commands]] * 5,
            )
        common = [definitions(servers[0], name, "method")[0] for name in COMMON_NAMES]
        edits = [
            {"path": each["path"], "line": each["line"], "delete": True, "dryRun": True} for each in functions
        ]
        for title, tool, calls in (
            ("A definition", "find_definition", [{"name": each["name"]} for each in functions]),
            ("References", "find_references", functions),
            ("References to a common name", "find_references", common),
            ("A body", "get_symbol_context", functions),
            ("A skeleton", "get_file_skeleton", [{"path": each["path"]} for each in functions]),
            ("Text search", "search_code", [{"pattern": each["name"]} for each in functions]),
            ("An edit's dry run", "replace_symbol", edits[::3]),
        ):
            report(title, [[partial(call_seconds, each, tool, call) for each in servers] for call in calls])


if __name__ == "__main__":
    main()
