"""What a change itself wrote or left behind: names, imports, new calls and results."""
# ruff: noqa: E501

import pytest

from codepith.graph.edges import Reason
from tests.trees import commit, write

UNDEFINED, NO_MODULE, NO_EXPORT = "nothing defines or imports it", "no such module", "not in its module"
NO_MEMBER, UNUSED = "its type has no such member", "imported and not used"
TWICE, TYPE_ONLY = "imported twice, as different things", "imported only as a type, and called"

PYTHON = {
    "a.py": "import os\nfrom lib import S, f\nf(os.sep), S\n",
    "lib.py": "def f(x): ...\nclass S:\n    def __init__(self, items, size): ...\n    def g(self): ...\n",
}
TYPED = {
    "a.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from lib import S\ndef h(s: 'S'):\n    return 1\n",
    "lib.py": PYTHON["lib.py"],
}
PACKAGE = {"app/a.py": "from app import b\nb.f()\n", "app/__init__.py": "", "app/b.py": "def f(): ...\n"}
GO = {
    "a.go": 'package m\nimport "fmt"\nimport "ex.com/m/db"\nfunc A() { fmt.Println(db.Get(1), B()) }\n',
    "b.go": "package m\nfunc B() int { return 1 }\n",
    "db/db.go": "package db\ntype Row struct{ ID int }\nfunc Get(id int) Row { return Row{} }\n",
    "go.mod": "module ex.com/m\n",
}
SCRIPT = {
    "a.ts": "import { f } from './lib';\nexport const a = () => f(1);\n",
    "lib.ts": "export function f(x: number) {}\nexport function g() {}\nfunction hidden() {}\nexport class S { constructor(a: number) {} }\n",
}
JAVA = {
    "p/A.java": "package p;\nimport java.util.List;\nclass A { List<B> g() { return new B(1).all(); } }\n",
    "p/B.java": "package p;\nclass B { B(int a) {} B(int a, int b) {} Object all() {} }\n",
}
EXISTS = {
    "e.go": "package m\nfunc Exists(id int) bool { return true }\n",
    "u.go": "package m\nfunc U() {\n\tif !Exists(1) {\n\t}\n\tExists(2)\n}\n",
}
TOTAL = {"t.py": "def total() -> int: ...\n", "u.py": "from t import total\nprint(total())\ntotal()\n"}


def edited(files, old, new, **others):
    """The files, and one change in the first. `others` are there from the start."""
    path = next(iter(files))
    assert old in files[path]
    return files | {name.replace("_", "."): text for name, text in others.items()}, {path: files[path].replace(old, new)}  # fmt: skip


def added(files, line, **others):
    return edited(files, first := next(iter(files.values())), f"{first}{line}\n", **others)


def broken(name, cause, *places):
    return [f"broken: {len(places)} use{'s' * (len(places) > 1)} of {name} ({cause})", *places]


def possible(name, cause, *places):
    heading, *places = broken(name, cause, *places)
    return [heading.replace("broken", "possible breaks", 1), *places]


