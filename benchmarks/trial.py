"""Compares the runs of a live trial: coding agents with codepith, against the same agents with a shell.

python -m benchmarks.trial METER --shell RUN RUN --codepith RUN RUN

METER is the script through which the agents worked, and which scores a run's folder. The applications that were set
aside for the trial are in data/trial_repositories.json.
"""

import argparse
import json
import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from codepith.server.listing import instructions, listed_tools

SENT_WEIGHT = 5  # A character that a model writes costs about five that it reads.
_ROW = re.compile(
    r"(\d+) tasks, ([\d.]+) of places reached, (\d+) calls, (\d+) characters read, (\d+) sent, cost \d+, (\d+) of (\d+)"
)


class Arm(NamedTuple):
    """The mean of its runs."""

    places: float
    calls: float
    read: float
    sent: float
    edits_by_codepith: float

    @property
    def cost(self) -> float:
        return self.read + SENT_WEIGHT * self.sent


def arm_of(meter: Path, runs: Sequence[Path], tool_list: int) -> Arm:
    environment = {**os.environ, "TOOL_LIST": str(tool_list)}
    scores = subprocess.run(
        [meter, "score", *runs], env=environment, capture_output=True, text=True, check=True
    )
    rows = [list(map(float, row)) for row in _ROW.findall(scores.stdout)]
    tasks, _, calls, read, sent, own_edits, edits = map(sum, zip(*rows, strict=True))
    places = sum(row[0] * row[1] for row in rows) / tasks
    return Arm(places, calls / len(runs), read / len(runs), sent / len(runs), own_edits / edits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("meter", type=Path)
    parser.add_argument("--shell", type=Path, nargs="+", required=True)
    parser.add_argument("--codepith", type=Path, nargs="+", required=True)
    given = parser.parse_args()
    listing = json.dumps({"tools": listed_tools("core", read_only=False)}, separators=(",", ":"))
    tool_list = len(listing) + len(instructions("core", read_only=False))
    shell = arm_of(given.meter, given.shell, 0)
    arms = {
        "Shell": shell,
        "codepith": arm_of(given.meter, given.codepith, 0),
        f"With {tool_list:,} characters of tools": arm_of(given.meter, given.codepith, tool_list),
    }
    print("| Arm | Places reached | Calls | Read | Sent | Cost | Edits by codepith |")
    for name, arm in arms.items():
        sizes = [(arm.read, shell.read), (arm.sent, shell.sent), (arm.cost, shell.cost)]
        cells = " | ".join(f"{own:,.0f} ({own / other:.2f})" for own, other in sizes)
        print(f"| {name} | {arm.places:.2f} | {arm.calls:.1f} | {cells} | {arm.edits_by_codepith:.0%} |")


if __name__ == "__main__":
    main()
