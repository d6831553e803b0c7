"""Recall of the team store's ANN index against exact search, on a tree's own cards. Exits with 1 below 0.95.

    python -m benchmarks.ann PATH/TO/django --questions questions/*.json

It fills a new store from a copy of the tree, as CI would, then drops the local vectors and fetches them.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

import numpy as np

from benchmarks.measuring import copy_tree, folder_bytes, seconds
from benchmarks.search_cases import DATA, DEPTH
from codepith.embedding.encoder import Encoder
from codepith.embedding.models import download, model_source
from codepith.embedding.store import text_hash
from codepith.index.cards import cards_of
from codepith.index.index import Index, Wait
from codepith.index.team import neighbours, store
from codepith.index.team.link import TableProcess
from codepith.index.vectors import Embedder
from codepith.search.engine import Searcher
from codepith.tools.render.status import store_line
from codepith.workspace.workspace import Workspace

_TARGET = 0.95


@contextmanager
def _opened(root: Path, environ: Mapping[str, str]) -> Iterator[tuple[Index, Embedder]]:
    with closing(Index(Workspace(root, environ))) as index, closing(Embedder(index)) as embedder:
        index.refresh(Wait.TO_THE_END)
        yield index, embedder


def _vectors(index: Index, size: int) -> dict[bytes, bytes]:
    """From the index, so that the exact side owes nothing to the store."""
    with index.store.reading() as db:
        return {
            text_hash(text): joined[at * size : (at + 1) * size]
            for file_id, joined in db.execute("SELECT file_id, vectors FROM card_vectors")
            for at, text in enumerate(cards_of(db, file_id).values())
        }


def _recall(address: str, encoder: Encoder, vectors: Mapping[bytes, bytes], questions: list[str]) -> float:
    matrix = np.frombuffer(b"".join(vectors.values()), np.int8).reshape(len(vectors), -1)
    lengths = np.linalg.norm(matrix.astype(np.float32), axis=1)
    recalls, ann_times, exact_times = [], [], []
    with closing(TableProcess(os.environ, Event())) as link:
        link.call("open", address, encoder.key, encoder.dimensions, False)
        if not link.call("prepare_search"):
            raise SystemExit("The store has no ANN index.")
        row_ids = np.frombuffer(link.call("locate", b"".join(vectors)), np.int64)
        for query in encoder.encode(questions):
            started = time.perf_counter()
            found = np.frombuffer(link.call("nearest", query.tobytes(), neighbours.CANDIDATES)[0], np.int64)[
                :DEPTH
            ]
            between = time.perf_counter()
            exact = np.argpartition(np.einsum("ij,j->i", matrix, query) / lengths, -DEPTH)[-DEPTH:]
            exact_times.append(time.perf_counter() - between)
            ann_times.append(between - started)
            recalls.append(np.isin(row_ids[exact], found).mean())
    ann, exact_time = (statistics.median(times) * 1000 for times in (ann_times, exact_times))
    print(f"median query: ANN {ann:.1f} ms, exact {exact_time:.1f} ms; worst recall {min(recalls):.1f}")
    return float(np.mean(recalls))


def _compare_searches(index: Index, embedder: Embedder, questions: list[str]) -> None:
    """Whole searches, in which the nearest cards are one signal among many."""

    def ask() -> list[list[tuple[str, int]]]:
        searcher = Searcher(index)
        with index.view() as view:
            answers = [searcher.search(view, embedder, question, DEPTH) for question in questions]
        return [[(hit.file.path, hit.start_line) for hit in answer.hits] for answer in answers]

    exact = ask()
    embedder.embed_pending(background=True)  # As a server does.
    pairs = list(zip(exact, ask(), strict=True))
    if embedder.team.neighbours is None:
        raise SystemExit(store_line(embedder.team.status()))
    firsts = sum(one[:1] == other[:1] for one, other in pairs)
    kept = sum(len(set(one) & set(other)) for one, other in pairs) / sum(map(len, exact))
    print(f"with ANN: the same first hit in {firsts} of {len(pairs)} searches, and {kept:.1%} of all hits")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tree", type=Path)
    parser.add_argument(
        "--questions", type=Path, nargs="*", default=[], help="more, as the search benchmark's"
    )
    options = parser.parse_args()
    ours = json.loads((DATA / "symbol_questions.json").read_text("utf-8")).values()
    others = [json.loads(path.read_text("utf-8"))["queries"] for path in options.questions]
    questions = [each["query"] for group in (*ours, *others) for each in group]
    source = model_source(os.environ.get("CODEPITH_MODEL", ""), Workspace(options.tree).cache_folder())
    if source is None:
        raise SystemExit("It needs a model.")
    encoder = Encoder(download(source))
    store.ANN_FROM_CARDS = 1000  # So that a tree of any fair size gets an index.
    neighbours.ANSWER_SECONDS = 10  # So that a busy machine does not turn it off.

    with tempfile.TemporaryDirectory(prefix="codepith-ann-") as scratch:
        root, address = copy_tree(options.tree, Path(scratch, "tree")), Path(scratch, "store")
        environ = {**os.environ, "CODEPITH_MODEL": str(source.folder), "CODEPITH_STORE": str(address)}
        with _opened(root, environ) as (index, embedder):
            print(
                f"first clone: {seconds(embedder.embed_pending):.1f} s; {store_line(embedder.team.status())}"
            )
            vectors = _vectors(index, encoder.dimensions)
            with index.store.writing() as db:
                db.execute("DELETE FROM card_vectors")
        with _opened(root, {**environ, "CODEPITH_CACHE_DIR": f"{scratch}/cache"}) as (index, embedder):
            print(
                f"empty cache: {seconds(embedder.embed_pending):.1f} s; {store_line(embedder.team.status())}"
            )
            _compare_searches(index, embedder, questions)
        print(f"store: {folder_bytes(address) / 1e6:.0f} MB")
        recall = _recall(str(address), encoder, vectors, questions)
    print(f"recall@{DEPTH}: {recall:.3f} over {len(questions)} questions and {len(vectors)} vectors")
    return 0 if recall >= _TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
