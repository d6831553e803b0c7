"""Renames that must leave code that builds: each idiom is rewritten whole, or nothing is written."""
# ruff: noqa: E501

import pytest

from tests.edit.test_rename import check_refused, filled, on_disk
from tests.trees import write

GO = {"go.mod": "module m\n"}
CRATE = {"Cargo.toml": '[package]\nname = "a"\n'}
EXPORT = {"a.mjs": "export function OLD() {}\n"}
MIXED = "class Base:\n  def OLD(s): ...\nclass Mixin:\n  def OLD(s): ...\nclass C(Mixin, Base): ...\nclass Apart:\n  def total(s): ...\n"
INHERITED = (
    "interface I { void OLD(); }\nclass B { public void OLD() {} }\nclass M extends B implements I {}\n"
)
WRAPPED = (
    "class B { OLD() {} }\nconst M = (Base) => class extends Base {};\nclass C extends M(B) { OLD() {} }\n"
)

# fmt: off
AT_ONCE = {
    "a base, by its mixin": ("Base.total", {"a.py": MIXED}),
    "a mixin, by its base": ("Mixin.total", {"a.py": MIXED}),
    "an interface, by an inherited method": ("I.total", {"A.java": INHERITED}),
    "an inherited method, by its interface": ("B.total", {"A.java": INHERITED}),
    "through a mixin function": ("B.total", {"a.js": WRAPPED}),
    "through a typed mixin function": ("B.total", {"a.ts": WRAPPED}),
    "a promoted method": ("B.total", {**GO, "a.go": "package m\ntype I interface { OLD(); g() }\ntype B struct{}\nfunc (B) OLD() {}\ntype C struct{ B }\nfunc (C) g() {}\n"}),
    "two c++ bases only clash": ("A.total", {"a.cpp": "struct A { void OLD(); };\nstruct B { void total(); };\nstruct C : A, B {};\n"}),
    "an associated type": ("T.total", {"a.rs": "trait T { type OLD; }\nstruct A;\nimpl T for A { type OLD = u8; }\n"}),
    "either override": ("A.total", {"a.py": "class A:\n  def OLD(s): ...\nclass B(A):\n  def OLD(s): ...\ndef f(x: A | B): x.OLD()\n"}),
    "a function named as its module": ("src/total.rs:total", {**CRATE, "src/lib.rs": "mod total;\npub use self::total::OLD;\n", "src/total.rs": "pub fn OLD() {}\n"}),
    "defined outside its namespace": ("a.h:total", {"a.h": "namespace g { extern int OLD; }\n", "a.cpp": '#include "a.h"\nint g::OLD = 2;\n'}),
    "declared inside its namespace": ("a.cpp:total", {"a.h": "namespace g { int OLD(); }\n", "a.cpp": '#include "a.h"\nint g::OLD() { return 1; }\nint x = g::OLD();\n'}),
    "a pattern that binds its name": ("total", {"a.rs": "fn OLD() -> (u8, u8) { (1, 2) }\nfn f() -> u8 { let (mut total, b) = OLD(); total += b; total }\n"}),
    "c++ initializer": ("A.total", {"a.cpp": "struct A { int OLD; A(int total) : OLD(total) {} A(const long &total) : OLD{1} {} };\n"}),
    "inherited constructors": ("a.cpp:total", {"a.cpp": "struct OLD { OLD(int) {} };\nstruct D : OLD { using OLD::OLD; };\n"}),
}
AFTER_A_DECISION = {
    "svelte store": ("a.js:total", {"a.js": "export const OLD = 1;\n", "C.svelte": "<script>\nimport { OLD } from './a.js';\n</script>\n<b>{$OLD.length}</b>\n"}),
    "property wrapper": ("P.total", {"a.swift": "struct P {\n  @State var OLD = 1\n  func f() { g($OLD, _OLD) }\n}\n"}),
    "vue options": ("total", {"F.vue": '<template><a @click="OLD">x</a></template>\n<script>\nexport default { methods: { OLD() {} } };\n</script>\n'}),
    "auto-import": ("total", {"composables/a.ts": "export function OLD() {}\n", "p.vue": "<script setup>\nconst b = OLD();\n</script>\n"}),
    "indexed access": ("A.total", {"a.ts": "export interface A { OLD: string }\nexport type H = A['OLD'];\n"}),
    "doc comment's type": ("total", {"a.js": "export class OLD {}\n/** @param {OLD} load A total. */\nexport function ship(load) {}\n"}),
    "doc test": ("total", {**CRATE, "src/lib.rs": "/// The total.\n///\n/// ```\n/// a::OLD();\n/// ```\npub fn OLD() {}\n"}),
    "one of two imports": ("a.py:total", {"a.py": "def OLD(): ...\n", "b.py": "def OLD(): ...\n", "c.py": "try:\n  from a import OLD\nexcept ImportError:\n  from b import OLD\nOLD()\n"}),
    "an inner class's creation": ("N.total", {"A.java": "class N { class OLD {} }\nclass A { Object f(N n) { return n.new OLD(); } }\n"}),
    "an enum's own member": ("L.total", {"a.ts": "enum L { OLD, High = OLD + 1 }\n"}),
    "a typed dictionary's field": ("Row.total", {"a.py": "from typing import TypedDict\nclass Row(TypedDict):\n  OLD: str\nRow(OLD='a')\n"}),
    "an argument that reads as a type": ("N.total", {"a.cpp": "struct T { T(int); };\nstruct N { int OLD; void f(); };\nvoid N::f() { T t(OLD); }\n"}),
    "a fitting class": ("A.total", {"a.ts": "interface P { OLD(): void }\nclass A { OLD() {} }\nfunction f(p: P) { p.OLD(); }\n"}),
}
REWRITTEN = {
    "awaited import": ("a.mjs:total", "amount", EXPORT, "b.mjs", "async function f() { const { total } = await import('./a.mjs'); total(); g(total); }\n", "async function f() { const { amount: total } = await import('./a.mjs'); total(); g(total); }\n"),
    "a namespace taken apart": ("a.mjs:total", "amount", EXPORT, "b.mjs", "import * as a from './a.mjs';\nfunction f() { const { total } = a; total(); }\n", "import * as a from './a.mjs';\nfunction f() { const { amount: total } = a; total(); }\n"),
    "ref mut": ("P.total", "amount", {}, "a.rs", "struct P { total: i32 }\nfn f(p: P) { let P { ref mut total } = p; *total = 1; }\n", "struct P { amount: i32 }\nfn f(p: P) { let P { amount: ref mut total } = p; *total = 1; }\n"),
    "lombok": ("Pet.total", "amount", {"Pet.java": "import lombok.Data;\n@Data class Pet { int OLD; void setTotal(int n) {} }\n"}, "V.java", "class V { void f(Pet p) { p.setTotal(p.getTotal()); } }\n", "class V { void f(Pet p) { p.setTotal(p.getAmount()); } }\n"),
    "attribute": ("AuditAttribute", "TraceAttribute", {}, "A.cs", "class AuditAttribute {}\n[Audit] class B {}\n", "class TraceAttribute {}\n[Trace] class B {}\n"),
    "kebab-case tag": ("MyButton", "BigKey", {"a.js": "export const MyButton = {};\n"}, "F.vue", "<template><my-button>x</my-button><my-button-bar/></template>\n<script>\nimport { MyButton } from './a.js';\nexport default { components: { MyButton } };\n</script>\n", "<template><big-key>x</big-key><my-button-bar/></template>\n<script>\nimport { BigKey } from './a.js';\nexport default { components: { BigKey } };\n</script>\n"),
}
MOVED = {
    "a module's file and folder": {**CRATE, "src/lib.rs": "mod OLD;\nuse OLD::f;\nfn g() { crate::OLD::inner::h(); }\n", "src/OLD.rs": "pub mod inner;\npub fn f() {}\n", "src/OLD/inner.rs": "pub fn h() { super::f() }\n"},
    "a module named as its function": {**CRATE, "src/lib.rs": "mod OLD;\npub use OLD::total;\n", "src/OLD.rs": "pub fn total() {}\n"},
    "mod.rs": {**CRATE, "src/lib.rs": "mod OLD;\nfn g() { OLD::f(); }\n", "src/OLD/mod.rs": "pub fn f() {}\n", "src/OLD/words.txt": "a\n"},
    "psr-4": {"src/OLD.php": "<?php\nnamespace App;\nclass OLD {}\n", "b.php": "<?php\nuse App\\OLD;\nnew OLD();\n"},
}
# fmt: on


