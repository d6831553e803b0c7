"""The one path of every write, given plans that mix edits with whole files."""

import os

import pytest

from codepith import CodepithError
from codepith.edit.apply import apply, preview
from codepith.edit.refactor.replace.planner import plan_edits
from codepith.edit.refactor.replace.requests import SymbolEdit
from codepith.edit.source_change import Action, FileEdit, Intent, Move, SourceChange, TextEdit, WholeFile
from codepith.edit.store.transaction import editing
from codepith.edit.undo import undo
from codepith.index.view import ChangedMeanwhile
from codepith.syntax.registry import detect_language
from codepith.syntax.source_file import SourceFile
from codepith.workspace.text import decode
from codepith.workspace.workspace import Workspace
from tests.systems import posix_only

OLD = {
    "a.py": b"def f():\r\n    return 1\r\n\r\ndef g():\r\n    return 2\r\n",
    "b.py": b"B = 1\n",
    "c.txt": "caf\xe9\n".encode("cp1252"),
    "d.py": b"",
}


@pytest.fixture
def workspace(root):
    for path, raw in OLD.items():
        (root / path).write_bytes(raw)
    return Workspace(root)


def on_disk(root):
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()
    }


def source_of(path):
    text = decode(OLD.get(path, b"")).text
    return SourceFile.of(path, detect_language(path, text), text)


def text_edit(path, old, new):
    start = source_of(path).text.index(old)
    return SourceChange([FileEdit(source_of(path), [TextEdit(start, start + len(old), new)])])


def create(path, code):
    return SourceChange(creates=[WholeFile(path, b"")]) + text_edit(path, b"", code)


def delete(path):
    return SourceChange(deletes=[WholeFile(path, OLD[path])])


def move(path, to):
    return SourceChange(moves=[Move(path, to)])


def applied(workspace, change):
    with editing(workspace) as history:
        return apply(history, "a test", change)


def test_any_mix_is_one_change_with_one_undo(root, workspace):
    replace_g = Intent(Action.REPLACE, source_of("a.py").symbols[1], "def g():\n    return 3")
    change = plan_edits(workspace, [SymbolEdit("a.py", replace_g)]) + text_edit(
        "a.py", b"return 1", b"x = 0\n    return x"
    )
    change += text_edit("b.py", b"1", b"2") + move("b.py", "p/b.py") + text_edit("c.txt", b"caf", b"th")
    change += create("p/new.py", b"N = 1\n") + delete("d.py")
    preview(workspace, change)
    assert on_disk(root) == OLD
    undo_id = applied(workspace, change).undo_id
    assert on_disk(root) == {
        "a.py": b"def f():\r\n    x = 0\r\n    return x\r\n\r\ndef g():\r\n    return 3\r\n",
        "p/b.py": b"B = 2\n",
        "c.txt": b"th\xe9\n",
        "p/new.py": b"N = 1\n",
    }
    undo(workspace, undo_id)
    assert on_disk(root) == OLD


def test_two_files_can_swap_places(root, workspace):
    applied(workspace, move("b.py", "d.py") + move("d.py", "b.py"))
    assert on_disk(root) == {**OLD, "b.py": b"", "d.py": OLD["b.py"]}


@posix_only
def test_a_moved_file_keeps_its_mode(root, workspace):
    os.chmod(root / "b.py", 0o755)
    applied(workspace, move("b.py", "e.py"))
    assert (root / "e.py").stat().st_mode & 0o777 == 0o755


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        (text_edit("b.py", b"1", b"("), "syntax error at b.py:1"),
        (create("e.py", b"def"), "syntax error at e.py:1"),
        (text_edit("b.py", b"B =", b"C =") + text_edit("b.py", b"= 1", b"= 2"), "line 1 and line 1 overlap"),
        (text_edit("b.py", b"1", b"2") + delete("b.py"), "Two changes of b.py conflict"),
        (move("b.py", "e.py") + delete("b.py"), "Two changes of b.py conflict"),
        (move("b.py", "e.py") + move("d.py", "e.py"), "Two changes of e.py conflict"),
        (move("b.py", "a.py"), "a.py exists"),
        (create("d.py", b"D = 1"), "d.py exists"),
        (move("b.py", "../b.py"), "outside"),
    ],
)
def test_a_refusal_changes_nothing(root, workspace, change, refusal):
    with pytest.raises(CodepithError, match=refusal):
        applied(workspace, text_edit("c.txt", b"caf", b"th") + change)
    assert on_disk(root) == OLD


@pytest.mark.parametrize(
    ("change", "error"), [(text_edit("b.py", b"1", b"2"), ChangedMeanwhile), (delete("b.py"), CodepithError)]
)
def test_a_plan_that_is_out_of_date_writes_nothing(root, workspace, change, error):
    (root / "b.py").write_bytes(b"B = 5\n")
    with pytest.raises(error, match=r"b\.py"):
        applied(workspace, text_edit("c.txt", b"caf", b"th") + change)
    assert on_disk(root) == {**OLD, "b.py": b"B = 5\n"}
