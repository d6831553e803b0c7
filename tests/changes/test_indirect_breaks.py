"""Changes that break a call in some other way than by a new parameter where the function stands."""
# ruff: noqa: E501

import pytest

from tests.trees import commit, write

PYTHON = {"a.py": "def f(x): ...\n", "b.py": "from a import f\nf(1)\n"}
CLASS = {"a.py": "class A:\n    def __init__(self, x): ...\n", "b.py": "from a import A\nA(1)\n"}
TYPESCRIPT = {"a.ts": "export function f() {}\n", "b.ts": "import { f } from './a';\nf();\n"}
JAVA = {"A.java": "class A { void f() {} }\n", "B.java": "class B { void g() { new A().f(); } }\n"}
C = {"a.h": "int f(int);\n", "a.c": '#include "a.h"\nint f(int x) { return x; }\n'}
FITS = {"a.go": "package m\ntype G interface{ Get() }\ntype M struct{}\nfunc (M) Get() {}\nvar g G = M{}\n"}
RING = {"a.py": "def x(): ...\n", "b.py": "import c\ny = c\n", "c.py": "from a import x\n"}
USED = {"a.go": 'package m\n\n// F is é.\nfunc F() {\n\tu, v := "é", 2\n\tprintln(u, v)\n}\n'}

# fmt: off
CASES = {
    "moved and changed": (PYTHON, {"a.py": "from c import f\n", "c.py": "def f(x, y): ...\n"}, ["broken: 1 use of f (added; lacks y)"]),
    "moved and still fitting": (PYTHON, {"a.py": "from c import f\n", "c.py": "def f(x, y=1): ...\n"}, []),
    "a first constructor": (JAVA, {"A.java": "class A { A(int x) {} void f() {} }\n"}, ["broken: 1 use of A.A (added; lacks x)"]),
    "no constructor": (CLASS, {"a.py": "class A: ...\n"}, ["possible breaks: 1 use of A.__init__ (removed; still passes arguments)"]),
    "a property in the header": ({"a.kt": "class A(val x: Int)\nval a = A(1)\n"}, {"a.kt": "class A(val x: Int, val y: Int)\nval a = A(1)\n"}, ["broken: 1 use of A (new signature; lacks y)"]),
    "not exported": (TYPESCRIPT, {"a.ts": "function f() {}\n"}, ["broken: 2 uses of f (new signature; it is no longer exported)"]),
    "not exported, beside another export": (TYPESCRIPT, {"a.ts": "function f() {}\nexport function g() {}\n"}, ["broken: 2 uses of f (new signature; it is no longer exported)"]),
    "no default now": ({"a.ts": "export default function f() {}\n", "b.ts": "import run from './a';\nrun();\n"}, {"a.ts": "export function f() {}\n"}, ["broken: 1 use of default (not in its module; a.ts no longer offers it)"]),
    "dropped from module.exports": ({"a.js": "function f() {}\nfunction g() {}\nmodule.exports = { f, g };\n", "b.js": "const { f, g } = require('./a');\n"}, {"a.js": "function f() {}\nfunction g() {}\nmodule.exports = { g };\n"}, ["possible breaks: 1 use of f (not in its module; a.js no longer offers it)"]),
    "the promise of a module": (TYPESCRIPT, {"b.ts": "import('./a').then((m) => m.f()).catch(() => 1);\n"}, []),
    "a Go interface gains a method": (FITS, {"a.go": FITS["a.go"].replace("Get() }", "Get(); Put() }")}, ["possible breaks: 1 use of G.Put (added; does not implement it)"]),
    "and so does its type": (FITS, {"a.go": FITS["a.go"].replace("Get() }", "Get(); Put() }") + "func (M) Put() {}\n"}, []),
    "a Go type loses one": (FITS, {"a.go": FITS["a.go"].replace("func (M) Get() {}\n", "")}, ["possible breaks: 1 use of M.Get (removed; no longer fits G)"]),
    "an import that closes a cycle": (RING, {"a.py": "from b import y\ndef x(): return y\n"}, ["possible breaks: 1 use of b (it closes an import cycle; c.py imports x before it is defined)"]),
    "below the name that is needed": (RING, {"a.py": "def x(): return y\nfrom b import y\n"}, []),
    "inside a function": (RING, {"a.py": "def x():\n    from b import y\n    return y\n"}, []),
    "a Go variable left unused": (USED, {"a.go": USED["a.go"].replace("(u, v)", "(v)")}, ["broken: 1 use of u (declared and not used)"]),
    "one that a comment declares": (USED, {"a.go": USED["a.go"].replace("(u, v)", "(u, v) // w := 1")}, []),
    "exported apart": (TYPESCRIPT, {"a.ts": "function f() {}\nexport { f };\n"}, []),
    "now the default": (TYPESCRIPT, {"a.ts": "export default function f() {}\n"}, ["broken: 2 uses of f (new signature; it is now exported differently)"]),
    "and imported so": (TYPESCRIPT, {"a.ts": "export default function f() {}\n", "b.ts": "import f from './a';\nf();\n"}, []),
    "a secondary constructor": ({"a.kt": "class A(x: Int)\nval a = A(1)\n"}, {"a.kt": "class A(x: Int) {\n  constructor() : this(1)\n}\nval a = A(1)\n"}, []),
    "private": (JAVA, {"A.java": "class A { private void f() {} }\n"}, ["broken: 1 use of A.f (new signature; it is now private)"]),
    "async": (PYTHON, {"a.py": "async def f(x): ...\n"}, ["possible breaks: 1 use of f (new signature; it is now async)"]),
    "a decorator may supply it": (PYTHON, {"a.py": "from di import inject\n@inject\ndef f(x, db): ...\n"}, ["possible breaks: 1 use of f (new signature; lacks db)"]),
    "a stale prototype": (C, {"a.c": '#include "a.h"\nint f(int x, int y) { return x; }\n'}, ["possible breaks: 1 use of f (new signature; declares it with the old parameters)"]),
}


