"""What one checkout has parsed, no other parses again. The cache can fail in any way, and costs only time."""

import os
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from codepith import Project
from codepith.index import dependencies
from codepith.index.refresh import reading
from codepith.index.refresh.cache import FILE_NAME
from codepith.model import NOT_INDEXED, File
from codepith.workspace.workspace import Workspace
from tests.index.dumps import dump
from tests.index.test_faults import FOUND, modules
from tests.servers import COMMAND
from tests.trees import write


@pytest.fixture
def cache():
    return Path(os.environ["CODEPITH_CACHE_DIR"], FILE_NAME)


@pytest.fixture
def parsed(monkeypatch):
    """The paths that have reached a parser. A tree this small is parsed in this process."""
    paths, extract = [], reading._extract

    def noting(path, *arguments, **keywords):
        paths.append(path)
        return extract(path, *arguments, **keywords)

    monkeypatch.setattr(reading, "_extract", noting)
    return paths


def clone(root, name="clone"):
    return shutil.copytree(root, root.parent / name, ignore=shutil.ignore_patterns(".codepith"))


def test_a_clone_parses_only_what_differs(root, parsed):
    write(root, modules(10))
    first = dump(root)
    parsed.clear()
    assert (dump(clone(root)), parsed) == (first, [])
    other = clone(root, "other")
    write(other, {"m3.py": "def changed(): ..."})
    dump(other)
    assert parsed == ["m3.py"]


def test_a_branch_seen_before_is_not_parsed_again_unless_forced(root, project, parsed):
    for name in ("one", "two", "one", "two"):
        write(root, {"a.py": f"def {name}(): ..."})
        assert project.call("find_definition", name=name).data["total"] == 1
    assert parsed == ["a.py"] * 2
    project.call("index_repo", force=True)
    assert parsed == ["a.py"] * 3


def test_the_same_bytes_under_another_path_or_other_settings(root, monkeypatch):
    text = "def test_café(): ...\n".encode("cp1252")
    write(root, {"a.py": text, "a.inc": b"def f(): ...\n", "tests/test_a.py": text, "a.rb": text})
    dump(root)
    other = clone(root)
    write(other, {"codepith.toml": 'encodings = ["cp1251"]\n[languages]\n".inc" = "python"\n'})
    cached = dump(clone(root, "same")), dump(other)
    monkeypatch.setenv("CODEPITH_FACT_CACHE_MB", "0")
    assert cached == (dump(clone(root, "uncached")), dump(clone(other, "other uncached")))
    assert cached[0]["files"]["a.py"][1] != cached[1]["files"]["a.py"][1]


def changing(statement):
    def change(cache):
        with closing(apsw.Connection(str(cache))) as db:
            db.execute(statement)

    return change


def make_folder(cache):
    cache.unlink()
    cache.mkdir()


def make_the_cache_folder_a_file(cache):
    shutil.rmtree(cache.parent)
    cache.parent.touch()


DAMAGE = {
    "overwritten": lambda cache: cache.write_bytes(b"garbage!" * 5000),
    "cut short": lambda cache: os.truncate(cache, 20_000),
    "altered values": changing("UPDATE facts SET value = CAST(replace(value, 'f7', 'g7') AS BLOB)"),
    "swapped values": changing("UPDATE facts SET value = (SELECT value FROM facts WHERE id = 1)"),
    "values of another type": changing("UPDATE facts SET value = 7"),
    "another table": changing("DROP TABLE facts; CREATE TABLE facts(other)"),
    "read-only": lambda cache: cache.chmod(0o400),
    "a folder": make_folder,
    "no folder": make_the_cache_folder_a_file,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_harmless(root, cache, damage):
    write(root, modules(10))
    expected = dump(root)
    DAMAGE[damage](cache)
    assert dump(clone(root)) == expected
    assert dump(clone(root, "again")) == expected


def test_it_keeps_to_its_size_and_keeps_what_is_in_use(root, cache, parsed, monkeypatch):
    monkeypatch.setenv("CODEPITH_FACT_CACHE_MB", "1")
    write(root, modules(5))
    for number in range(20):
        busy = root.parent / f"busy{number}"
        write(busy, {"notes.txt": f"word{number} " * 8 + "\nand more words" * 10_000})
        dump(busy)
        dump(clone(root, f"clone{number}"))
        assert cache.stat().st_size < 1_100_000
    assert cache.stat().st_size > 500_000
    assert len(parsed) == 5


def test_it_can_be_turned_off_and_only_by_the_user(root, cache, monkeypatch):
    write(root, {**modules(10), "codepith.toml": "fact_cache_mb = 5"})
    monkeypatch.setenv("CODEPITH_FACT_CACHE_MB", "0")
    with Project(root) as project:
        assert project.call("find_definition", name="f7").text == FOUND
        assert "cannot set fact_cache_mb; set CODEPITH_FACT_CACHE_MB" in project.call("index_repo").text
    assert not cache.exists()


def test_a_file_left_out_of_the_index_is_not_kept(root, project, cache):
    write(root, {**modules(10), ".gitignore": "private.py", "private.py": "def hush(): ..."})
    project.call("index_repo")
    assert project.call("outline_file", path="private.py").text.endswith("function hush")
    with closing(apsw.Connection(str(cache))) as db:
        values = b"".join(value for (value,) in db.execute("SELECT value FROM facts"))
    assert b"f7" in values and b"hush" not in values


def test_several_processes_at_once(root, monkeypatch):
    write(root, modules(30))
    clones = [clone(root, f"clone{number}") for number in range(3)]
    commands = [[*COMMAND, "-C", str(each), "find-definition", "f7"] for each in clones]
    running = [subprocess.Popen(each, stdout=subprocess.PIPE, text=True) for each in commands]
    assert [each.communicate()[0].strip() for each in running] == [FOUND] * 3
    cached = dump(root)
    monkeypatch.setenv("CODEPITH_FACT_CACHE_MB", "0")
    assert cached == dump(clone(root))


def test_a_large_clone_is_indexed_from_the_cache_alone(root, monkeypatch):
    others = {
        "notes.txt": "words",
        "de.po": "msgid",
        "a.md": "# A",
        "data": b"\0\1\2" * 9,
        "b.js": "x;" * 9000,
    }
    write(root, {**modules(120), **others})
    expected = dump(root)
    assert expected["skipped"] == {"b.js": "minified", "data": "binary"}
    monkeypatch.setattr(reading, "read_entry", None)
    monkeypatch.setattr("codepith.index.refresh.pool.Worker", None)
    assert dump(clone(root)) == expected


def test_the_facts_of_libraries_keep_to_their_size_too(root, cache, monkeypatch):
    monkeypatch.setattr(dependencies, "_MOST_BYTES", 2500)
    folder = cache.parent / "dependencies"
    write(folder, dict.fromkeys("abcd", "x" * 1000))
    for age, name in enumerate("dcba"):
        os.utime(folder / name, (0, 1000 - age))
    library = File(NOT_INDEXED, "/library/new.py", "python")
    assert dependencies.dependency_facts(Workspace(root), library, b"def never_parsed_before(): ...")
    assert sorted(each.name for each in folder.iterdir() if len(each.name) == 1) == ["c", "d"]
    assert len(list(folder.iterdir())) == 3
