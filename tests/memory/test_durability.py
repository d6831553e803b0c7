import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import apsw
import pytest

from codepith import CodepithError, Project
from tests.memory.shop import CART, SHOP, save, texts, verdict
from tests.servers import Server, run_cli
from tests.trees import commit, git, write

KEPT_STORES = sorted((Path(__file__).parent / "fixtures").glob("notes-*.db"))
NOTE = "Cart.total skips tax."


@pytest.fixture
def store(root):
    write(root, SHOP)
    commit(root)
    return root / ".git/codepith/notes.db"


@pytest.mark.slow
def test_four_servers_save_at_once(root, store, project):
    def save_all(server_number):
        with Server(root) as server:
            for number in range(100):
                server.call("memory_save", text=f"Cart.total, note {server_number}-{number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save_all, range(4)))
    assert sorted(texts(project)) == sorted(f"Cart.total, note {s}-{n}" for s in range(4) for n in range(100))


def test_a_note_survives_a_kill_and_goes_stale_across_processes(root, store):
    with Server(root) as server:
        server.call("memory_save", text=NOTE)
        server.process.kill()
    for source, expected in [
        ("\n\n" + CART.replace("0.9", "0.8"), "current"),
        (CART.replace("sum(", "max("), "stale (Cart.total changed)"),
    ]:
        write(root, {"shop/cart.py": source})
        assert run_cli(root, "memory-list").stdout[20:] == f"{expected}: {NOTE}\n"


def test_notes_survive_git_clean_and_are_shared_by_worktrees(root, store, tmp_path):
    run_cli(root, "memory-save", NOTE, check=True)
    git(root, "clean", "-xfd")
    assert not (root / ".codepith").exists()
    second = tmp_path / "second"
    git(root, "worktree", "add", "-q", str(second))
    write(second, {"shop/cart.py": CART.replace("sum(", "max(")})
    assert run_cli(root, "memory-list").stdout[20:] == f"current: {NOTE}\n"
    assert run_cli(second, "memory-list").stdout[20:] == f"stale (Cart.total changed): {NOTE}\n"


@pytest.mark.parametrize("where", [".", ".."], ids=["at the root", "above the root"])
def test_notes_survive_git_init_under_a_running_server(root, where):
    write(root, SHOP)
    with Server(root) as server:
        note = server.call("memory_save", text=NOTE)[6:14]
        server.call("digest_save", text="Carts.", covers=["shop"])
        git(root / where, "init", "-q")
        assert server.call("memory_list")[20:] == f"current: {NOTE}"
        assert "current (files: 2 unchanged)" in server.call("digest_get")
        server.call("memory_delete", id=note)
    assert run_cli(root, "memory-list").returncode == 1


def test_a_terminal_command_after_git_init_shows_the_notes(root):
    write(root, SHOP)
    run_cli(root, "memory-save", NOTE, check=True)
    git(root, "init", "-q")
    assert "\nmemory_save: 1 call" in run_cli(root, "stats").stdout
    assert f" current: {NOTE}" in run_cli(root, "show", "Cart.total").stdout


def make_newer(path):
    db = apsw.Connection(str(path))
    db.pragma("user_version", 99)
    db.close()


def overwrite_a_page(path):
    raw = path.read_bytes()
    path.write_bytes(raw[:4096] + b"\xff" * 4096 + raw[8192:])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(b"not a database" * 500), "is corrupt"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is corrupt"),
        (overwrite_a_page, "is corrupt"),
        (make_newer, "is of a newer format"),
    ],
)
def test_an_unreadable_store_is_named_and_left_untouched(root, store, project, damage, message):
    save(project, NOTE)
    damage(store)
    before = {path: path.read_bytes() for path in store.parent.glob("notes*")}
    for tool, arguments in [
        ("memory_list", {}),
        ("memory_save", {"text": "x"}),
        ("digest_save", {"text": "x"}),
    ]:
        with pytest.raises(CodepithError, match=f"{message} .*left untouched"):
            project.call(tool, **arguments)
    assert message in project.call("brief").text.split("\n")[0]
    shown = run_cli(root, "show", "Cart.total")
    assert shown.returncode == 0 and "6:         return sum(self.prices)" in shown.stdout
    assert {path: path.read_bytes() for path in store.parent.glob("notes*")} == before


def test_reading_creates_no_store(store, project):
    for tool in ("brief", "memory_list", "memory_search", "digest_get"):
        project.call(tool)
    assert not store.exists()


@pytest.mark.parametrize("kept", KEPT_STORES, ids=lambda path: path.name)
def test_a_store_of_every_released_format_opens(root, store, kept):
    store.parent.mkdir()
    shutil.copy(kept, store)
    with Project(root) as project:
        notes = project.call("memory_list").data["items"]
        assert [(note["text"], note["tags"], note["freshness"]) for note in notes] == [
            ("We release on Fridays. 金曜日 🚢", [], ""),
            ("config.toml sets the currency.", [], "current"),
            (NOTE, ["billing", "trap"], "current"),
        ]
        assert project.call("digest_get").data["files"] == {
            "shop/cart.py": "unchanged",
            "shop/pay.py": "unchanged",
        }
        assert project.call("memory_search", query="releases").data["total"] == 1
        write(root, {"shop/cart.py": CART.replace("sum(", "max(")})
        assert verdict(project, notes[2]["id"]).startswith("stale (Cart.total changed)")
        save(project, "A new note.")
        assert len(texts(project)) == 4
