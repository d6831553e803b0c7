"""The index survives damage, kills and files that break a parser."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing

import apsw
import psutil
import pytest

import codepith
from codepith import Project
from tests.index.dumps import dump, fresh_dump
from tests.servers import COMMAND, Server
from tests.systems import link
from tests.trees import write

FOUND = "m7.py:1:5 function f7: def f7()"


def modules(count, functions=1):
    body = "".join(f"def other{number}(x):\n    return x.y({number})\n" for number in range(functions - 1))
    return {f"m{number}.py": f"def f{number}(): ...\n{body}" for number in range(count)}


def index_file(root):
    [path] = (root / ".codepith").glob("index-*.sqlite")
    return path


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def overwrite(root):
    for path in (root / ".codepith").glob("index-*.sqlite*"):
        if not path.name.endswith("-shm"):
            path.write_bytes(b"garbage!" * (path.stat().st_size // 8))


def spoil_the_middle(root):
    with index_file(root).open("r+b") as stream:
        stream.seek(16_384)
        stream.write(b"\xff" * (index_file(root).stat().st_size - 16_384))


DAMAGE = {
    "overwritten": overwrite,
    "spoiled": spoil_the_middle,
    "cut short": lambda root: os.truncate(index_file(root), 20_000),
    "emptied": lambda root: os.truncate(index_file(root), 0),
    "deleted": lambda root: index_file(root).unlink(),
    "folder deleted": lambda root: shutil.rmtree(root / ".codepith"),
}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be removed")
def test_damage_under_a_running_server(root, tmp_path):
    write(root, modules(60))
    with Server(root) as server:
        for number, (name, damage) in enumerate(DAMAGE.items()):
            server.call("index_repo", force=True)
            damage(root)
            write(root, {"new.py": f"def new{number}(): ..."})
            assert server.call("find_definition", name="f7") == FOUND, name
            assert server.call("search_code", pattern=f"new{number}(").startswith("new.py:1:5 "), name
    assert dump(root) == fresh_dump(root, tmp_path / "fresh")


def test_an_index_that_loses_its_tables_while_open_is_rebuilt(root, project):
    write(root, modules(10))
    project.call("index_repo")
    with closing(apsw.Connection(str(index_file(root)))) as db:
        db.execute("DROP TABLE state")
    write(root, {"new.py": "def new(): ..."})
    assert project.call("find_definition", name="f7").text == FOUND


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_between_runs(root, damage):
    write(root, modules(10))
    dump(root)
    DAMAGE[damage](root)
    with Project(root) as project:
        assert project.call("find_definition", name="f7").text == FOUND


def test_an_index_that_came_with_the_tree_is_not_believed(root, tmp_path):
    write(root, modules(10))
    dump(root)
    with closing(apsw.Connection(str(index_file(root)))) as db:
        db.execute("UPDATE symbols SET signature = 'planted'")
    shutil.copytree(root, tmp_path / "clone")
    with Project(tmp_path / "clone") as project:
        assert project.call("find_definition", name="f7").text == FOUND


def test_a_link_in_place_of_the_index_is_not_written_through(root, tmp_path):
    write(root, modules(10))
    dump(root)
    precious, path = tmp_path / "precious", index_file(root)
    precious.write_text("keep")
    path.unlink()
    link(path, precious)
    with Project(root) as project:
        assert project.call("find_definition", name="f7").text == FOUND
    assert precious.read_text() == "keep"


def indexed_files(root, condition="NOT lacking"):
    try:
        with closing(apsw.Connection(str(index_file(root)), flags=apsw.SQLITE_OPEN_READONLY)) as db:
            return db.execute(f"SELECT count(*) FROM files WHERE {condition}").get
    except (apsw.Error, ValueError):
        return 0


@pytest.mark.slow
def test_sigkill_during_a_first_index(root, tmp_path):
    write(root, modules(1200, functions=60))
    with subprocess.Popen([*COMMAND, "-C", str(root), "index-repo"]) as process:
        until(lambda: indexed_files(root))
        psutil.Process(process.pid).suspend()  # Listing its workers takes long enough for it to finish.
        workers = psutil.Process(process.pid).children()
        process.kill()
    until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in workers))
    assert 0 < indexed_files(root) < 1200
    done = indexed_files(root, "true")  # Files are read in a quick pass before any is parsed.
    with Project(root) as project:
        assert project.call("index_repo").data["files_read"] == 1200 - done
    assert dump(root) == fresh_dump(root, tmp_path / "fresh")


def test_answers_while_a_first_index_is_stuck(root, monkeypatch):
    monkeypatch.setattr("codepith.index.index._FIRST_INDEX_PATIENCE", 0)
    write(root, modules(100))
    with Project(root) as other, other._engine.services.index.store.lease("bulk").held():
        project = Project(root, background=True)
        assert (
            project.call("read_lines", path="m7.py").text == "m7.py:1-1 of 1 hash=f6db4d03\n1: def f7(): ..."
        )
        assert project.call("outline_file", path="m7.py").text == "m7.py:1-1 function f7"
        partial = project.call("search_code", pattern="def")
        assert partial.text.startswith("partial: the first index is still running, with 100 files to go\n")
        assert partial.data["notices"] == partial.text.split("\n")[:1]
    with project:
        project.call("index_repo")
        assert project.call("find_definition", name="f7").text == FOUND


def test_a_late_rebuild_is_waited_for_like_a_first_index(root, monkeypatch):
    write(root, modules(600))
    with Project(root, background=True) as project:
        project.call("index_repo")
        clock = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: clock() + 3600)
        monkeypatch.setattr("codepith.index.index._FIRST_INDEX_PATIENCE", 120)
        project._engine.services.index.planner.discard_store()
        assert project.call("find_definition", name="f7").text == FOUND


def copy_of_package(tmp_path):
    home = tmp_path / "site"
    shutil.copytree(codepith.__path__[0], home / "codepith", ignore=shutil.ignore_patterns("__pycache__"))
    return home / "codepith", {"PYTHONPATH": str(home)}


def test_a_file_that_crashes_or_hangs_its_parser_costs_only_itself(root, tmp_path):
    package, env = copy_of_package(tmp_path)
    # No input is known to break today's grammars, so a copy of the package gets a language hook that does.
    (package / "syntax/languages/python/masks.py").write_text(
        "import os, time\n"
        "def mask(text):\n"
        "    if b'crash' in text: os.abort()\n"
        "    while b'hang' in text: pass\n"
        "    if b'slow' in text: time.sleep(3)\n"
        "    return text\n"
    )
    worker = package / "index/refresh/worker.py"
    worker.write_text(
        worker.read_text()
        .replace("_HANG_SECONDS = 20", "_HANG_SECONDS = 2")
        .replace("SECONDS = 120", "SECONDS = 15")
    )
    write(root, {**modules(10), "crash.py": "def crash(): ...", "hang.py": "def hang(): ..."})
    write(root, {"slow.py": "def slow(): ..."})  # It only waits, as on a busy machine.
    with Server(root, env=env) as server:
        status = server.call("index_repo")
        assert [line for line in status.split("\n") if "text only" in line] == [
            "crash.py is text only: hung or crashed its parser",
            "hang.py is text only: hung or crashed its parser",
        ]
        assert server.call("find_definition", name="f7") == FOUND
        unparsed = "warning: this name is also in files that could not be parsed: crash.py\nNo symbol crash."
        for tool in ("find_definition", "get_symbol_context"):
            assert server.call(tool, name="crash").startswith(unparsed)
        assert server.call("search_code", pattern="crash").split("\n")[:-1] == [
            "crash.py:1:5: def crash(): ..."
        ]


def test_a_changed_extractor_parses_again(root, tmp_path):
    package, env = copy_of_package(tmp_path)
    write(root, modules(10))

    def files_read():
        command = [*COMMAND, "-C", str(root), "index-repo"]
        return subprocess.check_output(command, env={**os.environ, **env}, text=True).split("\n")[0]

    assert files_read() == "Index is fresh: 10 files read, 0 removed."
    assert files_read() == "Index is fresh: 0 files read, 0 removed."
    with (package / "syntax/languages/python/definitions.scm").open("a") as query:
        query.write("\n; changed\n")
    assert files_read() == "Index is fresh: 10 files read, 0 removed."


def test_huge_and_deeply_nested_files(root, project):
    deep = "def outer():\n    return " + "[\n" * 50_000 + "]\n" * 50_000
    write(root, {**modules(10), "huge.py": b"x = 1\n" * 9_000_000, "deep.py": deep})
    assert project.call("index_repo").data["index"]["problems"]["huge.py"] == "skipped: too large"
    assert project.call("find_definition", name="f7").text == FOUND
    assert project.call("outline_file", path="deep.py").text == "deep.py:1-100001 function outer"
    assert project.call("search_code", pattern="outer").text.startswith("deep.py:1:5")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="Needs CPU affinity")
def test_one_cpu_means_one_worker(root):
    write(root, modules(400, functions=20))
    one_cpu = {min(os.sched_getaffinity(0))}
    command = [*COMMAND, "-C", str(root), "index-repo"]
    with subprocess.Popen(command, preexec_fn=lambda: os.sched_setaffinity(0, one_cpu)) as process:
        workers = set()
        while process.poll() is None:
            workers |= {child.pid for child in psutil.Process(process.pid).children()}
            time.sleep(0.02)
    assert (process.returncode, len(workers)) == (0, 1)


def test_the_log_stays_bounded_over_a_thousand_edits_with_a_second_reader(root, project):
    write(root, modules(10))
    largest = 0
    with Project(root) as reader:
        for number in range(1000):
            write(root, {"edited.py": f"def edit{number}(): ..."})
            assert project.call("find_definition", name=f"edit{number}").data["total"] == 1
            if number % 50 == 0:
                assert reader.call("search_symbols", query="edit").data["total"] == 1
            largest = max(largest, os.path.getsize(f"{index_file(root)}-wal"))
    assert largest < 20_000_000
    assert index_file(root).stat().st_size < 2_000_000
