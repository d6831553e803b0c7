"""Each row: a file that defines `go`, and for each later mention of it, what is wrong with the call."""

import re
from pathlib import Path

import pytest

from codepith.analysis.breakage.arguments import bind
from codepith.facts.signatures import Access, CallSite, Parameter, Signature
from codepith.syntax import calls
from codepith.syntax.constructors import is_constructor
from codepith.syntax.parsing import has_query, load_query
from codepith.syntax.registry import detect_language
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import language_names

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
    ("a.go", "package p\nfunc Go[T any](a, b T) {}\nfunc f() { Go[T](1, 2); Go[T](1); p.Go[T](); Go[[]T](1, 2, 3) }",
     ["", "lacks b", "lacks a, b", "passes 3, takes 2"]),
    ("a.go", "package p\nfunc Go() (a, b int) {}\nfunc f() (int, error) { Go(); a, b := Go(); a = Go(); g(Go())\n"
     "var a, b, c = Go(); defer Go(); if !Go() {}; g(1, Go()); func() int { return Go() }; return Go() }",
     ["", "", "expects 1 result, gets 2", "", "expects 3 results, gets 2", "", *["expects 1 result, gets 2"] * 3, ""]),
    ("a.py", "@dataclass\nclass Go:\n  'Doc.'\n  a: int\n  b: int = 1\n  c: ClassVar[int]\n  d = 1\n"
     "Go(1); Go(b=1); Go(1, 2, 3); Go(1, d=1)", ["", "lacks a", "passes 3, takes 2", "no parameter d"]),
    ("a.swift", "func go<T>(_ a: T) {}\nlet a = go<T>(1)\nlet b = go<T>()", ["", "lacks a"]),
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
     "void F() { x.Go<int>(1, 2, 3, 4); x.Go(b: 1); x.Go(1, z: 1); x.Go(a: 1, 2); } }",
     ["", "lacks a", "no parameter z", ""]),
    ("a.rs", "impl A { fn go(&mut self, #[x] a: (u8, u8)) {} }\n"
     "fn f() { x.go::<T>(1); x.go(); A::go(x, 1); A::go(x); }",
     ["", "lacks a", "", "lacks a"]),
    ("a.kt", "fun A.go(a: Int, b: Int = 1, then: () -> Unit) {}\nfun f() {\nx.go(1) { }\nx.go { }\ngo(1)\n"
     "go(then = g, a = 1)\n}", ["", "lacks a", "lacks then", ""]),
    ("a.kt", "fun go(a: Int) = 1\nfun f() {\ngo.also { }\n}", [None]),
    ("a.kt", "class Go(val a: Int, vararg r: Int)\nfun f() {\nGo(1, 2, 3)\nGo()\n}", ["", "lacks a"]),
    ("a.swift", "func go(_ a: Int, to b: Int, c: Int = 1) {}\nx.go(1, to: 2)\ngo(1)\ngo(1, b: 2)\ngo(1, 2)",
     ["", "lacks to", "no parameter b", "passes 2, takes 1"]),
    ("a.scala", "def go(a: Int, b: Int = 1)(implicit c: C) = 1\ndef f = { x.go(1); go(b = 1); go[T](1, 2, 3)(c) }",
     ["", "lacks a", "passes 3, takes 2"]),
    ("a.vue", '<script lang="ts">const go = (a: A, b?: B) => 1\ngo(1); go()</script>', ["", "lacks a"]),
    ("a.tsx", "function go(a: A) {}\ngo(<b />); go()", ["", "lacks a"]),
    ("a.trigger", "class A { void go(Integer a) {}\nvoid f() { go(1); go(); } }", ["", "lacks a"]),
    ("a.mm", "int go(int a) {}\nvoid f() { go(1); go(); }", ["", "lacks a"]),
    ("a.lua", "function M:go(a, ...) end\nx:go(1, 2, 3); x:go'x'; x:go()", ["", "", "lacks a"]),
]  # fmt: skip


