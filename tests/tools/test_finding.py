"""Search by text and by part of a name."""

import random
import re

import pytest

from codepith import CodepithError, Project
from tests.trees import write


def test_matches_come_with_their_symbol_source_first(root, project):
    write(
        root,
        {
            "a.txt": "total",
            "a/tests/t.py": "total",
            "z.py": "class A:\n    def f(self):\n        total + total\n",
        },
    )
    assert project.call("search_code", pattern="total", limit=3).text.split("\n") == [
        "z.py:3:9 in A.f: total + total",
        "2 outside source, by file: a/tests/t.py 1, a.txt 1",
        "showing 2 of 4; next: offset=2",
    ]
    assert (
        project.call("search_code", pattern="total", cursor="3").text
        == "a.txt:1:1: total\nshowing the last 1 of 4"
    )
    assert (
        project.call("search_code", pattern="total", offset=9).text == "offset=9 is past the end: there are 4"
    )


def test_highlight(root, project):
    write(root, {"a.txt": "    one two"})
    text = project.call("search_code", pattern="two", highlight=True).text
    assert text == "a.txt:1:5: one two\n               ^^^\na.txt hash=8ab63e29"


def test_a_match_on_a_long_line_gets_a_window(root, project):
    write(root, {"a.txt": "x" * 3000 + "needle" + "y" * 1000})
    assert (
        project.call("search_code", pattern="needle").text
        == f"a.txt:1:3001: …{'x' * 53}needle{'y' * 101}…\na.txt hash=38cbc29b"
    )


@pytest.mark.parametrize("regex", [False, True])
def test_a_hundred_thousand_matches(root, project, regex):
    write(root, {f"f{number}.txt": "hit hit\n" * 5000 for number in range(10)})
    lines = project.call("search_code", pattern="hit", regex=regex).text.split("\n")
    assert lines[10:] == ["showing 20 of 100000; next: offset=20"]


@pytest.mark.timeout(30)
def test_hostile_and_invalid_regexes(root, project):
    write(root, {"a.txt": "a" * 4000 + "b"})
    assert project.call("search_code", pattern="(a+)+$", regex=True).data["total"] == 0
    for pattern in ("(", "(?<=a)b", r"(a)\1"):
        with pytest.raises(CodepithError, match=r"Invalid regex: .* no lookaround or backreferences"):
            project.call("search_code", pattern=pattern, regex=True)


def test_an_empty_result_says_what_was_searched(root, project):
    write(root, {"a.txt": "one"})
    text = project.call("search_code", pattern="one|two").text
    assert text == "No match for one|two in 1 file. It was read as plain text; set regex=true for a regex."


def test_text_search_agrees_with_pythons_re(root, project):
    """The gram filters and the literals taken from a regex must never lose a match."""
    rng = random.Random(1)
    words = ["alpha", "ALPHA", "bravo", "Ёлка", "ёлка", "a.b(c)", "日本語", "xx", " ", "\n"]
    texts = {f"f{number}.txt": "".join(rng.choices(words, k=rng.randint(0, 12))) for number in range(38)}
    write(root, {path: text.encode() for path, text in texts.items()})
    atoms = [re.escape(word) for word in words[:-2]] + [
        "[ab|(]",
        "(alpha|xx)",
        "(?:bravo)",
        r"\x61",
        ".",
        "[]x]",
    ]
    for _ in range(400):
        regex, fold = rng.random() < 0.7, rng.random() < 0.4
        if regex:
            pieces = [rng.choice(atoms) + rng.choice(["", "", "?", "*", "+", "{0,2}"]) for _ in range(2)]
            pattern = rng.choice(atoms) + rng.choice(["", "", "|" + rng.choice(atoms)]) + "".join(pieces)
        else:
            pattern = "".join(rng.choices(words, k=2))[rng.randint(0, 1) :]
        expression = re.compile(pattern if regex else re.escape(pattern), re.I * fold)
        expected = sum(1 for text in texts.values() for _ in expression.finditer(text))
        found = project.call("search_code", pattern=pattern, regex=regex, ignoreCase=fold)
        assert found.data["total"] == expected, (pattern, regex, fold)


def test_symbols_rank_exact_prefix_substring_subsequence(root, project):
    names = ["cache_art", "add_cart", "cart_total", "Cart", "unrelated"]
    write(root, {"a.py": "".join(f"def {name}(): ...\n" for name in names)})
    found = project.call("search_symbols", query="cart").data["items"]
    assert [item["name"] for item in found] == ["Cart", "cart_total", "add_cart", "cache_art"]
    for query in ("*", "?", "[a-z]", "%"):
        assert project.call("search_symbols", query=query).data["total"] == 0
    assert project.call("search_symbols", query="cart", kind="class").data["total"] == 0


def test_pretty_pads_columns(root, monkeypatch):
    monkeypatch.setenv("SLIMDEX_PRETTY", "1")
    write(root, {"a.txt": "x", "longer.txt": "x", "a.py": "def f(): ...", "longer.py": "def f(): ..."})
    with Project(root) as project:
        assert project.call("find_definition", name="f").text.split("\n") == [
            "a.py:1:5       function f: def f()",
            "longer.py:1:5  function f: def f()",
        ]


@pytest.mark.parametrize(
    ("pattern", "places"),
    [
        ("^$", [(2, 1)]),
        ("^", [(1, 1), (2, 1), (3, 1), (4, 1)]),
        (".*", [(1, 1), (2, 1), (3, 1), (4, 1)]),
        (r"\bитог\b", [(4, 1)]),
        (r"(?i)\b(ИТОГ|да)\b", [(4, 1)]),
        (r"итог\b", [(4, 1), (4, 9)]),
        (r"\bитог", [(4, 1), (4, 14)]),
        (r"a[^;]*\\n", []),
        (r"a[^\n]*\s+b", []),
        (r"a\n\nb", [(1, 1)]),
        (r"(?s)a.*b", [(1, 1)]),
        (r"a[\s\S]*?b", [(1, 1)]),
    ],
)
def test_empty_matches_word_edges_and_line_ends(root, project, pattern, places):
    write(root, {"a.txt": "a\n\nb\\n\nитог подитог итоги\n".encode(), "empty.txt": b""})
    found = project.call("search_code", pattern=pattern, regex=True).data
    assert ([(hit["line"], hit["column"]) for hit in found["items"]], found["total"]) == (places, len(places))


def test_an_empty_result_says_what_was_not_searched(root, project):
    write(root, {"a.txt": "one", "web/bundle.js": "two=1;" * 2000, "package-lock.json": '{"two": 1}'})
    assert project.call("search_code", pattern="two\n").text.split("\n") == [
        "No match for two\\n in 1 file. Try ignoreCase, or code_search.",
        "files not searched: lock file 1",
    ]
    assert (
        project.call("search_code", pattern=r"é\w", regex=True).text.split("\n")[0].endswith("is any letter.")
    )
    assert project.call("search_code", pattern="one", pathPrefix="*.txt").text == (
        "No match for one in 0 files under *.txt. "
        "pathPrefix is the start of an indexed path; send a pattern such as *.py as glob."
    )


@pytest.mark.parametrize(
    ("query", "names"),
    [("send file", ["send_file"]), ("send*", ["send_file"]), ("Large files", ["Large files"])],
)
def test_symbols_may_be_asked_for_in_words_or_with_a_star(root, project, query, names):
    write(root, {"a.py": "def send_file(): ...\ndef large_files(): ...\n", "a.md": "# Large files\n"})
    assert [each["name"] for each in project.call("search_symbols", query=query).data["items"]] == names
