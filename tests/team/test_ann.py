"""A large tree is searched through the store's ANN index."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Barrier, Event

import numpy as np
import psutil
import pytest

from codepith.index.index import Wait
from codepith.index.team.link import TableProcess
from codepith.search.engine import Scope, Searcher
from codepith.tools.render.status import store_line
from tests.team.clones import clone, embedder_of, large_tree, run_index
from tests.team.s3 import BUCKET, credentials, running_s3
from tests.trees import write

OURS, THEIRS = ["north", "south", "east", "west", "city", "coast"], ["moon", "desert"]


@pytest.mark.slow
@pytest.mark.usefixtures("model")
def test_search_keeps_to_this_tree_sees_edits_and_outlives_the_store(tmp_path, monkeypatch):
    monkeypatch.setattr("codepith.index.team.store.ANN_FROM_CARDS", 300)
    monkeypatch.setattr("codepith.index.team.neighbours.ANSWER_SECONDS", 60)
    store = tmp_path / "store"
    run_index(*clone(tmp_path / "ci", large_tree(OURS + THEIRS), store))
    root, environ = clone(tmp_path / "mate", large_tree(OURS), store)
    with embedder_of(root, environ) as (index, embedder):
        embedder.embed_pending(background=True)
        assert store_line(embedder.team.status()) == f"Store: {store}, 480 vectors, 360 fetched, ANN search"
        searcher = Searcher(index)

        def best(question, accepts=None):
            with index.view() as view:
                return searcher.search(view, embedder, question, 1, Scope(accepts)).hits[0].symbol.name

        with index.view() as view:
            file_ids, cosines = embedder.team.neighbours.nearest(
                embedder.encoder().encode(["paint moon garden"])[0]
            )
            paths = [view.file_by_id(file_id).path for file_id in file_ids.tolist()]
        assert {path.split("/")[0] for path in paths} == set(OURS)
        assert paths[0].endswith("/garden.py") and np.all(np.diff(cosines) <= 0)

        assert best("repair the northern harbour") == "repair_north_harbour"
        assert best("repair a harbour", lambda file: file.path.startswith("city/")) == "repair_city_harbour"
        write(root, {"pets.py": "def feed_puppy(): ...\n"})
        index.refresh(Wait.TO_THE_END)
        embedder.embed_pending(background=True)
        assert best("young dog") == "feed_puppy"

        for child in psutil.Process().children():
            if child.status() != psutil.STATUS_ZOMBIE and "codepith.index.team.worker" in child.cmdline():
                child.kill()
        assert best("repair the northern harbour") == "repair_north_harbour"
        assert store_line(embedder.team.status()) == (
            f"Store: {store}, 360 fetched, working locally: ANN search is off: its process ended"
        )


@pytest.mark.slow
def test_writers_of_the_same_rows_leave_each_once_and_the_index_needs_no_network(tmp_path):
    packed = np.random.default_rng(0).integers(-127, 128, (1500, 32), np.int8)
    # Keys that end in zero bytes, which numpy's strings would drop.
    vectors = {number.to_bytes(16, "little"): row.tobytes() for number, row in enumerate(packed)}
    keys, opened = list(vectors), Barrier(2, timeout=120)
    with ExitStack() as links:
        with running_s3(tmp_path) as port:
            environ = {**os.environ, **credentials(port, "writer")}
            one, two = (links.enter_context(closing(TableProcess(environ, Event()))) for _ in range(2))
            table = ("open", f"s3://{BUCKET}/ann", "model", 32, True)

            def fill(link, its_keys):
                assert link.call(*table) == 0
                opened.wait()
                link.call("add", {key: vectors[key] for key in its_keys})
                link.call("tidy", 300, seconds=120)

            with ThreadPoolExecutor() as pool:
                list(pool.map(fill, (one, two), (keys[:1000], keys[500:])))
            assert one.call(*table) == 1500
            assert one.call("get", b"".join(keys) + b"\xff" * 16) == vectors
            assert one.call("prepare_search")
            row_ids = np.frombuffer(one.call("locate", b"".join(keys)), np.int64)
            one.call("nearest", packed[0].astype(np.float32).tobytes(), 1)
        for number in (100, 700, 1400):
            found, cosines = one.call("nearest", packed[number].astype(np.float32).tobytes(), 2)
            assert np.frombuffer(found, np.int64)[0] == row_ids[number]
            assert (np.frombuffer(cosines, np.float32) > 0.95).tolist() == [True, False]
