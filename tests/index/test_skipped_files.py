"""Files too large to index are searched all the same, and not read again for what they cannot hold."""

import pytest

from codepith.index.text import skipped
from tests.trees import write

FILLER = "#define REGISTER 1\n" * 120_000


@pytest.mark.parametrize("tool, key", [("find_references", "name"), ("search_code", "pattern")])
def test_a_large_file_is_read_only_for_what_it_may_hold(root, project, monkeypatch, tool, key):
    monkeypatch.setattr(skipped, "settled_stamp_at", skipped.stamp_at)  # As if it had been written long ago.
    monkeypatch.setattr(skipped, "MOST_BYTES", 3_000_000)  # So only one of the two stays in memory.
    reads, read = [], skipped._read
    monkeypatch.setattr(skipped, "_read", lambda *given: reads.append(given[1]) or read(*given))
    declared = "void inside() {}\nvoid absent() {}\n"
    write(root, {"a.c": declared, "one.h": FILLER, "two.h": FILLER + "inside();\n"})
    for _ in range(3):
        assert "two.h" in project.call(tool, **{key: "inside"}).text
    reads.clear()
    assert "two.h" not in project.call(tool, **{key: "absent"}).text
    assert reads == []
    write(root, {"two.h": FILLER + "absent(1);\n"})
    assert "two.h" in project.call(tool, **{key: "absent"}).text
