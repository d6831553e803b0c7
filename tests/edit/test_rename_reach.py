"""Places that a rename must not leave behind, and names that would put a symbol out of reach."""
# ruff: noqa: E501

import pytest

from codepith import CodepithError
from tests.edit.test_rename import check_refused, filled, on_disk
from tests.systems import link
from tests.trees import write

PASTED = (
    "void on_open(void) {}\nvoid on_close(void) {}\n#define RUN(e) on_ ## e()\nvoid f(void) { RUN(close); }\n"
)
STAR = {"a.py": "def Total(): ...\n"}
GO = {"go.mod": "module m\n"}

# fmt: off
CERTAIN = {
    "go embedded": ("a.go:total", {**GO, "a.go": "package m\ntype OLD struct{}\n", "b.go": "package m\ntype B struct{ OLD }\nfunc f(b B) B { return B{OLD: b.OLD} }\n"}),
    "__all__ after a star": ("total", {"a.py": "def OLD(): ...\n", "b.py": "from a import *\n__all__ = ['OLD']\n"}),
    "__all__": ("a.py:total", {"a.py": "__all__ = ['OLD']\ndef OLD(): ...\n", "b.py": "from a import OLD\n__all__ = []\n__all__ += ['OLD']\n", "c.py": "__all__ = ['total']\ntotal = 1\n"}),
    "stub": ("total", {"a.py": "def OLD(): ...\n", "a.pyi": "def OLD() -> None: ...\n"}),
    "another build": ("j/a.go:total", {**GO, "j/a.go": "//go:build a\n\npackage j\nvar OLD = 1\n", "j/b.go": "//go:build !a\n\npackage j\nvar OLD = 2\n", "j/gen.go": "//go:build ignore\n\npackage main\nvar total = 3\n"}),
    "constructors": ("a.h:total", {"a.h": "class OLD { OLD(); ~OLD(); };\n", "a.cpp": '#include "a.h"\nOLD::OLD() {}\nOLD::~OLD() {}\n'}),
    "c# pattern": ("A.total", {"A.cs": "class A { public int OLD; bool F(A a) => a is { OLD: 1 }; }\n"}),
    "rust shorthand": ("A.total", {"a.rs": "struct A { OLD: i32 }\nfn f(total: i32) -> A { A { SHORT } }\n"}),
    "shorthand": ("A.total", {"a.ts": "interface A { OLD: number }\nfunction f(total: number): A { return { SHORT }; }\nfunction g({ SHORT }: A) { return total; }\n"}),
    "rust format": ("total", {"a.rs": 'const OLD: i32 = 1;\nfn f() { println!("{OLD}"); }\n'}),
    "kotlin template": ("total", {"a.kt": 'val OLD = 1\nval s = "$OLD"\n'}),
    "kotlin argument": ("A.total", {"a.kt": "data class A(val OLD: Int)\nfun f(total: Int) = A(OLD = total)\n"}),
    "swift label": ("A.total", {"a.swift": "struct A { var OLD: Int }\nlet a = A(OLD: 1)\n"}),
    "go literal": ("A.total", {**GO, "a.go": 'package m\ntype A struct{ OLD int }\ntype B struct{ total int }\nvar a, b = map[string]*A{"a": {OLD: 2}}, B{total: 1}\n'}),
}
POSSIBLE = {
    "its own alias": ("total", {"a.ts": "export function OLD() {}\n", "b.ts": "export { OLD as OLD } from './a';\n", "c.ts": "import { OLD } from './b';\n"}),
    "protocol": ("P.total", {"a.py": "from typing import Protocol\nclass P(Protocol):\n  def OLD(s): ...\nclass A:\n  def OLD(s): ...\nA().OLD()\n"}),
    "interface": ("P.total", {"a.ts": "interface P { OLD(): void }\nclass A { OLD() {} }\nnew A().OLD();\n"}),
    "lost module": ("total", {"src/p/a.py": "def OLD(): ...\n", "t/b.py": "from a import OLD\nOLD()\n", "t/c.py": "from math import total\n"}),
    "a word for a macro": ("total", {"a.rs": "fn OLD() {}\ncheck!(a, OLD);\n"}),
    "ruby accessor": ("A.total", {"a.rb": "class A\n  attr_reader :OLD\n  def initialize; @OLD = 1; end\nend\n"}),
}
# fmt: on


