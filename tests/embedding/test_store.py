import subprocess
import sys

from codepith.embedding.store import VectorCache, text_hash


def vectors(label, count):
    return {text_hash(f"{label} {number}"): bytes([number % 251]) * 384 for number in range(count)}


def test_vectors_are_kept_by_model_and_text(tmp_path):
    stored = vectors("card", 3)
    VectorCache(tmp_path).put_many("one", stored)
    cache = VectorCache(tmp_path)
    assert cache.get_many("one", [*stored, text_hash("other")]) == stored
    assert cache.get_many("two", list(stored)) == {}


def test_the_oldest_vectors_make_way_at_the_size_limit(tmp_path):
    cache = VectorCache(tmp_path, max_bytes=300_000)
    for round_ in range(40):
        cache.put_many("model", vectors(round_, 100))
    assert cache.get_many("model", list(vectors(0, 100))) == {}
    assert cache.get_many("model", list(vectors(39, 100))) == vectors(39, 100)
    cache.close()
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 400_000


def test_a_damaged_cache_acts_as_empty_and_is_replaced(tmp_path):
    (tmp_path / "vectors-1.db").write_bytes(b"not a database" * 500)
    cache, stored = VectorCache(tmp_path), vectors("card", 2)
    assert cache.get_many("model", list(stored)) == {}
    cache.put_many("model", stored)
    assert cache.get_many("model", list(stored)) == stored


def test_a_cache_that_cannot_be_made_acts_as_empty(tmp_path):
    (tmp_path / "file").write_text("")
    cache, stored = VectorCache(tmp_path / "file" / "cache"), vectors("card", 2)
    cache.put_many("model", stored)
    assert cache.get_many("model", list(stored)) == {}


def test_several_processes_write_at_once(tmp_path):
    script = (
        "import sys, pathlib\n"
        "from codepith.embedding.store import VectorCache, text_hash\n"
        "cache = VectorCache(pathlib.Path(sys.argv[1]))\n"
        "for n in range(50):\n"
        "    cache.put_many('model', {text_hash(f'{sys.argv[2]} {n}'): bytes([n]) * 384})\n"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, tmp_path, label]) for label in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    expected = vectors("a", 50) | vectors("b", 50) | vectors("c", 50)
    assert VectorCache(tmp_path).get_many("model", list(expected)) == expected
