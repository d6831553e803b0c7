"""Reads what `terms` and `vectors` store, as arrays: every query that a ranked search makes of the index."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from codepith.index.passages import SPAN_COLUMNS
from codepith.index.store import IndexStore
from codepith.index.terms import TIER_BITS
from codepith.index.view import IndexView

Integers = NDArray[np.integer[Any]]

_ROLE_BITS = 4
_FILES_A_READ = 500  # Past this many, one scan finds which files have vectors.


class SearchedFiles(NamedTuple):
    """The files that have terms, by rising id."""

    ids: Integers
    roles: Integers
    lengths: Integers  # In terms.


class Postings(NamedTuple):
    """Where one term occurs: a row for each file and `Tier`."""

    file_ids: Integers
    tiers: Integers


class Streams(NamedTuple):
    """Several files' passages and terms, joined end to end. `passages.Passages` describes the first two."""

    spans: Integers
    owners: Integers
    names: Integers  # The codes of each passage's name, then a line break.
    body: Integers  # The codes of each line, then a line break.
    passage_counts: Integers  # By file.
    line_counts: Integers  # By file.


class FileVectors(NamedTuple):
    file_id: int
    passages: Integers  # The passage of each card.
    vectors: bytes


def searched_files(view: IndexView) -> SearchedFiles:
    view.require_declarations()
    query = f"SELECT group_concat(file_id), group_concat(length << {_ROLE_BITS} | role) FROM term_files"
    ids, packed = map(_integers, view.db.execute(query).get)
    order = np.argsort(ids, kind="stable")
    return SearchedFiles(ids[order], packed[order] & (1 << _ROLE_BITS) - 1, packed[order] >> _ROLE_BITS)


def postings_of(view: IndexView, term: str) -> Postings:
    view.require_declarations()
    query = "SELECT group_concat(rowid) FROM term_postings WHERE term_postings MATCH ?"
    rowids = _integers(view.db.execute(query, (_quoted(term),)).get)
    return Postings(rowids >> TIER_BITS, rowids & (1 << TIER_BITS) - 1)


def known_terms(view: IndexView, terms: Iterable[str]) -> set[str]:
    view.require_declarations()
    query = "SELECT ?2 FROM term_postings WHERE term_postings MATCH ?1 LIMIT 1"
    return {term for (term,) in view.db.executemany(query, [(_quoted(term), term) for term in terms])}


def streams_of(view: IndexView, file_ids: Sequence[int]) -> Streams:
    query = "SELECT spans, owners, names, body FROM term_streams WHERE file_id = ?"
    rows = list(view.db.executemany(query, [(file_id,) for file_id in file_ids]))
    spans, owners, names, body = (b"".join(column) for column in zip(*rows, strict=True))
    return Streams(
        np.frombuffer(spans, np.int32).reshape(-1, SPAN_COLUMNS),
        np.frombuffer(owners, np.uint16),
        np.frombuffer(names, np.uint16),
        np.frombuffer(body, np.uint16),
        np.array([len(row[0]) // (4 * SPAN_COLUMNS) for row in rows]),
        np.array([len(row[1]) // 2 for row in rows]),
    )


def vectors_of(store: IndexStore, model: str, file_ids: Integers) -> list[FileVectors]:
    """Of those files that are embedded. It reads outside any snapshot, so it sees vectors just written."""
    with store.reading() as db:
        if len(file_ids) > _FILES_A_READ:
            stored = db.execute("SELECT group_concat(file_id) FROM card_vectors WHERE model = ?", (model,))
            file_ids = np.intersect1d(file_ids, _integers(stored.get))
        rows = db.executemany(
            "SELECT file_id, passages, vectors FROM card_vectors WHERE file_id = ? AND model = ?",
            [(file_id, model) for file_id in file_ids.tolist()],
        )
        return [FileVectors(row[0], np.frombuffer(row[1], np.uint16), row[2]) for row in rows]


def _integers(joined: str | None) -> Integers:
    """Reads a `group_concat`, which is many times faster than fetching its rows."""
    return np.fromstring(joined or "", np.int64, sep=",")


def _quoted(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'
