"""Edits of text, lines and whole files. Each case is a file, a call, and the file afterwards or the refusal."""
# ruff: noqa: E501, C408

import os
import re
import threading

import pytest

from codepith import CodepithError, Project
from codepith.cancellation import Cancelled, cancellable
from tests.edit.slips import hash_of, tree_of
from tests.systems import link
from tests.trees import write

TWO = "def f():\n    a = 1\n    return a\n\n\ndef g():\n    a = 1\n    return a + 2\n"
OWN = object()  # Stands for the file's hash.
VARIANTS = "#ifdef WIDE\nint f(long a) {\n#else\nint f(int a) {\n#endif\n  return a;\n}\n"


def edit(root, project, path, text, arguments):
    write(root, {path: text.encode()})
    sent = {name: hash_of(text) if value is OWN else value for name, value in arguments.items()}
    return project.call("replace_symbol", path=path, **sent)


# fmt: off
WRITTEN = {
    "in a file": ("a.py", TWO, TWO.replace("+ 2", "+ 3"), dict(old="+ 2", new="+ 3")),
    "in a symbol": ("a.py", TWO, TWO.replace("a = 1", "a = 5", 1), dict(name="f", old="    a = 1\n", new="    a = 5\n")),
    "at a line": ("a.py", TWO, TWO.replace("1\n    return a +", "5\n    return a +"), dict(line=7, old="a = 1", new="a = 5")),
    "all": ("a.py", TWO, TWO.replace("a = 1", "a = 5"), dict(old="a = 1", new="a = 5", all=True)),
    "all, not overlapping": ("a.txt", "aaaa", "bb", dict(old="aa", new="b", all=True)),
    "empty new": ("a.py", TWO, TWO.replace(" + 2", ""), dict(old=" + 2", new="")),
    "line ends differ": ("a.txt", "a\r\nb\r\nc\r\n", "a\r\nx\r\ny\r\nc\r\n", dict(old="a\nb", new="a\r\nx\ny")),
    "not a pattern": ("a.txt", "a.*b\n", "\\1$&\n", dict(old="a.*b", new="\\1$&")),
    "lines": ("a.py", TWO, TWO.replace("a = 1\n    return a\n", "return 1\n"), dict(start=2, end=3, new="    return 1", hash=OWN)),
    "one line": ("a.txt", "a\nb\n", "a\nc\n\n", dict(start=2, new="c\n\n", hash=OWN)),
    "at the top": ("a.txt", "a\n", "b\na\n", dict(start=1, end=0, new="b", hash=OWN)),
    "at the end": ("a.txt", "a\n", "a\nb\n", dict(start=2, end=1, new="b\n", hash=OWN)),
    "no final line end": ("a.txt", "a", "a\nb", dict(start=2, end=1, new="b\n", hash=OWN)),
    "the open last line deleted": ("a.txt", "a\nb\nc", "a\nb\nd", dict(hash=OWN, edits=[dict(start=3, new=""), dict(start=4, end=3, new="d")])),
    "an empty file": ("a.txt", "", "b\n", dict(start=1, end=0, new="b", hash=OWN)),
    "lines deleted": ("a.txt", "a\nb\nc\n", "c\n", dict(start=1, end=2, new="", hash=OWN)),
    "numbers are as read": ("a.txt", "a\nb\nc\n", "x\ny\nb\nz\n", dict(hash=OWN, edits=[dict(start=1, new="x\ny"), dict(start=3, new="z")])),
    "a hash carries on from old text": ("a.txt", "a\nb\n", "x\ny\n", dict(edits=[dict(old="a", new="x", hash=hash_of("a\nb\n")), dict(start=2, new="y")])),
    "a file's hash for a symbol": ("a.py", "A = 1\n", "A = 2\n", dict(name="A", body="A = 2", hash=OWN)),
    "unused arguments": ("a.py", "A = 1\n", "A = 2\n", dict(name="A", body="A = 2", old="", new="", start=0, end=0, imports=[])),
    "imports alone": ("a.py", "import os\n", "import os\nimport re\n", dict(imports=["import re", "import os"])),
    "imports with a body": ("a.py", "A = 1\n", "import re\n\nA = re.I\n", dict(name="A", body="A = re.I", imports="import re")),
    "text that renames the owner": ("a.py", "class A:\n    x = 1\n    y = 1\n", "class B:\n    x = 1\n    y = 2\n",
        dict(edits=[dict(old="class A", new="class B"), dict(name="y", body="y = 2")])),
    "overwritten": ("a.py", "A = 1\n", "B = 2", dict(hash=OWN, edits=[dict(delete=True), dict(create=True, body="B = 2")])),
    "a value for go's new": ("a.go", "package m\n\nvar A = new(int)\n", "package m\n\nvar A = new(3 + 4)\n", dict(old="int", new="3 + 4")),
    "inside variants": ("a.c", VARIANTS, VARIANTS.replace("a;", "-a;"), dict(name="f", old="a;", new="-a;")),
    "a default export stays": ("a.js", "export default function f() {}\n", "export default class f {}\n", dict(name="f", body="class f {}")),
}
REFUSED = {
    "no new": ("a.py", TWO, "new is missing", dict(old="+ 2")),
    "no old": ("a.py", TWO, "new needs old", dict(name="f", new="x")),
    "two forms": ("a.py", TWO, "only one of", dict(old="a", new="b", start=1)),
    "ambiguous": ("a.py", TWO, r"2 times(?s:.*)a.py:1-3 in f hash=\w{8}\n(?s:.*)a.py:6-8 in g\n6: def g", dict(old="a = 1", new="")),
    "overlapping itself": ("a.txt", "aaa", "2 times", dict(old="aa", new="b")),
    "a miss": ("a.py", TWO, r"Nearest:\na.py:7-8 in g hash=\w{8}\n7:     a = 1\n8:     return a \+ 2$", dict(old="    a = 1\n    return a + 20 * b", new="")),
    "spacing": ("a.py", TWO, r"Only its spacing differs from:\na.py:8-8", dict(old="return a+2", new="")),
    "in another symbol": ("a.py", TWO, r"not inside f, but the file has it:\na.py:8-8 in g", dict(name="f", old="+ 2", new="")),
    "nothing like it": ("a.py", TWO, "nor is anything like it", dict(old="zzzz", new="")),
    "too many": ("a.txt", "a\n" * 2001, "over 2000 times", dict(old="a", new="b", all=True)),
    "a syntax error": ("a.py", TWO, "syntax error at a.py:8", dict(old="+ 2", new="+")),
    "no hash": ("a.py", TWO, rf"needs a hash(?s:.*)hash={hash_of(TWO)}\n1: def f", dict(start=2, new="    a = 2")),
    "a stale hash": ("a.py", TWO, "has changed since", dict(start=2, new="    a = 2", hash="00000000")),
    "a stale hash with text": ("a.py", TWO, "has changed since", dict(old="+ 2", new="", hash="00000000")),
    "past the end": ("a.txt", "a\n", "no line 2", dict(start=3, end=2, new="b", hash=OWN)),
    "backwards": ("a.py", TWO, "make end 4", dict(start=5, end=0, new="b", hash=OWN)),
    "elided lines": ("a.py", TWO, "stands for", dict(start=2, end=2, new="    # ... existing code ...", hash=OWN)),
    "overlap": ("a.py", TWO, "overlap", dict(hash=OWN, edits=[dict(start=8, new="    pass"), dict(old="+ 2", new="")])),
    "it exists": ("a.py", TWO, "a.py exists", dict(create=True, body="")),
    "inside a file": ("a.py", TWO, "a.py is a file", dict(edits=[dict(path="a.py/b", create=True)])),
    "a new file and folder": ("a.py", TWO, "q cannot be both", dict(dryRun=True, edits=[dict(path="q", create=True), dict(path="q/r", create=True)])),
    "beyond the coding line": ("a.py", TWO, "cannot hold '語'", dict(edits=[dict(path="b.py", create=True, body="# coding: latin-1\nA = '語'")])),
    "a broken new file": ("a.py", TWO, "syntax error at p/b.py:1", dict(edits=[dict(old="+ 2", new=""), dict(path="p/b.py", create=True, body="def (")])),
    "removal without a hash": ("a.py", TWO, f"send hash={hash_of(TWO)}", dict(delete=True)),
    "removed and edited": ("a.py", TWO, "conflict", dict(hash=OWN, edits=[dict(delete=True), dict(old="+ 2", new="")])),
    "a secret": (".env", "A=1\n", "holds secrets", dict(old="A=2", new="")),
    "a secret removed": (".env", "A=1\n", "holds secrets", dict(delete=True, hash=OWN)),
    "another symbol's body": ("a.py", "class A:\n    def f(self): ...\n\ndef g(): ...\n", "Line 4 looks stale", dict(line=4, body="def f(self): 1")),
    "default before const": ("a.js", "export default function f() {}\n", "export default cannot", dict(name="f", body="const f = () => 1")),
    "default before type": ("a.ts", "export default interface A {}\n", "export default cannot", dict(name="A", body="type A = 1")),
    "variants cut": ("a.c", VARIANTS, "`#else`, `#endif`", dict(name="f", body="int f(int a) {\n  return 0;\n}")),
    "variants deleted": ("a.cs", f"class A {{\n{VARIANTS.replace('ifdef', 'if')}}}\n", "#endif", dict(name="f", delete=True)),
}
# fmt: on


