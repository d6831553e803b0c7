"""The CPU time of `code_search` over MCP on Django: short questions beside another build's, and long reports.

python -m benchmarks.search_time DJANGO ISSUES [--against "PYTHON -m codepith"]
"""

import argparse
import json
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from benchmarks.client import CODEPITH, Client
from benchmarks.search_cases import DATA

_ROUNDS = 3


def milliseconds(server: Client, queries: Sequence[str]) -> float:
    """The mean CPU time of a query, in the quickest of a few rounds."""

    def spent() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in server.family())

    rounds = []
    for _ in range(_ROUNDS):
        before = spent()
        for query in queries:
            server.call("code_search", query=query)
        rounds.append((spent() - before) * 1000 / len(queries))
    return min(rounds)


def serving(command: Sequence[str], root: Path) -> Client:
    subprocess.run([*command, "-C", root, "index"], check=True, capture_output=True)
    return Client([*command, "serve", str(root)], root)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("django", type=Path, help="a copy of Django 5.2's source")
    parser.add_argument("issues", type=Path, help="issues.jsonl, whose texts make the reports")
    parser.add_argument("--against", help="the command of another build of codepith")
    given = parser.parse_args()
    root = given.django.resolve()
    questions = [
        each["query"] for each in json.loads((DATA / "symbol_questions.json").read_bytes())["django"]
    ]
    texts = [json.loads(line)["query"] for line in given.issues.read_text("utf-8").splitlines()]
    with serving(CODEPITH, root) as server:
        short = milliseconds(server, questions)
        print(f"a short question: {short:.1f} ms")
        for size, reports in (
            (4000, [each for each in texts if len(each) >= 4000]),
            (60_000, ["\n".join(texts)]),
        ):
            long = milliseconds(server, [each[:size] for each in reports])
            print(f"a report of {size:,} characters: {long:.0f} ms, {long / short:.1f} times that")
    if given.against:
        with serving(shlex.split(given.against), root) as server:
            other = milliseconds(server, questions)
        print(
            f"a short question, in the other build: {other:.1f} ms; this one takes {short / other:.2f} times that"
        )


if __name__ == "__main__":
    main()
