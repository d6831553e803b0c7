"""A file is parsed when a question needs it, and the answer is the one that a whole index gives."""

import gc
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import codepith
from codepith import Project
from codepith.index.index import Index, Wait
from codepith.index.refresh.entries import Part
from codepith.model import Symbol
from codepith.syntax.possible_names import PossibleName
from codepith.syntax.spec import LANGUAGES_FOLDER
from codepith.workspace.workspace import Workspace
from tests.index.dumps import dump, fresh_dump
from tests.index.test_faults import modules, until
from tests.servers import Server
from tests.trees import commit, write

SHOP = {
    **modules(50),
    "cart.py": "class Cart:\n    def total(self): ...\n",
    "pay.py": "from cart import Cart\n\ndef pay(cart: Cart):\n    return cart.total()\n",
}


def opened(root):
    return closing(Index(Workspace(root)))


def parsed_paths(root):
    with opened(root) as index:
        return sorted(path for path, row in index.planner.file_table.rows.items() if not row.lacking)


def test_every_name_of_every_language_is_found_without_a_first_pass(root, tmp_path):
    shutil.copytree(
        LANGUAGES_FOLDER, root / "languages", ignore=shutil.ignore_patterns("__*", "*.scm", "spec.*")
    )
    write(
        root,
        {
            "price-tag.vue": "<template><p/></template>",
            "a.ts": "import Cart from './cart';\nnew Cart();\n",
            "a.kt": "class A {\n    companion object {}\n}\n",
            "p/a.py": "from . import b\ndef größe(): ...\ndef 合計(): 合計()\n",
            "wide.py": "def wide(): wide()\n".encode("utf-16"),
            "a.md": "# " + "heading" * 40 + "\n",
        },
    )
    shutil.copytree(root, tmp_path / "whole")
    with opened(tmp_path / "whole") as whole, opened(root) as lazy:
        whole.refresh(Wait.TO_THE_END)
        with whole.view() as expected, lazy.view(by_name=True) as view:
            assert expected.is_whole and view.count_lacking(Part.USES) > 40
            expected.db.execute("CREATE VIRTUAL TABLE temp.tokens USING fts5vocab(main, mentions, row)")
            names = {unescaped(token) for (token,) in expected.db.execute("SELECT term FROM temp.tokens")}
            names |= {each.name for file in expected.files.values() for each in expected.symbols_in(file)}
            assert {"default", "Companion", "PriceTag", "/", "合計"} <= names
            for name in sorted(names):
                users, symbols = expected.files_using(name), expected.symbols_named(name)
                assert [each.path for each in view.files_using(name)] == [each.path for each in users], name
                assert [(each.path, *each[1:]) for each in view.symbols_named(name)] == [
                    (each.path, *each[1:]) for each in symbols
                ], name
                # By now the view has parsed most files for other names, so ask afresh.
                possible, holders = PossibleName(name), {*users, *(each.file for each in symbols)}
                for file in holders - set(possible.implied_by(holders)):
                    assert possible.is_in(expected.text(file), file.language), (name, file.path)
            for path, file in view.files.items():
                assert view.uses(file) == expected.uses(expected.files[path]), path
                assert view.has_uses(file) == bool(view.uses(file)), path


def unescaped(token):
    return re.sub(r"\^(\d{3}|.)", lambda m: chr(int(m[1])) if m[1].isdigit() else m[1].upper(), token)


