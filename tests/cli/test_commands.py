"""The terminal commands, run as real processes."""

import io
import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from codepith.cli.app import SHORT_NAMES, run
from codepith.tools.core.table import all_tools, tool_names
from tests.servers import COMMAND, run_cli
from tests.trees import commit, write


@pytest.fixture(autouse=True)
def source(root):
    write(root, {"shop/cart.py": "class Cart:\n    def total(self):\n        return 'é'\n"})


def test_a_pipe_gets_exactly_the_mcp_text(root, project):
    done = run_cli(
        root, "show", "Cart.total", "--before", "0", env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    expected = project.call("get_symbol_context", name="Cart.total", before=0)
    assert (done.returncode, done.stdout, done.stderr) == (0, expected.text + "\n", "")
    assert json.loads(run_cli(root, "show", "Cart.total", "--before=0", "--json").stdout) == expected.data


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("find-definition Cart", 0),
        ("find_definition --name Cart --pathPrefix shop", 0),
        ("grep --ignore-case CART", 0),
        ("grep -iE C.RT", 0),
        ("read-lines shop/cart.py 2 3", 0),
        ("show Cart total", 0),
        ("find-definition Basket", 1),
        ("show Basket", 1),
        ("grep Basket", 1),
        ("find-definition", 2),
        ("find-definition a b", 2),
        ("read-lines ../x", 2),
        ("serch x", 2),
        ("repo-map -C /no/such/folder", 2),
    ],
)
def test_exit_status_is_greps(root, capsys, words, status):
    assert run(["-C", str(root), *words.split()]) == status
    printed = capsys.readouterr()
    assert (bool(printed.out), bool(printed.err)) == (status < 2, status == 2)


def test_the_default_root_is_the_git_work_tree(root, capsys, monkeypatch):
    commit(root)
    monkeypatch.chdir(root / "shop")
    assert run(["find-definition", "Cart"]) == 0
    assert capsys.readouterr().out == "shop/cart.py:1:7 class Cart: class Cart\n"


@pytest.mark.parametrize("tool", all_tools(), ids=lambda tool: tool.name)
def test_every_example_reaches_its_tool(root, capsys, monkeypatch, tool):
    """It may well name what this tree lacks, but its arguments are sound."""
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"def total(self): ...")))
    run(["-C", str(root), tool.name, *shlex.split(tool.example.partition(" < ")[0])])
    assert not re.search("Traceback|Usage:|Its arguments|must be", capsys.readouterr().err)
    assert run(["-C", str(root), "stats", "--json"]) == 0
    assert tool.name in json.loads(capsys.readouterr().out)["tools"]


def test_a_tools_root_is_not_the_projects(root, project, capsys):
    write(root, {"pay.py": "import shop.cart\n", "other.py": "import pay\n"})
    assert run(["dep-graph", "mermaid", "--root", "pay.py", "-C", str(root)]) == 0
    assert capsys.readouterr().out == project.call("dep_graph", mode="mermaid", root="pay.py").text + "\n"


def test_help_lists_every_command_once(capsys):
    assert run(["--help"]) == 0
    listed = [
        line.split()[0] for line in capsys.readouterr().out.split("\n") if line[:2] == "  " and line[2] != " "
    ]
    for name in (*SHORT_NAMES, *tool_names(), "serve"):
        assert listed.count(name.replace("_", "-")) == 1


def test_a_lookup_imports_no_heavy_library(root):
    run_cli(root, "index-repo")
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "-C", str(root), "find-definition", "Cart"]
    report = subprocess.run(command, capture_output=True, text=True).stderr
    imported = {line.split("|")[-1].strip() for line in report.split("\n")}
    assert "apsw" in imported
    assert imported & {"mcp", "numpy", "rich", "tree_sitter", "onnxruntime", "filelock"} == set()


@pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX pipes")
def test_a_closed_pipe_is_quiet(root):
    command = [*COMMAND, "-C", str(root), "show", "Cart"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(sys.platform == "win32", reason="Needs a pseudo-terminal")
def test_a_terminal_gets_colour_and_the_same_words(root):
    import pty
    import re

    ours, theirs = pty.openpty()
    environ = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([*COMMAND, "-C", str(root), "show", "Cart"], stdout=theirs, env=environ, check=True)
    shown = os.read(ours, 10_000).decode().replace("\r\n", "\n")
    assert re.search(r"\x1b\[[\d;]+mreturn\x1b", shown)
    assert re.sub(r"\x1b\[[\d;]+m", "", shown) == run_cli(root, "show", "Cart").stdout


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("./a.txt", "shop/a.txt"),
        ("../a.txt", "a.txt"),
        ("a.txt", "a.txt"),
        ("cart.py", "shop/cart.py"),
        ("cart.py:2-3", "shop/cart.py"),
        ("shop/cart.py", "shop/cart.py"),
    ],
)
def test_paths_typed_in_a_subfolder(root, capsys, monkeypatch, written, meant):
    write(root, {"a.txt": "top", "shop/a.txt": "inner"})
    monkeypatch.chdir(root / "shop")
    assert run(["-C", str(root), "read-lines", written]) == 0
    assert capsys.readouterr().out.partition(":")[0] == meant


def test_every_kind_of_path_may_be_typed_in_a_subfolder(root, capsys, monkeypatch):
    write(root, {"cart.md": "# The cart"})
    commit(root)
    monkeypatch.chdir(root / "shop")
    run(["search", "cart", "--path-filter", ".", "--json"])
    assert {hit["path"] for hit in json.loads(capsys.readouterr().out)["hits"]} == {"shop/cart.py"}
    run(["digest-save", "Carts.", "--covers", "."])
    assert capsys.readouterr().out == "saved the digest, covering 1 file\n"


def test_a_root_in_an_unknown_users_home(capsys):
    assert run(["-C", "~no-such-user", "repo-map"]) == 2
    assert capsys.readouterr().err.endswith(
        "does not exist. Name the project's folder with -C or CODEPITH_ROOT.\n"
    )
