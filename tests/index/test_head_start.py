"""A new tree is read by another process while the server loads."""

import os
from contextlib import closing

import psutil

from codepith import Project
from codepith.index import head_start
from codepith.index.index import Index
from codepith.workspace.workspace import Workspace
from tests.index.test_faults import FOUND, modules, until
from tests.trees import write


def test_it_reads_a_large_new_tree_and_ends(root, monkeypatch):
    monkeypatch.setattr(head_start, "usable_cores", lambda: 2)
    write(root, modules(60))
    before = set(psutil.Process().children())
    head_start.begin(root, os.environ)
    assert set(psutil.Process().children()) <= before  # It is too small.
    monkeypatch.setattr(head_start, "_FEWEST_FILES", 50)
    head_start.begin(root, os.environ)
    until(lambda: set(psutil.Process().children()) <= before)
    with closing(Index(Workspace(root))) as index:
        assert len(index.planner.file_table.lacking) == 60
        assert index.refresh(by_name=True).read == 0
    with Project(root) as project:
        assert project.call("find_definition", name="f7").text == FOUND
