"""Ranking is a sum of named signals. Every weight is here, and nothing here needs an index or a model.

Each signal has two weights: with the model, and on words alone. They are log odds, fitted by
`python -m benchmarks.search_fit`. Those in SET_BY_HAND state a policy that the labelled questions do not test.
"""

from collections.abc import Mapping

import numpy as np

from codepith.search.corpus import Floats

Signals = dict[str, Floats]
Weights = Mapping[str, float]
Table = Mapping[str, tuple[float, float]]

SET_BY_HAND = frozenset(
    {
        "unasked_role",
        "asked_role",
        "defines_question",
        "is_question",
        "is_mentioned",
        "whole_name",
        "certain",
        "meaning_alone",
    }
)

# Which file.
FILE_WEIGHTS: Table = {
    "unasked_role": (-7.0, -7.0),  # A test, doc, example, data, vendored or generated file.
    "asked_role": (3.0, 3.0),  # One of those, when the question asks for it.
    "defines_question": (10.0, 10.0),  # The question is an identifier, and is defined here.
    "best_words": (3.0, 6.1),  # BM25 of its best passage.
    "best_passage": (2.0, 0.0),  # Words, meaning and substance, all in one passage.
    "near_cards": (3.5, 0.0),  # The nearest card's cosine, and a little for each other near card.
    "subject_card": (1.8, 0.0),  # The cosine of the file's own card, or of a type's.
    "meaning_alone": (8.0, 0.0),  # The nearest card again, as far as the question's words are in no file.
    "word_counts": (0.6, 0.9),  # How often the question's words occur.
    "coverage": (2.1, 2.2),  # How many of them occur at all.
    "phrase": (1.4, 2.3),  # They stand side by side, as in the question.
    "quoted": (6.0, 5.5),  # Nearly all of them do: a pasted message.
    "type_name": (0.1, 1.9),  # The question's subject is the name of a type.
    "file_name": (1.3, 0.9),  # Or of the file.
    "whole_file_name": (1.1, 1.5),  # Every word of the file's name is in the question.
    "folder": (4.4, 5.0),  # Words of the question name its folders.
    "path": (0.6, 2.4),  # The question's subject is anywhere in its path.
}

# Which passage of a file.
PASSAGE_WEIGHTS: Table = {
    "is_question": (30.0, 30.0),  # It defines the identifier that is the whole question.
    "is_mentioned": (1.0, 1.0),  # It defines an identifier within the question.
    "whole_name": (4.0, 4.0),  # Its name and the question are the same words.
    "card": (7.4, 0.0),  # The cosine of its card.
    "words": (9.7, 11.3),  # BM25 of its text.
    "in_name": (2.6, 5.0),  # The share of the question in its name.
    "synonym_in_name": (8.1, 9.8),  # The share that its name says in other words.
    "phrase": (2.5, 3.2),
    "quoted": (6.2, 4.9),
    "length": (1.2, 1.0),  # The code that does the work is longer than the code that hands it on.
    "is_symbol": (0.3, 0.3),
    "is_callable": (2.0, 2.6),
}

# Whether the best file is an answer at all. Below zero, the matches are weak.
FIT_WEIGHTS: Table = {
    "base": (-7.5, -5.4),
    "certain": (20.0, 20.0),  # It defines the identifier, or holds the message, that was asked for.
    "nearest_card": (8.0, 0.0),
    "in_file": (3.6, 2.0),  # The share of the question's words in the file,
    "in_passage": (5.3, 6.4),  # in one passage,
    "in_names": (0.7, 4.3),  # in its path and the names that it defines,
    "absent": (-5.3, -7.3),  # and in no source file at all.
    "repeated": (1.0, 1.3),  # How often they occur.
}


def column(table: Table, has_meaning: bool) -> Weights:
    return {name: weights[not has_meaning] for name, weights in table.items()}


def total(signals: Signals, weights: Weights) -> Floats:
    summed: Floats = np.sum(
        [weight * signals[name].astype(np.float64) for name, weight in weights.items()], axis=0
    )
    return summed


def parts(signals: Signals, weights: Weights, row: int) -> dict[str, float]:
    """What each signal added, to explain a surprising order."""
    added = {name: round(weight * float(signals[name][row]), 3) for name, weight in weights.items()}
    return {name: value for name, value in added.items() if value}
