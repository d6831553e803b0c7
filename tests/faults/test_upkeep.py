"""What is kept on disk follows a new model, and stays bounded as worktrees come and go."""

import errno
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from codepith import Project
from codepith.index.index import Index, Wait
from codepith.index.vectors import Embedder
from codepith.workspace.workspace import Workspace
from tests.real_model import model  # noqa: F401
from tests.trees import commit, git, write

CART = {"cart.py": "def total_price(cart): ...\ndef empty_basket(cart): ...\n"}


def embed(root):
    """The cards that had vectors before, and after."""
    with closing(Index(Workspace(root))) as index, closing(Embedder(index)) as embedder:
        index.refresh(Wait.TO_THE_END)
        return embedder.status().done, embedder.embed_pending().done


def cached_by_model():
    with closing(apsw.Connection(f"{os.environ['CODEPITH_CACHE_DIR']}/vectors-1.db")) as db:
        return [count for (count,) in db.execute("SELECT count(*) FROM vectors GROUP BY model")]


def test_a_changed_model_embeds_again(model, root, tmp_path, monkeypatch):  # noqa: F811
    folder = shutil.copytree(model, tmp_path / "model")
    monkeypatch.setenv("CODEPITH_MODEL", str(folder))
    write(root, CART)
    assert [embed(root), embed(root)] == [(0, 3), (3, 3)]
    with (folder / "tokenizer.json").open("a") as tokenizer:
        tokenizer.write("\n")
    assert [embed(root), embed(root)] == [(0, 3), (3, 3)]
    assert cached_by_model() == [3, 3]


@pytest.mark.usefixtures("model")
def test_worktrees_leave_nothing_behind(root, tmp_path):
    write(root, CART)
    commit(root)

    def visit(name):
        git(root, "worktree", "add", "-q", "--detach", str(tmp_path / name))
        embed(tmp_path / name)
        with Project(tmp_path / name) as project:
            project.call("replace_symbol", name="total_price", body="def total_price(cart): return 1")
            project.call("code_search", query="price")
        git(root, "worktree", "remove", "--force", str(tmp_path / name))
        homes = [Path(os.environ["CODEPITH_CACHE_DIR"]).parent, root]
        return sorted(path for home in homes for path in home.rglob("*")), cached_by_model()

    first = visit("first")
    assert first[1] == [3]
    assert [visit(f"later{number}") for number in range(3)] == [first] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="Needs inotify")
def test_status_names_the_inotify_limit_and_answers_stay_fresh(root, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("inotify_simple.INotify.add_watch", no_room)
    write(root, CART)
    with Project(root, background=True) as project:
        watcher = "watcher: sweeps (inotify's limit is reached; raise fs.inotify.max_user_watches)"
        assert watcher in project.call("index_repo").text.split("\n")
        write(root, {"new/tax.py": "def tax(): ..."})
        assert project.call("find_definition", name="tax").text == "new/tax.py:1:5 function tax: def tax()"
