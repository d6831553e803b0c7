"""Each row: a file that defines `go`, and for each later mention of it, what is wrong with the call."""

import re

import pytest

from codepith.analysis.breakage.call_sites import arguments_at
from codepith.analysis.breakage.fitting import fit
from codepith.analysis.breakage.signatures import parameters_of
from codepith.analysis.breakage.versions import past_version
from codepith.syntax.conventions import convention_of
from codepith.workspace.workspace import Workspace

CASES = [
    ("a.py", "def go(a, /, b, c=1, *, d, e=2): ...\ngo(1,2,d=1); go(1,2); go(a=1,b=2,d=1)\n"
     "go(1,2,3,4,d=1); go(1,2,b=3,d=1)",
     ["", "lacks d", "no parameter a", "passes 4, takes 3", "passes b twice"]),
    ("a.py", "def go(a: int, *r: int, k, **o): ...\ngo(1,2,3,k=1,z=2); go(*x); go(*x,**y); go(é for é in 'a,b'); f(go)",
     ["", "lacks k", "", "lacks k", None]),
    ("a.py", "class A:\n  def go(self, a, # b, c\n  ): ...\n"
     "'é😀'; x.go(1); x.go(); x.go(f(1, 2), # c, d\n); go(1).y(2, 3)",
     ["", "lacks a", "", ""]),
    ("a.py", "class A:\n  @staticmethod\n  def go(a): ...\nx.go(1); x.go()", ["", "lacks a"]),
    ("a.js", "function go(a, {b} = {}, ...r) {}\ngo(1); go(); go(1,2,3,4); x?.go?.(...y); new go()",
     ["", "lacks a", "", "", "lacks a"]),
    ("a.js", "const go = a => 1;\ngo(1); go(1, 2)", ["", "passes 2, takes 1"]),
    ("a.ts", "function go<T>(this: X, a: Map<A, B>, b?: B, c = 1) {}\ngo<A>(1); x.go(); go(1,2,3,4)",
     ["", "lacks a", "passes 4, takes 3"]),
    ("a.ts", "export const go = async (a: (x: A) => void, b: B): Promise<void> => {};\ngo(1, 2); go(1)",
     ["", "lacks b"]),
    ("a.go", "package p\nfunc (r *R) Go(a, b int, c ...int) (x, y int) {}\n"
     "func f() { r.Go(1, 2); r.Go(1); r.Go(1, 2, c...); r.Go(g()) }", ["", "lacks b", "", ""]),
    ("A.java", "class A { void go(int a, String... r) {}\nvoid f() { go(1); x.<T>go(); go(1, a, b); f(A::go); } }",
     ["", "lacks a", "", None]),
    ("A.java", "record Go<T>(int a) {}\nclass B { void f() { new Go<>(1); new p.Go(); } }", ["", "lacks a"]),
    ("a.rb", "def go(a, b = 1, c:, d: 1, &k) end\ngo 1, c: 2; x.go(1); go(1, :c => 2, e: 3, &k); x.go",
     ["", "lacks c", "no parameter e", "lacks a, c"]),
    ("a.rb", "def go(options) end\ngo(a: 1, b: 2); go(1, a: 1)", ["", "passes 2, takes 1"]),
    ("a.rb", "def go\n  1\nend\nx.go; go(1)", ["", "passes 1, takes 0"]),
    ("a.php", "<?php function go($a, $b = 1) {}\ngo(1, 2, 3); go(b: 1); go(a: 1); go(...$x); go(1, z: 1);",
     ["", "lacks a", "", "", "no parameter z"]),
    ("a.c", "static char *go(int *a, void (*b)(int, int), ...) {}\nvoid f() { go(1, 2, 3); go(1); }", ["", "lacks b"]),
    ("a.php", "<?php function go(...$r) {}\ngo(z: 1);", [""]),
    ("a.c", "int go(void) {}\nvoid f() { go(); go(1); }", ["", "passes 1, takes 0"]),
    ("a.cpp", "int A::go(const std::map<A, B>& a, int b = 1) {}\nvoid f() { x->go(1); x.go<int>(); A::go(1, 2, 3); }",
     ["", "lacks a", "passes 3, takes 2"]),
    ("A.cs", "class A { static void Go(this B s, int a, int b = 1, params int[] r) {}\n"
     "void F() { x.Go<int>(1, 2, 3, 4); x.Go(b: 1); x.Go(1, z: 1); } }", ["", "lacks a", "no parameter z"]),
    ("a.rs", "impl A { fn go(&mut self, #[x] a: (u8, u8)) {} }\n"
     "fn f() { x.go::<T>(1); x.go(); A::go(x, 1); A::go(x); }",
     ["", "lacks a", "", "lacks a"]),
    ("a.kt", "fun A.go(a: Int, b: Int = 1, then: () -> Unit) {}\nfun f() {\nx.go(1) { }\nx.go { }\ngo(1)\n"
     "go(then = g, a = 1)\n}", ["", "lacks a", "lacks then", ""]),
    ("a.kt", "class Go(val a: Int, vararg r: Int)\nfun f() {\nGo(1, 2, 3)\nGo()\n}", ["", "lacks a"]),
    ("a.swift", "func go(_ a: Int, to b: Int, c: Int = 1) {}\nx.go(1, to: 2)\ngo(1)\ngo(1, b: 2)\ngo(1, 2)",
     ["", "lacks to", "no parameter b", "passes 2, takes 1"]),
    ("a.scala", "def go(a: Int, b: Int = 1)(implicit c: C) = 1\ndef f = { x.go(1); go(b = 1); go[T](1, 2, 3)(c) }",
     ["", "lacks a", "passes 3, takes 2"]),
    ("a.lua", "function M:go(a, ...) end\nx:go(1, 2, 3); x:go'x'; x:go()", ["", "", "lacks a"]),
]  # fmt: skip


@pytest.mark.parametrize(("path", "source", "expected"), CASES, ids=[case[0] for case in CASES])
def test_calls_are_judged_by_number_and_names(root, path, source, expected):
    version = past_version(Workspace(root), path, source.encode())
    symbol = next(each for each in version.symbols if each.name.lower() == "go")
    parameters, convention = parameters_of(version, symbol), convention_of(version.file.language)
    found = []
    for number, line in enumerate(source.split("\n"), 1):
        for match in re.finditer(rf"\b{symbol.name}\b", line) if number > symbol.line else ():
            arguments = arguments_at(version, number, match.start() + 1)
            found.append(
                arguments and fit(arguments, parameters, convention, arguments.qualifier == "::").problem
            )
    assert found == expected
