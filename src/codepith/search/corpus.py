"""The searchable files of one revision, as arrays, and the postings of terms in them."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codepith.index.postings import postings_of, searched_files
from codepith.index.roles import Role
from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.search.traces.locations import FileNames

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


class Corpus:
    """A file's *place* is its position in these arrays."""

    def __init__(self, view: IndexView) -> None:
        self.ids, self.roles, self.lengths = searched_files(view)
        self.size = len(self.ids)
        is_source = self.roles == Role.SOURCE
        # Statistics come from source, where there is any: tests and docs are most of a tree and seldom the answer.
        self.is_typical: Flags = is_source if is_source.any() else ~is_source
        self.mean_length = max(int(self.lengths[self.is_typical].sum()), 1) / max(
            int(self.is_typical.sum()), 1
        )
        self._files = view.files

    @cached_property
    def file_names(self) -> FileNames:
        return FileNames(self._files.values())

    def places(self, file_ids: Integers) -> Integers:
        """-1 for a file that is not here."""
        if not self.size:
            return np.full(len(file_ids), -1)
        places = np.minimum(np.searchsorted(self.ids, file_ids), self.size - 1)
        return np.where(self.ids[places] == file_ids, places, -1)

    def postings(self, view: IndexView, term: str) -> Flags | None:
        """By tier, then by place: whether the file holds the term. None if no file does."""
        file_ids, tiers = postings_of(view, term)
        if not len(file_ids):
            return None
        holds = np.zeros((len(Tier), self.size), np.bool_)
        holds[tiers, np.searchsorted(self.ids, file_ids)] = True
        return holds


def idf(holders: Integers, total: int) -> Floats:
    """BM25's inverse document frequency, kept above zero so that a word of every file still counts."""
    rarity: Floats = np.log(1.5 + (total - holders + 0.5) / (holders + 0.5), dtype=np.float32)
    return rarity


def saturate(counts: Floats, relative_lengths: Floats, k: float = 1.5, b: float = 0.6) -> Floats:
    """BM25's curve, scaled to end at 1: each repeat of a word adds less, and long texts need more."""
    return counts / (counts + (k * (1 - b + b * relative_lengths)).astype(np.float32))
