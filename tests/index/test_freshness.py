"""Every answer reflects the disk, with the watcher on or off."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from codepith import Project
from tests.servers import Server, run_cli
from tests.systems import needs_change_time
from tests.trees import commit, git, write


@pytest.fixture(params=[False, True], ids=["sweeping", "watching"])
def live(request, root):
    with Project(root, background=request.param) as project:
        yield project


def homes(project, name):
    return [item["path"] for item in project.call("find_definition", name=name).data["items"]]


def test_search_suffixes_bring_markup_into_code_search(root, live):
    def hits():
        return [hit["path"] for hit in live.call("code_search", query="zebra").data["hits"]]

    write(root, {"zoo.xml": "<animal>zebra</animal>"})
    assert hits() == []
    write(root, {"codepith.toml": 'search_suffixes = [".xml"]'})
    assert hits() == ["zoo.xml"]


def test_changed_added_renamed_and_deleted_files(root, live):
    write(root, {"a.py": "def one(): ..."})
    assert homes(live, "one") == ["a.py"]
    write(root, {"a.py": "def two(): ...", "new/deep/b.go": "package b\nfunc one() {}"})
    assert (homes(live, "one"), homes(live, "two")) == (["new/deep/b.go"], ["a.py"])
    (root / "a.py").rename(root / "c.py")
    (root / "new").rename(root / "old")
    assert (homes(live, "one"), homes(live, "two")) == (["old/deep/b.go"], ["c.py"])
    (root / "c.py").unlink()
    assert homes(live, "two") == []


@needs_change_time
def test_same_size_with_mtime_restored(root, live):
    path = root / "a.py"
    path.write_text("def f00(): ...")
    before = path.stat()
    for number in range(1, 30):
        path.write_text(f"def f{number:02}(): ...")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert (homes(live, f"f{number:02}"), homes(live, f"f{number - 1:02}")) == (["a.py"], [])


def test_branch_switch(root, live):
    write(root, {f"m{number}.py": "def on_main(): ..." for number in range(60)})
    commit(root)
    git(root, "checkout", "-q", "-b", "other")
    git(root, "rm", "-q", "m0.py")
    write(root, {f"m{number}.py": "def on_other(): ..." for number in range(1, 60)})
    commit(root)
    for branch, expected in [("main", [60, 0]), ("other", [0, 59]), ("main", [60, 0])]:
        git(root, "checkout", "-q", branch)
        totals = [live.call("find_definition", name=name).data["total"] for name in ("on_main", "on_other")]
        assert totals == expected


def test_ignore_file_edited(root, live):
    write(root, {"gen/a.py": "def made(): ..."})
    assert homes(live, "made") == ["gen/a.py"]
    write(root, {".gitignore": "gen/"})
    assert homes(live, "made") == []
    write(root, {".gitignore": ""})
    assert homes(live, "made") == ["gen/a.py"]


@pytest.mark.slow
def test_twenty_thousand_files_change_between_two_calls(root):
    paths = [f"d{number % 20}/f{number}.txt" for number in range(20_000)]
    write(root, dict.fromkeys(paths[:20], b"before"))
    with Project(root, background=True) as project:
        assert project.call("search_code", pattern="before").data["total"] == 20
        # Holding the planner keeps the watcher's queue from being drained, so that it overflows.
        with project._engine.services.index.planner._lock:
            write(root, dict.fromkeys(paths, b"after"))
        assert project.call("search_code", pattern="after").data["total"] == 20_000
        assert project.call("search_code", pattern="before").data["total"] == 0


def test_two_servers_and_a_cli_call_while_one_forces_a_rebuild(root):
    write(root, {f"m{number}.py": f"def f{number}(): ..." for number in range(200)})

    def edit_and_ask(server):
        for number in range(25):
            write(root, {"live.py": f"def live{number}(): ..."})
            assert server.call("find_definition", name=f"live{number}").startswith("live.py:1:5 ")

    with Server(root) as first, Server(root) as second, ThreadPoolExecutor() as threads:
        first.call("index_repo")
        jobs = [
            threads.submit(lambda: [first.call("index_repo", force=True) for _ in range(3)]),
            threads.submit(edit_and_ask, second),
        ]
        assert run_cli(root, "find-definition", "f7").stdout == "m7.py:1:5 function f7: def f7()\n"
        for job in jobs:
            job.result()
        for server in (first, second):
            assert server.call("search_symbols", query="live") == "live.py:1:5 function live24: def live24()"


def test_one_project_serves_many_threads(root, project):
    def work(number):
        write(root, {f"t{number}.py": f"def t{number}(): ..."})
        return homes(project, f"t{number}")

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(work, range(40))) == [[f"t{number}.py"] for number in range(40)]
