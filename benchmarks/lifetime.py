"""What a server costs when idle, and how soon it goes with its client."""

import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.client import Client, ToolFailed, codepith

_PATIENCE_SECONDS = 120


def wait_until_ready(client: Client) -> None:
    deadline = time.monotonic() + 10 * _PATIENCE_SECONDS
    while "Index Status: READY" not in client.call("code_search_status"):
        if time.monotonic() > deadline:
            raise TimeoutError("The server never finished indexing.")
        time.sleep(0.5)


def idle_share(client: Client, seconds: float) -> float:
    """The share of one core that the server and its workers use while nothing happens."""

    def used() -> float:
        # The last two are of children that have ended.
        return float(sum(sum(process.cpu_times()[:4]) for process in client.family()))

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def seconds_to_leave(root: Path, *, client_dies: bool) -> float:
    """Until the server and its workers are gone. They are in the middle of parsing the whole tree."""
    command = [sys.executable, "-m", "benchmarks.lifetime", str(root)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=Path(__file__).parent.parent
    ) as client:
        assert client.stdin and client.stdout
        family = [psutil.Process(int(pid)) for pid in client.stdout.readline().split()]
        if len(family) < 2:
            raise RuntimeError("The server started no worker. Use a larger tree.")
        started = time.monotonic()
        if client_dies:
            client.kill()
        else:
            client.stdin.write(b"close\n")
            client.stdin.flush()
        while _alive(family) and time.monotonic() < started + _PATIENCE_SECONDS:
            time.sleep(0.01)
        seconds = time.monotonic() - started
        for process in _alive(family):
            process.kill()
        client.kill()
    return seconds


def _alive(processes: Sequence[psutil.Process]) -> list[psutil.Process]:
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive


def _act_as_client(root: Path) -> None:
    """Prints the ids of a busy server and its workers, and closes the server's stdin when told to."""
    client = codepith(root)
    assert client.process.stdin

    def keep_busy() -> None:
        with suppress(OSError, ValueError, ToolFailed):
            while True:
                client.call("index_repo", force=True)

    threading.Thread(target=keep_busy, daemon=True).start()
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(psutil.Error):
            if any("codepith.index.refresh.worker" in each.cmdline() for each in client.family()):
                break
        time.sleep(0.02)
    time.sleep(0.5)  # A worker is then past its imports.
    print(*(process.pid for process in _alive(client.family())), flush=True)
    sys.stdin.readline()
    client.process.stdin.close()
    sys.stdin.readline()


if __name__ == "__main__":
    _act_as_client(Path(sys.argv[1]))
