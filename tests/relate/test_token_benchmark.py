"""The benchmark's figures rest on one rule for finding a fact, so that rule has to be able to say no."""

import pytest

from benchmarks.tokens.tasks import HALVES, KINDS, Fact, is_found, load

KNOWN = {"a.py", "lib/b.py"}


@pytest.mark.parametrize(
    ("fact", "reply", "expected"),
    [
        (Fact("a.py", "pay"), "a.py:3 in Shop.pay: total()", True),
        (Fact("a.py", "pay"), "- pay (function) - a.py:3", True),
        (Fact("a.py", "pay"), "a.py\n1\t# see lib/b.py\n2\tdef pay():", True),
        (Fact("a.py", "pay"), "a.py:3 in payment", False),
        (Fact("a.py", "pay"), "a.py:3\nlib/b.py:9 in pay", False),
        (Fact("a.py", "pay", 3), "a.py:3: total()", True),
        (Fact("a.py", "pay", 3), "a.py:30: total()", False),
        (Fact("lib/b.py", "pay"), "+++ b/lib/b.py\n@@ -1 +1 @@ def pay():", True),
        (Fact("a.py", code="return 1"), "7:     return 1", True),
        (Fact("a.py", code="return 1"), "a.py:7 pay", False),
    ],
)
def test_a_fact_is_found_only_beside_its_file(fact, reply, expected):
    assert is_found(fact, [reply], KNOWN) is expected


def test_each_half_has_every_kind_for_four_repositories():
    for half in HALVES:
        tasks = load(half)
        assert len({(task.repository, task.kind) for task in tasks}) == len(tasks) == 4 * len(KINDS)
        assert all(task.facts for task in tasks)
