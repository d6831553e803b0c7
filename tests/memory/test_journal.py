import time

import pytest

from codepith import CodepithError, Project
from codepith.index.index import Index
from codepith.memory.journal.entries import Action, Entry
from codepith.memory.journal.store import KEPT_ENTRIES, Journal
from codepith.workspace.workspace import Workspace
from tests.memory.shop import CART, SHOP
from tests.servers import Server, run_cli
from tests.trees import commit, write

NEW_BODY = "def total(self):\n    return zanzibar(self.prices)"


def test_a_later_conversation_is_told_what_an_earlier_one_did(root):
    write(root, SHOP)
    commit(root)
    with Server(root) as first:
        first.call("search_code", pattern="prices")
        first.call("get_symbol_context", names=["Cart.total", "checkout"])
        first.call("read_lines", path="./shop/cart.py", start=1, end=3)
        first.call("replace_symbol", name="Cart.total", body=NEW_BODY)
        first.call("memory_save", text="quokka")
    with Server(root) as second:
        head, *lines = second.call("recap").split("\n")
        assert second.call("recap", limit=1).split("\n")[1:] == lines[:2]
        prompt = second.request("prompts/get", {"name": "codepith_start"})["result"]["messages"][0]["content"]
    assert head.startswith("4 calls in 1 conversation, ")
    assert lines == [
        "edited: Cart.total",
        "edited files: shop/cart.py",
        "looked up: Cart.total, checkout",
        "read: shop/cart.py, shop/pay.py",
        'searched: "prices"',
    ]
    assert "\nedited: Cart.total\n" in prompt["text"] and prompt["text"].endswith(": quokka")
    journal = b"".join(path.read_bytes() for path in (root / ".git/codepith").glob("journal*"))
    assert b"Cart.total" in journal
    assert [word for word in (b"zanzibar", b"quokka", b"return") if word in journal] == []


def test_a_file_is_credited_once_in_characters_and_searches_not_at_all(shop, root):
    write(root, {"größe.py": "größe = 1\n" * 10})
    replies = [shop.call("read_lines", path="größe.py", start=line, end=line).text for line in (1, 2)]
    replies.append(shop.call("get_symbol_context", name="Cart.total").text)
    search = shop.call("batch", calls=[{"tool": "search_code", "args": {"pattern": "checkout"}}]).data[
        "items"
    ][0]
    with pytest.raises(CodepithError):
        shop.call("read_lines", path="missing.py")
    data = shop.call("stats").data
    assert (data["files_read"], data["characters_whole"]) == (2, 100 + len(CART))
    assert data["characters_read"] == sum(map(len, replies))
    assert data["tools"]["search_code"] == {"calls": 1, "failed": 0, "characters": len(search["text"])}
    assert data["tools"]["batch"] == {"calls": 1, "failed": 0, "characters": 0}
    assert (data["tools"]["read_lines"]["calls"], data["tools"]["read_lines"]["failed"]) == (3, 1)


def test_write_discipline(shop, root):
    shop.call("find_references", name="Cart.total")
    shop.call("replace_symbol", name="Cart.total", body=NEW_BODY, dryRun=True)
    shop.call("replace_symbol", name="Cart.total", body=NEW_BODY)
    shop.call("replace_symbol", name="Cart.clear", body="def clear(self):\n    pass")
    write(
        root,
        {"shop/pay.py": "def checkout(): ...\n", "config.toml": SHOP["config.toml"], "new.py": "x = 1\n"},
    )
    shop.call("index_repo", force=True)
    assert shop.call("stats").text.split("\n")[-3:] == [
        "edits by name: 2 calls, 2 symbols",
        "changed outside codepith: 1 file (by anyone, git included)",
        "checks before edits: 1 call; 1 of the edits followed one",
    ]


def test_sessions_checkpoints_and_reset(shop, root):
    def outlines(project, **arguments):
        return project.call("stats", **arguments).data["tools"].get("outline_file", {}).get("calls", 0)

    shop.call("outline_file", path="shop/cart.py")
    with Project(root) as other:
        assert outlines(other, session=True) == 0
        other.call("outline_file", path="shop/cart.py")
        assert (outlines(other, session=True), outlines(other)) == (1, 2)
        other.call("stats", checkpoint=True)
        assert (outlines(other, session=True), outlines(shop, session=True), outlines(other)) == (0, 1, 2)
    shop.call("stats", reset=True)
    assert (outlines(shop, session=True), outlines(shop)) == (0, 0)
    assert shop.call("recap").data["files_read"] == ["shop/cart.py"]


def test_in_a_terminal_a_checkpoint_holds_for_later_commands(root):
    write(root, SHOP)
    for command in (["repo-map"], ["stats", "--checkpoint"], ["outline-file", "shop/pay.py"]):
        run_cli(root, *command, check=True)
    printed = run_cli(root, "stats", "--session").stdout
    assert "\noutline_file: 1 call" in printed and "repo_map" not in printed


def test_pruning_bounds_the_journal_and_keeps_the_totals(root):
    journal = Journal(Index(Workspace(root)))
    for _ in range(KEPT_ENTRIES + 2000):
        journal.add(Entry(time.time(), "s", True, Action.READ, "read_lines", 3, files={"a.py": 100}))
    counts = journal.totals()
    assert len(journal.entries()) == KEPT_ENTRIES
    assert (counts["calls read_lines"], counts["shown"], counts["whole"]) == (7000, 21_000, 100)
    journal.close()


def test_a_corrupt_journal_is_kept_and_fails_no_call(root):
    write(root, SHOP)
    commit(root)
    write(root, {".git/codepith/journal.db": b"rubbish" * 1000})
    with Project(root) as project:
        for _ in range(2):
            assert project.call("find_definition", name="checkout").data["total"] == 1
        assert project.call("recap").data["symbols"] == ["checkout"]
    assert [path.read_bytes() for path in (root / ".git/codepith").glob("*corrupt*")] == [b"rubbish" * 1000]


def test_with_nowhere_to_write_calls_still_work(root, tmp_path, monkeypatch):
    write(tmp_path, {"file": ""})
    monkeypatch.setenv("CODEPITH_DATA_DIR", str(tmp_path / "file/data"))
    write(root, SHOP)
    with Project(root) as project:
        assert "2:     return cart.total()" in project.call("get_symbol_context", name="checkout").text
        assert "repo: 3 files" in project.call("brief").text
        with pytest.raises(CodepithError, match="Set CODEPITH_DATA_DIR"):
            project.call("memory_save", text="x")