def edited(files, old, new):
    """The files, and the same with one change in the first."""
    path = next(iter(files))
    assert old in files[path]
    return files, {path: files[path].replace(old, new)}


HEIR = {"b.py": "from a import A\nclass B(A):\n    def g(self): ...\n", "a.py": "class Z:\n    def z(self): ...\nclass A(Z):\n    def f(self): ...\nclass M(A): ...\n", "c.py": "from b import B\nfrom a import A\nB().f(), B().z(), B().g(), A().f()\n"}
LOST = "not checked: code that still treats B as A"
METHOD = {"a.py": "class A:\n    def f(self): return 1\n", "b.py": "from a import A\nA().f()\n"}
PROPERTY = {"a.py": "class A:\n    @property\n    def f(self): return 1\n    @f.setter\n    def f(self, x): ...\n", "b.py": "from a import A\na = A()\na.f = a.f + 1\n"}
SETTER = "    @f.setter\n    def f(self, x): ...\n"
SCRIPT = {"a.ts": "export class A {\n  f() { return 1; }\n}\n", "b.ts": "import { A } from './a';\nnew A().f();\n"}
SHARP = {"A.cs": "class A { public int F() { return 1; } }\n", "B.cs": "class B { int G(A a) { return a.F(); } }\n"}
HELPER = {"a.py": "class A:\n    def help(self): ...\n    def f(self): self.help()\n"}
NO_HELPER = "possible breaks: 1 use of help (its type has no such member)"
LENIENT = {"a.js": "function f(a) {}\nf(1);\n"}
PROPS = {"a.ts": "type P = { size: 1; n: 1 };\nexport type Q = { size: 2 };\n", "b.ts": "export const f = (x: any) => x.size;\n"}
LITERAL = {"a.ts": "interface A { f(x: 1, y?: 1): void }\nexport const a: A = { f: (x) => {} };\nexport const g = (b: A) => b.f(1);\n"}
INTERFACE = {"I.java": "interface I { void f(); }\n", "A.java": "class A implements I { public void f() {} }\nabstract class B implements I {}\nclass C implements I { public void f() {} public void g() {} }\nclass D extends C {}\n"}

