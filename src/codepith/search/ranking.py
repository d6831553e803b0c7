"""Ranking is a sum of named signals. The weights are here, and nothing here needs an index or a model.

A file's signals choose among files; a passage's signals choose within one. benchmarks/search.py fits them.
"""

from collections.abc import Mapping

import numpy as np

from codepith.search.corpus import Floats

Signals = dict[str, Floats]
Weights = Mapping[str, float]

ROLE_WEIGHTS: Weights = {"unasked_role": -3.3, "asked_role": 2.0}
FILE_WEIGHTS: Weights = {
    **ROLE_WEIGHTS,
    "nearest_card": 6.0,
    "size": 0.5,
    "best_words": 2.5,
    "file_name_matched": 1.3,
    "file_words": 2.0,
    "defines_question": 4.0,
    "defines_mention": 0.7,
    "quoted": 4.0,
}
FILE_WEIGHTS_WITHOUT_MODEL: Weights = {
    name: weight for name, weight in FILE_WEIGHTS.items() if "card" not in name
}
PASSAGE_WEIGHTS: Weights = {
    "card": 6.0,
    "words": 4.0,
    "in_name": 2.0,
    "name_matched": 1.0,
    "is_question": 8.0,
    "is_mention": 1.0,
    "quotes": 6.0,
    "is_lines": -1.0,
    "is_comment": -0.5,
}
PASSAGE_WEIGHTS_WITHOUT_MODEL: Weights = {
    name: weight for name, weight in PASSAGE_WEIGHTS.items() if name != "card"
}


def total(signals: Signals, weights: Weights) -> Floats:
    summed: Floats = np.sum(
        [weight * signals[name].astype(np.float64) for name, weight in weights.items()], axis=0
    )
    return summed


def parts(signals: Signals, weights: Weights, row: int) -> dict[str, float]:
    """What each signal added, to explain a surprising order."""
    added = {name: round(weight * float(signals[name][row]), 3) for name, weight in weights.items()}
    return {name: value for name, value in added.items() if value}
