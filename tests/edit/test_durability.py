"""Crashes, full disks, rivals and undo."""

import errno
import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from codepith import CodepithError, Project
from codepith.edit.store.recovery import recover
from codepith.workspace.workspace import Workspace
from tests.edit.slips import tree_of
from tests.servers import Server, run_cli
from tests.systems import IS_WINDOWS, posix_only
from tests.trees import commit, write

NAMES = "ABC"
OLD = {f"{name.lower()}.py": f"{name} = 1\n" for name in NAMES}
NEW = {f"{name.lower()}.py": f"{name} = 2\n" for name in NAMES}
EDITS = [{"name": name, "path": f"{name.lower()}.py", "body": f"{name} = 2"} for name in NAMES]

KILLED = signal.SIGTERM if IS_WINDOWS else -signal.SIGKILL  # The exit status.
# A real process that is killed just before its nth call of the kind that makes a write last.
DOOMED = """
import os, sys, psutil
from codepith import Project

def doomed(real):
    def call(*arguments, **options):
        global left
        left -= 1
        if left == 0:
            psutil.Process().kill()
        return real(*arguments, **options)
    return call

left = int(sys.argv[2])
for name in sys.argv[3:]:
    setattr(os, name, doomed(getattr(os, name)))
"""
EDITING = f"""
with Project(sys.argv[1]) as project:
    project.call("replace_symbol", edits={EDITS})
"""
# An edit, with a file created, one removed and one moved, two of them into new folders.
MIXING = """
from codepith.edit.apply import apply
from codepith.edit.refactor.replace.planner import plan_edits
from codepith.edit.refactor.replace.requests import CreateFile, RemoveFile, ReplaceText
from codepith.edit.source_change import Move, SourceChange
from codepith.edit.store.transaction import editing
from codepith.workspace.workspace import Workspace
from hashlib import sha256
from pathlib import Path

workspace, digest = Workspace(Path(sys.argv[1])), sha256(b"B = 1\\n").hexdigest()[:8]
requests = [CreateFile("p/q/n.txt", "N"), ReplaceText("a.py", "1", "2"), RemoveFile("b.py", digest)]
with editing(workspace) as history:
    apply(history, "a mix", plan_edits(workspace, requests) + SourceChange(moves=[Move("c.py", "r/c.py")]))
"""


def on_disk(root):
    return {path.name: path.read_text() for path in root.iterdir() if path.is_file()}


def run_doomed(root, step, *functions, script=EDITING):
    return subprocess.run(
        [sys.executable, "-c", DOOMED + script, str(root), str(step), *functions]
    ).returncode


def test_killed_at_every_step(root):
    seen = []
    for step in range(1, 20):
        write(root, OLD)
        if run_doomed(root, step, "fsync", "replace") != KILLED:
            break
        assert all(on_disk(root)[path] in (OLD[path], NEW[path]) for path in OLD)
        torn = sum(on_disk(root)[path] == NEW[path] for path in OLD)
        with Project(root) as project:
            project.call("read_lines", path="a.py", start=1, end=1)
        assert on_disk(root) == (NEW if torn == len(OLD) else OLD)
        seen.append(torn)
    assert set(seen) == ({0, 1, 2} if IS_WINDOWS else {0, 1, 2, 3})  # Windows cannot sync a folder.
    assert on_disk(root) == NEW


def test_killed_while_creating_removing_and_moving(root):
    old = {path: text.encode() for path, text in OLD.items()}
    new = {"a.py": b"A = 2\n", "p": None, "p/q": None, "p/q/n.txt": b"N", "r": None, "r/c.py": b"C = 1\n"}
    write(root, OLD)
    torn = 0
    for step in range(1, 20):
        assert run_doomed(root, step, "chmod", "replace", "unlink", script=MIXING) == KILLED
        torn += tree_of(root) not in (old, new)
        recover(Workspace(root))
        if tree_of(root) != old:
            break
    assert tree_of(root) == new and torn >= 8


def test_a_store_of_format_1_opens(root, project):
    write(root, {"a.py": b"A = 2\r\n"})
    commit(root)
    (root / ".git/codepith").mkdir()
    with closing(sqlite3.connect(root / ".git/codepith/edits.db")) as db:
        db.executescript((Path(__file__).parent / "fixtures/edits-format-1.sql").read_text())
        (edit_id,) = db.execute("SELECT id FROM records").fetchone()
    project.call("undo_edit", id=edit_id)
    assert (root / "a.py").read_bytes() == b"A = 1\r\n"


def test_killed_again_while_recovering(root):
    write(root, OLD)
    commit(root)
    assert run_doomed(root, 3, "replace") == run_doomed(root, 2, "replace") == KILLED
    assert [on_disk(root)[path] for path in OLD] == ["A = 1\n", "B = 2\n", "C = 1\n"]
    done = run_cli(root, "find-definition", "B")
    assert "An interrupted edit (replace a.py:A and 2 more) was rolled back." in done.stdout + done.stderr
    assert on_disk(root) == OLD