@pytest.mark.parametrize(("path", "before", "after", "arguments"), WRITTEN.values(), ids=WRITTEN)
def test_written(root, project, path, before, after, arguments):
    reply = edit(root, project, path, before, arguments)
    assert (root / path).read_bytes() == after.encode()
    assert reply.data["hashes"] == {path: hash_of(after)}


@pytest.mark.parametrize(("path", "text", "message", "arguments"), REFUSED.values(), ids=REFUSED)
def test_refused(root, project, path, text, message, arguments):
    with pytest.raises(CodepithError, match=message):
        edit(root, project, path, text, arguments)
    assert tree_of(root) == {path: text.encode()}


def test_any_mix_is_one_call_with_one_undo(root, project):
    write(root, {"a.py": TWO, "b.txt": "1\n2\n3\n", "c.png": b"\0\1\2"})
    (root / "kept").mkdir()
    before = tree_of(root)
    edits = [
        dict(name="f", body="def f():\n    return os.sep", imports=["import os"]),
        dict(old="+ 2", new="+ 3"),
        dict(path="b.txt", start=1, new="one", hash=hash_of("1\n2\n3\n")),
        dict(start=3, new="three"),
        dict(path="kept/p/q/new.py", create=True, body="N = 1\r\n"),
        dict(path="kept/p/__init__.py", create=True),
        dict(path="c.png", delete=True, hash=hash_of(b"\0\1\2")),
    ]
    assert "c.png would be removed" in project.call("replace_symbol", edits=edits, dryRun=True).text
    assert tree_of(root) == before
    reply = project.call("replace_symbol", edits=edits)
    assert re.sub(r"=\w+", "=", reply.text).splitlines()[:7] == [
        "a.py:3-4 replaced f hash=",
        "a.py:1-2 edited (and 9) in g; file hash=",
        "b.txt:1 edited (and 3); file hash=",
        "kept/p/q/new.py:1-1 created; file hash=",
        "kept/p/__init__.py:1-1 created; file hash=",
        "c.png removed",
        "undo= (no break found in names, imports or calls)",
    ]
    after = tree_of(root)
    assert (after["kept/p/q/new.py"], after["kept/p/__init__.py"], after["b.txt"]) == (
        b"N = 1\r\n",
        b"",
        b"one\n2\nthree\n",
    )
    redo = project.call("undo_edit").data["redo"]
    assert tree_of(root) == before
    project.call("undo_edit", id=redo)
    assert tree_of(root) == after
    write(root, {"kept/p/mine.txt": "x"})
    project.call("undo_edit")
    assert tree_of(root) == {**before, "kept/p": None, "kept/p/mine.txt": b"x"}


