"""What each release stored still opens. Never write these fixtures again: add a folder for a new format.

Each folder was written by its release, in a commit of `SHOP`: it read Cart.total, searched for "prices", saved two
notes and a digest, renamed Cart.total to amount, took a snapshot of that and of `DRAFT`, and exported the notes.
test_durability.py opens the kept stores of notes.
"""

import json
import os
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from tests.memory.shop import CART, PAY, SHOP
from tests.servers import run_cli
from tests.trees import commit, write

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("release-*"))
RENAMED = {"shop/cart.py": CART.replace("total", "amount"), "shop/pay.py": PAY.replace(".total", ".amount")}
DRAFT = b"caf\xe9\r\n\x00"


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture(params=["in git", "outside git", "from before git init"])
def stored(request, root, release):
    """The folders are spelled out, since data that is looked for elsewhere is lost too."""
    write(root, SHOP)
    if request.param != "outside git":
        commit(root)
    key = sha256(os.fsencode(os.path.normcase(root))).hexdigest()[:16]
    outside = Path(os.environ["CODEPITH_DATA_DIR"], "roots", f"{root.name}-{key}")
    shutil.copytree(
        release,
        root / ".git/codepith" if request.param == "in git" else outside,
        ignore=shutil.ignore_patterns("*.jsonl"),
    )


def listed(root, *flags):
    [record] = json.loads(run_cli(root, "snapshots", "list", "--json", *flags, check=True).stdout)
    return record["id"]


def sources(root):
    return {path: (root / path).read_bytes().decode() for path in RENAMED}


def test_an_edit_can_be_undone(root, stored, project):
    write(root, RENAMED)
    project.call("undo_edit", id=listed(root, "--edits"))
    assert sources(root) == {"shop/cart.py": CART, "shop/pay.py": PAY}


def test_a_snapshot_can_be_restored(root, stored):
    run_cli(root, "snapshots", "restore", listed(root), check=True)
    assert (sources(root), (root / "draft.txt").read_bytes()) == (RENAMED, DRAFT)


def test_the_journal_goes_on(stored, project):
    project.call("search_code", pattern="EUR")
    recap = project.call("recap").data
    assert (recap["searches"], recap["files_read"], recap["files_edited"]) == (
        ["EUR", "prices"],
        ["shop/cart.py"],
        ["shop/cart.py", "shop/pay.py"],
    )


def test_an_export_is_imported_whole(root, release, project):
    write(root, SHOP)
    run_cli(root, "memory", "import", str(release / "notes.jsonl"), check=True)
    notes = project.call("memory_list", full=True).data["items"]
    assert sorted((note["text"], note["tags"], note["freshness"]) for note in notes) == [
        ("Cart.clear is slow. 遅い 🐢", ["speed", "trap"], "current"),
        ("We release\non Fridays.", [], ""),
    ]
    digest = project.call("digest_get").data
    assert (digest["text"], digest["files"]) == ("Carts are paid for.", dict.fromkeys(RENAMED, "unchanged"))
    assert run_cli(root, "memory", "export", "-").stdout == (release / "notes.jsonl").read_text("utf-8")