@pytest.mark.parametrize(("name", "files"), AT_ONCE.values(), ids=AT_ONCE)
def test_renamed_at_once(root, project, name, files):
    write(root, filled(files, "total"))
    project.call("rename_symbol", name=name, newName="amount")
    assert on_disk(root, files) == filled(files, "amount")


def rename_whole(project, name, new_name):
    if project.call("rename_symbol", name=name, newName=new_name).data["status"] == "undecided":
        project.call("rename_symbol", name=name, newName=new_name, possible="include")


@pytest.mark.parametrize(("name", "files"), AFTER_A_DECISION.values(), ids=AFTER_A_DECISION)
def test_nothing_is_left_behind(root, project, name, files):
    write(root, filled(files, "total"))
    rename_whole(project, name, "amount")
    assert on_disk(root, files) == filled(files, "amount")


@pytest.mark.parametrize(
    ("name", "new", "files", "path", "before", "after"), REWRITTEN.values(), ids=REWRITTEN
)
def test_rewritten_in_another_form(root, project, name, new, files, path, before, after):
    write(root, {**filled(files, "total"), path: before})
    rename_whole(project, name, new)
    assert (root / path).read_text() == after


@pytest.mark.parametrize("files", MOVED.values(), ids=MOVED)
def test_files_follow_their_name(root, project, files):
    def tree(name):
        return {path.replace("OLD", name): text for path, text in filled(files, name).items()}

    write(root, tree("total"))
    project.call(
        "rename_symbol",
        name="src/lib.rs:total" if CRATE.keys() <= files.keys() else "total",
        newName="amount",
    )
    assert on_disk(root, tree("amount")) == tree("amount")
    assert not [path for path in tree("total") if "total" in path and (root / path).exists()]
    project.call("undo_edit")
    assert on_disk(root, tree("total")) == tree("total")