def spelt(files, name):
    short = "total" if name == "total" else f"{name}: total"
    return {path: text.replace("SHORT", short) for path, text in filled(files, name).items()}


@pytest.mark.parametrize(("name", "files"), CERTAIN.values(), ids=CERTAIN)
def test_renamed_at_once(root, project, name, files):
    write(root, spelt(files, "total"))
    project.call("rename_symbol", name=name, newName="amount")
    assert on_disk(root, files) == spelt(files, "amount")


@pytest.mark.parametrize(("name", "files"), POSSIBLE.values(), ids=POSSIBLE)
def test_renamed_after_a_decision(root, project, name, files):
    write(root, spelt(files, "total"))
    assert project.call("rename_symbol", name=name, newName="amount").data["status"] == "undecided"
    project.call("rename_symbol", name=name, newName="amount", possible="include")
    assert on_disk(root, files) == spelt(files, "amount")


def test_the_importers_of_an_exported_key_still_work(root, project):
    user = "const { total } = require('./a');\ntotal();\n"
    write(root, {"a.js": "function total() {}\nmodule.exports = { total };\n", "b.js": user})
    reply = project.call("rename_symbol", name="total", newName="amount")
    assert on_disk(root, ["a.js", "b.js"]) == {
        "a.js": "function amount() {}\nmodule.exports = { total: amount };\n",
        "b.js": user,
    }
    assert reply.data["aliased"] == 2


@pytest.mark.parametrize(
    ("files", "new_name", "message"),
    [
        ({**GO, "a/a.go": "package a\nfunc Total() {}\n", "b.go": 'package m\nimport "m/a"\nvar _ = a.Total\n'}, "sum", "out of reach of b.go:3"),
        ({"a.py": "class A:\n  def Total(s): ...\nA().Total()\n"}, "__sum", "out of reach of a.py:3"),
        ({**STAR, "b.py": "from a import *\nTotal()\n"}, "_sum", "left out of `import \\*`, and out of reach of b.py:2"),
        ({**STAR, "p/__init__.py": "from a import *\n", "b.py": "import p\np.Total()\n"}, "_sum", "out of reach of b.py:2"),
        ({**STAR, "p.py": "from a import *\n", "b.py": "from p import Total\n"}, "_sum", "out of reach of b.py:1"),
        ({**STAR, "p.py": "from a import Total\n", "b.py": "from p import *\nTotal()\n"}, "_sum", "out of reach of b.py:2"),
        ({**STAR, "b.py": "from a import *\nlen([])\n"}, "len", "is taken.*\nb.py:2 "),
        ({"a.go": 'package m\nimport "x"\ntype A struct {\n\t*x.Total `json:"t"`\n}\n'}, "Sum", "is an embedded field"),
        ({"a.tsx": "function Total() {}\nconst a = <Total />;\n"}, "sum", "would be an HTML tag"),
        ({"a.py": "class A:\n  def Total(s): ...\nclass B(A):\n  def f(self): self.n: int = 1\n"}, "n", "is taken.*\na.py:4 "),
        ({"a.js": "class A { Total() { this.n = 1; } }\n"}, "n", "is taken.*\na.js:1 "),
        ({"a.py": "class A:\n  def Total(s): ...\nclass M:\n  def n(s): ...\nclass C(M, A): ...\n"}, "n", "is taken.*\na.py:4 method M.n"),
        ({"a.ts": "export function Total() {}\n", "b.ts": "export const n = 1;\n", "i.ts": "export * from './a';\nexport * from './b';\n"}, "n", "is taken.*\nb.ts:1 "),
        ({"a.js": "class A { Total() {} }\n"}, "constructor", "reserves it"),
        ({"a.c": "int Total(int a) { return a; }\n"}, "while", "reserves it"),
        ({"A.cs": "class A { void Total() {} }\n"}, "class", "reserves it"),
    ],
)  # fmt: skip
def test_refused(root, project, files, new_name, message):
    check_refused(root, project, files, "Total", new_name, message)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "__all__ = ['OLD']\ndef OLD(): ...\n", "b.py": "from a import *\nOLD()\n"},
        {"a.py": "def OLD(): ...\n", "b.py": "from a import *\nfrom a import OLD\nOLD()\n"},
        {"a.py": "def OLD(): ...\n", "b.py": "from a import *\n", "c.py": "import a\na.OLD()\n"},
    ],
    ids=["listed", "also by name", "through its module"],
)
def test_a_private_name_that_stays_in_reach(root, project, files):
    write(root, filled(files, "total"))
    project.call("rename_symbol", name="total", newName="_sum")
    assert on_disk(root, files) == filled(files, "_sum")


