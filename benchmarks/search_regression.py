"""Multinomial logistic regression for a table of ranking weights: which of these rows is the right one?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from codepith.search.corpus import Flags, Floats
from codepith.search.ranking.weights import SET_BY_HAND, Signals, Table, blend, total

_SHRINKAGE = 1.5
_STEPS, _SETTLED = 40, 0.02


class Choice(NamedTuple):
    """Rows to choose among, of which any right one will do."""

    repository: str
    signals: Signals
    right: Flags
    importance: float
    towards_second: float  # Where it lies between the table's two columns.


class Regression:
    """`pull` draws a signal's two weights together. A weight of zero, or one set by hand, stays as it is."""

    def __init__(self, choices: Sequence[Choice], table: Table, pull: float) -> None:
        self._table = table
        self._free = [
            (name, column)
            for name in table
            for column in (0, 1)
            if table[name][column] and name not in SET_BY_HAND
        ]
        fixed = {name: pair if name in SET_BY_HAND else (0.0, 0.0) for name, pair in table.items()}
        blocks = [
            np.stack(
                [each.signals[name] * abs(1 - column - each.towards_second) for name, column in self._free], 1
            )
            for each in choices
        ]
        self._signals = np.concatenate([block - block.mean(axis=0) for block in blocks])
        self._offset = np.concatenate(
            [total(each.signals, blend(fixed, each.towards_second)) for each in choices]
        )
        self._right = np.concatenate([each.right for each in choices])
        self._choices, self._sizes = choices, np.array([len(block) for block in blocks])

        self._spread = np.maximum(self._signals.std(axis=0), 0.03)
        names = np.array([name for name, _ in self._free])
        self._penalty = np.diag(_SHRINKAGE * self._spread**2 * (names != "base"))
        for at in np.flatnonzero(names[:-1] == names[1:]):
            self._penalty[at : at + 2, at : at + 2] += (
                pull * self._spread[at] ** 2 * np.array([[1, -1], [-1, 1]])
            )

    def fit(self, left_out: str = "") -> Table:
        """Maximises the softmax probability of the right rows by Newton's method, from the table's own weights."""
        starts, group = (
            np.cumsum(self._sizes) - self._sizes,
            np.repeat(np.arange(len(self._sizes)), self._sizes),
        )
        importance = np.array([each.importance * (each.repository != left_out) for each in self._choices])
        signals = self._signals

        def normalised(odds: Floats) -> Floats:
            shares: Floats = odds / np.add.reduceat(odds, starts)[group]
            return shares

        weights = np.array([self._table[name][column] for name, column in self._free])
        for _ in range(_STEPS):
            scores = signals @ weights + self._offset
            odds = np.exp(scores - np.maximum.reduceat(scores, starts)[group]) + 1e-30
            chance, wanted = normalised(odds), normalised(odds * self._right)
            gradient = signals.T @ ((chance - wanted) * importance[group]) + self._penalty @ weights
            expected = np.add.reduceat(signals * chance[:, None], starts)
            curvature = (signals.T * (chance * importance[group])) @ signals - (
                expected.T * importance
            ) @ expected
            step = np.linalg.solve(curvature + self._penalty, gradient)
            weights -= step / max(1.0, 2 * float(np.abs(step * self._spread).max()))
            if np.abs(step).max() < _SETTLED:
                break
        fitted = dict(zip(self._free, np.round(weights, 1).tolist(), strict=True))
        return {
            name: (fitted.get((name, 0), first), fitted.get((name, 1), second))
            for name, (first, second) in self._table.items()
        }