def test_a_php_file_that_is_required_stays(root, project):
    write(
        root,
        {
            "Cart.php": "<?php\nclass Cart {}\n",
            "b.php": "<?php\nrequire __DIR__ . '/Cart.php';\nnew Cart();\n",
        },
    )
    reply = project.call("rename_symbol", name="Cart", newName="Basket", possible="include")
    assert (reply.data["moved"], (root / "Cart.php").read_text()) == ({}, "<?php\nclass Basket {}\n")


def test_what_may_be_data_is_asked_about_and_never_rewritten(root, project):
    data = {"jobs.yml": "task: shop.total\n", "b.py": "row = {'total': 1}\n"}
    write(root, {"shop.py": "def total(): ...\n", **data})
    asked = project.call("rename_symbol", name="shop.py:total", newName="amount").data
    done = project.call("rename_symbol", name="shop.py:total", newName="amount", possible="include").data
    assert (asked["status"], done["status"]) == ("undecided", "renamed")
    assert sorted(each["path"] for each in done["strings"]["first"]) == sorted(data)
    assert on_disk(root, data) == data


@pytest.mark.parametrize(
    ("user", "lines"),
    [
        ("class B(A):\n  def f(self, k): getattr(self, 'visit_' + k)()\n", [4]),
        ("def f(x, k):\n  name = f'visit_{k}'\n  getattr(x, name)()\n", [4]),
        ("def f(x, k): getattr(x, '%s_call' % k)()\n", [3]),
        ("class B:\n  def f(self, k): getattr(self, 'visit_' + k)()\n", []),
        ("def f(k): print('visit_' + k)\n", []),
    ],
    ids=["joined", "formatted", "its end", "on another type", "never looked up"],
)
def test_a_name_that_may_be_built_at_run_time_asks(root, project, user, lines):
    write(root, {"a.py": f"class A:\n  def visit_call(self): ...\n{user}"})
    reply = project.call("rename_symbol", name="visit_call", newName="on_call").data
    assert [each["line"] for each in reply["strings"]["first"]] == lines
    assert reply["status"] == ("undecided" if lines else "renamed")


