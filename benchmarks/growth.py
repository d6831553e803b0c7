"""Times requests on generated code, and again at ten times the size. Exits with 1 if one grows more than 15-fold.

    python -m benchmarks.growth [CASE...]

Times are CPU times, with workers: the least of three runs, each on a new tree. It needs Linux.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from codepith import Project

SCALE, MOST_GROWTH, RUNS = 10, 15, 3


class Case(NamedTuple):
    title: str
    size: int
    files: Callable[[int], Mapping[str, str]]
    tool: str
    arguments: Mapping[str, Any]
    expected: Callable[[int], str]  # A part of the right reply, since a refusal would be quick.


def many_keys(size: int) -> dict[str, str]:
    return {"data.json": "{\n" + ",\n".join(f'  "key{n}": {n}' for n in range(size)) + "\n}\n"}


def many_overrides(size: int) -> dict[str, str]:
    subclass = "class Sub{}(Base):\n    def step(self):\n        super().step()\n        self.step()\n\n\n"
    base = "class Base:\n    def step(self):\n        pass\n\n\n"
    return {"steps.py": base + "".join(map(subclass.format, range(size)))}


_BUILDER = 'class Builder:\n    def step(self) -> "Builder":\n        return self\n\n\n'


def long_chain(size: int) -> dict[str, str]:
    return {"chain.py": _BUILDER + "built = (\n    Builder()\n" + "    .step()\n" * size + ")\n"}


def many_branches(size: int) -> dict[str, str]:
    branches = "".join(f"    if n == {n}:\n        x = x.step()\n" for n in range(size))
    return {"branches.py": f"{_BUILDER}def build(n):\n    x = Builder()\n{branches}    return x\n"}


def deep_line(size: int) -> dict[str, str]:
    subclass = "class C{}(C{}):\n    def step(self):\n        super().step()\n\n\n"
    base = "class C0:\n    def step(self):\n        pass\n\n\n"
    return {"line.py": base + "".join(subclass.format(n + 1, n) for n in range(size))}


CASES = {
    "keys": Case(
        "Replace one key of a JSON object", 2000, many_keys,
        "replace_symbol", {"name": "key7", "body": '"key7": 0'}, lambda _: "replaced key7",
    ),
    "overrides": Case(
        "`impact` of a method that every subclass overrides and calls", 100, many_overrides,
        "impact", {"name": "Base.step"}, lambda size: f"{size} callers",
    ),
    "chain": Case(
        "Rename a method in one chain of calls", 500, long_chain,
        "rename_symbol", {"name": "Builder.step", "newName": "stride", "possible": "include"},
        lambda size: f"{size + 1} places",
    ),
    "branches": Case(
        "References, with `x = x.step()` in each of many branches", 100, many_branches,
        "find_references", {"name": "Builder.step"}, lambda size: f"of {size};",
    ),
    "line": Case(
        "Rename down a deep line of subclasses", 30, deep_line,
        "rename_symbol", {"name": "C0.step", "newName": "stride"}, lambda size: f"{2 * size + 1} places",
    ),
}  # fmt: skip


def cpu_seconds() -> float:
    """Of this process and its workers, living or ended."""
    workers = psutil.Process().children(recursive=True)
    ended = os.times().children_user + os.times().children_system
    return time.process_time() + ended + sum(time.clock_gettime((~each.pid << 3) | 2) for each in workers)


def seconds(case: Case, size: int) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(CODEPITH_DATA_DIR=f"{scratch}/data", CODEPITH_CACHE_DIR=f"{scratch}/cache")
        root = Path(scratch, "root")
        root.mkdir()
        for path, text in case.files(size).items():
            (root / path).write_text(text)
        with Project(root) as project:
            project.call("index_repo")
            started = cpu_seconds()
            reply = project.call(case.tool, **case.arguments).text
            elapsed = cpu_seconds() - started
    if case.expected(size) not in reply:
        raise SystemExit(f"{case.title}: the reply lacks {case.expected(size)!r}:\n{reply}")
    return elapsed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", help=f"only these, of: {', '.join(CASES)}")
    os.environ["CODEPITH_MODEL"] = "none"
    names, is_met = parser.parse_args().cases or CASES, True
    print("| Request | Size | Time | At ten times the size | Ratio | Met |\n" + "|---" * 6 + "|")
    for case in map(CASES.__getitem__, names):
        # Each run has one item more, or it would find the last one's parsed text in this process.
        small, large = (
            min(seconds(case, size + run) for run in range(RUNS)) for size in (case.size, SCALE * case.size)
        )
        is_linear = large <= MOST_GROWTH * small
        is_met &= is_linear
        cells = f"{case.size:,} | {small * 1000:.0f} ms | {large * 1000:.0f} ms | {large / small:.1f}"
        print(f"| {case.title} | {cells} | {'yes' if is_linear else '**no**'} |", flush=True)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
