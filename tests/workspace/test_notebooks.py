import json

import pytest

from codepith import CodepithError
from codepith.edit.encoding import encoded
from codepith.edit.source_change import TextEdit
from codepith.workspace.workspace import Workspace
from tests.trees import commit, write


def cell(source, kind="code", output=""):
    outputs = {"outputs": [{"output_type": "stream", "text": output.splitlines(True)}]}
    return {
        "cell_type": kind,
        "metadata": {},
        **(outputs if kind == "code" else {}),
        "source": source.splitlines(True),
    }


def notebook(*cells, language="python", indent=1):
    content = {"cells": cells, "metadata": {"kernelspec": {"language": language}}, "nbformat": 4}
    return json.dumps(content, indent=indent, ensure_ascii=False).encode() + b"\n"


def report(name="total", body='    return "é"', output="total printed\n" * 30, **options):
    return notebook(
        cell("# Sales\nThe total is below.", "markdown"),
        cell(f"%matplotlib inline\nfrom shop import {name}", output=output),
        cell(f"def label():\n{body}"),
        cell(f"print(label(), {name}())\n"),
        **options,
    )


def line_of(text):
    return next(n for n, line in enumerate(report().decode().split("\n"), 1) if text in line)


@pytest.fixture
def shop(root, project):
    write(root, {"shop.py": "def total():\n    return 1\n", "r.ipynb": report()})
    return project


def test_cells_keep_the_lines_that_they_have_on_disk(shop):
    lines = shop.call("read_lines", path="r.ipynb").text.split("\n")[1:]
    assert [line.partition(": ")[2] for line in lines[:7]] == [
        *("# %% cell 1 [markdown]", "#> # Sales", "#> The total is below."),
        *("# %% cell 2", "#> %matplotlib inline", "from shop import total", "# %% cell 3"),
    ]
    assert f"{line_of('def label')}: def label():" in lines
    assert shop.call("find_definition", name="label").text.startswith(f"r.ipynb:{line_of('def label')}:5 ")
    assert f"\nr.ipynb:{line_of('print(')}:16" in shop.call("find_references", name="total").text


def test_outputs_are_not_searched_and_do_not_make_it_too_large(root, shop):
    write(root, {"r.ipynb": report(output="printed" * 400_000)})
    assert shop.call("search_code", pattern="printed").data["total"] == 0
    assert shop.call("search_code", pattern="Sales").data["total"] == 1


@pytest.mark.parametrize("indent", [1, 2, None])
def test_edits_change_only_their_cells(root, shop, indent):
    write(root, {"r.ipynb": report(indent=indent).replace(b"\n", b"\r\n")})
    shop.call("rename_symbol", name="total", newName="summed")
    reply = shop.call("replace_symbol", name="label", body='def label():\n    return "a\\\\b"')
    expected = report("summed", '    return "a\\\\b"', indent=indent)
    assert (root / "r.ipynb").read_bytes() == expected.replace(b"\n", b"\r\n")
    assert ("not saved line by line" in reply.text) == (indent is None)


def test_a_cell_can_grow_and_be_emptied(root, shop):
    shop.call("replace_symbol", after="label", body="def more():\n    return 2")
    assert (root / "r.ipynb").read_bytes() == report(body='    return "é"\n\ndef more():\n    return 2')
    shop.call("replace_symbol", name="more", delete=True)
    assert (root / "r.ipynb").read_bytes() == report()
    shop.call("replace_symbol", name="label", delete=True)
    assert json.loads((root / "r.ipynb").read_bytes())["cells"][2]["source"] == []


def test_an_edit_across_cells_is_refused(root):
    workspace = Workspace(root)
    script = workspace.decode("r.ipynb", report()).text
    edit = TextEdit(script.index(b"def label"), script.index(b"print("), b"x = 1\n")
    with pytest.raises(CodepithError, match=f"r.ipynb:{line_of('def label')} is not inside one cell"):
        encoded(workspace, "r.ipynb", report(), [edit])


@pytest.mark.parametrize("magic", ["%timeit total()", "took = %timeit -o total()", "%time 1 + \\\n  total()"])
def test_a_name_in_a_magic_is_a_possible_use(root, shop, magic):
    write(root, {"r.ipynb": notebook(cell(f"from shop import total\nlen?\n{magic}"))})
    possible = shop.call("find_references", name="total").text.partition("\npossible")[2]
    assert magic.rpartition("\n")[2].strip() in possible
    assert "#> len?" in shop.call("read_lines", path="r.ipynb").text


@pytest.mark.parametrize(
    "raw", [notebook(cell("def fake(): ..."), language="R"), b'{"cells": [\n<<<<<<<\n"def fake"']
)
def test_another_kernel_or_a_broken_file_is_only_text(root, project, raw):
    write(root, {"r.ipynb": raw})
    assert project.call("search_code", pattern="def fake").data["total"] == 1
    assert not project.call("search_symbols", query="fake").data["items"]


def test_a_diff_and_a_history_pass_over_outputs(root, shop):
    commit(root, "Add")
    write(root, {"r.ipynb": report(output="again\n")})
    assert "r.ipynb (outputs or metadata only)" in shop.call("changed_files").text
    commit(root, "Run")
    assert [each["subject"] for each in shop.call("history", name="label").data["commits"]] == ["Add"]


@pytest.mark.parametrize(
    ("tool", "arguments", "cells"),
    [
        ("move_symbol", {"name": "total", "to": "sums.py"}, ["from sums import total", "def f(): ..."]),
        ("replace_symbol", {"name": "f", "delete": True}, ["from shop import total", ""]),
        (
            "replace_symbol",
            {"path": "r.ipynb", "imports": ["os"]},
            ["import os\n\nfrom shop import total", "def f(): ..."],
        ),
    ],
)
def test_edits_beside_the_heading_of_a_cell(root, shop, tool, arguments, cells):
    write(root, {"r.ipynb": notebook(cell("from shop import total"), cell("def f(): ..."))})
    shop.call(tool, **arguments)
    assert (root / "r.ipynb").read_bytes() == notebook(*map(cell, cells))


def test_a_move_does_not_turn_it_into_a_script(shop):
    with pytest.raises(CodepithError, match="another kind of file"):
        shop.call("move_symbol", path="r.ipynb", to="r.py")
