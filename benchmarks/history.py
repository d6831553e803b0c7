"""Compares `history` with `git log -L`, and checks the companions that `changed_files` names on past commits."""

import argparse
import os
import re
import statistics
import subprocess
import time
from pathlib import Path

from benchmarks.measuring import git, unique_functions
from codepith import Project
from codepith.vcs.companions import RECENT_COMMITS, STRONG, Evidence, companions, files_changed
from codepith.workspace.workspace import Workspace

NEWEST = 3


def compare_with_git(roots: list[Path], symbols_in_all: int) -> None:
    print(
        "| Repository | Symbols | Agree | Followed further | Characters | `git log -L` | Newest three of each |"
    )
    print("|---" * 7 + "|")
    times = []
    for root in roots:
        agreed = further = ours = theirs = ours_newest = theirs_newest = 0
        symbols = unique_functions(root, symbols_in_all // len(roots))
        with Project(root) as project:
            for symbol in symbols:
                command = ["git", "log", f"-L{symbol.start_line},{symbol.end_line}:{symbol.path}"]
                log = subprocess.run(command, cwd=root, capture_output=True, check=True).stdout
                text = log.decode(errors="replace")
                entries = re.split(r"(?m)^(?=commit \w{40})", text)[1:]
                expected = [entry.split()[1] for entry in entries[:NEWEST]]
                started = time.perf_counter()
                reply = project.call("history", name=symbol.name)
                times.append(time.perf_counter() - started)
                found = [each["id"] for each in reply.data["commits"][:NEWEST]]
                agreed += len(found) >= len(expected) and all(map(str.startswith, expected, found))
                further += len(found) > len(expected)
                ours, theirs = ours + len(reply.text), theirs + len(text)
                ours_newest += len(project.call("history", name=symbol.name, limit=NEWEST).text)
                theirs_newest += sum(map(len, entries[:NEWEST]))
        sizes = f"{ours:,} | {theirs:,} | {ours_newest:,} of {theirs_newest:,}"
        print(f"| {root.name} | {len(symbols)} | {agreed} | {further} | {sizes} |", flush=True)
    print(f"\nA call took {statistics.median(times):.2f} s at the median, and {max(times):.1f} s at most.")


def check_companions(roots: list[Path], commits: int, evidence: Evidence) -> None:
    """A rule that fires for a file of a finished commit is right if that commit changed the companion too."""
    print(
        "| Repository | Commits | Companions expected | Changed in that commit | Commits with a false alarm |"
    )
    print("|---" * 5 + "|")
    for root in roots:
        ids = git(root, "rev-list", "--no-merges", f"--max-count={commits + RECENT_COMMITS}", "HEAD").split()
        changes = files_changed(Workspace(root).git, ids, seconds=600)
        expected = right = alarms = 0
        for position, changed in enumerate(changes[:commits]):
            earlier = changes[position + 1 : position + 1 + RECENT_COMMITS]
            named = {each.path for path in changed for each in companions(path, earlier, evidence)}
            expected, right = expected + len(named), right + len(named & changed)
            alarms += bool(named - changed)
        print(f"| {root.name} | {len(changes[:commits])} | {expected} | {right} | {alarms} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["log", "companions"])
    parser.add_argument("repositories", type=Path, nargs="+", help="clean clones with their whole history")
    parser.add_argument("--symbols", type=int, default=100, help="in all")
    parser.add_argument("--commits", type=int, default=500, help="of each repository")
    parser.add_argument("--together", type=int, default=STRONG.together)
    parser.add_argument("--share", type=float, default=STRONG.share)
    args = parser.parse_args()
    os.environ["CODEPITH_MODEL"] = "none"
    if args.measure == "log":
        compare_with_git(args.repositories, args.symbols)
    else:
        check_companions(args.repositories, args.commits, Evidence(args.together, args.share))


if __name__ == "__main__":
    main()