@pytest.mark.parametrize(("name", "lines"), [("Call", [4, 5]), ("Other", [])])
def test_a_class_that_a_visitor_finds_by_its_name_asks(root, project, name, lines):
    visitor = "class V:\n  def visit_call(s): ...\n  def f(s, n): getattr(s, f'visit_{type(n).__name__}'.lower())()\n"
    write(root, {"a.py": f"class Call: ...\nclass Other: ...\n{visitor}"})
    reply = project.call("rename_symbol", name=name, newName="Apply").data
    assert [each["line"] for each in reply["strings"]["first"]] == lines


@pytest.mark.parametrize(("name", "lines"), [("__total", [4]), ("Cart", [4]), ("__tax", [])])
def test_a_mangled_name_asks(root, project, name, lines):
    write(root, {"a.py": "class Cart:\n  def __total(s): ...\n  def __tax(s): ...\nCart()._Cart__total()\n"})
    reply = project.call("rename_symbol", name=name, newName=f"{name}2").data
    assert [each["line"] for each in reply["strings"]["first"]] == lines


@pytest.mark.parametrize(
    ("name", "status"), [("Window", "undecided"), ("VERSION", "undecided"), ("own", "renamed")]
)
def test_what_is_only_declared_asks(root, project, name, status):
    text = "declare global { interface Window { a: 1 } }\ndeclare const VERSION: 1;\nexport const own = VERSION;\n"
    write(root, {"a.ts": text})
    reply = project.call("rename_symbol", name=name, newName="Other")
    assert (reply.data["status"], "only declared" in reply.text) == (status, status == "undecided")


@pytest.mark.parametrize(("name", "lines"), [("Leaf", [5]), ("Other", [])])
def test_a_class_that_prints_its_own_name_asks_about_longer_strings(root, project, name, lines):
    types = (
        "class Node:\n  def __str__(s): return type(s).__name__\nclass Leaf(Node): ...\nclass Other: ...\n"
    )
    write(root, {"a.py": f"{types}print('one Leaf, and an Other one')  # Leaf\n"})
    reply = project.call("rename_symbol", name=name, newName="Tip").data
    assert [each["line"] for each in reply["strings"]["first"]] == lines


def test_an_annotations_unnamed_element_keeps_its_name(root, project):
    files = {"A.java": '@interface Tag { String value(); }\n@Tag("a") class A {}\n'}
    check_refused(root, project, files, "Tag.value", "text", "The language calls Tag.value by that name")


def test_prose_does_not_ask(root, project):
    write(root, {"a.py": "def total(): ...  # total\nprint('the total is due')\n", "README.md": "total\n"})
    reply = project.call("rename_symbol", name="a.py:total", newName="amount").data
    assert (reply["status"], reply["other_mentions"]) == ("renamed", 3)


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"a.py": "def total(): ...\n", "b.py": "def n(): ...\n", "c.py": "from a import *\nfrom b import n\n", "d.py": "from c import *\nimport c\nc.total()\n"}, "d.py:3"),
        ({"a/T.java": "package a;\npublic class total {}\n", "a/U.java": "package a;\nimport b.*;\nclass U { n x; }\n", "b/n.java": "package b;\npublic class n {}\n"}, "a/U.java:3"),
        ({"a.rs": "struct A;\ntrait T { fn n(&self) {} }\nstruct B { a: A }\nimpl std::ops::Deref for B { type Target = A; }\nimpl A { fn total(&self) {} }\nimpl B { fn n(&self) { self.total() } }\n"}, "a.rs:6"),
    ],
    ids=["captured on the way", "captures another's use", "captured by a wrapper"],
)  # fmt: skip
def test_a_word_that_would_change_its_meaning_stops_the_rename(root, project, files, place):
    check_refused(root, project, files, "total", "n", f"nothing was changed.*\n{place} ")


@pytest.mark.parametrize(
    "text",
    [
        "class C0:\n  def OLD(s) -> 'C0': ...\nx = (C0()" + "\n  .OLD()" * 1050 + ")\n",
        "class C0:\n  def OLD(s): ...\n" + "".join(f"class C{n + 1}(C{n}):\n  def OLD(s): super().OLD()\n" for n in range(200)),
    ],
    ids=["chain of calls", "line of subclasses"],
)  # fmt: skip
def test_a_long_run_is_renamed_whole(root, project, text):
    write(root, filled({"a.py": text}, "total"))
    rename_whole(project, "C0.total", "amount")
    assert (root / "a.py").read_text() == text.replace("OLD", "amount")