# fmt: off
CASES = {
    "no import": (*added(PYTHON, "class Box(Generic[int]): ..."), broken("Generic", UNDEFINED, "a.py:4")),
    "an import that others have": (*added(PYTHON, "Generic", c_py="from typing import Generic\nGeneric\n"), broken("Generic", f"{UNDEFINED}; other files import it from typing", "a.py:4")),
    "a lost import": (*edited(PYTHON, "S, f", "S"), broken("f", f"{UNDEFINED}; lib.py has one", "a.py:3")),
    "a lost glob": (*edited({"a.py": "from lib import *\nf(1)\n", "lib.py": PYTHON["lib.py"]}, "from lib import *", "# "), broken("f", f"{UNDEFINED}; lib.py has one", "a.py:2")),
    "a lost local": (*edited({"a.py": "def f():\n    n = 1\n    return n\n"}, "    n = 1\n", ""), broken("n", UNDEFINED, "a.py:2")),
    "built in": (*added(PYTHON, "print(len(__file__), KeyError)"), []),
    "in a quoted type": (*added(PYTHON, 'def h() -> "tuple[S, None]": ...'), []),
    "a literal's text": (*added(PYTHON, 'from typing import Annotated, Literal\ndef h(a: Literal["fast", "slow"], b: Annotated[int, "some doc"]): ...'), []),
    "a quoted type's lost import": (*edited(TYPED, "from lib import S", "pass"), broken("S", f"{UNDEFINED}; lib.py has one", "a.py:4")),
    "in an f-string": (*added(PYTHON, 'f"{nope}"'), broken("nope", UNDEFINED, "a.py:4")),
    "undefined before": (*added({"a.py": "_('a')\n"}, "_('b')"), []),
    "a global of the project": (*added(PYTHON, "_('a')", b_py="_('b')\n", c_py="_('c')\n"), []),
    "under a library's glob": (*added({"a.py": "from tkinter import *\n"}, "Tk()"), []),
    "under the project's glob": (*added({"a.py": "from lib import *\n", "lib.py": PYTHON["lib.py"]}, "f(Tk)"), broken("Tk", UNDEFINED, "a.py:2")),
    "assigned as a global": (*added(PYTHON, "def h():\n    global n\n    n = 1\nprint(n)"), []),
    "a new file": (PYTHON, {"new.py": "import sys\nos.sep\n"}, [*broken("os", f"{UNDEFINED}; other files import os", "new.py:2"), "unused imports: sys in new.py"]),
    "go": (*edited(GO, "B()", "C(), strings.Title"), [*broken("C", UNDEFINED, "a.go:4"), *broken("strings", UNDEFINED, "a.go:4")]),
    "go beside an ignored file": (*edited(GO, "B()", "C()", _gitignore="gen.go\n", gen_go="package m\n"), possible("C", UNDEFINED, "a.go:4")),
    "a go file that left its package": (GO, {"a.go": None, "cmd/a.go": GO["a.go"]}, broken("B", f"{UNDEFINED}; b.go has one", "cmd/a.go:4")),
    "a lost parameter": (*edited({"a.ts": "export const a = (size) => size;\n"}, "(size)", "()"), broken("size", UNDEFINED, "a.ts:1")),
    "bound by a type": (*added(SCRIPT, "type K<T> = T extends Array<infer Item> ? Item : { [Key in 'a']: Key };"), []),
    "go's package of another name": (*edited(GO, "func A() {", 'import "k8s.io/api/core/v1"\nfunc A(v1.Pod) {'), []),
    "typescript": (*added(SCRIPT, "g(window, setTimeout, new Map());"), possible("g", f"{UNDEFINED}; lib.ts has one", "a.ts:3")),
    "typescript's lost import": (*edited(SCRIPT, "import { f } from './lib';", "//"), broken("f", f"{UNDEFINED}; lib.ts has one", "a.ts:2")),
    "an ambient name": (*added(SCRIPT, "VERSION;", env_ts="declare const VERSION: string;\n"), []),
    "java": (*edited(JAVA, "import java.util.List;", ""), broken("List", UNDEFINED, "p/A.java:3")),
    "java's guess": (*edited(JAVA, "List<B>", "List<Set<String>>"), possible("Set", UNDEFINED, "p/A.java:3")),
    "java under a glob": (*edited(JAVA, "util.List", "util.*"), []),
    "rust": (*edited({"a.rs": "use std::fmt::Error;\nfn f() -> Option<Error> { None }\n"}, "use std::fmt::Error;", "//"), broken("Error", UNDEFINED, "a.rs:2")),
    "php": (*edited({"a.php": "<?php\nnamespace A;\nuse B\\C;\nnew C();\n"}, "use B\\C;", ""), possible("C", UNDEFINED, "a.php:4")),
    "ruby cannot know": (*added({"a.rb": "puts 1\n"}, "Foo.bar(baz)"), []),

    "no such name there": (*edited(PYTHON, "f\nf(", "h\nh("), broken("h", NO_EXPORT, "a.py:2", "a.py:3")),
    "no such member of a module": (*added(PACKAGE, "b.g(), b.__name__"), broken("g", NO_EXPORT, "app/a.py:3")),
    "a module that makes names up": (*added({"a.py": "import b\nb.x\n"}, "b.y", b_py="def __getattr__(name): ...\n"), []),
    "no such module": (*added(PACKAGE, "from app.c import x\nfrom .d import y\nfrom requests.z import z\nx, y, z"), [*broken("app.c", NO_MODULE, "app/a.py:3"), *broken(".d", NO_MODULE, "app/a.py:4")]),
    "a generated module": (*added(PACKAGE | {".gitignore": "_version.py\n", "app/_version.py": ""}, "from ._version import v\nfrom . import _version\nv, _version"), []),
    "not exported": (*edited(SCRIPT, "{ f } from './lib';", "{ f, hidden } from './lib';\nhidden();"), broken("hidden", NO_EXPORT, "a.ts:1", "a.ts:2")),
    "a misspelt path": (*edited(SCRIPT, "./lib", "./lob"), broken("./lob", NO_MODULE, "a.ts:1")),
    "under an alias": (*added({"a.ts": "import '@/ui/x';\n", "src/ui/x.ts": "1;\n"}, "import '@/ui/y';"), possible("@/ui/y", NO_MODULE, "a.ts:2")),
    "a picture": (*added(SCRIPT, "import './logo.png';", logo_png=b"\x89PNG\0"), []),
    "not in a go package": (*edited(GO, "db.Get(1)", "db.Got(1)"), broken("Got", NO_EXPORT, "a.go:4")),
    "no such go package": (*edited(GO, 'import "fmt"', 'import "fmt"\nimport _ "ex.com/m/web"'), broken("ex.com/m/web", NO_MODULE, "a.go:3")),
    "no such field": (*edited(GO, "db.Get(1)", "db.Get(1).Nome"), possible("Nome", NO_MEMBER, "a.go:4")),
    "no such method": (*added(PYTHON, "S([], 1).gone()"), possible("gone", NO_MEMBER, "a.py:4")),
    "a removed file": ({"a.ts": "import './setup';\nexport * from './setup.js';\n", "setup.ts": "1;\n"}, {"setup.ts": None}, [*broken("./setup", NO_MODULE, "a.ts:1"), *broken("./setup.js", NO_MODULE, "a.ts:2")]),
    "a removed header": ({"a.c": '#include "a.h"\n', "a.h": "#include <stdio.h>\n"}, {"a.h": None}, broken("a.h", NO_MODULE, "a.c:1")),
    "a moved importer": (SCRIPT, {"a.ts": None, "ui/a.ts": SCRIPT["a.ts"]}, broken("./lib", NO_MODULE, "ui/a.ts:1")),
    "a lost re-export": (*edited({"index.ts": "export { f, g } from './lib';\n", "lib.ts": SCRIPT["lib.ts"], "u.ts": "import { g } from '.';\ng();\n"}, "f, g", "f"), broken("g", f"{NO_EXPORT}; index.ts no longer offers it", "u.ts:1", "u.ts:2")),
    "an import that others took": (*edited(PYTHON, "S, f\nf(os.sep), S", "f\nf(os.sep)", u_py="from a import S\n"), broken("S", f"{NO_EXPORT}; a.py no longer offers it", "u.py:1")),

    "unused": (*edited(PYTHON, "os.sep", "1"), ["unused imports: os in a.py"]),
    "unused before": (*edited({"a.py": "import os, re\nre\n"}, "os, re", "re, os"), []),
    "passed on": (*edited(PYTHON, "), S", ")", u_py="from a import S\n"), []),
    "named in a string": (*edited(PYTHON, "), S", ")\n__all__ = ['S']"), []),
    "for its effect": (*added(PYTHON, "import readline  # noqa: F401"), []),
    "unused in go": (*edited(GO, "fmt.Println", "// fmt\nprintln"), broken("fmt", UNUSED, "a.go:2")),
    "unused in typescript": (*edited(SCRIPT, "f(1)", "1"), ["unused imports: f in a.ts"]),
    "unused in java": (*edited(JAVA, "List<B>", "B"), ["unused imports: List in p/A.java"]),

    "a constructor": (*added(PYTHON, "S([])"), broken("S.__init__", "as now called; lacks size", "a.py:4")),
    "a dataclass": (*added({"a.py": "from dataclasses import dataclass\n@dataclass\nclass S:\n    items: list\n    size: int\n"}, "S([])"), broken("S", "as now called; lacks size", "a.py:6")),
    "a dataclass's new field": (*edited({"a.py": "from dataclasses import dataclass\n@dataclass\nclass S:\n    a: int\nS(1)\n"}, "int\n", "int\n    b: int\n"), broken("S", "new signature; lacks b", "a.py:6")),
    "an argument on its own line": (*edited({"a.py": "from lib import S\nS(\n    [],\n    1,\n)\n", "lib.py": PYTHON["lib.py"]}, "    1,\n", ""), broken("S.__init__", "as now called; lacks size", "a.py:2")),
    "through the class": (*added(PYTHON, "S.g(S([], 1)), S([], 1).g()"), []),
    "wrong before": (*edited({"a.py": "def f(): ...\nf(1)\n"}, "f(1)", "f(2)"), []),
    "a decorated callee": (*added({"a.py": "import click\n@click.command()\ndef f(a): ...\n"}, "f()"), []),
    "a new call in go": (*edited(GO, "db.Get(1)", "db.Get()"), broken("Get", "as now called; lacks id", "a.go:4")),
    "a generic call in go": (*added({"a.go": "package m\nfunc F[T any](a, b T) {}\n"}, "func G() { F[int](1) }"), broken("F", "as now called; lacks b", "a.go:3")),
    "a new call in typescript": (*added(SCRIPT, "import { S } from './lib';\nnew S();"), broken("S.constructor", "as now called; lacks a", "a.ts:4")),
    "a literal with a type": (*added({"a.ts": "const f: (a: 1, b: 2) => void = (a) => {};\n"}, "f(1, 2);"), []),
    "javascript allows fewer": (*added({"a.js": "function f(a) {}\n"}, "f();"), []),
    "no overload": (*edited(JAVA, "B(1)", "B()"), broken("B.B", "as now called; lacks a, b", "p/A.java:3")),
    "another overload": (*edited(JAVA, "B(1)", "B(1, 2)"), []),

    "two results": (*edited(EXISTS, "bool { return true", "(bool, error) { return true, nil"), [*broken("Exists", "new signature; expects 1 result, gets 2", "u.go:3"), "1 call still fits, by number and names of arguments"]),
    "another result": (*edited(TOTAL, "int", "str"), [*possible("total", "new signature; it now returns str, not int", "u.py:2"), "1 call still fits, by number and names of arguments"]),
    "a call in a template": (*edited({"cart.ts": "export class Cart {\n  save() {}\n}\n", "cart.html": '<a (click)="save()"></a>\n'}, "save()", "save(id: number)"), possible("Cart.save", f"new signature; its arguments were not checked; {Reason.TEMPLATE}", "cart.html:1")),
    "a removed name in a string": (*edited({"jobs.py": "def sweep(): ...\n", "a.py": "TASK = 'jobs.sweep'\n"}, "def sweep(): ...", "#"), possible("sweep", f"removed; {Reason.STRING}", "a.py:1")),
    "bound late": (*added({"a.py": "x = []\n"}, "def f():\n    return [(k, n) for i, (k, v) in x if (n := v)]"), []),
    "a result that only a compiler can compare": (*edited(TOTAL, "int", "int | None"), ["not checked: 1 call of total (it now returns int|None, not int): u.py:2", "1 call still fits, by number and names of arguments"]),
    "a narrower result": (*edited(TOTAL | {"t.py": "def total() -> int | None: ...\n"}, " | None", ""), []),
    "a nested function": (*edited({"a.ts": "function f() {\n  const g = (a: 1) => a;\n  g(1);\n}\n"}, "a: 1", "a: 1, b: 2"), broken("f.g", "new signature; lacks b", "a.ts:3")),
    "a nested function that is gone": (*edited({"a.py": "def f():\n    def g(): ...\n    g()\n"}, "    def g(): ...\n", ""), broken("g", UNDEFINED, "a.py:2")),
    "a new call of a nested function": (*edited({"a.py": "def f():\n    def g(): ...\n    g()\n"}, "    g()", "    g(1)"), broken("f.g", "as now called; passes 1, takes 0", "a.py:3")),
    "a nested function that moved out": (*edited({"a.py": "def f():\n    def g(): ...\n    g()\n"}, "def f():\n    def g(): ...", "def g(a): ...\ndef f():"), broken("g", "added; lacks a", "a.py:3")),
    "a nested function that shadowed another": (*edited({"a.py": "def f():\n    def g(x): ...\n    g(1)\ndef g(): ...\n"}, "    def g(x): ...\n", ""), possible("f.g", "removed; it now means the one at line 3", "a.py:2")),
    "imported twice": (*edited(SCRIPT, "export", "import { g as f } from './lib';\nexport"), broken("f", TWICE, "a.ts:1", "a.ts:2")),
    "rebound in python": (*added(PYTHON, "from math import (\n    S,\n)"), possible("S", TWICE, "a.py:2", "a.py:5")),
    "a fallback": (*added(PYTHON, "try:\n    from a1 import x\nexcept ImportError:\n    from a2 import x\nx"), []),
    "only for type checking": (*edited(TYPED, "return 1", "return S([], 1), S.g(s)"), broken("S", TYPE_ONLY, "a.py:5", "a.py:5")[:-1]),
    "a value of such a type": (*edited(TYPED, "return 1", "return s.g()"), []),
    "imported again where it is called": (*edited(TYPED, "return 1", "from lib import S\n    return S([], 1)"), []),
    "now only a type": (*edited(SCRIPT, "import {", "import type {"), broken("f", TYPE_ONLY, "a.ts:2")),
    "a caller that was rewritten for it": (TOTAL, {"t.py": "def total() -> str: ...\n", "u.py": "from t import total\nprint(int(total()))\n"}, []),
}
# fmt: on


