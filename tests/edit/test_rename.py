"""In each case's files, `OLD` marks the words that must change, and nothing else may."""
# ruff: noqa: E501

import textwrap

import pytest

from codepith import CodepithError
from tests.trees import write

PYTHON = {
    "shop/__init__.py": "from .cart import Cart\n",
    "shop/cart.py": """
        class Base:
            def OLD(self): ...

        class Cart(Base):
            def OLD(self):  # total
                return super().OLD()

        class Other:
            def total(self): ...
        """,
    "pay.py": """
        from shop import Cart
        from shop.cart import Other

        def pay(cart: Cart, other: Other):
            total = "é😀" and cart.OLD()
            return other.total() + total
        """,
}
FUNCTION = {
    "a.py": "def OLD(): ...\ndef local(total): return total\ndef apart(amount): return amount\n",
    "b.py": "import a\nfrom a import OLD as alias, OLD\nalias(), OLD(), a.OLD(), f'{OLD()}'\n",
}
TYPESCRIPT = {
    "a.ts": "export function OLD() {}\nexport const table = { KEYOLD };\n",
    "index.ts": "export { OLD } from './a';\n",
    "b.ts": "import { OLD } from './index';\nOLD();\n",
}
GO = {
    "go.mod": "module m\n",
    "a.go": "package m\n\ntype Summer interface{ OLD() int }\ntype Cart struct{}\n\nfunc (c Cart) OLD() int { return 0 }\n",
    "b.go": "package m\n\nfunc use(s Summer, c Cart) int { return s.OLD() + c.OLD() }\n",
}
JAVA = {
    "A.java": "class A {\n  int OLD() { return OLD(1); }\n  int OLD(int n) { return n; }\n}\n",
    "B.java": "class B extends A {\n  int OLD() { return super.OLD(); }\n}\n",
}


def filled(files, name, key=""):
    return {
        path: textwrap.dedent(text).removeprefix("\n").replace("KEY", key).replace("OLD", name)
        for path, text in files.items()
    }


def on_disk(root, files):
    return {path: (root / path).read_text("utf-8") for path in files}


def check_refused(root, project, files, name, new_name, message):
    write(root, files)
    with pytest.raises(CodepithError, match=message):
        project.call("rename_symbol", name=name, newName=new_name)
    assert on_disk(root, files) == files


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (PYTHON, "Cart.total"),
        (FUNCTION, "total"),
        (TYPESCRIPT, "a.ts:total"),
        (GO, "Cart.total"),
        (JAVA, "A.total"),
    ],
    ids=["method", "function", "typescript", "go", "java"],
)
def test_renamed_together_and_undone(root, project, files, name):
    write(root, filled(files, "total"))
    project.call("rename_symbol", name=name, newName="amount")
    assert on_disk(root, files) == filled(files, "amount", key="total: ")
    project.call("undo_edit")
    assert on_disk(root, files) == filled(files, "total")


UNSURE = "class A:\n    def OLD(self): ...\n\ndef f(x):\n    return x.{}(), x['total']  # total\n"


@pytest.mark.parametrize(("choice", "use"), [("skip", "total"), ("include", "amount")])
def test_possible_uses_need_a_decision(root, project, choice, use):
    before = UNSURE.replace("OLD", "total").format("total")
    write(root, {"a.py": before})
    line = "return x.total(), x['total']  # total"
    assert project.call("rename_symbol", name="total", newName="amount").text.split("\n") == [
        "nothing was written: renaming A.total to amount is certain for 1 place in 1 file, and possible for 1 more",
        "Call again with possible=include to rename those as well, or possible=skip to leave them.",
        "possible uses, not renamed",
        f"a.py:5:14 {line}",
        "possible in strings or data, not renamed: edit any that mean it",
        f"a.py:5:26 {line}",
        "1 mention in comments and docs left; search_code lists them",
    ]
    assert (root / "a.py").read_text() == before
    project.call("rename_symbol", name="total", newName="amount", possible=choice)
    assert (root / "a.py").read_text() == UNSURE.replace("OLD", "amount").format(use)


def test_a_java_class_takes_its_constructor_and_file_along(root, project):
    files = {
        "p/Cart.java": "package p;\npublic class OLD {\n  OLD() {}\n}\n",
        "q/Use.java": "package q;\nimport p.OLD;\nclass Use { OLD c = new OLD(); }\n",
    }
    write(root, filled(files, "Cart"))
    project.call("rename_symbol", name="Cart", newName="Basket")
    after = {path.replace("Cart", "Basket"): text for path, text in filled(files, "Basket").items()}
    assert (on_disk(root, after), (root / "p/Cart.java").exists()) == (after, False)
    project.call("undo_edit")
    assert (on_disk(root, files), (root / "p/Basket.java").exists()) == (filled(files, "Cart"), False)


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("a.go", "package m\ntype Error interface {\n\tOLD() string\n}\n", 3),
        ("a.go", "package m\ntype OLD struct {\n\tError int\n}\n", 2),
        ("a.py", "class Error:\n    def OLD(self): ...\n", 2),
    ],
)
def test_a_member_named_as_its_type_need_not_be_a_constructor(root, project, path, text, line):
    write(root, filled({path: text}, "Error"))
    project.call("rename_symbol", path=path, line=line, newName="Fault", possible="skip")
    assert (root / path).read_text() == text.replace("OLD", "Fault")