@pytest.mark.parametrize(
    ("path", "text", "name", "warning"),
    [
        ("test_a.py", "def test_a(): ...\n", "test_a", "check is no longer named as a test"),
        ("a.go", "package m\nfunc init() {}\n", "init", "the language called init by that name, and will not call check"),
        ("a.c", PASTED, "on_close", "the macro RUN at a.c:3 may build the old name from parts"),
        ("a.c", PASTED, "on_open", ""),
        ("a.go", "package m\ntype I interface{ F() }\ntype T struct{}\nfunc (T) F() {}\n", "I.F", "a library's type that is used as I would no longer fit it"),
    ],
)  # fmt: skip
def test_a_name_that_had_a_meaning(root, project, path, text, name, warning):
    write(root, {path: text})
    lines = project.call("rename_symbol", name=name, newName="check").text.split("\n")
    assert [line for line in lines if line.startswith("warning")] == [f"warning: {warning}"] * bool(warning)


def test_an_import_through_a_link_needs_a_decision(root, project):
    write(root, {"a.py": "def total(): ...\n", "b.py": "from link import total\ntotal()\n"})
    link(root / "link.py", "a.py")
    reply = project.call("rename_symbol", name="total", newName="amount")
    assert (reply.data["status"], reply.data["possible"]["total"]) == ("undecided", 2)


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.go", "package m\ntype A int\nfunc (A) String() string { return A(1).String() }\n", "String"),
        ("a.rs", "struct A;\nimpl Ord for A { fn cmp(&self) {} }\nfn f(a: A) { a.cmp() }\n", "cmp"),
        ("a.rs", "struct A;\nimpl Iterator for A { type Item = u8; }\n", "Item"),
        ("a.cs", "class A : IDisposable { public void Dispose() {} void F() { Dispose(); } }\n", "Dispose"),
        ("a.js", "class A { toJSON() {} }\n", "toJSON"),
        ("a.rb", "class A\n  def to_s; end\nend\n", "to_s"),
        ("a.php", "<?php class A { function __toString() {} }\n", "__toString"),
    ],
)
def test_a_method_that_a_library_calls_needs_a_decision(root, project, path, text, name):
    write(root, {path: text})
    reply = project.call("rename_symbol", name=name, newName="Text")
    assert (reply.data["status"], reply.data["outside_override"]["name"]) == ("undecided", name)


def test_a_variant_that_is_matched_by_its_bare_name(root, project):
    files = {"a.rs": "enum E { OLD, B }\nfn f(e: E) -> u8 { use E::*; match e { OLD => 1, B => 2 } }\n"}
    write(root, filled(files, "Total"))
    project.call("rename_symbol", name="Total", newName="Sum", possible="include")
    assert on_disk(root, files) == filled(files, "Sum")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (2, "is a constructor. Rename its class, at a.h:1"),
        (3, "is a destructor"),
        (4, "calls A.operator== by that name"),
    ],
)
def test_special_members_outside_their_class(root, project, line, message):
    source = '#include "a.h"\nA::A() {}\nA::~A() {}\nbool A::operator==(A a) { return 1; }\n'
    write(root, {"a.h": "class A { A(); ~A(); bool operator==(A a); };\n", "a.cpp": source})
    with pytest.raises(CodepithError, match=message):
        project.call("rename_symbol", path="a.cpp", line=line, newName="B")


def test_a_static_overload_keeps_its_calls(root, project):
    files = {
        "a.h": "namespace n {\nint total(int a, int b);\nclass A { int f(); };\n}\n",
        "a.cpp": '#include "a.h"\nnamespace n {\nstatic int OLD(int a) { return a; }\nint A::f() { return OLD(1); }\n}\n',
    }
    write(root, filled(files, "total"))
    project.call("rename_symbol", name="a.cpp:total", newName="amount", possible="include")
    assert on_disk(root, files) == filled(files, "amount")
