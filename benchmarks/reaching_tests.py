"""Whether `find_tests` names a test that really runs a handler, going by the suite's coverage of each test.

    python -m benchmarks.reaching_tests PROJECT COVERAGE [--sample 50] [--seed 0]

`COVERAGE` is the output of `coverage json --show-contexts`, from a run of the suite in `PROJECT` with
`dynamic_context = test_function` and `relative_files = true`. A handler is a top-level function of a covered file
whose first parameter is `request` and which a `urls.py` names. Only those that some test runs are drawn.
The baseline is what a text search gives: the first five tests whose code, or whose class's or file's name, has the
handler's name.
"""

import argparse
import ast
import json
import os
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from codepith import Project

FIRST = 5


class Handler(NamedTuple):
    path: str
    name: str
    tests: set[str]  # Dotted from the root: `app.tests.test_a.Case.test_it`.


def handlers(root: Path, coverage: Path) -> Iterator[Handler]:
    named = {name for path in root.rglob("urls.py") for name in re.findall(r"\.(\w+)", path.read_text())}
    for path, file in sorted(json.loads(coverage.read_text())["files"].items()):
        for node in ast.parse((root / path).read_bytes()).body:
            if isinstance(node, ast.FunctionDef) and node.name in named:
                lines = range(node.body[0].lineno, (node.end_lineno or 0) + 1)
                tests = {test for line in lines for test in file["contexts"].get(str(line), ()) if test}
                if tests and [each.arg for each in node.args.args[:1]] == ["request"]:
                    yield Handler(path, node.name, tests)


def dotted(path: str, name: str) -> str:
    return f"{path.removesuffix('.py').replace('/', '.')}.{name}".rstrip(".")


def runs(listed: str, handler: Handler) -> bool:
    """A class or a file stands for its tests."""
    return any(f"{each}.".startswith(f"{listed}.") for each in handler.tests)


def all_tests(root: Path) -> Iterator[tuple[str, str]]:
    """The dotted name of each, and that with its code."""
    for path in sorted(root.rglob("test*.py")):
        lines = path.read_text().split("\n")
        for case in (each for each in ast.parse("\n".join(lines)).body if isinstance(each, ast.ClassDef)):
            for node in case.body:
                if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
                    name = dotted(path.relative_to(root).as_posix(), f"{case.name}.{node.name}")
                    yield name, "\n".join([name, *lines[node.lineno : node.end_lineno]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("coverage", type=Path)
    parser.add_argument("--sample", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ["CODEPITH_MODEL"] = "none"
    known, tests = list(handlers(options.project, options.coverage)), list(all_tests(options.project))
    sample = random.Random(options.seed).sample(known, min(options.sample, len(known)))
    found = by_text = guessed = listed = right = 0
    with Project(options.project) as project:
        for handler in sample:
            reply = project.call("find_tests", name=f"{handler.path}:{handler.name}")
            first = reply.data["tests"][:FIRST]
            verdicts = [runs(dotted(each["path"], each["name"]), handler) for each in first]
            found, listed, right = found + any(verdicts), listed + len(verdicts), right + sum(verdicts)
            guessed += any(verdicts) and reply.text.startswith("warning")
            matching = [name for name, code in tests if handler.name in code][:FIRST]
            by_text += any(runs(each, handler) for each in matching)
            if not any(verdicts):
                print(f"{handler.path}:{handler.name}, run by {min(handler.tests)}\n    {reply.text[:400]!r}")
    print(
        f"{found} of {len(sample)} handlers, sampled from {len(known)}, have a test that runs them among the first "
        f"{FIRST} ({guessed} only by a guess from names). By text search: {by_text}. "
        f"{right} of the {listed} listed run their handler."
    )


if __name__ == "__main__":
    main()
