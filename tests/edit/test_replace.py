"""Where new code lands, and what is refused. Each case is a file, a call, and the file afterwards."""
# ruff: noqa: E501

import codecs
import os
import re

import pytest

from codepith import CodepithError, Project
from tests.edit import slips
from tests.edit.slips import case
from tests.systems import link, posix_only
from tests.trees import commit, git, write

CART = "class Cart:\n    def total(self):\n        return 1\n\n    def tax(self):\n        return 2\n"
NEW_CART = CART.replace("return 1", "if self.empty:\n            return 0\n        return 3")
NEW_TOTAL = "def total(self):\n    if self.empty:\n        return 0\n    return 3"
INDENTED = "    " + NEW_TOTAL.replace("\n", "\n    ")
DECORATED = "# Adds up.\n@cache\ndef f():\n    return 1\n"
BOX = "class Box {\n    /** Old. */\n    @Override\n    int f() {\n        return 1;\n    }\n}\n"
GO = "package p\n\n// F is old.\nfunc F() int {\n\treturn 1\n}\n"


# fmt: off
WRITTEN = [
    case("unindented", "a.py", CART, NEW_CART, name="total", body=NEW_TOTAL),
    case("indented", "a.py", CART, NEW_CART, name="Cart.total", body=INDENTED + "\n"),
    case("first line bare", "a.py", CART, NEW_CART, name="total", body=INDENTED.lstrip()),
    case("too deep", "a.py", CART, NEW_CART, name="total", body="    " + INDENTED.replace("\n", "\n    ")),
    case("by line", "a.py", CART, NEW_CART, line=3, body=NEW_TOTAL),
    case("spaces for tabs", "a.py", CART.replace("    ", "\t"), NEW_CART.replace("    ", "\t"), name="total", body=NEW_TOTAL),
    case("tabs for spaces", "a.py", CART, NEW_CART, name="total", body=NEW_TOTAL.replace("    ", "\t")),
    case("spaces in go", "a.go", GO, GO.replace("return 1", "if x {\n\t\treturn 2\n\t}\n\treturn `\n  a`"),
         name="F", body="func F() int {\n  if x {\n    return 2\n  }\n  return `\n  a`\n}"),
    case("string keeps its content", "a.py", CART, CART.replace("return 1", "return '''a\n  b\nc'''"),
         name="total", body="def total(self):\n    return '''a\n  b\nc'''"),
    case("docstring moves", "a.py", CART, CART.replace("return 1", '"""A.\n\n        B.\n        """'),
         name="total", body='def total(self):\n    """A.\n\n    B.\n    """'),
    case("template keeps its content", "a.js", "class A {\n  f() {}\n}\n", "class A {\n  f() {\n    return `a\nb`;\n  }\n}\n",
         name="f", body="f() {\n  return `a\nb`;\n}"),
    case("heredoc keeps its content", "a.rb", "class A\n  def f\n  end\nend\n",
         "class A\n  def f\n    <<TEXT\n a\nTEXT\n  end\nend\n", name="f", body="def f\n  <<TEXT\n a\nTEXT\nend"),
    case("yaml", "a.yaml", "a: 1\nc: 2\n", "a:\n  d: 3\nc: 2\n", name="a", body="  a:\n    d: 3"),
    case("doc and decorator kept", "a.py", DECORATED, DECORATED.replace("1", "2"), name="f", body="def f():\n    return 2"),
    case("decorator replaced", "a.py", DECORATED, DECORATED.replace("cache", "other"), name="f", body="@other\ndef f():\n    return 1"),
    case("doc replaced", "a.py", DECORATED, DECORATED.replace("Adds up", "New"), name="f", body="# New.\ndef f():\n    return 1"),
    case("decorator stays with its symbol", "a.py", DECORATED, "def g(): ...\n\n" + DECORATED,
         name="f", body="def g(): ...\n\ndef f():\n    return 1"),
    case("annotation kept", "Box.java", BOX, BOX.replace("1", "2").replace("Old", "New"),
         name="f", body="/** New. */\nint f() {\n    return 2;\n}"),
    case("annotation at the margin", "a.kt", 'class A {\n    @B("c")\n    fun f() {\n    }\n}\n', 'class A {\n    @B("d")\n    fun f() {\n        g("e")\n    }\n}\n',
         name="f", body='@B("d")\nfun f() {\n    g("e")\n}'),
    case("attribute kept", "a.rs", "/// Doc.\n#[inline]\nfn f() {}\n", "/// Doc.\n#[inline]\nfn f() { g() }\n", name="f", body="fn f() { g() }"),
    case("go doc not doubled", "a.go", GO, GO.replace("old", "new"), name="F", body="// F is new.\nfunc F() int {\n\treturn 1\n}"),
    case("fence", "a.py", CART, NEW_CART, name="total", body=f"```python\n{NEW_TOTAL}\n```\n"),
    case("line numbers", "a.py", CART, NEW_CART, name="total",
         body="\n".join(f"{n}: {line}" for n, line in enumerate(INDENTED.split("\n"), 2))),
    case("crlf body", "a.py", CART, NEW_CART, name="total", body=NEW_TOTAL.replace("\n", "\r\n")),
    case("two on a line", "a.js", "function a() {} function b() {}\n", "function a() { c() } function b() {}\n", name="a", body="function a() { c() }"),
    case("arrow", "a.ts", "export const f = () => 1;\nf();\n", "export const f = () => 2;\nf();\n", name="f", body="export const f = () => 2;"),
    case("second name", "a.js", "const a = 1, b = 2;\n", "const a = 1, b = 3;\n", name="b", body="b = 3"),
    case("its whole line", "a.js", "const a = 1, b = 2;\n", "const a = 5, b = 2;\n", name="a", body="const a = 5, b = 2;"),
    case("literal", "a.js", "const a = 1;\n", "const a = '\\n\\1$&';\n", name="a", body="const a = '\\n\\1$&';"),
    case("wide characters", "a.py", "A = '😀語'; B = 1\n", "A = '😀語'; B = 2\n", name="B", body="B = 2"),
    case("old error stays", "a.js", "function a() {}\nlet = = 1;\n", "function a() { b() }\nlet = = 1;\n", name="a", body="function a() { b() }"),
    case("old error fixed", "a.py", "def f():\n    return 1 +\n", "def f():\n    return 1\n", name="f", body="def f():\n    return 1"),
    case("overridden", "a.py", "A = 1\n", "A = 1 +\n", name="A", body="A = 1 +", allowSyntaxErrors=True),
    case("section", "a.md", "# A\n\nx\n\n# B\n", "# A\n\n```\ny\n```\n\n# B\n", name="A", body="# A\n\n```\ny\n```"),
    case("after a method", "a.py", CART, CART.replace("1\n", "1\n\n    def n(self):\n        pass\n"), after="total", body="def n(self):\n    pass"),
    case("after the last", "a.py", CART.rstrip(), CART + "\n    def n(self): ...", after="tax", body="def n(self): ..."),
    case("before the doc", "a.py", DECORATED, "def g():\n    pass\n\n" + DECORATED, before="f", body="def g():\n    pass"),
    case("before a method", "Box.java", BOX, BOX.replace("    /**", "    void g() {\n    }\n\n    /**"), before="f", body="void g() {\n}"),
    case("after a long constant", "a.py", "A = [\n    1,\n]  # note\nC = 3\n", "A = [\n    1,\n]  # note\nB = 2\nC = 3\n", after="A", body="B = 2"),
    case("after a statement", "a.js", "export const a = 1,\n  b = 2;\n", "export const a = 1,\n  b = 2;\nconst c = 3;\n", after="a", body="const c = 3;"),
    case("after unpacking", "a.py", "a, b = (\n    1, 2)\n", "a, b = (\n    1, 2)\nc = 3\n", after="a", body="c = 3"),
    case("in a one-line class", "a.js", "class A { f() {} }\n", "class A { f() {} g() {} }\n", after="f", body="g() {}"),
    case("after the last key", "a.json", '{\n  "a": 1\n}\n', '{\n  "a": 1,\n  "b": 2\n}\n', after="a", body='"b": 2'),
    case("between members", "a.ts", "enum E {\n  A,\n  C,\n}\n", "enum E {\n  A,\n  B,\n  C,\n}\n", after="A", body="B"),
    case("delete the first", "a.py", CART, "class Cart:\n    def tax(self):\n        return 2\n", name="total", delete=True),
    case("delete the last", "a.py", CART, "class Cart:\n    def total(self):\n        return 1\n", name="tax", delete=True),
    case("delete with its doc", "a.py", f"A = 1\n\n\n{DECORATED}\n\nB = 2\n", "A = 1\n\n\nB = 2\n", name="f", delete=True),
    case("delete a first name", "a.js", "const a = 1, b = 2;\n", "const b = 2;\n", name="a", delete=True),
    case("delete a last name", "a.js", "const a = 1, b = 2;\n", "const a = 1;\n", name="b", delete=True),
    case("delete the last key", "a.json", '{\n  "a": 1,\n  "b": 2\n}\n', '{\n  "a": 1\n}\n', name="b", delete=True),
    case("delete neighbours", "a.py", "A = 1\n\nB = 2\n\nC = 3\n", "A = 1\n", edits=[{"name": "B", "delete": True}, {"name": "C", "delete": True}]),
    case("replace and insert", "a.py", "A = 1\nC = 3\n", "A = 0\nB = 2\nC = 3\n", edits=[{"after": "A", "body": "B = 2"}, {"name": "A", "body": "A = 0"}]),
]