CASES |= {
    "a base": (*edited(HEIR, "B(A)", "B"), ["broken: 2 uses of B (new signature)", LOST]),
    "a base that is still an ancestor": (*edited(HEIR, "A\nclass B(A)", "M\nclass B(M)"), []),
    "a base for its own base": (*edited(HEIR, "A\nclass B(A)", "Z\nclass B(Z)"), ["broken: 1 use of B (new signature; f came from A)", LOST]),
    "a base for a library's": (*edited(HEIR, "from a import A\nclass B(A)", "from x import X\nclass B(X)"), ["possible breaks: 2 uses of B (new signature)", LOST]),
    "a library's base": (*edited({"b.py": "from x import A\nclass B(A): ...\n"}, "(A)", ""), [LOST]),
    "a renamed base": (*edited({"b.py": "class Old:\n    def f(s): ...\nclass B(Old): ...\nB().f()\n"}, "Old", "New"), []),
    "an empty base": (*edited({"b.py": "class B(object): ...\n"}, "(object)", ""), []),
    "a base's constructor": (*edited({"b.py": "from a import A\nclass B(A): ...\nB(1)\n", "a.py": CLASS["a.py"]}, "(A)", ""), ["possible breaks: 1 use of B (new signature; still passes arguments)", LOST]),
    "a base in java": (*edited({"B.java": "class B extends A { void g() { f(); new B().f(); } }\n", "A.java": JAVA["A.java"]}, " extends A", ""), ["broken: 2 uses of B (new signature; f came from A)", LOST]),
    "a base in typescript": (*edited({"c.ts": "import { A } from './a';\nclass B extends A {}\nnew B().f();\n", **SCRIPT}, " extends A", ""), ["broken: 1 use of B (new signature; f came from A)", LOST]),
    "a mixin": (*edited({"b.rb": "class B\n  include A\n  def g; end\nend\nB.new.f\n", "a.rb": "module A\n  def f; end\nend\n"}, "  include A\n", ""), ["broken: 1 use of B (changed; f came from A)", LOST]),
    "an embedded type": (*edited({"b.go": "package m\ntype B struct {\n\tA\n\tn int\n}\nfunc g(b B) { b.F() }\n", "a.go": "package m\ntype A struct{}\nfunc (A) F() {}\n"}, "\tA\n", ""), ["broken: 1 use of B (changed; F came from A)", LOST]),
    "an interface's new method": (*edited(INTERFACE, "f();", "f(); void g();"), ["possible breaks: 1 use of I.g (added; does not implement it)"]),
    "with a default": (*edited(INTERFACE, "f();", "f(); default void g() {}"), []),
    "a new abstract method": (*edited({"a.py": "from abc import *\nclass A:\n    def f(s): ...\nclass B(A): ...\n"}, "s): ...\n", "s): ...\n    @abstractmethod\n    def g(s): ...\n"), ["possible breaks: 1 use of A.g (added; does not implement it)"]),
    "a namespace that a library has too": ({"a.cs": "namespace System { class P {} }\n", "b.cs": "using System;\nclass B {}\n"}, {"a.cs": ""}, []),
    "a class with its namespace": ({"a.cs": "namespace N { class A {} }\n", "b.cs": "namespace N { class B { A a; } }\n"}, {"a.cs": ""}, ["broken: 1 use of N.A (removed)"]),
    "a constructor in an extension": (*edited({"a.swift": "struct A { var x: Int }\nextension A {\n}\nlet a = A(x: 1)\n"}, "A {\n}", "A {\n  init(y: Int) { self.init(x: y) }\n}"), []),
    "a convenience": (*edited({"a.swift": "class A {\n}\nlet a = A()\n"}, "{\n", "{\n  convenience init(y: Int) { self.init() }\n"), []),
    "an auxiliary": (*edited({"a.scala": "class A {\n}\nobject B { val a = new A() }\n"}, "A {\n", "A {\n  def this(y: Int) = this()\n"), []),
    "a helper that went with its class": (*edited(HELPER, "A:\n    def help(self): ...", "B:"), [NO_HELPER]),
    "also under a mixin": (*edited(HELPER, "class A:\n    def help(self): ...", "class LogMixin: ...\nclass B(LogMixin):"), [NO_HELPER]),
    "from a class with a library's base": (*edited(HELPER, "class A:\n    def help(self): ...", "from x import X\nclass B(X):"), [NO_HELPER]),
    "which that base has too": ({"a.py": "from x import X\nclass A(X):\n    def help(self): super().help()\n    def f(self): self.help()\n"}, {"a.py": "from x import X\nclass B(X):\n    def f(self): self.help()\n"}, []),
    "a parameter that is tested for": (*edited(LENIENT, "(a) {", "(a, b) { if (b) return b;"), []),
    "one that is only used": (*edited(LENIENT, "(a) {", "(a, b) { if (b.c) return b;"), ["possible breaks: 1 use of f (new signature; lacks b)"]),
    "passed as a value": (*edited({"a.py": "def f(x): ...\nprint(f)\n"}, "(x)", "(x, y)"), ["possible breaks: 1 use of f (new signature; called indirectly)"]),
    "by the same change": (*edited({"a.py": "def f(x): ...\n"}, "(x): ...", "(x, y): ...\nprint(f)"), []),
    "pulled up to a base": (*edited({"a.py": "class A: ...\nclass B(A):\n    n = 1\n    def total(s): ...\n", "b.py": "def f(x): x.total()\n"}, " ...\nclass B(A):\n    n = 1\n    def total(s): ...", "\n    def total(s): ...\nclass B(A):\n    n = 1"), []),
    "a field of a file's own type": (*edited(PROPS, "size: 1; ", ""), []),
    "of one that it exports": (*edited(PROPS | {"a.ts": "export " + PROPS["a.ts"]}, "size: 1; ", ""), ["possible breaks: 1 use of P.size (removed; receiver's type unknown)"]),
    "a literal's function that its type allows": (*edited(LITERAL, "(x) =>", "(x, y) =>"), []),
    "a type that became a variable": (*edited({"a.ts": "function f(x: Item[]) {}\nf([]);\n"}, "(x: Item", "<T>(x: T"), ["not checked: 1 call of f (x is now T[]): a.ts:2"]),
    "now a property": (*edited(METHOD, "    def", "    @property\n    def"), ["broken: 1 use of A.f (new signature; it is now a property)"]),
    "that gives a function": (*edited(METHOD, "    def f(self): return 1", "    @property\n    def f(self): return lambda: 1"), ["possible breaks: 1 use of A.f (new signature; it is now a property)"]),
    "now a number": (*edited(METHOD, "def f(self): return 1", "f = 1"), ["possible breaks: 1 use of A.f (changed; it is now a field)"]),
    "now made by a call": (*edited(METHOD, "def f(self): return 1", "f = staticmethod(len)"), []),
    "now a method": (PROPERTY, {"a.py": METHOD["a.py"]}, ["broken: 2 uses of A.f (new signature; it is now a method)"]),
    "a property for a field": (PROPERTY, {"a.py": "class A:\n    f = 1\n"}, []),
    "no setter": (*edited(PROPERTY, SETTER, ""), ["broken: 1 use of A.f (new signature; it has no setter)"]),
    "now a getter": (*edited(SCRIPT, "f()", "get f()"), ["broken: 1 use of A.f (new signature; it is now a property)"]),
    "a c# property": (*edited(SHARP, "F() { return 1; }", "F { get; }"), ["possible breaks: 1 use of A.F (changed; it is now a field)"]),
    "a java field": (*edited(JAVA, "void f() {}", "int f;"), ["possible breaks: 1 use of A.f (changed; it is now a field)"]),
    "now static": (*edited(SHARP, "public", "public static"), ["possible breaks: 1 use of A.F (new signature; it is now static)"]),
    "which java allows": (*edited(JAVA, "void", "static void"), []),
    "no longer static": (*edited({"A.java": "class A { static void f() {} void g() { f(); A.f(); } }\n"}, "static ", ""), ["possible breaks: 1 use of A.f (new signature; it is no longer static)"]),
}
# fmt: on


@pytest.mark.parametrize(("before", "after", "verdicts"), CASES.values(), ids=CASES)
def test_verdicts(root, project, before, after, verdicts):
    write(root, before)
    commit(root)
    write(root, after)
    lines = project.call("changed_files").text.split("\n")
    assert [
        line for line in lines if line.startswith(("broken", "possible breaks", "not checked"))
    ] == verdicts
