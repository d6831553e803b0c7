import os

import pytest

from codepith import CodepithError, Project
from codepith.vcs.log import Cut, read_log
from codepith.workspace.workspace import Workspace
from tests.trees import commit, git, write

TOTAL = "def total(prices):\n    subtotal = sum(price for price in prices)\n    return subtotal * {}\n"
LABEL = "def label(item):\n    name = item.display_name.strip()\n    return name.{}()\n"


def cart(rate=2, case="title"):
    return TOTAL.format(rate) + "\n\n" + LABEL.format(case)


def make_history(root, path="cart.py"):
    for subject, text in [("Add", cart(1, "upper")), ("Tax", cart(2, "upper")), ("Case", cart())]:
        write(root, {path: text})
        commit(root, subject)


@pytest.fixture
def shop(root, project):
    make_history(root)
    return project


def subjects(project, **arguments):
    return [each["subject"] for each in project.call("history", **arguments).data["commits"]]


def test_a_symbol_has_only_its_own_commits(root, shop):
    tax, add = git(root, "log", "--format=%h %as %s", "HEAD~").splitlines()
    assert shop.call("history", name="total").text == f"cart.py:1-3 total\n{tax}\n{add}"
    assert shop.call("history", name="total", limit=1).text == f"cart.py:1-3 total\n{tax}\nolder: raise limit"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"path": "cart.py", "line": 2}, ["Add"]),
        ({"path": "cart.py", "line": 3}, ["Tax", "Add"]),
        ({"path": "cart.py", "line": 6}, ["Case", "Add"]),
        ({"name": "cart.py:7-8"}, ["Case", "Add"]),
        ({"path": "cart.py"}, ["Case", "Tax", "Add"]),
        ({"name": "cart.py"}, ["Case", "Tax", "Add"]),
    ],
)
def test_lines_and_files(shop, arguments, expected):
    assert subjects(shop, **arguments) == expected


@pytest.mark.parametrize(
    ("files", "state"),
    [
        ({"cart.py": "import os\n" * 5 + cart()}, ""),
        ({"cart.py": "import os\n" * 5 + cart(3)}, "edited since HEAD"),
        ({"cart.py": LABEL.format("title") + "\n\n" + TOTAL.format(2)}, ""),
        ({"cart.py": LABEL.format("title"), "sums.py": TOTAL.format(2)}, "moved from cart.py since HEAD"),
        ({"cart.py": cart().replace("\n", "\r\n").encode()}, ""),
    ],
    ids=["shifted", "edited", "swapped", "moved", "crlf"],
)
def test_uncommitted_changes_are_followed(root, shop, files, state):
    write(root, files)
    assert subjects(shop, name="total") == ["Tax", "Add"]
    assert subjects(shop, name="label") == ["Case", "Add"]
    assert shop.call("history", name="total").data["uncommitted"] == state


def test_a_renamed_file_is_followed_before_and_after_the_commit(root, shop):
    (root / "cart.py").rename(root / "basket.py")
    assert subjects(shop, name="total") == ["Tax", "Add"]
    assert subjects(shop, path="basket.py") == ["Case", "Tax", "Add"]
    commit(root, "Rename")
    assert subjects(shop, name="total") == ["Tax", "Add"]


def test_a_function_is_followed_into_another_file_and_a_class(root, shop):
    write(root, {"sums.py": "RATE = 1\n"})
    commit(root, "Rate")
    method = "".join("    " + line for line in TOTAL.format(2).splitlines(True))
    write(root, {"cart.py": LABEL.format("title"), "sums.py": "RATE = 1\nclass Sums:\n" + method})
    commit(root, "Split")
    assert subjects(shop, name="total") == ["Split", "Tax", "Add"]
    assert subjects(shop, path="sums.py", line=5) == ["Split", "Tax", "Add"]
    assert " Split (moved from cart.py)\n" in shop.call("history", name="total").text


def test_a_copy_is_not_a_move(root, shop):
    write(root, {"cart.py": cart(case="lower"), "copy.py": TOTAL.format(2)})
    commit(root, "Copy")
    assert subjects(shop, name="copy.py:total") == ["Copy"]