REFUSED = [
    case("syntax", "a.py", CART, "syntax error at a.py:2", name="total", body="def total(self:\n    pass"),
    case("indentation", "a.py", CART, "syntax error", name="total", body="def total(self):\n      a = 1\n    return a"),
    case("indentation in a broken file", "a.py", CART + "print 1\n", "syntax error at a.py:4", name="total", body="def total(self):\n      a = 1\n    return a"),
    case("empty", "a.py", CART, "body is empty", name="total", body=" \n"),
    case("only the inside", "a.py", CART, "does not define total", name="total", body="count = 1"),
    case("only a comment", "a.js", "function a() {}\n", "does not define a", name="a", body="// gone"),
    case("another symbol", "a.py", CART, "Cart.tax", name="total", body="def tax(self, rate): ..."),
    case("the next symbol too", "a.py", CART, "Cart.tax would be defined twice", name="total", body="def total(self): ...\ndef tax(self): ..."),
    case("open brace", "a.js", "function a() {}\nfunction b() {}\n", "syntax error", name="a", body="function a() {"),
    case("open comment", "a.js", "function a() {}\nfunction b() {}\n/* c */\n", "function b at line 2 would be swallowed", name="a", body="function a() {} /*"),
    case("comment over code", "a.js", "function a() {} run();\n", "would change its meaning", name="a", body="function a() {} // b"),
    case("runs into the next line", "a.js", "const a = 1;\n(run)();\n", "would change its meaning", name="a", body="const a = b"),
    case("dangling decorator", "a.py", CART, "Cart.tax at line 5", name="total", body="def total(self): ...\n@property"),
    case("leaves its class", "a.js", "class A {\n  f() {}\n  g() {}\n}\n", "swallowed or cut", name="f", body="f() {}\n}\nclass B {"),
    case("flag is only for syntax", "a.py", CART, "defined twice", name="total", body="def total(self): ...\ndef tax(self): ...", allowSyntaxErrors=True),
    case("open fence in prose", "a.md", "# A\n\n# B\n", "section B", name="A", body="# A\n```"),
    case("half a fence", "a.js", "const a = 1;\n", "part of a code fence", name="a", body="```js\nconst a = 2;"),
    case("some line numbers", "a.py", CART, "line number", name="total", body="2: def total(self):\n    pass"),
    case("elided", "a.js", "function a() { b() }\n", "Send all of it", name="a", body="function a() {\n  // ... existing code ...\n}"),
    case("one of an unpacking", "a.py", "a, b = 1, 2\n", "Nothing was changed", name="a", body="a = 5"),
    case("delete one of an unpacking", "a.py", "a, b, c = f()\n", "cannot be deleted alone", name="a", delete=True),
    case("delete the only method", "a.py", "class A:\n    def f(self): ...\n", "syntax error", name="f", delete=True),
    case("ambiguous", "a.py", CART + "def tax(): ...\n", "tax has 2 definitions.*\na.py:5:9 method Cart.tax", name="tax", body="def tax(): ..."),
    case("overlap", "a.py", CART, "overlap", edits=[{"name": "Cart", "body": "class Cart: ..."}, {"name": "tax", "delete": True}]),
    case("twice", "a.py", CART, "overlap", edits=[{"name": "tax", "delete": True}] * 2),
    case("unknown in a list", "a.py", CART, "edit 2 of 2:\nNo symbol nope", edits=[{"name": "tax", "delete": True}, {"name": "nope", "delete": True}]),
    case("two verbs", "a.py", CART, "only one of", after="tax", before="tax", body="A = 1"),
]
# fmt: on


