import os
import subprocess
import sys

import pytest

from codepith import CodepithError, Project
from tests.trees import commit, git, write

CART = """
    class Cart:
        def total(self, tax):
            return tax

        def clear(self):
            self.items = []


    def discount(price, rate):
        return price * rate
"""
PAY = """
    from cart import Cart, discount


    def pay(cart: Cart, other):
        cart.total(1)
        other.total(2)
        return discount(1, rate=2)
"""
TESTS = """
    from pay import pay


    def test_pay():
        pay(None, None)
"""
RUN = ["tests: 1", "run: pytest test_pay.py::test_pay"]
WELL = "no break found in names, imports or calls"
NO_TESTS = "tests: none found; calls by reflection, an unknown framework or an unknown URL are not seen"
FITS = "1 call still fits, by number and names of arguments"


@pytest.fixture
def shop(root):
    write(root, {"cart.py": CART, "pay.py": PAY, "test_pay.py": TESTS})
    commit(root)


def replace(root, path, old, new):
    text = (root / path).read_text("utf-8")
    assert old in text
    (root / path).write_bytes(text.replace(old, new).encode())


def review(project, **arguments):
    return project.call("changed_files", **arguments).text.split("\n")


def test_a_clean_tree_and_a_touched_file(shop, root, project):
    os.utime(root / "cart.py", (1, 1))
    assert review(project) == ["Nothing changed since HEAD"]


def test_a_new_required_parameter_names_the_calls_it_breaks(shop, root, project):
    replace(root, "cart.py", "total(self, tax)", "total(self, tax, currency)")
    assert review(project) == [
        "1 file changed since HEAD",
        "cart.py +1 -1",
        " new signature Cart.total:2: def total(self, tax, currency)",
        "broken: 1 use of Cart.total (new signature; lacks currency)",
        "pay.py:5 in pay: cart.total(1)",
        "possible breaks: 1 use of Cart.total (new signature; lacks currency; receiver's type unknown)",
        "pay.py:6 in pay: other.total(2)",
        *RUN,
    ]


def test_an_optional_parameter_breaks_nothing(shop, root, project):
    replace(root, "cart.py", "price, rate", "price, rate, cap=None")
    assert review(project)[3:] == [f"{WELL}; {FITS}; tests: 1", RUN[1]]


def test_a_removed_symbol_lists_the_uses_that_remain(shop, root, project):
    replace(root, "cart.py", "def discount(price, rate):\n    return price * rate\n", "")
    assert review(project)[2:] == [
        " removed discount",
        "broken: 2 uses of discount (removed)",
        "pay.py:1: from cart import Cart, discount",
        "pay.py:7 in pay: return discount(1, rate=2)",
        *RUN,
    ]


def test_renamed_moved_added_and_merely_shifted_symbols(shop, root, project):
    replace(root, "cart.py", "def clear", "def empty")
    replace(root, "cart.py", "def discount(price, rate):\n    return price * rate\n", "")
    replace(root, "cart.py", "class Cart:", "LIMIT = 1\n\n\nclass Cart:")
    replace(root, "pay.py", "import Cart, discount", "import Cart\nfrom prices import discount")
    write(root, {"prices.py": "def discount(price, rate):\n    return price * rate\n"})
    assert review(project) == [
        "3 files changed since HEAD",
        "cart.py +4 -3",
        " renamed Cart.empty:8 from clear",
        " added LIMIT:1",
        "pay.py +2 -1",
        "prices.py untracked +2",
        " moved discount:1 from cart.py",
        f"{WELL}; tests: 1",
        RUN[1],
    ]


@pytest.mark.parametrize(
    ("old", "new", "call", "heading"),
    [
        ("a, b", "b, a", "f(1, 2)", "possible breaks: 1 use of f (new signature; its a now lands in b)"),
        ("a: int", "a: str", "f(1)", "possible breaks: 1 use of f (new signature; a is now str)"),
        ("a", "a, b", "f(*x)", "possible breaks: 1 use of f (new signature; must spread b)"),
        ("a", "a, b", "map(f, x)", "possible breaks: 1 use of f (new signature; called indirectly)"),
        ("a", "z", "f(a=1)", "broken: 1 use of f (new signature; no parameter a)"),
        ("a", "a, b", "f(1, 2, 3)", "possible breaks: 1 use of f (new signature; passes 3, takes 2)"),
        ("a", "z", "f(1)", f"{WELL}; {FITS}; {NO_TESTS}"),
        ("a", "a, b", "f(1, 2)", f"{WELL}; {FITS}; {NO_TESTS}"),
    ],
)
def test_guesses_are_marked(root, project, old, new, call, heading):
    write(root, {"m.py": f"def f({old}):\n    pass\n\n\ndef g(x):\n    {call}\n"})
    commit(root)
    replace(root, "m.py", f"def f({old})", f"def f({new})")
    assert review(project)[3] == heading


