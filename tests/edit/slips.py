"""What agents leave out of a body or add to it by mistake. test_replace.py runs these cases."""
# ruff: noqa: E501

import hashlib

import pytest


def hash_of(content):
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()[:8]


def tree_of(root):
    """The bytes of each file, and None for each folder."""
    paths = (path for path in root.rglob("*") if ".codepith" not in path.parts)
    return {
        path.relative_to(root).as_posix(): path.read_bytes() if path.is_file() else None for path in paths
    }


def case(label, path, old, new, **arguments):
    return pytest.param(path, old, new, arguments, id=label)


LICENCE = "# Copyright X\n# Old.\ndef f(): ...\nA = 1\n"
ENUM = "enum A {\n  X;\n\n  void f() {}\n}\n"
MIXED = "class A {\n    int a;\n    int b;\n    int c;\n    int d;\n\tvoid f() {\n\t\tg();\n\t}\n}\n"
APART = "import a from 'a';\n\n/** Old. */\n\nfunction f() {}\n\nfunction g() {}\n"
APART_METHOD = "class Basket {\n  int a;\n\n  /**\n   * Old.\n   */\n\n  @A\n  void f() {}\n}\n"
CALLS = "function a() {\n  b();\n}\n"

# fmt: off
WRITTEN = [
    case("tabs among spaces", "A.java", MIXED, MIXED.replace("g()", "h()"), name="f", body="void f() {\n\th();\n}"),
    case("spaces for those tabs", "A.java", MIXED, MIXED.replace("g()", "h()"), name="f", body="void f() {\n    h();\n}"),
    case("export", "a.ts", "export const f = () => 1;\n", "export const f = () => 2;\n", name="f", body="const f = () => 2;"),
    case("export default", "a.js", "/** D. */\nexport default function f() {}\n", "/** D. */\nexport default function f(a) {}\n", name="f", body="function f(a) {}"),
    case("export and decorator", "a.ts", "@C()\nexport class A {}\n", "@D()\nexport class A {}\n", name="A", body="@D()\nclass A {}"),
    case("export stays with its symbol", "a.js", "export function f() {}\n", "function g() {}\nexport function f() {}\n", name="f", body="function g() {}\nfunction f() {}"),
    case("exported apart", "a.js", "export function f() {}\n", "function f() {}\nexport { f };\n", name="f", body="function f() {}\nexport { f };"),
    case("licence and a new doc", "a.py", LICENCE, "# Copyright X\n# New.\ndef f(): ...\nA = 1\n", name="f", body="# New.\ndef f(): ..."),
    case("licence sent back", "a.py", LICENCE, LICENCE.replace("...", "pass"), name="f", body="# Copyright X\n# Old.\ndef f(): pass"),
    case("licence sent back with numbers", "a.py", LICENCE, LICENCE.replace("...", "pass"), name="f", body="1: # Copyright X\n2: # Old.\n3: def f(): pass"),
    case("licence with a new year", "a.py", LICENCE, LICENCE.replace("X", "2030 X"), name="f", body="# Copyright 2030 X\n# Old.\ndef f(): ..."),
    case("licence, and its word in the code", "a.py", LICENCE, "# Copyright X\n# New.\ndef f(copyright): ...\nA = 1\n", name="f", body="# New.\ndef f(copyright): ..."),
    case("licence, and a pragma in the body", "a.py", LICENCE, "# Copyright X\n# pylint: disable=a\ndef f(): ...\nA = 1\n", name="f", body="# pylint: disable=a\ndef f(): ..."),
    case("licence, and its word in an insertion", "a.py", LICENCE, LICENCE.replace("# Old", "COPYRIGHT = 2\n\n# Old"), before="f", body="COPYRIGHT = 2"),
    case("distant doc kept", "a.js", APART, APART.replace("f()", "f(a)"), name="f", body="function f(a) {}"),
    case("distant doc sent back", "a.js", APART, APART.replace("f()", "f(a)"), name="f", body="/** Old. */\n\nfunction f(a) {}"),
    case("distant doc replaced", "a.js", APART, APART.replace("Old. */\n", "New. */"), name="f", body="/** New. */\nfunction f() {}"),
    case("distant doc and a deletion", "a.js", APART, "import a from 'a';\n\nfunction g() {}\n", name="f", delete=True),
    case("distant doc and an insertion", "a.js", APART, APART.replace("/**", "function e() {}\n\n/**"), before="f", body="function e() {}"),
    case("distant doc stays with its symbol", "a.js", APART, APART.replace("/**", "function e() {}\n\n/**"), name="f", body="function e() {}\n\nfunction f() {}"),
    case("distant doc of a method kept", "A.java", APART_METHOD, APART_METHOD.replace("f()", "f(int a)"), name="f", body="void f(int a) {}"),
    case("distant doc of a method replaced", "A.java", APART_METHOD, APART_METHOD.replace("Old", "New"), name="f", body="/**\n * New.\n */\n\nvoid f() {}"),
    case("licence and a deletion", "a.py", LICENCE, "# Copyright X\nA = 1\n", name="f", delete=True),
    case("coding line and a deletion", "a.py", "# coding: latin-1\ndef f(): ...\nA = 1\n", "# coding: latin-1\nA = 1\n", name="f", delete=True),
    case("magic comment and a new doc", "a.rb", "# frozen_string_literal: true\ndef f; end\n", "# frozen_string_literal: true\n# New.\ndef f; 1 end\n", name="f", body="# New.\ndef f; 1 end"),
    case("pragma and an insertion", "a.js", "// @ts-nocheck\nconst b = 1;\n", "// @ts-nocheck\nconst a = 0;\nconst b = 1;\n", before="b", body="const a = 0;"),
    case("directive", "a.go", "package p\n\n//go:embed a\nvar s string\n", "package p\n\n// S.\n//go:embed a\nvar s []byte\n", name="s", body="// S.\nvar s []byte"),
    case("numbered as by cat", "a.py", "def f():\n    pass\n", "def f():\n    return 2\n", name="f", body="     1\tdef f():\n     2\t    return 2"),
    case("after the last constant", "A.java", ENUM, ENUM.replace("X;", "X,\n  Y(1);"), after="X", body="Y(1)"),
    case("a method after it", "A.java", ENUM, ENUM.replace("X;", "X;\n  void g() {}"), after="X", body="void g() {}"),
    case("after the only field", "a.rs", "struct A {\n    a: i32\n}\n", "struct A {\n    a: i32,\n    b: i32\n}\n", after="a", body="b: i32"),
    case("after a variant with an attribute", "a.rs", "enum A {\n    #[a]\n    X,\n}\n", "enum A {\n    #[a]\n    X,\n    Y,\n}\n", after="X", body="Y"),
    case("before a field with one", "a.rs", "struct A {\n    #[a]\n    x: u8\n}\n", "struct A {\n    w: u8,\n    #[a]\n    x: u8\n}\n", before="x", body="w: u8"),
    case("before the only member", "a.c", "enum A {\n  X\n};\n", "enum A {\n  W,\n  X\n};\n", before="X", body="W"),
    case("first of two statements", "a.py", "A = 1; B = 2\n", "B = 2\n", name="A", delete=True),
    case("inner exports", "a.ts", "export namespace N {}\n", "export namespace N {\n  export const a = 1;\n}\n", name="N", body="namespace N {\n  export const a = 1;\n}"),
    case("export in a script", "a.svelte", "<script>\n  export let a = 1;\n</script>\n", "<script>\n  export let a = 2;\n</script>\n", name="a", body="let a = 2;"),
    case("export in a shell", "a.sh", "export A=1\n", "export A=2\n", name="A", body="A=2"),
    case("a fence with a title", "a.js", "let a = 1;\n", "let a = 2;\n", name="a", body='```js title="a.js"\nlet a = 2;\n```'),
    case("inline code", "a.js", "let a = 1;\n", "let a = 1;\nlet b = 2;\n", after="a", body="`let b = 2;`"),
    case("a table in prose", "a.md", "# A\n", "# A\n\n1\ta\n2\tb\n", after="A", body="1\ta\n2\tb"),
    case("two methods, first line bare", "a.py", "class A:\n    def f(s): ...\n", "class A:\n    def f(s):\n        pass\n    def g(s): ...\n", name="f", body="def f(s):\n        pass\n    def g(s): ..."),
    case("two traits", "a.rs", "impl S for A { fn f() {} }\n", "impl S for A { fn f() {} }\n\nimpl T for A { fn f() {} }\n", after="A", body="impl T for A { fn f() {} }"),
    case("a setter", "a.js", "class A {\n  get f() {}\n}\n", "class A {\n  get f() {}\n\n  set f(a) {}\n}\n", after="f", body="set f(a) {}"),
    case("an overload", "A.java", "class A {\n  void f() {}\n}\n", "class A {\n  void f() {}\n\n  void f(int a) {}\n}\n", after="f", body="void f(int a) {}"),
    case("an elision in a string", "a.js", "const a = 1;\n", "const a = 'x // ... existing code';\n", name="a", body="const a = 'x // ... existing code';"),
]

