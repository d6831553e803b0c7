"""Compares a question's vector with the cards'."""

from typing import NamedTuple

import numpy as np

from codepith.embedding.encoder import Packed, Vectors
from codepith.index.postings import FileVectors, vectors_of
from codepith.index.store import IndexStore
from codepith.search.corpus import Corpus, Flags, Floats, Integers

_MOST_BLOCKS = 16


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

    def load(self, store: IndexStore, corpus: Corpus, wanted: Flags) -> None:
        """Reads the vectors of the wanted places, where they exist and are not here yet."""
        held = np.concatenate([np.zeros(0, np.int64), *(block.file_ids for block in self._blocks)])
        places = corpus.places(held)
        if (places < 0).sum() > len(places) / 4 + _MOST_BLOCKS:
            self._blocks, self._rows, places = [], {}, places[:0]
        missing = wanted.copy()
        missing[places[places >= 0]] = False
        self._add(vectors_of(store, self.model, corpus.ids[missing]))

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

    def _add(self, files: list[FileVectors]) -> None:
        if not files:
            return
        if len(self._blocks) >= _MOST_BLOCKS:
            # The first block is the large one, and stays as it is.
            for block in self._blocks[1:]:
                for file_id in block.file_ids.tolist():
                    passages, _, start = self._rows[file_id]
                    rows = block.vectors[start : start + len(passages)]
                    files.append(FileVectors(file_id, passages, rows.tobytes()))
            del self._blocks[1:]
        vectors = np.frombuffer(b"".join(file.vectors for file in files), np.int8).reshape(
            -1, self._dimensions
        )
        starts = np.cumsum([0, *(len(file.passages) for file in files[:-1])])
        lengths = np.sqrt(
            np.maximum(np.einsum("ij,ij->i", vectors, vectors, dtype=np.int32), 1), dtype=np.float32
        )
        block = _Block(np.array([file.file_id for file in files]), starts, vectors, lengths)
        self._blocks.append(block)
        for (file_id, passages, _), start in zip(files, starts.tolist(), strict=True):
            self._rows[file_id] = passages, block, start


def _dot(vectors: Packed, query: Vectors) -> Floats:
    # einsum widens a few rows at a time, so no float copy of the matrix is ever made.
    products: Floats = np.einsum("ij,j->i", vectors, query)
    return products