def test_a_new_file_is_saved_as_its_coding_line_says(root, project):
    body = "# coding: latin-1\r\nA = 'é'\r\n"
    project.call("replace_symbol", path="a.py", create=True, body=body)
    assert (root / "a.py").read_bytes() == body.encode("latin-1")


def test_a_link_is_not_removed(root, project):
    write(root, {"a.txt": "a"})
    link(root / "b.txt", root / "a.txt")
    with pytest.raises(CodepithError, match="is a link"):
        project.call("replace_symbol", path="b.txt", delete=True, hash=hash_of("a"))


def test_a_symbols_hash_serves_for_its_lines_until_it_moves(root, project):
    write(root, {"a.py": TWO})
    digest = re.search(r"hash=(\w+)", project.call("get_symbol_context", name="g").text)[1]
    lines = dict(path="a.py", hash=digest, new="    a = 2")
    with pytest.raises(CodepithError, match="hash of lines 6-8 alone"):
        project.call("replace_symbol", start=2, **lines)
    project.call("replace_symbol", start=7, **lines)
    project.call("undo_edit")
    project.call("replace_symbol", path="a.py", old="return a\n", new="b = a\n    return b\n")
    with pytest.raises(CodepithError, match=r"moved by \+1 lines(?s:.*)\n8:     a = 1"):
        project.call("replace_symbol", start=7, **lines)
    project.call("get_symbol_context", name="g")
    project.call("replace_symbol", start=8, **lines)
    assert (root / "a.py").read_text().endswith("def g():\n    a = 2\n    return a + 2\n")