REFUSED = [
    case("the only iota line", "a.go", "package p\nconst (\n\tA = iota\n\tB\n)\n", "B would have no value", name="A", delete=True),
    case("another closing tag", "a.tsx", "const f = () => <p>a</p>;\n", "closing tag does not match", name="f", body="const f = () => <p>a</div>;"),
    case("no overloads", "a.py", "def f(a): ...\n", "f would be defined twice", after="f", body="def f(a, b): ..."),
    case("a second key", "a.json", '{"a": 1}\n', "a would be defined twice", after="a", body='"a": 2'),
    case("no receiver", "a.go", "package p\nfunc (t T) F() {}\n", "defines F, not T.F", name="F", body="func F() {}"),
    case("no class", "a.cpp", "void A::f() {}\n", "defines f, not A.f", name="f", body="void f() { g(); }"),
    case("a package line", "a.go", "package p\nfunc F() {}\n", "not be at the top", name="F", body="package p\nfunc F() {}"),
    case("a late import", "A.java", "class A {}\nclass B {}\n", "not be at the top", name="B", body="import a.C;\nclass B {}"),
    case("a second class", "a.py", "class A: ...\n", "A would be defined twice", after="A", body="class A(B): ..."),
    case("a second import", "a.js", "import b from 'b';\nlet a;\n", "repeats an import", name="a", body="import b from 'b';\nlet a = b;"),
    case("a method after its class", "a.py", "class A: ...\n", "f would be outside A", after="A", body="def f(self): ..."),
    case("an indented one", "a.rb", "class A\nend\n", "f would be outside A", after="A", body="  def f\n  end"),
    case("a diff", "a.js", CALLS, "looks like a diff", name="a", body="function a() {\n-  b();\n+  c();\n}"),
    case("bare dots", "a.js", CALLS, "Send all of it", name="a", body="function a() {\n  c();\n  // ...\n}"),
    case("an elision after code", "a.js", CALLS, "Send all of it", name="a", body="function a() { /* ... existing code ... */ }"),
]