@pytest.mark.parametrize(("path", "old", "new", "arguments"), WRITTEN + slips.WRITTEN)
def test_written(root, project, path, old, new, arguments):
    write(root, {path: old.encode()})
    project.call("replace_symbol", path=path, **arguments)
    assert (root / path).read_bytes().decode() == new
    project.call("undo_edit")
    assert (root / path).read_bytes().decode() == old


@pytest.mark.parametrize(("path", "old", "message", "arguments"), REFUSED + slips.REFUSED)
def test_refused(root, project, path, old, message, arguments):
    write(root, {path: old.encode()})
    with pytest.raises(CodepithError, match=message):
        project.call("replace_symbol", path=path, **arguments)
    assert (root / path).read_bytes().decode() == old


@pytest.mark.parametrize(("path", "old", "note", "arguments"), slips.NOTED)
def test_noted(root, project, path, old, note, arguments):
    write(root, {path: old.encode()})
    reply = project.call("replace_symbol", path=path, **arguments)
    assert reply.text.split("\n")[0].split("; file hash=")[0].split("; ")[1:] == [note]


@pytest.mark.parametrize(("path", "old", "names", "arguments"), slips.RENUMBERED)
def test_renumbered(root, project, path, old, names, arguments):
    write(root, {path: old.encode()})
    warnings = project.call("replace_symbol", path=path, **arguments).data["warnings"]
    assert warnings == [f"this changes the value of {names}, set by position in the list"] * bool(names)