def test_a_symbol_that_moved_between_two_terminal_commands(root):
    write(root, {"a.py": TWO})
    with Project(root) as first, Project(root) as second:
        digest = re.search(r"hash=(\w+)", first.call("get_symbol_context", name="g").text)[1]
        write(root, {"a.py": "import os\n" + TWO})
        with pytest.raises(CodepithError, match="has moved"):
            second.call("replace_symbol", path="a.py", start=8, new="    return 0", hash=digest)


def test_a_line_read_before_the_file_changed_takes_no_body_of_another_name(root, project):
    write(root, {"a.py": TWO})
    project.call("read_lines", path="a.py", start=1, end=8)
    write(root, {"a.py": "#\n" * 4 + TWO})
    renamed = dict(path="a.py", line=6, body="def h():\n    return 0")
    with pytest.raises(CodepithError, match="Line 6 looks stale: it is in f"):
        project.call("replace_symbol", **renamed)
    project.call("read_lines", path="a.py", start=1, end=8)
    assert "f is gone" in project.call("replace_symbol", **renamed).text


@pytest.mark.parametrize("moment", ["before", "while staging"])
def test_a_cancelled_edit_is_not_written(root, project, monkeypatch, moment):
    write(root, {"a.txt": "a"})
    before, stop, real = tree_of(root), threading.Event(), os.chmod
    if moment == "before":
        stop.set()
    monkeypatch.setattr(
        os, "chmod", lambda path, *rest: (stop.set() if "p" in path.parts else None, real(path, *rest))
    )
    with cancellable(stop), pytest.raises(Cancelled):
        project.call(
            "replace_symbol", edits=[dict(path="a.txt", old="a", new="b"), dict(path="p/b.txt", create=True)]
        )
    assert tree_of(root) == before
