import json
import os
import time

import pytest

from codepith import CodepithError, Project
from codepith.edit.store.history import State, locked_history
from codepith.edit.store.snapshots import list_records, snapshot_if_due
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace
from tests.servers import run_cli
from tests.systems import link
from tests.trees import commit, git, write


def test_a_reset_is_survived_and_a_restore_undone(root, project):
    write(root, {"a.py": "old\n", "gone.py": "", "same.py": "", ".gitignore": "*.log\n"})
    commit(root)
    work = {"a.py": b"new\r\n", "new dir/é.bin": b"\0\1", "run.sh": b"#!/bin/sh\n"}
    write(root, {**work, ".env": "KEY=1", "x.log": "", "node_modules/x.js": ""})
    (root / "run.sh").chmod(0o755)
    (root / "gone.py").unlink()
    saved = project.call("snapshot").data
    assert saved["paths"] == list(work)
    assert saved["skipped"] == {".env": "secret", "node_modules/x.js": "dependencies"}
    git(root, "reset", "--hard")
    git(root, "clean", "-xfd")
    write(root, {"a.py": "later\n"})

    listed = json.loads(run_cli(root, "snapshots", "list", "--json").stdout)
    assert [(each["id"], each["paths"]) for each in listed] == [(saved["id"], list(work))]
    restored = run_cli(root, "snapshots", "restore", saved["id"]).stdout
    assert {path: (root / path).read_bytes() for path in work} == work
    assert os.access(root / "run.sh", os.X_OK)
    project.call("undo_edit", id=restored.split()[-1])
    assert ((root / "a.py").read_text(), (root / "run.sh").exists()) == ("later\n", False)


def test_some_paths_from_a_root_below_gits_top(root):
    commit(root)
    write(root, {"top.py": "1", "pkg/a.py": "1", "pkg/b.py": "1"})
    with Project(root / "pkg") as project:
        saved = project.call("snapshot").data
    assert saved["paths"] == ["a.py", "b.py"]
    write(root, {"pkg/a.py": "2", "pkg/b.py": "2"})
    assert run_cli(root, "snapshots", "restore", saved["id"], "top.py").returncode == 2
    assert run_cli(root, "snapshots", "restore", saved["id"], "pkg/a.py").returncode == 0
    assert [(root / "pkg" / name).read_text() for name in ("a.py", "b.py")] == ["1", "2"]


def test_a_restore_does_not_follow_a_link_out(root, project):
    commit(root)
    write(root, {"sub/a.py": "1"})
    saved = project.call("snapshot").data
    (root / "sub").rename(root.parent / "outside")
    link(root / "sub", root.parent / "outside")
    write(root.parent, {"outside/a.py": "2"})
    assert run_cli(root, "snapshots", "restore", saved["id"]).returncode == 2
    assert (root.parent / "outside/a.py").read_text() == "2"


def test_nothing_to_save(root, project):
    with pytest.raises(CodepithError, match="not in a git repository"):
        project.call("snapshot")
    commit(root)
    assert project.call("snapshot").text == "nothing to save: no file holds uncommitted work"
    write(root, {"a.py": ""})
    first, second = project.call("snapshot").data, project.call("snapshot").data
    assert (second["id"], first["is_new"], second["is_new"]) == (first["id"], True, False)


def test_hourly(root):
    commit(root)
    workspace = Workspace(root)

    def count_after(content):
        write(root, {"a.py": content})
        snapshot_if_due(workspace)
        return len(list_records(workspace, State.SNAPSHOT))

    assert [count_after("1"), count_after("2")] == [1, 1]
    for mark in (root / ".git/codepith").glob("snapshot-*"):
        os.utime(mark, (time.time() - 3601,) * 2)
    assert count_after("3") == 2


def test_pruning_by_size_and_age(root, project):
    commit(root)
    contents = [os.urandom(1000) for _ in range(5)]
    for content in contents:
        write(root, {"a.bin": content, "shared.txt": "in all five"})
        project.call("snapshot")
    with locked_history(Workspace(root)) as history:

        def kept():
            return [history.holds(content_hash(content)) for content in [*contents, b"in all five"]]

        history.prune(older_than=0, max_bytes=3500)
        assert kept() == [False, False, True, True, True, True]
        history.prune(older_than=time.time() + 1, max_bytes=3500)
        assert kept() == [False, False, False, False, True, True]
        assert len(list(history.records(State.SNAPSHOT))) == 1


def test_an_undo_names_a_file_that_became_a_folder(root, project):
    write(root, {"a.py": "A = 1\n"})
    project.call("replace_symbol", name="A", body="A = 2")
    (root / "a.py").unlink()
    (root / "a.py").mkdir()
    with pytest.raises(CodepithError, match=r"^a\.py cannot be read .*nothing was changed"):
        project.call("undo_edit")
