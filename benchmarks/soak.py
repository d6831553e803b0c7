"""Four servers on one root, under edits, branch switches and SIGKILLs. Exits with 1 if any check fails.

    python -m benchmarks.soak PATH/TO/flask --minutes 10

It works on a copy of the tree, which must hold Python files. It needs a POSIX system.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.client import ToolFailed
from benchmarks.lifetime import idle_share, seconds_to_leave, wait_until_ready
from benchmarks.measuring import compile_package, copy_tree
from benchmarks.soak_load import Lane, Seat, WrongAnswer, prepare
from codepith.index.index import Index
from codepith.workspace.workspace import Workspace
from tests.index.dumps import dump_view, fresh_dump

_SERVERS, _NEVER_KILLED = 4, 2
_MOST_GROWTH = 0.05
_MOST_MORE_HANDLES = 2  # A connection or a lock may be open at one sample and not at another.
_MOST_LOG_BYTES = 32_000_000
_FAULTS_SHOWN = 10


class Sample(NamedTuple):
    memory: int
    handles: int
    threads: int


class Check(NamedTuple):
    name: str
    figure: str
    passed: bool


class Soak:
    def __init__(self, source: Path, scratch: Path) -> None:
        self.root = copy_tree(source, scratch / "root")
        self.log = scratch / "stderr"
        switched = prepare(self.root, _SERVERS)
        self.seats = [Seat(self.root, self.log) for _ in range(_SERVERS)]
        self.lanes = [Lane(number, self.root, self.seats, switched) for number in range(_SERVERS)]
        self.stale: list[str] = []
        self.errors: list[str] = []
        self.samples: list[list[Sample]] = [[] for _ in range(_NEVER_KILLED)]
        self.largest_log = self.kills = 0
        self._stop = threading.Event()

    def run(self, seconds: float, pause: float, kill_every: float) -> None:
        for seat in self.seats:
            wait_until_ready(seat.client)
        threads = [threading.Thread(target=self._work, args=(lane, pause)) for lane in self.lanes]
        threads.append(threading.Thread(target=self._kill, args=(kill_every,)))
        for thread in threads:
            thread.start()
        try:
            deadline = time.monotonic() + seconds
            while time.monotonic() < deadline:
                time.sleep(0.5)
                self._sample()
        finally:
            self._stop.set()
            for thread in threads:
                thread.join()

    def _work(self, lane: Lane, pause: float) -> None:
        while not self._stop.wait(random.uniform(0, 2 * pause)):
            try:
                lane.step()
            except WrongAnswer as error:
                self.stale.append(str(error))
            except Exception as error:  # A lane that died quietly would pass every check.
                self.errors.append(repr(error))

    def _kill(self, every: float) -> None:
        while not self._stop.wait(random.uniform(0.5 * every, 1.5 * every)):
            seat = random.choice(self.seats[_NEVER_KILLED:])
            while not seat.turn.locked() and not self._stop.wait(0.002):
                continue  # A kill does most harm in the middle of a call.
            time.sleep(random.uniform(0, 0.02))
            seat.kill()
            self.kills += 1

    def _sample(self) -> None:
        for seat, samples in zip(self.seats, self.samples, strict=False):
            with suppress(psutil.Error):  # A child ended meanwhile.
                family = seat.client.family()
                handles = sum(process.num_fds() for process in family)
                samples.append(Sample(seat.client.memory(), handles, family[0].num_threads()))
        for log in [self.log, *self.root.glob(".codepith/*-wal"), *self.root.glob(".git/codepith/*-wal")]:
            with suppress(FileNotFoundError):
                self.largest_log = max(self.largest_log, log.stat().st_size)


def _growth(soak: Soak) -> list[Check]:
    """The last quarter of the run against the second. The first is for loading and filling caches."""
    checks = []
    for field, title, unit in (
        ("memory", "Memory, MB", 1e6),
        ("handles", "File handles", 1),
        ("threads", "Threads", 1),
    ):
        pairs = []
        for samples in soak.samples:
            values, quarter = [getattr(sample, field) for sample in samples], max(len(samples) // 4, 1)
            pairs.append(
                (statistics.median(values[quarter : 2 * quarter]), statistics.median(values[-quarter:]))
            )
        passed = all(
            late - early <= (early * _MOST_GROWTH if field == "memory" else _MOST_MORE_HANDLES)
            for early, late in pairs
        )
        figure = "; ".join(f"{early / unit:.0f} → {late / unit:.0f}" for early, late in pairs)
        checks.append(Check(f"{title}, of each server never killed", figure, passed))
    return checks


def _lost_notes(soak: Soak) -> int:
    lost = 0
    for lane in soak.lanes:
        for note_id, text in lane.notes.items():
            try:
                lost += text not in soak.seats[0].client.call("memory_get", ids=[note_id]).split("\n")
            except ToolFailed:
                lost += 1
    return lost


def _differences_from_fresh(soak: Soak) -> list[str]:
    wait_until_ready(soak.seats[0].client)
    # A snapshot, since a refresh by this process could mend what the servers left wrong.
    with closing(Index(Workspace(soak.root))) as index, index.snapshot() as view:
        ours = dump_view(view)
    fresh = fresh_dump(soak.root, soak.root.with_name("fresh"))
    return [part for part in fresh if ours[part] != fresh[part]]


def _checks(soak: Soak, idle_seconds: float) -> list[Check]:
    lost, differences = _lost_notes(soak), _differences_from_fresh(soak)
    logged = soak.log.read_text(errors="replace").splitlines()
    checks = [
        Check("Stale or wrong answers", str(len(soak.stale)), not soak.stale),
        Check("Failed calls, lock errors included", str(len(soak.errors)), not soak.errors),
        Check("Lines on the servers' stderr", str(len(logged)), not logged),
        Check("Acknowledged notes lost", str(lost), not lost),
        *_growth(soak),
        Check(
            "Largest write-ahead log", f"{soak.largest_log / 1e6:.1f} MB", soak.largest_log <= _MOST_LOG_BYTES
        ),
        Check("Index against a fresh build", ", ".join(differences) or "equal", not differences),
    ]
    for fault in (*soak.stale[:_FAULTS_SHOWN], *soak.errors[:_FAULTS_SHOWN], *logged[-4 * _FAULTS_SHOWN :]):
        print(fault, file=sys.stderr)
    share = idle_share(soak.seats[0].client, idle_seconds)
    return [*checks, Check(f"Idle for {idle_seconds:g} s", f"{share:.2%} of a core", share < 0.01)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--pause", type=float, default=1.0, help="mean seconds between one agent's steps")
    parser.add_argument("--kill-every", type=float, default=15, help="mean seconds between SIGKILLs")
    parser.add_argument("--idle-seconds", type=float, default=60)
    options = parser.parse_args()
    compile_package()
    with tempfile.TemporaryDirectory(prefix="codepith-soak-") as scratch:
        os.environ["CODEPITH_DATA_DIR"] = f"{scratch}/data"
        soak = Soak(options.tree, Path(scratch).resolve())
        try:
            soak.run(options.minutes * 60, options.pause, options.kill_every)
            checks = _checks(soak, options.idle_seconds)
        finally:
            for seat in soak.seats:
                with suppress(OSError):
                    seat.client.__exit__()
        for event, client_dies in (("stdin closes", False), ("the client is killed", True)):
            seconds = seconds_to_leave(soak.root, client_dies=client_dies)
            checks.append(Check(f"Server and workers gone after {event}", f"{seconds:.2f} s", seconds <= 2))
    counts = sum((lane.counts for lane in soak.lanes), Counter({"SIGKILLs": soak.kills}))
    print(", ".join(f"{count} {name}" for name, count in sorted(counts.items())))
    print("\n| Check | Result | Passed |\n|---|---|---|")
    for check in checks:
        print(f"| {check.name} | {check.figure} | {'yes' if check.passed else '**no**'} |")
    return 0 if all(check.passed for check in checks) else 1


if __name__ == "__main__":
    sys.exit(main())
