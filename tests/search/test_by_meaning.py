"""Search with the real model. CODEPITH_TEST_UPDATE=1 rewrites golden.txt after a deliberate change."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from threading import Event

import apsw
import pytest

from codepith import Project
from codepith.index.index import Index
from codepith.index.vectors import Embedder
from codepith.workspace.workspace import Workspace
from tests.real_model import model  # noqa: F401
from tests.search.cafe import CAFE, ranked
from tests.trees import write

pytestmark = pytest.mark.usefixtures("model")

GOLDEN = Path(__file__).with_name("golden.txt")
CARDS = 148


def embed(root, **arguments):
    with closing(Index(Workspace(root))) as index, closing(Embedder(index)) as embedder:
        index.refresh()
        return embedder.embed_pending(**arguments)


def cached_vectors():
    with closing(apsw.Connection(os.path.join(os.environ["CODEPITH_CACHE_DIR"], "vectors-1.db"))) as db:
        return db.execute("SELECT count(*) FROM vectors").get


@pytest.fixture
def cafe(root):
    write(root, CAFE)
    embed(root)
    with Project(root) as project:
        yield project


def test_golden_rankings(cafe):
    """Only leading hits: quantised vectors differ a little between processors."""
    lines = GOLDEN.read_text("utf-8").splitlines()
    wanted = [(query, len(names.split(", "))) for query, names in (line.split(" -> ") for line in lines)]
    observed = [f"{query} -> {', '.join(ranked(cafe, query)[:count])}" for query, count in wanted]
    if os.environ.get("CODEPITH_TEST_UPDATE"):
        GOLDEN.write_text("\n".join(observed) + "\n", "utf-8")
    assert observed == lines


def test_what_is_said_above_the_hits(cafe):
    def notes(query):
        return cafe.call("code_search", query=query).data["notes"]

    assert notes("email the customer a reminder") == []
    assert notes("calcualte mrgin shortfall") == ["corrected: calcualte -> calculate, mrgin -> margin"]
    assert notes("train a puppy for a customer") == [
        "weak matches: nothing here clearly fits; no file has: train, puppy"
    ]
    assert "This seems not to be English: ask in English, or set CODEPITH_MODEL=multilingual." in notes(
        "¿Dónde se calcula el descuento matutino de la bebida?"
    )


def test_a_search_embeds_the_latest_edit(cafe, root):
    write(root, {"src/auth.py": 'def forget(session):\n    """Sign the user out."""\n'})
    for _ in range(20):  # Each search embeds for a bounded time.
        data = cafe.call("code_search", query="logout").data
        if not any(note.startswith("partly") for note in data["notes"]):
            break
    assert data["hits"][0]["name"] == "forget"


def test_a_second_clone_embeds_nothing_and_another_model_embeds_again(root, tmp_path, monkeypatch):
    write(root, CAFE)
    reports = []
    status = embed(root, progress=reports.append)
    assert (reports[0].done, status.done, status.total, status.complete) == (0, CARDS, CARDS, True)
    stored = cached_vectors()
    write(tmp_path / "clone", CAFE)
    assert (embed(tmp_path / "clone", background=True).done, cached_vectors()) == (CARDS, stored)

    other = shutil.copytree(os.environ["CODEPITH_MODEL"], tmp_path / "other")
    with (other / "tokenizer.json").open("a") as file:
        file.write("\n")
    monkeypatch.setenv("CODEPITH_MODEL", str(other))
    assert (embed(root).done, cached_vectors()) == (CARDS, 2 * stored)


def test_embedding_stops_when_told_and_yields_to_the_lease_holder(root):
    write(root, CAFE)
    stop = Event()
    stop.set()
    assert embed(root, stop=stop).done == 0
    with closing(Index(Workspace(root))) as index, index.store.lease("embed").held():
        assert embed(root, background=True).done == 0


def test_the_card_limit_spares_source_first(root):
    write(root, {"codepith.toml": "max_cards = 2\n", "a_test.go": "package a\n", "z.py": "def pay(): ...\n"})
    status = embed(root)
    assert (status.done, status.total, status.over_limit) == (2, 2, 2)
    with Project(root) as project:
        data = project.call("code_search", query="pay").data
    assert data["notes"] == ["partly by words only: 2 cards are over the max_cards setting"]
    assert data["hits"][0]["passage_parts"]["card"] > 5