def test_encodings_and_dry_runs(root, project):
    def stored(name):
        return f"def {name}(): ...\r\nx = 'é', {name}()\r\n".encode("utf-16")

    write(root, {"a.py": stored("total")})
    assert (
        "+x = 'é', сумма()" in project.call("rename_symbol", name="total", newName="сумма", dryRun=True).text
    )
    assert (root / "a.py").read_bytes() == stored("total")
    project.call("rename_symbol", name="total", newName="сумма")
    assert (root / "a.py").read_bytes() == stored("сумма")


DEFINED = {"a.py": "def total(): ...\n"}


@pytest.mark.parametrize(
    ("files", "new_name", "message"),
    [
        ({"a.py": "def total(): ...\ndef amount(): ...\n"}, "amount", "amount is taken.*\na.py:2"),
        (
            {"a.py": "class A:\n  def amount(s): ...\nclass B(A):\n  def total(s): ...\n"},
            "amount",
            "is taken",
        ),
        ({**DEFINED, "b.py": "from a import total\nfrom math import e\n"}, "e", "is taken.*\nb.py:2"),
        ({**DEFINED, "b.py": "from a import total\ndef f(n): return total() + n\n"}, "n", "is taken"),
        ({"a.py": "def total(): ...\ndef f(x): return len(x)\n"}, "len", "is taken"),
        ({"a.go": "package m\nfunc total() {}\n", "b.go": "package m\nfunc sum() {}\n"}, "sum", "is taken"),
        (DEFINED, "class", "cannot be used as a name"),
        ({"a.js": "function total() {}\n"}, "class", "cannot be used as a name"),
        (DEFINED, "a.b", "is not a name"),
        (DEFINED, "total", "has that name already"),
        ({**DEFINED, "b.py": "def total(): ...\n"}, "amount", "total has 2 definitions"),
        ({"a.md": "# total\n"}, "amount", "is a section"),
    ],
)
def test_refused(root, project, files, new_name, message):
    check_refused(root, project, files, "total", new_name, message)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "class A:\n  def OLD(s): ...\ndef f():\n  class B(A):\n    def OLD(s): ...\n"},
        {"a.py": "class A:\n  OLD: int\nA(OLD=1)\n"},
        {"a.ts": "interface A { OLD(): void }\nrun({ OLD() {} });\n"},
        {
            "A.java": "interface A { void OLD(); }\nclass B { void f() { g(new A() { public void OLD() {} }); } }\n"
        },
        {"A.java": "interface A { void OLD(); }\nenum B implements A { C { public void OLD() {} } }\n"},
        {"a.vue": "<template>{{ OLD() }}</template>\n<script setup>\nfunction OLD() {}\n</script>\n"},
        {
            "src/a.rs": "pub struct A;\nimpl A { pub fn OLD() {} }\n",
            "src/lib.rs": "mod a;\nfn f(a: u8) { a::A::OLD() }\n",
        },
    ],
    ids=[
        "local class",
        "named argument",
        "literal",
        "anonymous class",
        "enum member",
        "template",
        "a module and a local of one name",
    ],
)
def test_what_is_no_symbol_and_no_use_is_never_left_behind_silently(root, project, files):
    write(root, filled(files, "total"))
    name = "total" if "a.vue" in files else "A.total"
    project.call("rename_symbol", name=name, newName="amount")
    if on_disk(root, files) == filled(files, "total"):
        project.call("rename_symbol", name=name, newName="amount", possible="include")
    assert on_disk(root, files) == filled(files, "amount")


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "from x import Base\nclass A(Base):\n  def OLD(s): ...\n"},
        {
            "A.java": "class A implements Runnable {\n  @Override public void OLD() {}\n  void f() { OLD(); }\n}\n"
        },
    ],
)
def test_an_override_of_a_librarys_method_needs_a_decision(root, project, files):
    write(root, filled(files, "total"))
    reply = project.call("rename_symbol", name="total", newName="amount")
    assert reply.text.split("\n")[1].startswith("possible override of a library's method")
    assert on_disk(root, files) == filled(files, "total")
    project.call("rename_symbol", name="total", newName="amount", possible="skip")
    assert on_disk(root, files) == filled(files, "amount")