def hash_of(project, name):
    return re.search(r"hash=(\w+)", project.call("get_symbol_context", name=name).text)[1]


def test_lines_moved_and_the_reply(root, project):
    write(root, {"a.py": CART})
    read = hash_of(project, "total")
    write(root, {"a.py": "import os\n" + CART})
    reply = project.call("replace_symbol", name="total", body=NEW_TOTAL, hash=read)
    assert (root / "a.py").read_text() == "import os\n" + NEW_CART
    assert (
        reply.text.split("; file hash=")[0]
        == f"a.py:3-6 replaced Cart.total hash={hash_of(project, 'total')}"
    )
    assert reply.text.split("\n")[1:] == [
        f"undo={reply.data['undo']} (no break found in names, imports or calls)"
    ]


def test_a_stale_hash_shows_what_is_there(root, project):
    write(root, {"a.py": CART})
    read = hash_of(project, "total")
    write(root, {"a.py": CART.replace("1", "7")})
    with pytest.raises(CodepithError, match=r"(?s)has changed since.*\n3:         return 7$"):
        project.call("replace_symbol", name="total", body=NEW_TOTAL, hash=read)


def test_a_dry_run(root, project):
    write(root, {"a.py": "A = 1\n"})
    assert project.call("replace_symbol", name="A", body="A = 2", dryRun=True).text == (
        "dry run: the checks pass, and nothing was written\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-A = 1\n+A = 2"
    )
    assert (root / "a.py").read_text() == "A = 1\n"


@pytest.mark.parametrize(
    "store",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n", 1).replace("2\n", "2\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: codecs.BOM_UTF16_BE + text.replace("\n", "\r\n").encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.encode("latin-1"),
        lambda text: text.rstrip().encode(),
        lambda text: "# 語語 ".encode() + b"\xff\n" + text.encode(),
        lambda text: ("# coding: shift_jis\n" + text.replace("é", "ソ").replace("ü", "u")).encode(
            "shift_jis"
        ),
    ],
)
def test_the_files_form_is_kept(root, project, store):
    write(root, {"a.py": store("# é\n" + CART)})
    accent = "u" if b"shift" in store("") else "ü"
    project.call("replace_symbol", name="total", body=NEW_TOTAL.replace("empty", accent))
    assert (root / "a.py").read_bytes() == store("# é\n" + NEW_CART.replace("empty", "ü"))


