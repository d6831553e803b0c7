"""Compares a question's vector with the cards'."""

from typing import NamedTuple

import apsw
import numpy as np

from codepith.embedding.encoder import Packed, Vectors
from codepith.search.corpus import Corpus, Flags, Floats, Integers, integers

_MOST_BLOCKS = 16
_FILES_A_READ = 500


class _Block(NamedTuple):
    file_ids: Integers
    starts: Integers  # Each file's first row.
    vectors: Packed
    lengths: Floats


class CardMatrix:
    """One model's vectors in memory. Files are read when first searched, and an edit adds only its own."""

    def __init__(self, model: str, dimensions: int) -> None:
        self.model = model
        self._dimensions = dimensions
        self._blocks: list[_Block] = []
        self._rows: dict[int, tuple[Integers, _Block, int]] = {}  # A file's passages, block and first row.

    def load(self, db: apsw.Connection, corpus: Corpus, wanted: Flags) -> None:
        """Reads the vectors of the wanted places, where they exist and are not here yet."""
        held = np.concatenate([np.zeros(0, np.int64), *(block.file_ids for block in self._blocks)])
        places = corpus.places(held)
        if (places < 0).sum() > len(places) / 4 + _MOST_BLOCKS:
            self._blocks, self._rows, places = [], {}, places[:0]
        missing = wanted.copy()
        missing[places[places >= 0]] = False
        file_ids = corpus.ids[missing]
        if len(file_ids) > _FILES_A_READ:
            stored = db.execute(
                "SELECT group_concat(file_id) FROM card_vectors WHERE model = ?", (self.model,)
            )
            file_ids = np.intersect1d(file_ids, integers(stored.get))
        rows = db.executemany(
            "SELECT file_id, passages, vectors FROM card_vectors WHERE file_id = ? AND model = ?",
            [(file_id, self.model) for file_id in file_ids.tolist()],
        )
        self._add(
            [(file_id, np.frombuffer(passages, np.uint16), vectors) for file_id, passages, vectors in rows]
        )

    def best_by_file(self, corpus: Corpus, query: Vectors) -> Floats:
        """By place: the cosine of the file's nearest card, or NaN if its vectors are not loaded."""
        best = np.full(corpus.size, np.nan, np.float32)
        for block in self._blocks:
            places = corpus.places(block.file_ids)
            nearest = np.maximum.reduceat(_dot(block.vectors, query) / block.lengths, block.starts)
            best[places[places >= 0]] = nearest[places >= 0]
        return best

    def cosines(self, file_id: int, query: Vectors) -> tuple[Integers, Floats] | None:
        """The passages of a loaded file that have cards, and each one's cosine."""
        if file_id not in self._rows:
            return None
        passages, block, start = self._rows[file_id]
        rows = slice(start, start + len(passages))
        return passages, _dot(block.vectors[rows], query) / block.lengths[rows]

    def _add(self, files: list[tuple[int, Integers, bytes]]) -> None:
        if not files:
            return
        if len(self._blocks) >= _MOST_BLOCKS:
            # The first block is the large one, and stays as it is.
            for block in self._blocks[1:]:
                for file_id in block.file_ids.tolist():
                    passages, _, start = self._rows[file_id]
                    files.append((file_id, passages, block.vectors[start : start + len(passages)].tobytes()))
            del self._blocks[1:]
        vectors = np.frombuffer(b"".join(file[2] for file in files), np.int8).reshape(-1, self._dimensions)
        starts = np.cumsum([0, *(len(file[1]) for file in files[:-1])])
        lengths = np.sqrt(
            np.maximum(np.einsum("ij,ij->i", vectors, vectors, dtype=np.int32), 1), dtype=np.float32
        )
        block = _Block(np.array([file[0] for file in files]), starts, vectors, lengths)
        self._blocks.append(block)
        for (file_id, passages, _), start in zip(files, starts.tolist(), strict=True):
            self._rows[file_id] = passages, block, start


def _dot(vectors: Packed, query: Vectors) -> Floats:
    # einsum widens a few rows at a time, so no float copy of the matrix is ever made.
    products: Floats = np.einsum("ij,j->i", vectors, query)
    return products
