"""Changes that break a call in some other way than by a new parameter where the function stands."""
# ruff: noqa: E501

import pytest

from tests.trees import commit, write

PYTHON = {"a.py": "def f(x): ...\n", "b.py": "from a import f\nf(1)\n"}
CLASS = {"a.py": "class A:\n    def __init__(self, x): ...\n", "b.py": "from a import A\nA(1)\n"}
TYPESCRIPT = {"a.ts": "export function f() {}\n", "b.ts": "import { f } from './a';\nf();\n"}
JAVA = {"A.java": "class A { void f() {} }\n", "B.java": "class B { void g() { new A().f(); } }\n"}
C = {"a.h": "int f(int);\n", "a.c": '#include "a.h"\nint f(int x) { return x; }\n'}

# fmt: off
CASES = {
    "moved and changed": (PYTHON, {"a.py": "from c import f\n", "c.py": "def f(x, y): ...\n"}, ["broken: 1 use of f (added; lacks y)"]),
    "moved and still fitting": (PYTHON, {"a.py": "from c import f\n", "c.py": "def f(x, y=1): ...\n"}, []),
    "a first constructor": (JAVA, {"A.java": "class A { A(int x) {} void f() {} }\n"}, ["broken: 1 use of A.A (added; lacks x)"]),
    "no constructor": (CLASS, {"a.py": "class A: ...\n"}, ["possible breaks: 1 use of A.__init__ (removed; still passes arguments)"]),
    "a property in the header": ({"a.kt": "class A(val x: Int)\nval a = A(1)\n"}, {"a.kt": "class A(val x: Int, val y: Int)\nval a = A(1)\n"}, ["broken: 1 use of A (new signature; lacks y)"]),
    "not exported": (TYPESCRIPT, {"a.ts": "function f() {}\n"}, ["broken: 2 uses of f (new signature; it is no longer exported)"]),
    "exported apart": (TYPESCRIPT, {"a.ts": "function f() {}\nexport { f };\n"}, []),
    "now the default": (TYPESCRIPT, {"a.ts": "export default function f() {}\n"}, ["broken: 2 uses of f (new signature; it is now exported differently)"]),
    "and imported so": (TYPESCRIPT, {"a.ts": "export default function f() {}\n", "b.ts": "import f from './a';\nf();\n"}, []),
    "a secondary constructor": ({"a.kt": "class A(x: Int)\nval a = A(1)\n"}, {"a.kt": "class A(x: Int) {\n  constructor() : this(1)\n}\nval a = A(1)\n"}, []),
    "private": (JAVA, {"A.java": "class A { private void f() {} }\n"}, ["broken: 1 use of A.f (new signature; it is now private)"]),
    "async": (PYTHON, {"a.py": "async def f(x): ...\n"}, ["possible breaks: 1 use of f (new signature; it is now async)"]),
    "a decorator may supply it": (PYTHON, {"a.py": "@inject\ndef f(x, db): ...\n"}, ["possible breaks: 1 use of f (new signature; lacks db)"]),
    "a stale prototype": (C, {"a.c": '#include "a.h"\nint f(int x, int y) { return x; }\n'}, ["possible breaks: 1 use of f (new signature; declares it with the old parameters)"]),
}
# fmt: on


@pytest.mark.parametrize(("before", "after", "verdicts"), CASES.values(), ids=CASES)
def test_verdicts(root, project, before, after, verdicts):
    write(root, before)
    commit(root)
    write(root, after)
    lines = project.call("changed_files").text.split("\n")
    assert [line for line in lines if line.startswith(("broken", "possible breaks"))] == verdicts
