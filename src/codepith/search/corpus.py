"""The searchable files of one revision, as arrays, and the postings of terms in them."""

import math
from typing import Any

import apsw
import numpy as np
from numpy.typing import NDArray

from codepith.index.terms import TIER_BITS, Tier

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def integers(joined: str | None) -> Integers:
    """Reads a `group_concat`, which is many times faster than fetching its rows."""
    return np.fromstring(joined or "", np.int64, sep=",")


class Corpus:
    """A file's *place* is its position in these arrays."""

    def __init__(self, db: apsw.Connection) -> None:
        ids, packed = db.execute(
            "SELECT group_concat(file_id), group_concat(length << 4 | role) FROM term_files"
        ).get
        order = np.argsort(integers(ids), kind="stable")
        self.ids = integers(ids)[order]
        self.roles = integers(packed)[order] & 15
        self.lengths = integers(packed)[order] >> 4
        self.size = len(self.ids)
        self.mean_length = max(int(self.lengths.sum()), 1) / max(self.size, 1)

    def places(self, file_ids: Integers) -> Integers:
        """-1 for a file that is not here."""
        if not self.size:
            return np.full(len(file_ids), -1)
        places = np.minimum(np.searchsorted(self.ids, file_ids), self.size - 1)
        return np.where(self.ids[places] == file_ids, places, -1)

    def rarity(self, files: int) -> float:
        """BM25's inverse document frequency, kept above zero so that a word of every file still counts."""
        return math.log(1.5 + (self.size - files + 0.5) / (files + 0.5))

    def postings(self, db: apsw.Connection, term: str) -> Flags | None:
        """By tier, then by place: whether the file holds the term. None if no file does."""
        rowids = integers(
            db.execute(
                "SELECT group_concat(rowid) FROM term_postings WHERE term_postings MATCH ?", (_quoted(term),)
            ).get
        )
        if not len(rowids):
            return None
        holds = np.zeros((len(Tier), self.size), np.bool_)
        holds[rowids & (1 << TIER_BITS) - 1, np.searchsorted(self.ids, rowids >> TIER_BITS)] = True
        return holds


def known_terms(db: apsw.Connection, terms: list[str]) -> set[str]:
    query = "SELECT ?2 FROM term_postings WHERE term_postings MATCH ?1 LIMIT 1"
    return {term for (term,) in db.executemany(query, [(_quoted(term), term) for term in terms])}


def _quoted(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'