def test_what_was_never_committed(root, project):
    write(root, {"a.py": "def first(): ...\n"})
    with pytest.raises(CodepithError, match=r"a\.py is not in a git repository"):
        project.call("history", name="first")
    git(root, "init", "-q")
    never = "a.py:1 first, in a file that was never committed, so it has no history"
    assert project.call("history", name="first").text == never
    commit(root)
    write(root, {"a.py": "def first(): ...\ndef second(): ...\n", "b.py": "def third(): ...\n"})
    assert (
        project.call("history", name="second").text == "a.py:2 second, new since HEAD, so it has no history"
    )
    assert "never committed" in project.call("history", name="third").text
    with pytest.raises(CodepithError, match="2 lines, so there is no line 3"):
        project.call("history", path="a.py", line=3)


@pytest.mark.parametrize(
    ("option", "cut", "expected"), [("--depth=2", "shallow", ["Tax"]), ("--filter=blob:none", "objects", [])]
)
def test_an_incomplete_clone_says_so(root, option, cut, expected):
    make_history(root)
    git(root, "config", "uploadpack.allowFilter", "true")
    git(root.parent, "clone", "-q", option, root.as_uri(), "clone")
    with Project(root.parent / "clone") as clone:
        assert subjects(clone, name="total") == expected
        assert clone.call("history", name="total").data["cut"] == cut


def test_it_stops_at_the_deadline(root):
    make_history(root)
    assert read_log(Workspace(root), "cart.py", cart().encode(), range(1, 4), 5, seconds=0).cut is Cut.TIME


def test_a_root_below_the_top_and_a_repository_inside_it(root):
    make_history(root, "api/cart.py")
    write(root, {"api/lib/tax.py": "def levy(): ...\n"})
    commit(root / "api/lib", "Levy")
    with Project(root / "api") as api:
        assert subjects(api, name="total") == ["Tax", "Add"]
        assert subjects(api, name="levy") == ["Levy"]


@pytest.mark.skipif(os.name == "nt", reason="Windows allows none of these names")
@pytest.mark.parametrize("path", ["--output=x.py", "a b:1,2.py", ':(glob)*"é$(x).py'])
def test_a_path_is_only_a_path(root, project, path):
    make_history(root, path)
    assert subjects(project, name="total") == ["Tax", "Add"]
    assert subjects(project, path=path) == ["Case", "Tax", "Add"]
    write(root, {path: LABEL.format("title"), "sums.py": TOTAL.format(2)})
    commit(root, "Split")
    assert subjects(project, name="total") == ["Split", "Tax", "Add"]


@pytest.mark.parametrize(
    ("line_end", "encoding", "expected"),
    [("\r\n", "utf-16", ["Tax", "Add"]), ("\r", "utf-8", ["Case", "Tax", "Add"])],
)
def test_other_forms_of_text(root, project, line_end, encoding, expected):
    for subject, text in [("Add", cart(1, "upper")), ("Tax", cart(2, "upper")), ("Case", cart())]:
        write(root, {"cart.py": text.replace("\n", line_end).encode(encoding)})
        commit(root, subject)
    assert subjects(project, name="total") == expected


def test_none_of_the_repositorys_programs_run(root, shop):
    write(root, {".gitattributes": "*.py filter=f diff=d\n", "cart.py": LABEL.format("title")})
    write(root, {"sums.py": TOTAL.format(2)})
    mark = root.parent / "ran"
    for key in ("filter.f.clean", "diff.d.textconv", "diff.d.command", "diff.external", "core.fsmonitor"):
        git(root, "config", key, f"touch {mark}; cat #")
    assert subjects(shop, name="total") == ["Tax", "Add"]
    assert not mark.exists()


def test_companions_are_the_symbols_own_else_its_files(root, shop):
    for rate in range(3, 7):
        write(root, {"cart.py": cart(rate), "rates.md": f"{rate}\n", "once.md": "x\n"})
        commit(root)
    assert shop.call("history", name="total").text.endswith("\nusually changes with rates.md 4/5")
    assert shop.call("history", name="label").text.endswith("\nits file usually changes with rates.md 4/6")