def test_recovery_leaves_a_file_that_has_changed_since(root):
    write(root, OLD)
    run_doomed(root, 3, "replace")
    write(root, {"a.py": "A = 'mine'\n"})
    done = run_cli(root, "find-definition", "A")
    assert "Left alone, because they have changed since: a.py." in done.stdout + done.stderr
    assert on_disk(root) == {**OLD, "a.py": "A = 'mine'\n"}


@posix_only
def test_a_write_that_runs_out_of_room(root):
    """The kernel's limit on a file's size stands in for a full disk. Repeated lines pack into little."""
    padding = "'''" + "padding\n" * 150_000 + "'''\n"
    files = {**OLD, "c.py": OLD["c.py"] + padding}
    write(root, files)
    script = f"""
import resource, sys
from codepith import Project
with Project(sys.argv[1]) as project:
    project.call("outline_file", path="c.py")
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))
    project.call("replace_symbol", edits={EDITS})
"""
    done = subprocess.run([sys.executable, "-c", script, str(root)], capture_output=True, text=True)
    assert "File too large), so nothing was changed" in done.stderr
    assert on_disk(root) == files


def test_a_rename_that_fails_midway_is_rolled_back(root, project, monkeypatch):
    write(root, OLD)
    real = os.replace

    def replace(source, target):
        if str(target).endswith("c.py"):
            raise OSError(errno.EACCES, "In use")
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(CodepithError, match="nothing was changed"):
        project.call("replace_symbol", edits=EDITS)
    assert on_disk(root) == OLD


def test_an_editors_save_during_the_edit_wins(root, project, monkeypatch):
    write(root, OLD)
    real = os.replace

    def replace(source, target):
        real(source, target)
        (root / "c.py").write_text("C = 'mine'\n")

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(CodepithError, match=r"c\.py was saved during the edit"):
        project.call("replace_symbol", edits=EDITS)
    assert on_disk(root) == {**OLD, "c.py": "C = 'mine'\n"}


def test_two_servers_edit_one_file(root):
    def function(name, lines):
        return f"def {name}():\n" + "    step()\n" * lines

    names = [[f"{side}{number}" for number in range(10)] for side in "ab"]
    interleaved = [name for pair in zip(*names, strict=True) for name in pair]
    write(root, {"both.py": "".join(function(name, 1) for name in interleaved)})

    def work(server, own):
        for name in own:
            server.call("replace_symbol", name=name, body=function(name, 3))

    with Server(root) as first, Server(root) as second, ThreadPoolExecutor(2) as pool:
        list(pool.map(work, (first, second), names))
    assert (root / "both.py").read_text() == "".join(function(name, 3) for name in interleaved)


def test_undo_walks_back_and_can_be_redone(root, project):
    write(root, OLD)
    project.call("replace_symbol", edits=EDITS)
    project.call("replace_symbol", name="A", body="A = 3")
    project.call("undo_edit")
    assert on_disk(root) == NEW
    undone = project.call("undo_edit").data
    assert on_disk(root) == OLD
    with pytest.raises(CodepithError, match="This connection has no edit to undo"):
        project.call("undo_edit")
    with pytest.raises(CodepithError, match="already undone"):
        project.call("undo_edit", id=undone["id"])
    assert run_cli(root, "undo-edit", undone["redo"]).returncode == 0
    assert on_disk(root) == NEW


def test_undo_is_refused_after_someone_elses_change(root, project):
    write(root, OLD)
    project.call("replace_symbol", edits=EDITS)
    write(root, {"b.py": "B = 5\n"})
    with pytest.raises(CodepithError, match=r"b\.py changed after u\w+, so nothing was undone"):
        project.call("undo_edit")
    assert on_disk(root) == {**NEW, "b.py": "B = 5\n"}


def test_undo_survives_git_init(root, project):
    write(root, OLD)
    project.call("replace_symbol", edits=EDITS)
    commit(root)
    project.call("undo_edit")
    assert on_disk(root) == OLD


@pytest.mark.parametrize("fault", ["newer", "damaged"])
def test_a_store_that_cannot_be_read_is_left_alone(root, project, fault):
    write(root, OLD)
    commit(root)
    project.call("replace_symbol", edits=EDITS)
    store = root / ".git/codepith/edits.db"
    with closing(sqlite3.connect(store)) as db:
        db.execute("PRAGMA user_version = 99")
    if fault == "damaged":
        store.write_bytes(b"not a database" * 100)
    before = store.read_bytes()
    with pytest.raises(CodepithError, match=fault):
        project.call("replace_symbol", name="A", body="A = 3")
    assert (store.read_bytes(), on_disk(root)) == (before, NEW)
