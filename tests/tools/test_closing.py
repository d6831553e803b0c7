"""A closed project holds nothing open, whatever it was doing."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from filelock import FileLock

from codepith import CodepithError, Project
from tests.trees import write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc")

FILES = {"cart.py": "def price(): ...\n"}
OUTLINE = "cart.py:1-1 function price"


def open_files():
    """Our databases and watchers."""
    targets = []
    for name in os.listdir("/proc/self/fd"):
        with suppress(OSError):
            targets.append(os.readlink(f"/proc/self/fd/{name}"))
    return sorted(each for each in targets if any(mark in each for mark in (".sqlite", ".db", "inotify")))


class PathThat(os.PathLike):
    """Does something in the middle of the call that it is given to."""

    def __init__(self, act):
        self.act = act

    def __fspath__(self):
        self.act()
        return "cart.py"

    __str__ = __fspath__


def test_close_waits_for_running_calls_and_refuses_later_ones(root):
    write(root, FILES)
    before, project = open_files(), Project(root)
    started, may_go_on = threading.Event(), threading.Event()
    with ThreadPoolExecutor(2) as pool:
        call = pool.submit(
            project.call, "outline_file", path=PathThat(lambda: started.set() or may_go_on.wait())
        )
        started.wait()
        closing = pool.submit(project.close)
        with pytest.raises(CodepithError, match="is closed"):
            while True:
                project.call("repo_map")
        has_waited = not closing.done()
        may_go_on.set()
    assert (has_waited, call.result().text, open_files()) == (True, OUTLINE, before)


def test_a_signal_handler_may_close_the_project_that_it_interrupted(root):
    write(root, FILES)
    before, project = open_files(), Project(root)
    earlier = signal.signal(signal.SIGUSR1, lambda *_: project.close())
    try:
        reply = project.call("outline_file", path=PathThat(lambda: signal.raise_signal(signal.SIGUSR1)))
    finally:
        signal.signal(signal.SIGUSR1, earlier)
    assert (reply.text, open_files()) == (OUTLINE, before)


def test_a_download_that_outlasts_close_leaves_nothing_open(root, monkeypatch):
    write(root, FILES)
    monkeypatch.setenv("CODEPITH_MODEL", "test/model")
    models = Path(os.environ["CODEPITH_CACHE_DIR"]) / "models"
    before, threads = open_files(), set(threading.enumerate())
    with FileLock(models / "test--model.lock"):  # As another process does while it fetches the model.
        project = Project(root, background=True)
        write(models.parent / "fetched", {"tokenizer.json": "", "model.onnx": ""})
        try:
            while project.call("code_search_status").data["model_state"] != "downloading":
                pass
            project.close()
        finally:
            (models.parent / "fetched").rename(models / "test--model")
    for thread in set(threading.enumerate()) - threads:
        thread.join()
    assert open_files() == before