def test_constructors_calls_through_the_class_and_overrides(root, project):
    source = """
        class A:
            def __init__(self, x):
                pass

            def run(self):
                pass


        class B(A):
            def __init__(self):
                A.__init__(self, 1)
                super().__init__(1, 2)

            def run(self):
                pass


        A(1)
    """
    write(root, {"m.py": source})
    commit(root)
    replace(root, "m.py", "(self, x)", "(self, x, y)")
    replace(
        root, "m.py", "def run(self):\n        pass\n\n\nclass", "def run(self, n):\n        pass\n\n\nclass"
    )
    assert review(project)[4:10] == [
        "broken: 2 uses of A.__init__ (new signature; lacks y)",
        "m.py:11 in B.__init__: A.__init__(self, 1)",
        "m.py:18: A(1)",
        "possible breaks: 1 use of A.run (new signature; overrides it with the old parameters)",
        "m.py:14 in B: def run(self):",
        "1 call still fits, by number and names of arguments",
    ]


@pytest.mark.parametrize(
    ("path", "source", "old", "new", "expected"),
    [
        ("m.go", "package p\nfunc f(a int) {}\nfunc g() { f(1) }\n", "a int", "a, b int", "broken"),
        ("m.ts", "function f(a: 1) {}\n\nfunction g() { f(1) }\n", "a: 1", "a: 1, b: 2", "broken"),
        ("m.js", "function f(a) {}\n\nfunction g() { f(1) }\n", "(a)", "(a, b)", "possible breaks"),
        (
            "M.java",
            "class M { void f() {}\nvoid f(int a) {}\nvoid g() { f(1); f(); } }",
            "int a",
            "int a, int b",
            "broken",
        ),
    ],
)
def test_other_languages(root, project, path, source, old, new, expected):
    write(root, {path: source})
    commit(root)
    replace(root, path, old, new)
    broken = project.call("changed_files").data["consequences"]["broken"]
    assert [[(site["line"], site["doubt"]) for site in each["sites"]] for each in broken] == [
        [(3, "lacks b")]
    ]
    assert review(project)[3].startswith(f"{expected}: 1 use of ")


@pytest.mark.parametrize(
    ("path", "source", "old", "new"),
    [
        ("m.go", "package p\ntype P int\nfunc (p P) F(a int) {}\ntype C struct{ P P }\nfunc g(c C) { c.P.F(1) }\n",
         "a int", "a int, b ...int"),
        ("M.cs", "static class M { static void F(this string s, int a) {}\nstatic void G() { F(\"\", 1); } }",
         "int a", "int a, int b = 0"),
    ],
)  # fmt: skip
def test_a_receiver_is_told_from_an_argument(root, project, path, source, old, new):
    write(root, {path: source})
    commit(root)
    replace(root, path, old, new)
    assert review(project)[3].split("; ")[1] == FITS


def test_every_kind_of_file_is_reported(shop, root, project):
    write(
        root,
        {
            "logo.png": b"\x89PNG\0\1",
            "old.txt": "a\nb\n",
            "gone.txt": "x\n",
            "undone.txt": "1\n",
            "w.txt": "1\n",
        },
    )
    commit(root)
    write(root, {"logo.png": b"\x89PNG\0\2", "-é [1].py": "X = 1\n", "staged.txt": "s\n", ".env": "KEY=1\n"})
    write(root, {"undone.txt": "2\n", "w.txt": b"1\r\n"})
    git(root, "add", "staged.txt", "undone.txt")
    git(root, "mv", "old.txt", "new.txt")
    write(root, {"undone.txt": "1\n"})
    (root / "gone.txt").unlink()
    assert review(project)[:-1] == [
        "8 files changed since HEAD",
        "-é [1].py untracked +1",
        " added X:1",
        ".env untracked (holds secrets, not read)",
        "gone.txt deleted -1",
        "logo.png (binary)",
        "new.txt renamed from old.txt",
        "staged.txt added +1",
        "undone.txt (staged, then undone on disk)",
        "w.txt (line ends or encoding only)",
    ]
    assert review(project, limit=1)[1:4] == [
        "-é [1].py untracked +1",
        " added X:1",
        "showing 1 of 8 files; raise limit for more",
    ]