def source_of(path, text):
    return SourceFile.of(path, detect_language(path, text.encode()), text.encode())


@pytest.mark.parametrize(("path", "text", "expected"), CASES, ids=[case[0] for case in CASES])
def test_calls_are_judged_by_number_and_names(path, text, expected):
    source = source_of(path, text)
    symbol = next(each for each in source.symbols if each.name.lower() == "go")
    signature, found = source.signature_of(symbol), []
    for number, line in enumerate(source.lines, 1):
        for match in re.finditer(rf"\b{symbol.name}\b", line) if number > symbol.line else ():
            call = source.call_at(source.offset_of(number, match.start() + 1))
            found.append(
                call and bind(call, signature, source.spec.calls, call.access is Access.PATH).problem
            )
    assert found == expected


def test_signatures_and_calls_are_typed_records():
    source = source_of("a.py", "def pay(amount: int, *, tax=0): ...\ncart.pay(5, tax=1)\n")
    assert source.signature_of(source.symbols[0]) == Signature(
        (
            Parameter("amount", "int", by_name=True),
            Parameter("tax", required=False, by_position=False, by_name=True),
        )
    )
    assert source.call_at(source.offset_of(2, 6)) == CallSite(
        1, ("tax",), access=Access.MEMBER, receiver="cart", results=0
    )


@pytest.mark.parametrize("language", [each for each in language_names() if has_query(each, "calls")])
def test_every_capture_is_one_that_the_reader_knows(language):
    query, reader = load_query(language, "calls"), Path(calls.__file__).read_text(encoding="utf-8")
    names = map(query.capture_name, range(query.capture_count))
    assert [name for name in names if not name.startswith("_") and f'"{name}"' not in reader] == []


def test_an_attribute_is_not_a_parameters_type():
    source = source_of("a.swift", "func go(then: @escaping @Sendable (Int) -> Void) {}")
    assert source.signature_of(source.symbols[0]).parameters[0].type == "(Int)->Void"


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", "class A:\n  def __init__(s): ...\n  def A(s): ...\ndef __init__(): ...", ["A.__init__"]),
        ("A.java", "class A { A() {} int A; }", ["A.A"]),
        ("a.cpp", "A::A() {}\nA::~A() {}", ["A.A"]),
        ("a.swift", "class A {\n init() {}\n}", ["A.init"]),
        ("a.go", "package p\nfunc (e Error) Error() string {}", []),
    ],
)
def test_constructors(path, text, expected):
    assert [each.qualified for each in source_of(path, text).symbols if is_constructor(each)] == expected


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", "def go() -> list[ int ]: ...", ("list[int]",)),
        ("a.py", "def go(a: Callable): ...", None),
        ("a.go", "package p\nfunc (r R) Go(a int) (x, y int, e error) {}", ("int", "int", "error")),
        ("a.go", "package p\nfunc Go(a func() int) {}", ()),
        ("a.go", "package p\ntype I interface { Go() *T }", ("*T",)),
        ("a.ts", "const go = (a: A): B => 1", ("B",)),
        ("A.java", "class A { int go() {} }", ("int",)),
        ("A.cs", "class A { int Go() {} }", ("int",)),
        ("a.c", "long go(int a) {}", ("long",)),
        ("a.rs", "fn go() -> u8 {}", ("u8",)),
        ("a.php", "<?php function go(): int {}", ("int",)),
        ("a.kt", "fun go(a: A): B = 1", ("B",)),
        ("a.scala", "def go(a: A): B = 1", ("B",)),
        ("a.swift", "func go(a: A) -> B {}", ("B",)),
    ],
)
def test_results_are_read_as_written(path, text, expected):
    source = source_of(path, text)
    symbol = next(each for each in source.symbols if each.name.lower() == "go")
    assert source.signature_of(symbol).returns == expected
