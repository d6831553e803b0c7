"""Times how soon codepith can answer: from nothing, in a second worktree, after a switch, and by meaning."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import client
from benchmarks.client import CODEPITH, Client
from benchmarks.lifetime import wait_until_ready
from benchmarks.measuring import (
    Table,
    compile_package,
    copy_tree,
    git,
    likeliest_definition,
    median_seconds,
    seconds,
    unique_functions,
    wait_until_parsed,
)

SWITCHED_FILES = 200
LOOKUPS = 100
COMMON_NAMES = ("get", "__init__")


class Start(NamedTuple):
    whole: float  # From starting the process to the reply.
    after_handshake: float


def first_reply(start: Callable[[], Client], tool: str, **arguments: str) -> tuple[Start, str]:
    started = time.perf_counter()
    with start() as server:
        greeted = time.perf_counter()
        reply = server.call(tool, **arguments)
        return Start(time.perf_counter() - started, time.perf_counter() - greeted), reply


def medians(starts: Sequence[Start]) -> Start:
    return Start(*map(statistics.median, zip(*starts, strict=True)))


class Run:
    def __init__(self, options: argparse.Namespace, scratch: Path, table: Table) -> None:
        self.options, self.scratch, self.table = options, scratch, table
        self.ours, self.second, self.theirs = (
            copy_tree(options.repository, scratch / name) for name in ("ours", "second", "theirs")
        )
        subprocess.run([*CODEPITH, "-C", self.ours, "index-repo"], check=True, capture_output=True)
        self.symbols = unique_functions(self.ours, 10 * SWITCHED_FILES)
        self.slimdex = partial(client.slimdex, options.slimdex, self.theirs)
        self.peer = Start(0, 0)

    def starts(self) -> None:
        """Each round asks for another name, and its reply must be the one that a whole index gives."""
        names = [each.name for each in self.symbols[: self.options.rounds]]
        with client.codepith(self.ours) as whole:
            expected = {name: whole.call("find_references", name=name) for name in names}
        peer, cold, warm = list[Start](), list[Start](), list[Start]()
        for number, name in enumerate(names):
            shutil.rmtree(self.theirs / ".slimdex", ignore_errors=True)
            peer.append(first_reply(self.slimdex, "index_repo")[0])
            for times, env in ((cold, {"CODEPITH_CACHE_DIR": f"{self.scratch}/empty{number}"}), (warm, {})):
                shutil.rmtree(self.second / ".codepith", ignore_errors=True)
                start, reply = first_reply(
                    partial(client.codepith, self.second, **env), "find_references", name=name
                )
                assert reply == expected[name], reply
                times.append(start)
        self.peer = medians(peer)
        for title, times, target in (
            ("with nothing cached", cold, 0.9),
            ("in a second worktree", warm, 0.25),
        ):
            for since, mine, theirs in zip(("Start", "Handshake"), medians(times), self.peer, strict=True):
                self.table.add(f"{since} to references, {title}", mine, "slimdex's index", theirs, target)

    def common_names(self) -> None:
        """Each is the first call of its kind on a server whose idle work is done."""
        targets = {name: likeliest_definition(self.ours, name) for name in COMMON_NAMES}
        times: dict[str, list[tuple[float, float]]] = {name: [] for name in targets}
        for _ in range(self.options.rounds):
            with client.codepith(self.ours) as ours, self.slimdex() as theirs:
                for server in (ours, theirs):
                    server.call("index_repo")
                    server.call("find_references", name=self.symbols[0].name)
                for name, target in targets.items():
                    mine = partial(
                        ours.call, "find_references", name=name, path=target.path, line=target.line
                    )
                    times[name].append(
                        (seconds(mine), seconds(partial(theirs.call, "find_references", name=name)))
                    )
        for name, target in targets.items():
            ours_seconds, peer = map(statistics.median, zip(*times[name], strict=True))
            self.table.add(f"Cold references to `{target.qualified}`", ours_seconds, "slimdex", peer, 1.5)

    def sweeps(self) -> None:
        released = [self.options.released, *CODEPITH[1:]]
        subprocess.run([*released, "-C", self.second, "index-repo"], check=True, capture_output=True)
        with (
            client.codepith(self.ours, CODEPITH_WATCH="0") as ours,
            Client([*released, "serve", str(self.second)], self.second, {"CODEPITH_WATCH": "0"}) as theirs,
        ):
            jobs = [
                lambda each, server=server: server.call("find_definition", name=each.name)
                for server in (ours, theirs)
            ]
            median_seconds(self.symbols[-20:], *jobs)
            mine, peer = median_seconds(self.symbols[:LOOKUPS], *jobs)
        self.table.add("A lookup with the watcher off", mine, "the release", peer, 0.5)

    def switches(self) -> None:
        """From the end of `git switch` to an answer that shows every changed file."""
        paths = list(dict.fromkeys(each.path for each in self.symbols if each.path.endswith(".py")))
        paths, branches = paths[:SWITCHED_FILES], ["one_branch", "other_branch"]
        git(self.ours, "init")
        git(self.ours, "add", ".")
        git(self.ours, "commit", "--message", "base")
        base = git(self.ours, "rev-parse", "HEAD").strip()
        with client.codepith(self.ours) as ours:

            def visible(name: str) -> float:
                started = time.perf_counter()
                reply = ours.call("find_definition", name=name, limit=1000)
                elapsed = time.perf_counter() - started
                assert reply.count(f"function {name}:") == len(paths), reply
                wait_until_parsed(self.ours)
                time.sleep(1)
                return elapsed

            for branch in branches:
                git(self.ours, "switch", "--create", branch, base)
                for path in paths:
                    with (self.ours / path).open("a") as stream:
                        stream.write(f"\ndef {branch}(): ...\n")
                git(self.ours, "commit", "--all", "--message", branch)
                visible(branch)
            times = []
            for branch in branches * 3:
                git(self.ours, "switch", branch)
                times.append(visible(branch))
        title = f"A switch of {len(paths)} files, to a branch seen before"
        self.table.add(title, statistics.median(times), "slimdex's index", self.peer.after_handshake, 0.05)


def until_ready(options: argparse.Namespace, scratch: Path, model: str, table: Table) -> None:
    """Each version starts on a new copy, with the model on disk and nothing else cached."""
    times = []
    for name, command in (("today", CODEPITH), ("released", [options.released, *CODEPITH[1:]])):
        root = copy_tree(options.repository, scratch / name)
        env = {"CODEPITH_MODEL": model, "CODEPITH_CACHE_DIR": f"{root}-cache"}
        started = time.perf_counter()
        with Client([*command, "serve", str(root)], root, env) as server:
            wait_until_ready(server)
            times.append(time.perf_counter() - started)
            status = server.call("code_search_status")
            assert "words only" not in status, status
    table.add("Start of a server to `READY`", times[0], "the release", times[1], 0.35)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="Django's source distribution, unpacked")
    parser.add_argument("--slimdex", required=True, help="The command that starts its server")
    parser.add_argument(
        "--released", help="A Python that has the last release. Without it, its rows are left out"
    )
    parser.add_argument("--only", choices=("lookups", "vectors"), help="The row on vectors takes minutes")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    compile_package()
    model = subprocess.check_output([*CODEPITH, "model"], text=True).strip()
    with tempfile.TemporaryDirectory() as scratch:
        folders = {"CODEPITH_DATA_DIR": f"{scratch}/data", "CODEPITH_CACHE_DIR": f"{scratch}/cache"}
        os.environ.update(folders, CODEPITH_MODEL="none")
        table = Table()
        if options.only != "vectors":
            run = Run(options, Path(scratch), table)
            run.starts()
            run.common_names()
            if options.released:
                run.sweeps()
            run.switches()
        if options.released and options.only != "lookups":
            until_ready(options, Path(scratch), model, table)


if __name__ == "__main__":
    main()