@pytest.mark.parametrize("new_name", ["", "basket.py"])
def test_a_deleted_or_renamed_file_breaks_its_importers(shop, root, project, new_name):
    if new_name:
        (root / "cart.py").rename(root / new_name)
    else:
        (root / "cart.py").unlink()
    data = project.call("changed_files").data
    assert [each["status"] for each in data["files"]] == ["renamed" if new_name else "deleted"]
    lines = {
        each["symbol"]: [site["line"] for site in each["sites"]] for each in data["consequences"]["broken"]
    }
    assert lines == {"Cart": [1, 4], "discount": [1, 7]}


def test_a_branch_is_compared_from_the_merge_base(shop, root, project):
    fork = git(root, "rev-parse", "HEAD")[:8]
    write(root, {"later.py": "def later(): ...\n"})
    commit(root)
    git(root, "checkout", "-q", "--detach", "HEAD~1")
    replace(root, "cart.py", "price * rate", "rate * price")
    commit(root)
    assert review(project, base="main") == [
        f"1 file changed since {fork}, the merge base with main",
        "cart.py +1 -1",
        " changed discount:9",
        f"{WELL}; tests: 1",
        RUN[1],
    ]


@pytest.mark.parametrize("base", ["--output=x", "nowhere", "HEAD:cart.py", "HEAD HEAD", "^HEAD"])
def test_a_bad_base_is_an_error_and_writes_nothing(shop, root, project, base):
    with pytest.raises(CodepithError, match="is no commit here"):
        review(project, base=base)
    assert git(root, "status", "--porcelain") == ""


def test_a_root_below_gits_top(root):
    write(root, {"sub/a.py": "def f(): return 1\n", "other/b.py": "B = 1\n"})
    commit(root)
    write(root, {"sub/a.py": "def f(): return 2\n", "other/b.py": "B = 2\n", "other/c.py": "C = 1\n"})
    with Project(root / "sub") as project:
        assert review(project)[:3] == ["1 file changed since HEAD", "a.py +1 -1", " changed f:1"]


def test_files_outside_a_sparse_checkout_are_not_called_deleted(root, project):
    write(root, {"in/a.py": "A = 1\n", "out/b.py": "B = 1\n"})
    commit(root)
    write(root, {"out/b.py": "B = 2\n"})
    commit(root)
    git(root, "sparse-checkout", "set", "in")
    assert review(project) == ["Nothing changed since HEAD"]
    assert review(project, base="HEAD~1")[1:] == ["out/b.py (not checked out)"]


def test_before_git_and_before_the_first_commit(root, project):
    write(root, {"a.py": "A = 1\n", "b.txt": "b\n"})
    with pytest.raises(CodepithError, match="not in a git repository"):
        review(project)
    git(root, "init", "-q")
    git(root, "add", "a.py")
    assert review(project)[:4] == [
        "2 files changed since an empty repository",
        "a.py added +1",
        " added A:1",
        "b.txt untracked +1",
    ]


def test_a_checkout_with_autocrlf_is_clean(shop, root, project):
    git(root, "config", "core.autocrlf", "true")
    (root / "cart.py").unlink()
    git(root, "checkout", "cart.py")
    os.utime(root / "cart.py", (1, 1))
    assert b"\r\n" in (root / "cart.py").read_bytes()
    assert review(project) == ["Nothing changed since HEAD"]


def test_the_user_can_commit_during_our_git_calls(shop, root, project):
    script = (
        "import subprocess, pathlib\n"
        "for n in range(15):\n"
        "    pathlib.Path('n.txt').write_text(str(n))\n"
        "    subprocess.run(['git', 'add', 'n.txt'], check=True)\n"
        "    subprocess.run(['git', 'commit', '-qm', 'n'], check=True)\n"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=root) as user:
        while user.poll() is None:
            os.utime(root / "cart.py")
            review(project)
    assert user.returncode == 0
    os.utime(root / "cart.py", (1, 1))
    index = (root / ".git/index").read_bytes()
    review(project)
    assert (root / ".git/index").read_bytes() == index
