import json
import os
import shutil
from pathlib import Path

import pytest

from codepith import Project
from codepith.cli.app import run
from tests.memory.shop import CART, SHOP, save, texts, verdict
from tests.trees import commit, git, write

# Written by slimdex-mcp 1.1 itself, over the tree in shop.py.
SLIMDEX = Path(__file__).parent / "fixtures/slimdex"
FACTS = json.loads((SLIMDEX / "memory.json").read_bytes())["facts"]
FILE = "codepith-notes.jsonl"


@pytest.fixture
def memory(capsys):
    def invoke(root, *arguments):
        status = run(["-C", str(root), "memory", *arguments])
        printed = capsys.readouterr()
        return status, (printed.out + printed.err).strip()

    return invoke


@pytest.fixture
def teammate(tmp_path):
    """Another checkout, made on Windows."""
    write(tmp_path / "theirs", {path: text.replace("\n", "\r\n").encode() for path, text in SHOP.items()})
    with Project(tmp_path / "theirs") as project:
        yield project


def test_slimdex_files_import_whole_once_and_stay(shop, root):
    shutil.copytree(SLIMDEX, root / ".slimdex")
    for path in SHOP:
        os.utime(root / path, (0, 0))
    reply = shop.call("memory_list")
    assert reply.data["notices"] == [
        "imported 5 notes from .slimdex/memory.json",
        "imported the digest from .slimdex/digest.json",
    ]
    notes = reply.data["items"][::-1]
    keys = ("id", "text", "tags", "created", "context")
    assert [[note[key] for key in keys] for note in notes] == [
        [fact.get(key, "") for key in keys] for fact in FACTS
    ]
    assert [note["freshness"] for note in notes] == ["", "current", "current", "", ""]
    digest, original = shop.call("digest_get").data, json.loads((SLIMDEX / "digest.json").read_bytes())
    assert [digest["text"], digest["covers"], digest["saved"]] == [
        original[k] for k in ("text", "covers", "savedAt")
    ]
    assert digest["files"] == {"shop/cart.py": "unchanged", "shop/pay.py": "unchanged"}

    shop.call("memory_delete", id=FACTS[0]["id"])
    with Project(root) as later:
        assert len(texts(later)) == 4
    assert (root / ".slimdex/memory.json").read_bytes() == (SLIMDEX / "memory.json").read_bytes()


def test_what_changed_before_the_import_is_not_vouched_for(shop, root):
    fact = {"id": "a1b2c3d4", "text": "Cart.total skips tax.", "created": "2020-01-01T00:00:00.000Z"}
    digest = {"version": 1, "text": "Carts.", "covers": ["shop/pay.py"], "savedAt": fact["created"]}
    write(
        root,
        {".slimdex/memory.json": json.dumps({"facts": [fact]}), ".slimdex/digest.json": json.dumps(digest)},
    )
    assert shop.call("digest_get").data["files"] == {"shop/pay.py": "changed"}
    assert verdict(shop, "a1b2c3d4") == "current since import"
    write(root, {"shop/cart.py": CART.replace("sum(", "max(")})
    assert verdict(shop, "a1b2c3d4") == "stale (Cart.total changed)"


@pytest.mark.parametrize(
    "broken", ['{"facts": [', '{"version": 2, "facts": []}', '{"facts": [{"id": "x"}]}', "[]"]
)
def test_a_broken_slimdex_file_is_reported_and_tried_again(shop, root, broken):
    write(root, {".slimdex/memory.json": broken})
    assert shop.call("brief").text.startswith("warning: .slimdex/memory.json was not imported")
    write(root, {".slimdex/memory.json": (SLIMDEX / "memory.json").read_text("utf-8").encode("utf-16")})
    assert len(texts(shop)) == 5


def test_export_then_import_twice(shop, root, teammate, memory):
    ids = [save(shop, "Cart.total skips tax.\u2028é\n=======", tags=["a"]), save(shop, "See config.toml")]
    shop.call("digest_save", text="Carts.", covers=["shop"])
    assert memory(root, "export") == (0, f"Wrote 2 notes and the digest to {root / FILE}")
    write(teammate.root, {FILE: b"\xef\xbb\xbf" + (root / FILE).read_bytes().replace(b"\n", b"\r\n")})
    assert memory(teammate.root, "import") == (
        0,
        "Added 2 notes, corrected 0, already had 0; took the digest.",
    )
    assert memory(teammate.root, "import") == (0, "Added 0 notes, corrected 0, already had 2.")
    for tool in ("memory_list", "digest_get"):
        assert teammate.call(tool).text == shop.call(tool).text
    memory(teammate.root, "export")
    assert (teammate.root / FILE).read_bytes() == (root / FILE).read_bytes()
    write(teammate.root, {"config.toml": ""})
    assert verdict(teammate, ids[1]) == "stale (config.toml changed)"


