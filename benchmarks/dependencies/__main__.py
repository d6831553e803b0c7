"""Opens sampled imported names, and compares each with an outside judge's definition.

    python -m benchmarks.dependencies PROJECT JUDGE… [--sample 100] [--seed 0]

`JUDGE…` is the command of one of the judges in this folder. It is run with the project's path, and prints a JSON list
of uses: `{"path", "name", "definitions": [[file, line], …]}`. Only names that it finds in a library's source count.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from codepith import Project


def is_right(readings: list[dict[str, Any]], definitions: list[tuple[str, int]]) -> bool:
    """The first reading shows a symbol that starts where the judge's does. A judge may use a copy of the library."""
    return any(
        Path(symbol["path"]).name == Path(file).name and symbol["start_line"] <= line <= symbol["line"]
        for symbol in (body["symbol"] for body in readings[0]["bodies"])
        for file, line in definitions
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("judge", nargs="+")
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ["CODEPITH_MODEL"] = "none"
    uses = json.loads(subprocess.check_output([*options.judge, options.project.resolve()]))
    distinct = list({(use["name"], str(use["definitions"])): use for use in uses}.values())
    sample = random.Random(options.seed).sample(distinct, min(options.sample, len(distinct)))
    right, seconds = 0, []
    with Project(options.project) as project:
        project.call("index_repo")
        for use in sample:
            started = time.process_time()
            reply = project.call("get_symbol_context", name=use["name"], path=use["path"])
            seconds.append(time.process_time() - started)
            if is_right(reply.data["items"], use["definitions"]):
                right += 1
            else:
                print(f"{use['path']} {use['name']}: {use['definitions'][0]}\n    {reply.text[:300]!r}")
    print(
        f"{right} of {len(sample)} names, sampled from {len(distinct)}, open at the judge's definition. "
        f"CPU: median {statistics.median(seconds):.2f} s, most {max(seconds):.1f} s"
    )


if __name__ == "__main__":
    main()