def findings(reply):
    """The check's lines, with only the place of each use."""
    lines = reply.text.split("\n")
    first = next(at for at, line in enumerate(lines) if line.startswith(("broken", "poss", "unused", "no")))
    lines = [line for line in lines[first:] if not line.startswith(("no break", "tests:", "run:"))]
    return [line.split()[0].rstrip(":") if "." in line.split(":")[0] else line for line in lines]  # fmt: skip


def change(root, files):
    for path in (path for path, text in files.items() if text is None):
        (root / path).unlink()
    write(root, {path: text for path, text in files.items() if text is not None})


@pytest.mark.parametrize(("before", "after", "expected"), CASES.values(), ids=CASES)
def test_findings(root, project, before, after, expected):
    write(root, before)
    commit(root)
    change(root, after)
    assert findings(project.call("changed_files")) == expected


BODY = "".join(f"    x += {number}\n" for number in range(9))
GO_BODY = "".join(f"\tx += {number}\n" for number in range(9))


@pytest.mark.parametrize(
    ("before", "after", "places"),
    [
        (
            {"one/m.py": f"def old(x):\n{BODY}", "a.py": "from one.m import old\nold(1)\n", "b.py": "from one import m\nm.old(1)\n"},
            {"one/m.py": None, "two/m.py": f"def new(x):\n{BODY}", "b.py": "from two import m\nm.old(1)\n"},
            ["a.py:1", "a.py:2", "b.py:2"],
        ),
        (
            {"go.mod": "module m\n", "one/m.go": f"package one\nfunc Old(x int) {{\n{GO_BODY}}}\n", "one/b.go": "package one\nfunc B() { Old(1) }\n", "a.go": 'package m\nimport "m/one"\nfunc A() { one.Old(1) }\n'},
            {"one/m.go": None, "two/m.go": f"package two\nfunc New(x int) {{\n{GO_BODY}}}\n"},
            ["a.go:3", "one/b.go:2"],
        ),
        (
            {"one/m.ts": f"export function old(x) {{\n{BODY}}}\n", "a.ts": "import { old } from './one/m';\nold(1);\n"},
            {"one/m.ts": None, "two/m.ts": f"export function fresh(x) {{\n{BODY}}}\n", "a.ts": "import { old } from './two/m';\nold(1);\n"},
            ["a.ts:1", "a.ts:2"],
        ),
    ],
    ids=["python", "go", "typescript"],
)  # fmt: skip
def test_a_function_that_is_renamed_and_then_moved_with_its_file(root, project, before, after, places):
    write(root, before)
    commit(root)
    change(root, after)
    found = findings(project.call("changed_files"))
    assert found[0].startswith(f"broken: {len(places)} uses of ") and found[1:] == places


def test_an_edits_reply_has_the_same_check(root, project):
    write(root, PYTHON)
    reply = project.call("replace_symbol", name="f", body="def f(x):\n    return S([]), Generic")
    assert findings(reply) == [
        *broken("S.__init__", "as now called; lacks size", "lib.py:2"),
        *broken("Generic", UNDEFINED, "lib.py:2"),
    ]


def test_when_all_is_well_the_check_takes_two_lines(root, project):
    write(root, PYTHON | {"test_lib.py": "from lib import f\ndef test_f():\n    f(1)\n"})
    reply = project.call("replace_symbol", name="f", body="def f(x):\n    return S([], x)")
    assert reply.text.split("\n")[-2:] == [
        f"undo={reply.data['undo']} (no break found in names, imports or calls; tests: 1)",
        "run: pytest test_lib.py::test_f",
    ]


@pytest.mark.parametrize(
    ("path", "text", "checked"),
    [("a.py", "from tkinter import *\n", "imports or calls"), ("a.rb", "puts 1\n", "calls")],
)
def test_only_what_was_looked_at_is_said_to_be_well(root, project, path, text, checked):
    commit(root)
    write(root, {path: text})
    assert project.call("changed_files").text.split("\n")[-1] == f"no break found in {checked}"
