"""A server costs nothing when idle, and goes with its client."""

import sys
import time
from pathlib import Path

import pytest

from benchmarks.client import codepith
from benchmarks.lifetime import seconds_to_leave, wait_until_ready
from tests.real_model import model  # noqa: F401
from tests.trees import write

pytestmark = pytest.mark.slow


def test_the_server_and_its_busy_workers_go_when_the_client_is_killed(root):
    write(root, {f"m{number}.py": "def g(x):\n    return x.y()\n" * 2000 for number in range(100)})
    # It gives up, and kills them, after two minutes. benchmarks.soak holds them to two seconds.
    assert seconds_to_leave(root, client_dies=True) < 120


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the watcher polls")
@pytest.mark.usefixtures("model")
def test_an_idle_server_has_no_thread_that_polls(root):
    write(root, {f"m{number}.py": f"def f{number}(): ..." for number in range(100)})
    with codepith(root) as client:
        wait_until_ready(client)
        client.call("code_search", query="f7")

        def wakings():
            tasks = (task for each in client.family() for task in Path(f"/proc/{each.pid}/task").iterdir())
            return [
                line for task in tasks for line in (task / "status").read_text().split("\n") if "ctxt" in line
            ]

        # Counted, not timed: it must come to two seconds in which no thread runs at all.
        for _ in range(30):
            before = wakings()
            time.sleep(2)
            if wakings() == before:
                return
        pytest.fail("The server never came to rest.")
