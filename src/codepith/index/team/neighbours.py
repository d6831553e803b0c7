"""Asks the store's ANN index for the cards nearest a question, and keeps those that are in this tree."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from codepith.index.team.link import TableProcess

CANDIDATES = 2000  # Generous, since the store also holds other branches and repositories.
ANSWER_SECONDS = 0.1  # About what exact search of a million cards takes.


class Neighbours:
    def __init__(self, link: TableProcess, rounds: Iterable[Mapping[int, Sequence[bytes]]]) -> None:
        """`rounds` gives the keys of each file's cards, by file id."""
        self.link = link
        files, rows = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
        for keys in rounds:
            owners = np.repeat(list(keys), [len(each) for each in keys.values()])
            row_ids = np.frombuffer(link.call("locate", b"".join(map(b"".join, keys.values()))), np.int64)
            whole = ~np.isin(owners, owners[row_ids < 0])
            files.append(owners[whole])
            rows.append(row_ids[whole])
        order = np.argsort(np.concatenate(rows))
        self._rows, self._owners = np.concatenate(rows)[order], np.concatenate(files)[order]
        # The files whose every card is in the store, and how many each has.
        self.file_ids, self.cards = np.unique(self._owners, return_counts=True)

    def share_of(self, file_ids: Sequence[int]) -> float:
        return float(np.isin(file_ids, self.file_ids).sum() / max(len(file_ids), 1))

    def nearest(
        self, query: NDArray[np.float32], seconds: float | None = None
    ) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """A file id and a cosine for each near card, nearest first."""
        found = self.link.call("nearest", query.tobytes(), CANDIDATES, seconds=seconds or ANSWER_SECONDS)
        row_ids, cosines = np.frombuffer(found[0], np.int64), np.frombuffer(found[1], np.float32)
        # One text can be a card of several files, or of none.
        starts = np.searchsorted(self._rows, row_ids)
        counts = np.searchsorted(self._rows, row_ids, "right") - starts
        at = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        return self._owners[at], np.repeat(cosines, counts)