def test_corrections_travel_and_deletions_stay_local(shop, root, teammate, memory):
    kept, dropped = save(shop, "first"), save(shop, "second")
    memory(root, "export")
    memory(teammate.root, "import", str(root / FILE))
    teammate.call("memory_delete", id=dropped)
    save(shop, "first, corrected", id=kept)
    memory(root, "export")
    assert memory(teammate.root, "import", str(root / FILE))[1].split("\n") == [
        "Added 0 notes, corrected 1, already had 0.",
        "Left out 1 note that you deleted. --restore brings back such notes.",
    ]
    assert texts(teammate) == ["first, corrected"]
    memory(teammate.root, "import", str(root / FILE), "--restore")
    assert texts(teammate) == ["first, corrected", "second"]


def test_export_keeps_other_peoples_notes_and_drops_our_deleted_ones(shop, root, teammate, memory):
    save(teammate, "theirs")
    memory(teammate.root, "export", str(root / FILE))
    mistake = save(shop, "mistake")
    memory(root, "export")
    shop.call("memory_delete", id=mistake)
    save(shop, "ours")
    memory(root, "export")
    lines = (root / FILE).read_text("utf-8").splitlines()[1:]
    assert sorted(json.loads(line)["text"] for line in lines) == ["ours", "theirs"]


def test_a_file_left_in_conflict_by_git_imports_both_sides(shop, root, memory):
    write(root, {FILE: '{"codepith-notes": 1}\n'})
    commit(root)
    for branch in ("left", "right"):
        git(root, "checkout", "-q", "-b", branch, "main")
        write(root, {FILE: f'{{"codepith-notes": 1}}\n{{"text": "{branch}: Cart.total"}}\n'})
        commit(root)
    with pytest.raises(Exception, match="exit status 1"):
        git(root, "merge", "left")
    assert memory(root, "import")[1] == "Added 2 notes, corrected 0, already had 0."
    assert sorted(texts(shop)) == ["left: Cart.total", "right: Cart.total"]
    memory(root, "export")
    assert [line[0] for line in (root / FILE).read_text().splitlines()] == ["{"] * 3


def test_a_line_edited_by_hand_loses_neither_text(shop, root, memory):
    save(shop, "We release on Fridays.")
    memory(root, "export")
    write(root, {FILE: (root / FILE).read_text().replace("Fri", "Mon")})
    for _ in range(2):
        memory(root, "import")
        memory(root, "export")
    assert sorted(texts(shop)) == ["We release on Fridays.", "We release on Mondays."]
    assert len((root / FILE).read_text().splitlines()) == 3


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"text": "cut', "it is not one JSON object"),
        ('{"codepith-notes": 2}', "its format is 2, and this codepith reads 1"),
        ('{"text": "x", "created": "Friday"}', '"created" is not a date'),
        ('{"text": "x", "about": [{"path": "../x", "hash": "0"}]}', "the path '../x' leaves the repository"),
        ('{"text": 5}', '"text" must be text'),
    ],
)
def test_one_bad_line_refuses_the_file(shop, root, memory, line, reason):
    content = f'{{"codepith-notes": 1}}\n{{"text": "fine"}}\n{line}\n'
    write(root, {FILE: content})
    for action in ("import", "export"):
        status, printed = memory(root, action)
        assert status == 2 and printed.startswith(f"{root / FILE}:3 cannot be read: {reason}")
    assert (texts(shop), (root / FILE).read_text()) == ([], content)


def test_exported_notes_are_no_use_of_what_they_name(shop, root, memory):
    save(shop, "Cart.total leaves out tax")
    before = shop.call("find_references", name="Cart.total").data["possible"]
    memory(root, "export")
    assert shop.call("find_references", name="Cart.total").data["possible"] == before
