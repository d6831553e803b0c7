"""Compares the CPU time of a first index with a project's dependencies installed, and without them.

    python -m benchmarks.dependencies.first_index PROJECT… [--runs 3]

The baseline is a fresh clone of the project. The project's own index is deleted before each run.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import git


def first_index_seconds(root: Path) -> float:
    shutil.rmtree(root / ".codepith", ignore_errors=True)
    before = os.times()
    with tempfile.TemporaryDirectory() as cache:  # Or the facts of an earlier run would serve.
        command = [sys.executable, "-m", "codepith", "-C", str(root), "index-repo"]
        subprocess.run(
            command, check=True, capture_output=True, env=os.environ | {"CODEPITH_CACHE_DIR": cache}
        )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    os.environ["CODEPITH_MODEL"] = "none"
    for project in options.projects:
        with tempfile.TemporaryDirectory() as bare:
            git(project, "clone", "-q", ".", bare)
            runs = [
                (first_index_seconds(project), first_index_seconds(Path(bare))) for _ in range(options.runs)
            ]
        installed, without = map(min, zip(*runs, strict=True))
        print(
            f"{project.name}: {installed:.2f} s with, {without:.2f} s without, ratio {installed / without:.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
