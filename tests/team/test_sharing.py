"""One machine embeds, and the others fetch."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import COMMAND
from tests.team.clones import SHOP, SHOP_CARDS, clone, embedder_of, reported, run_index
from tests.team.s3 import BUCKET, credentials

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("model")]

EDITED = {**SHOP, "invoice.py": SHOP["invoice.py"] + "def shred_invoice(): ...\n"}


def test_a_folder_is_filled_from_local_vectors_and_holds_no_text(tmp_path):
    store = tmp_path / "store"
    root, environ = clone(tmp_path / "ci", SHOP, store)
    line, vectors = run_index(root, {**environ, "CODEPITH_STORE": ""})
    assert line == ""
    environ["CODEPITH_CACHE_DIR"] = str(tmp_path / "emptied")
    done = subprocess.run(
        [*COMMAND, "index"], cwd=root, env=environ, capture_output=True, text=True, check=True
    )
    assert f"Store: {store}, 60 vectors, 60 added" in done.stdout.split("\n")

    with embedder_of(*clone(tmp_path / "mate", EDITED, store)) as (_, embedder):
        assert embedder.embed_pending(background=True).done == SHOP_CARDS + 1
        # A server never writes.
        assert reported(embedder) == (f"Store: {store}, 60 vectors, 60 fetched", False)
    assert run_index(*clone(tmp_path / "same", SHOP, store)) == (
        f"Store: {store}, 60 vectors, 60 fetched",
        vectors,
    )

    stored = b"".join(path.name.encode() + path.read_bytes() for path in store.rglob("*") if path.is_file())
    assert len(stored) > SHOP_CARDS * 384
    assert [word for word in (b"invoice", b"translate", b".py", bytes(root)) if word in stored] == []


def test_two_writers_at_once_and_then_a_reader_who_may_not_write(tmp_path, s3_port):
    store = f"s3://{BUCKET}/shared"
    extra = {"ledger.py": "def balance_ledger(): ...\n"}
    writers = [
        clone(tmp_path / name, files, store, credentials(s3_port, "writer"))
        for name, files in (("one", EDITED), ("two", {**SHOP, **extra}))
    ]
    with ThreadPoolExecutor() as pool:
        lines = [line for line, _ in pool.map(lambda writer: run_index(*writer), writers)]
    assert [line.endswith(" added") for line in lines] == [True, True], lines

    files = {**EDITED, **extra, "mine.py": "def water_plants(): ...\n"}
    line, _ = run_index(*clone(tmp_path / "reader", files, store, credentials(s3_port, "reader")))
    assert line == f"Store: {store}, 63 vectors, 63 fetched, read-only"


@pytest.mark.parametrize(
    ("bucket", "user", "cause"),
    [
        (BUCKET, "stranger", "its server rejects the AWS credentials"),
        ("absent", "writer", "the bucket does not exist"),
    ],
)
def test_a_refusal_is_named(tmp_path, s3_port, bucket, user, cause):
    line, _ = run_index(*clone(tmp_path, SHOP, f"s3://{bucket}/x", credentials(s3_port, user)))
    assert line == f"Store: s3://{bucket}/x, working locally: {cause}"