NOTED = [
    case("a distant doc deleted", "a.js", APART, "removed the comment that stood a blank line above it: Old.", name="f", delete=True),
    case("a distant doc replaced", "A.java", APART_METHOD, "removed the comment that stood a blank line above it: Old.", name="f", body="/** New. */\n@A\nvoid f() {}"),
    case("a distant doc kept", "a.js", APART, "kept the doc comment or decorators above it", name="f", body="function f(a) {}"),
    case("export", "a.js", "export function f() {}\n", "kept `export`", name="f", body="function f() {}"),
    case("pub", "a.rs", "pub fn f() {}\n", "it no longer has `pub`", name="f", body="fn f() {}"),
    case("one decorator", "a.py", "@a\n@b\ndef f(): ...\n", "it no longer has `@b`", name="f", body="@a\ndef f(): ..."),
    case("subsections", "a.md", "# A\n\n## B\n\n## C\n", "it no longer holds B, C", name="A", body="# A\n\nText."),
]

IOTA = "package p\n\nconst (\n\tZ = 9\n\tA = iota\n\tB\n\tC // c\n\tD = 7\n\tE\n)\n"
NUMBERS = "enum E {\n  A,\n  B,\n  C = 5,\n  D\n};\n"
RENUMBERED = [
    case("the iota line", "a.go", IOTA, "B, C", name="A", delete=True),
    case("a line above it", "a.go", IOTA, "A, B, C", name="Z", delete=True),
    case("its type", "a.go", IOTA, "B, C", name="A", body="A Kind = iota"),
    case("an insertion", "a.go", IOTA, "C", after="B", body="X"),
    case("after the last that counts", "a.go", IOTA, "", after="C", body="X"),
    case("a repeated value", "a.go", IOTA, "E", name="D", body="D = 8"),
    case("c", "a.c", NUMBERS, "B", name="A", delete=True),
    case("the value it had", "a.cpp", NUMBERS, "", name="A", body="A = 0x0"),
    case("c#", "a.cs", NUMBERS, "D", name="C", body="C = 6"),
    case("typescript", "a.ts", NUMBERS, "A, B", before="A", body="X"),
    case("rust, unnumbered", "a.rs", NUMBERS.replace(";", ""), "", name="A", delete=True),
    case("rust, numbered", "a.rs", NUMBERS.replace(";", ""), "D", name="C", body="C = 6"),
    case("java has no numbers", "A.java", "enum E {\n  A,\n  B\n}\n", "", name="A", delete=True),
]
# fmt: on
