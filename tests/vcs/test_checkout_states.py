"""Submodules, merges under way and clean filters, as `brief`, `changed_files`, `snapshot` and edits see them."""

import os
import subprocess
from hashlib import sha256

import pytest

from codepith import CodepithError
from tests.trees import commit, git, write


def add_submodule(root, path, files):
    write(root / path, files)
    commit(root / path)
    commit(root)


def test_work_in_a_submodule_is_seen_and_its_filters_do_not_run(root, project):
    write(root, {"app.py": "from lib.tax import levy\n\nlevy(1)\n"})
    add_submodule(root, "lib", {"tax.py": "def levy(a): ...\n", ".gitattributes": "*.py filter=f\n"})
    add_submodule(root / "lib", "deep", {"rate.py": "RATE = 1\n"})
    commit(root)
    assert project.call("changed_files").text == "Nothing changed since HEAD"
    mark = root.parent / "ran"
    git(root / "lib", "config", "filter.f.clean", f"touch {mark}; cat #")
    work = {"lib/deep/rate.py": "RATE = 22\n", "lib/new.py": "x = 1\n", "lib/tax.py": "def levy(a, b): ...\n"}
    write(root, work)
    review = project.call("changed_files")
    assert [file["path"] for file in review.data["files"]] == list(work)
    assert "\napp.py:3" in review.text
    assert sorted(project.call("brief").data["git"]["uncommitted"]) == list(work)
    assert sorted(project.call("snapshot").data["paths"]) == list(work)
    assert not mark.exists()


def test_commits_in_a_submodule_count_from_what_the_base_records(root, project):
    add_submodule(root, "lib", {"tax.py": "def levy(a): ...\n"})
    write(root, {"lib/tax.py": "def levy(a, b): ...\n"})
    commit(root / "lib")
    assert [file["path"] for file in project.call("changed_files").data["files"]] == ["lib", "lib/tax.py"]


SHOP = "def total():\n    price = 1\n    return price * {}\n\n\ndef label():\n    return 'a'\n"


def conflict(root, command):
    write(root, {"shop.py": SHOP.format(1)})
    commit(root)
    git(root, "checkout", "-q", "-b", "side")
    write(root, {"shop.py": SHOP.format(2)})
    commit(root)
    git(root, "checkout", "-q", "main")
    write(root, {"shop.py": SHOP.format(3)})
    commit(root)
    with pytest.raises(subprocess.CalledProcessError):
        git(root, command, "side")


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
def test_an_operation_under_way_is_named_with_its_conflicts(root, project, command):
    conflict(root, command)
    for tool in ("brief", "changed_files"):
        assert f"{command} in progress, with conflicts in shop.py" in project.call(tool).text.split("\n")
    write(root, {"shop.py": SHOP.format(4)})
    git(root, "add", "-A")
    assert f"{command} in progress, with no conflicts left" in project.call("brief").text.split("\n")


def test_an_edit_may_not_cut_a_conflict(root, project):
    conflict(root, "merge")
    before = (root / "shop.py").read_text()
    with pytest.raises(CodepithError, match=r"shop\.py:3-7 is an unresolved merge conflict"):
        project.call("replace_symbol", name="total", body="def total():\n    return 4")
    assert (root / "shop.py").read_text() == before
    project.call("replace_symbol", name="label", body="def label():\n    return 'b'")
    assert (root / "shop.py").read_text() == before.replace("'a'", "'b'")


def changed(project):
    listed = [file["path"] for file in project.call("changed_files").data["files"]]
    assert project.call("brief").data["git"]["uncommitted"] == listed
    return listed


def test_a_touched_file_under_a_clean_filter_is_not_called_changed(root, project):
    commit(root)
    git(root, "config", "filter.upper.clean", "tr a-z A-Z")
    write(root, {".gitattributes": "*.txt filter=upper\n", "a.txt": "one\n"})
    commit(root)
    os.utime(root / "a.txt", (1, 1))
    assert changed(project) == []
    # An edit that keeps the size looks the same, so the file is named, and saved.
    assert "under a git filter that is not run: a.txt" in project.call("changed_files").text
    assert project.call("snapshot").data["paths"] == ["a.txt"]
    write(root, {"a.txt": "three\n"})
    assert changed(project) == ["a.txt"]


def test_a_large_file_pointer_settles_it(root, project):
    commit(root)
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{sha256(b'one').hexdigest()}\nsize 3\n"
    write(root.parent, {"pointer": pointer})
    git(root, "config", "filter.lfs.clean", "cat >/dev/null; cat ../pointer")
    write(root, {".gitattributes": "*.txt filter=lfs\n", "a.txt": "one"})
    commit(root)
    os.utime(root / "a.txt", (1, 1))
    assert (changed(project), project.call("changed_files").text) == ([], "Nothing changed since HEAD")
    write(root, {"a.txt": "two"})
    assert changed(project) == ["a.txt"]


def test_a_touched_file_under_ident_is_not_called_changed(root, project):
    write(root, {".gitattributes": "*.py ident\n", "a.py": "# $Id$\nx = 1\n"})
    commit(root)
    (root / "a.py").unlink()
    git(root, "checkout", "a.py")
    os.utime(root / "a.py", (1, 1))
    assert changed(project) == []
    write(root, {"a.py": (root / "a.py").read_text().replace("x = 1", "x = 2")})
    assert changed(project) == ["a.py"]


def test_a_usual_companion_that_was_left_alone_is_named(root, project):
    for number in range(9):
        write(root, {"api.py": f"v = {number}\n", "api.md": f"{number}\n", "notes.md": f"{number // 2}\n"})
        commit(root)
    write(root, {"api.py": "v = 9\n"})
    assert (
        "\nnot changed: api.md, which changed with api.py in 8 of 8 commits"
        in project.call("changed_files").text
    )
    write(root, {"api.md": "9\n"})
    assert "not changed" not in project.call("changed_files").text
