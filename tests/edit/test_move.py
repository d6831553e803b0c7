"""Each case in moves/ is a title, the arguments, the files (`---`), and then what must come of it.

`+++ path` is a file's text afterwards, `xxx path` says that it is gone, and no other file may change.
`>>> refused` or `>>> asks` holds the whole reply of a move that writes nothing.
"""

import json
import re
from pathlib import Path
from typing import NamedTuple

import pytest

from codepith import CodepithError
from tests.systems import link
from tests.trees import write


class Case(NamedTuple):
    title: str
    arguments: dict
    parts: dict  # By mark, then by path.


def read_cases():
    for file in sorted((Path(__file__).parent / "moves").iterdir()):
        for text in re.split(r"(?m)^=== ", file.read_text())[1:]:
            head, *pieces = re.split(r"(?m)^(---|\+\+\+|xxx|>>>) (.*)\n", text)
            title, arguments = head.splitlines()
            parts = {"---": {}, "+++": {}, "xxx": {}, ">>>": {}}
            for mark, path, content in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
                parts[mark][path] = content.encode()
            yield Case(f"{file.stem}: {title}", json.loads(arguments), parts)


CASES = list(read_cases())


def contents(root):
    files = (each for each in root.rglob("*") if each.is_file() and ".codepith" not in each.parts)
    return {each.relative_to(root).as_posix(): each.read_bytes() for each in files}


def expected(case):
    files = case.parts["---"] | case.parts["+++"]
    return {path: text for path, text in files.items() if path not in case.parts["xxx"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_move(root, project, case):
    write(root, case.parts["---"])
    try:
        result = project.call("move_symbol", **case.arguments)
        outcome = {"asks": result.text} if result.data["status"] == "undecided" else {}
    except CodepithError as error:
        outcome = {"refused": str(error)}
    assert outcome == {kind: text.decode().strip() for kind, text in case.parts[">>>"].items()}
    assert contents(root) == expected(case)
    if not outcome:
        assert "broken" not in result.text
        project.call("undo_edit")
        assert contents(root) == case.parts["---"]


@pytest.mark.parametrize(
    "case", [each for each in CASES if each.parts["+++"]][::4], ids=lambda case: case.title
)
def test_line_ends_and_marks_are_kept(root, project, case):
    def as_on_windows(files):
        marks = {path: b"\xef\xbb\xbf" for path in case.parts["---"] if path.endswith((".py", ".ts"))}
        marks[case.arguments["to"]] = marks.get(next(iter(case.parts["xxx"]), case.arguments["to"]), b"")
        return {path: marks.get(path, b"") + text.replace(b"\n", b"\r\n") for path, text in files.items()}

    write(root, as_on_windows(case.parts["---"]))
    project.call("move_symbol", **case.arguments)
    assert contents(root) == as_on_windows(expected(case))


def test_code_is_written_in_the_encoding_of_its_new_file(root, project):
    cookie = b"# coding: latin-1\n"
    write(root, {"a.py": "PLACE = 'café'\n", "b.py": cookie + b"NAME = 'Zo\xeb'\n"})
    project.call("move_symbol", name="PLACE", to="b.py")
    assert (root / "b.py").read_bytes() == cookie + b"NAME = 'Zo\xeb'\n\n\nPLACE = 'caf\xe9'\n"


def test_a_dry_run_shows_the_diff_and_writes_nothing(root, project):
    files = {"a.py": b"def total(): ...\n", "c.py": b"from a import total\n"}
    write(root, files)
    text = project.call("move_symbol", name="total", to="b.py", dryRun=True).text
    assert {"+def total(): ...", "-from a import total", "+from b import total"} <= set(text.splitlines())
    assert contents(root) == files


def test_the_reply_names_what_else_the_move_did(root, project):
    helpers = "const rate = 2;\nconst round = () => 1;\n"
    write(
        root,
        {"a.js": f"{helpers}export const total = () => round(rate);\nexport const f = () => total(rate);\n"},
    )
    with pytest.raises(CodepithError, match=r"would close an import cycle.*possible=include"):
        project.call("move_symbol", name="total", to="b.js")
    assert project.call("move_symbol", name="total", to="b.js", possible="include").text.splitlines()[
        2:5
    ] == [
        "taken along: round",
        "now public: rate",
        "warning: new import cycle, harmless as it loads: a.js -> b.js -> a.js",
    ]


def test_skip_moves_it_and_lists_what_is_left(root, project):
    write(
        root, {"app/a.py": "def total(): ...\n", "jobs.yml": "run: app.a.total\n", "c.py": "import app.a\n"}
    )
    text = project.call("move_symbol", name="total", to="app/b.py", possible="skip").text
    assert "jobs.yml:1:6 run: app.a.total" in text.splitlines()
    assert (root / "jobs.yml").read_text() == "run: app.a.total\n"
    assert (root / "app/b.py").read_text() == "def total(): ...\n"


@pytest.mark.parametrize("arguments", [{"name": "round_cents"}, {"path": "a.py"}])
def test_a_note_follows(root, project, arguments):
    write(root, {"a.py": "def round_cents(amount):\n    return int(amount * 100 + 0.5) / 100\n"})
    project.call("memory_save", text="`round_cents` rounds half up")
    assert "rounds half up" in project.call("move_symbol", to="b.py", **arguments).text
    assert "rounds half up" in project.call("get_symbol_context", name="round_cents", path="b.py").text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"to": "b.py"}, "Give name"),
        ({"name": "total", "to": "a.py"}, "in a.py already"),
        ({"name": "total", "to": "b.ts"}, "no python file"),
        ({"name": "total", "to": "../b.py"}, "outside the root"),
        ({"name": "total", "to": "lib"}, "is a folder"),
        ({"name": "total", "to": "my-prices.py"}, "cannot import a module under the name my-prices"),
        ({"path": "a.py", "to": "lib/c.py"}, "lib/c.py exists"),
        ({"path": "a.py", "to": ".codepith/a.py"}, "could read again"),
        ({"name": "total", "to": ".codepith/a.py"}, "could read again"),
        ({"path": "a.py", "to": "a.pyi"}, "another kind of file"),
    ],
)
def test_bad_arguments(root, project, arguments, cause):
    files = {"a.py": b"def total(): ...\n", "lib/c.py": b""}
    write(root, files)
    with pytest.raises(CodepithError, match=cause):
        project.call("move_symbol", **arguments)
    assert contents(root) == files


def test_a_link_does_not_move_the_file_that_it_leads_to(root, project):
    write(root, {"a.py": "X = 1\n"})
    link(root / "b.py", root / "a.py")
    with pytest.raises(CodepithError, match="is a link"):
        project.call("move_symbol", path="b.py", to="c.py")