def test_replies_on_a_real_package_are_the_same_either_way(root, tmp_path):
    for folder in ("index", "workspace"):
        source = Path(codepith.__path__[0], folder)
        shutil.copytree(source, root / "codepith" / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(root, tmp_path / "whole")
    questions = [
        ("find_references", {"name": "read_regular"}),
        ("find_references", {"name": "Planner.close"}),
        ("find_references", {"name": "Survey.__init__"}),
        ("find_definition", {"name": "stamp_att"}),
        ("get_symbol_context", {"name": "Planner.plan"}),
        ("search_code", {"pattern": "lstat"}),
        ("impact", {"name": "stamp_of"}),
        ("search_symbols", {"query": "stamp"}),
        ("code_search", {"query": "list a folder again"}),
        ("repo_map", {}),
        ("rename_symbol", {"name": "stamp_at", "new_name": "stamp_for", "dry_run": True}),
    ]
    with Project(tmp_path / "whole") as whole:
        whole.call("index_repo")
        for tool, arguments in questions:
            shutil.rmtree(root / ".codepith", ignore_errors=True)
            with Project(root) as lazy:
                assert lazy.call(tool, **arguments).text == whole.call(tool, **arguments).text, tool


APPLICATION = {
    **SHOP,
    "urls.py": "from django.urls import path\nimport views\nurlpatterns = [path('cart/', views.show, name='cart')]\n",
    "views.py": "from django.shortcuts import render\nfrom cart import Cart\n\n"
    "def show(request):\n    return render(request, 'cart.html', {'cart': Cart()})\n",
    "templates/cart.html": "{{ cart.total }} {% url 'cart' %}\n",
    "test_cart.py": "from django.test import Client\n\ndef test_page():\n    Client().get('/cart/')\n",
}
# A call, and a part of its reply that needs a file which it does not name.
WIRED_QUESTIONS = [
    ("find_references", {"name": "/cart/"}, "test_cart.py:4"),
    ("find_references", {"name": "Cart.total"}, "templates/cart.html:1"),
    ("get_symbol_context", {"name": "show"}, "serves"),
    ("call_path", {"source": "test_page", "target": "Cart.total"}, "show"),
    ("impact", {"name": "Cart.total"}, "pay"),
    ("find_tests", {"name": "show"}, "test_page"),
    ("changed_files", {}, "pay.py:4"),
    ("move_symbol", {"name": "Cart", "to": "basket.py", "dry_run": True}, "views.py"),
    ("rename_symbol", {"name": "Cart.total", "new_name": "amount", "dry_run": True}, "cart.html"),
]


@pytest.fixture
def expected(root, tmp_path):
    """The replies of a whole index, on a copy of an application in which a change has broken a call."""
    write(root, APPLICATION)
    commit(root)
    write(root, {"cart.py": "class Cart:\n    def total(self, tax): ...\n"})
    with Project(shutil.copytree(root, tmp_path / "whole")) as whole:
        whole.call("index_repo")
        replies = [whole.call(tool, **arguments).text for tool, arguments, _ in WIRED_QUESTIONS]
    for reply, (_, _, part) in zip(replies, WIRED_QUESTIONS, strict=True):
        assert part in reply
    return replies


def test_routes_checks_and_refactorings_are_the_same_either_way(root, expected):
    for (tool, arguments, _), reply in zip(WIRED_QUESTIONS, expected, strict=True):
        shutil.rmtree(root / ".codepith", ignore_errors=True)
        with Project(root) as lazy:
            assert lazy.call(tool, **arguments).text == reply, tool


@pytest.mark.slow
def test_servers_that_start_together_on_a_new_tree_give_those_replies_too(root, tmp_path, expected):
    def ask(first):
        with Server(root, env={"CODEPITH_CACHE_DIR": str(tmp_path / "empty")}) as server:
            for number in (*range(first, len(expected)), *range(first)):
                tool, arguments, _ = WIRED_QUESTIONS[number]
                while (reply := server.attempt(tool, **arguments)[1]) != expected[number]:
                    assert "first index" in reply, reply  # On a busy machine it may say that it is not done.

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(ask, (0, 3, 6)))
    assert dump(root) == fresh_dump(root, tmp_path / "fresh")


def test_a_question_parses_only_what_it_needs_and_that_is_kept(root, tmp_path):
    write(root, SHOP)
    with opened(root) as index, index.view(by_name=True) as view:
        assert [each.path for each in view.files_using("total")] == ["pay.py"]
        assert view.files_using("Total") == []
    assert parsed_paths(root) == ["cart.py", "pay.py"]
    assert dump(root) == fresh_dump(root, tmp_path / "fresh")


def test_a_server_parses_the_rest_at_idle(root):
    write(root, SHOP)
    with Project(root, background=True):
        until(lambda: len(parsed_paths(root)) == len(SHOP))


def test_a_server_takes_over_the_idle_work_that_another_gave_up(root, monkeypatch):
    monkeypatch.setattr("codepith.tools.core.background._RETRY_SECONDS", 0.1)
    write(root, SHOP)
    with opened(root) as other:
        lease = other.store.lease("idle")
        assert lease.try_acquire()
        with Project(root, background=True) as project:
            project.call("index_repo")
            time.sleep(0.5)
            assert parsed_paths(root) == []
            lease.release()
            until(lambda: len(parsed_paths(root)) == len(SHOP))


def test_a_file_that_changes_before_it_is_parsed(root, project):
    write(root, SHOP)
    assert project.call("search_code", pattern="f7").text.startswith("m7.py:1:5")
    write(root, {"pay.py": "from cart import Cart\nCart().total()\n"})
    (root / "m3.py").unlink()
    assert "pay.py:2:8" in project.call("find_references", name="total").text


def test_a_batch_that_goes_from_one_name_to_the_whole_tree(root, project):
    write(root, SHOP)
    calls = [{"tool": "search_code", "args": {"pattern": "f7"}}, {"tool": "repo_map", "args": {}}]
    assert project.call("batch", calls=calls).text.endswith(project.call("repo_map").text)


def test_a_server_that_runs_out_of_time_says_so_and_forgets_that_answer(root, monkeypatch):
    write(root, SHOP)
    with opened(root) as other, other.store.lease("idle").held(), Project(root, background=True) as project:
        project.call("index_repo")
        with monkeypatch.context() as hurried:
            hurried.setattr("codepith.index.index._PARSING_PATIENCE", -1)
            assert project.call("find_references", name="total").text.startswith("partial: ")
        assert project.call("find_references", name="total").text.startswith(
            "Cart.total cart.py:2, 1 certain"
        )


def test_the_symbols_of_old_versions_of_a_file_are_let_go(root, project):
    for number in range(5):
        write(root, {"a.py": f"def passing_{number}(): ..."})
        assert f"passing_{number}" in project.call("get_file_skeleton", path="a.py").text
        assert project.call("find_references", name=f"passing_{number}").data["total"] == 0
    gc.collect()
    alive = {each.name for each in gc.get_objects() if type(each) is Symbol}
    assert {name for name in alive if name.startswith("passing_")} == {"passing_4"}