@pytest.mark.parametrize(
    ("middle", "read_as"),
    [
        (b"    b = 1\n    c = 1\r\n    d = 1\n", "    b = 1\n    c = 1\n    d = 1\n"),
        (b"    b = '\xe9\x81'\r\n", "    b = 'é\x81'\n"),
        ("    b = '語語".encode() + b"\xff'\r\n", "    b = '語語ÿ'\n"),
    ],
    ids=["mixed line ends", "a byte that the encoding lacks", "a damaged byte"],
)
def test_lines_that_stay_keep_their_bytes(root, project, middle, read_as):
    write(root, {"a.py": b"def f():\r\n    a = 1\r\n" + middle + b"    z = 1\r\n"})
    project.call("replace_symbol", name="f", body=f"def f(x):\n    x += 1\n    a = 2\n{read_as}    z = 2")
    new = b"def f(x):\r\n    x += 1\r\n    a = 2\r\n" + middle + b"    z = 2\r\n"
    assert (root / "a.py").read_bytes() == new


@pytest.mark.parametrize("dry_run", [True, False])
@pytest.mark.parametrize(
    ("tool", "arguments"), [("replace_symbol", {"body": "A = 2"}), ("rename_symbol", {"newName": "B"})]
)
def test_a_read_only_file(root, project, tool, arguments, dry_run):
    write(root, {"a.py": "A = 1\n"})
    (root / "a.py").chmod(0o444)
    with pytest.raises(CodepithError, match=r"a\.py is read-only"):
        project.call(tool, name="A", dryRun=dry_run, **arguments)


def test_text_that_the_encoding_cannot_hold(root, project):
    write(root, {"a.py": b"A = '\xe9'\n"})
    with pytest.raises(CodepithError, match="cp1252, which cannot hold '語'"):
        project.call("replace_symbol", name="A", body="A = '語'")


@posix_only
def test_modes_and_links_are_kept(root, project):
    write(root, {"real/a.py": "A = 1\n"})
    (root / "real/a.py").chmod(0o751)
    link(root / "link.py", "real/a.py")
    project.call("replace_symbol", path="link.py", line=1, body="A = 2")
    assert (os.readlink(root / "link.py"), (root / "real/a.py").read_text()) == ("real/a.py", "A = 2\n")
    assert ((root / "real/a.py").stat().st_mode & 0o777, os.listdir(root / "real")) == (0o751, ["a.py"])


def test_a_bad_last_edit_writes_nothing(root, project):
    write(root, {"a.py": "A = 1\n", "b.py": "B = 1\n"})
    with pytest.raises(CodepithError, match=r"syntax error at b\.py"):
        project.call("replace_symbol", edits=[{"name": "A", "body": "A = 2"}, {"name": "B", "body": "B = ("}])
    assert (root / "a.py").read_text() == "A = 1\n"


def test_worktrees(root, project):
    write(root, {"a.py": "A = 1\n"})
    commit(root)
    for other in (root / "inner", root.parent / "outer"):
        git(root, "worktree", "add", "-q", str(other))
        with pytest.raises(CodepithError, match=r"another worktree|outside the root"):
            project.call("replace_symbol", path=str(other / "a.py"), line=1, body="A = 2")
    assert f"(written in the worktree {root})" in project.call("replace_symbol", name="A", body="A = 2").text
    assert (root / "inner/a.py").read_text() == "A = 1\n"


@pytest.mark.parametrize("tool", ["replace_symbol", "rename_symbol", "undo_edit"])
def test_batches_and_read_only_projects_do_not_write(root, project, tool):
    write(root, {"a.py": "A = 1\n"})
    project.call("replace_symbol", name="A", body="A = 2")
    arguments = {
        "replace_symbol": {"name": "A", "delete": True},
        "rename_symbol": {"name": "A", "newName": "B"},
    }
    calls = [
        {"tool": tool, "args": arguments.get(tool, {})},
        {"tool": "find_definition", "args": {"name": "A"}},
    ]
    assert "a.py:1:1" in project.call("batch", calls=calls).text
    with Project(root, read_only=True) as reader, pytest.raises(CodepithError, match="read-only"):
        reader.call(tool, **arguments.get(tool, {}))
    assert (root / "a.py").read_text() == "A = 2\n"
