"""A server without a watcher shares its sweeps with helper processes, and misses nothing."""

import time
from contextlib import closing

import psutil
import pytest

from codepith.index.refresh import sweepers
from codepith.workspace.survey import Survey
from codepith.workspace.workspace import Workspace
from tests.trees import write

FILES = [f"folder{number % 7}/file{number}.py" for number in range(300)]


def helpers():
    children = [each for each in psutil.Process().children() if each.status() != psutil.STATUS_ZOMBIE]
    return [each for each in children if sweepers.__name__ in each.cmdline()]


@pytest.fixture
def survey(root, monkeypatch):
    monkeypatch.setattr(sweepers, "_PATHS_A_PROCESS", 50)
    monkeypatch.setattr(sweepers, "usable_cores", lambda: 3)
    write(root, dict.fromkeys(FILES, "1"))
    time.sleep(0.06)  # Lets the folders' stamps be trusted.
    with closing(Survey(Workspace(root), sweep=sweepers.SharedSweep())) as opened:
        assert (opened.poll(), opened.poll(), len(helpers())) == (set(FILES), set(), 2)
        yield opened
    assert not helpers()


def test_a_change_in_any_share_is_seen(root, survey):
    for number, path in enumerate(FILES):
        if number % 3:
            write(root, {path: "22"})
        else:
            (root / path).unlink()
        assert survey.poll() == {path}
    for text in ("1", "22", "x" * 3_000_000, "1"):
        write(root, {"folder0/new.py": text})
        assert survey.poll() == {"folder0/new.py"}
        assert ("folder0/new.py" in survey.skipped) == (len(text) > 2)


def test_a_helper_that_dies_loses_nothing(root, survey):
    for helper in helpers():
        helper.kill()
    for text in ("22", "333"):
        write(root, dict.fromkeys(FILES, text))
        assert survey.poll() == set(FILES)
