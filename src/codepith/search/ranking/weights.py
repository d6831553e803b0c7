"""Ranking is a sum of named signals. Every weight is here, and nothing here needs an index or a model.

Weights are log odds, fitted by `python -m benchmarks.search_fit`. Those in SET_BY_HAND state a policy that the
labelled cases do not test.
"""

from collections.abc import Mapping

import numpy as np

from codepith.search.corpus import Floats

Signals = dict[str, Floats]
Weights = Mapping[str, float]
Table = dict[str, tuple[float, float]]

SET_BY_HAND = frozenset(
    {
        "unasked_role",
        "asked_role",
        "migration",
        "defines_question",
        "is_question",
        "whole_name",
        "frame",
        "meaning_alone",
        "certain",
        "body_in_file",
    }
)

# Which file. Each signal has a weight for a question of a few words and one for a report. A text between the two
# gets a blend. Without a model, the signals that read cards are zero.
FILE_WEIGHTS: Table = {
    "unasked_role": (-8.0, -8.0),  # A test, doc, example, data, vendored or generated file.
    "asked_role": (3.0, 3.0),  # One of those, when the question asks for it.
    "migration": (-4.0, -4.0),  # A numbered database migration, unless the question speaks of those.
    "defines_question": (10.0, 10.0),  # The question is an identifier, and is defined here.
    "frame": (12.0, 3.5),  # A stack frame or a `file:line` points here.
    "defines_mention": (1.2, 2.2),  # It defines an identifier within the question.
    "title_words": (2.6, 3.2),  # BM25 of the title in its best passage.
    "best_name": (0.0, 1.9),  # The name that is most made of the question's words.
    "best_passage": (2.7, 2.9),  # Words, meaning and substance, all in one passage.
    "word_counts": (0.9, 0.2),  # How often the question's words occur.
    "phrase": (1.3, 2.0),  # They stand side by side, as in the question.
    "quoted": (6.1, 4.6),  # Nearly all of the title does: a pasted message.
    "near_cards": (2.5, 2.1),  # The nearest card's cosine, and a little for each other near card.
    "subject_card": (1.0, 3.4),  # The cosine of the file's own card, or of a type's.
    "meaning_alone": (8.0, 0.0),  # The nearest card again, as far as the question's words are in no file.
    "file_name": (1.1, 0.0),  # The question's subject is the file's name.
    "whole_file_name": (1.1, 1.0),  # Every word of the file's name is in the question.
    "folder": (3.7, 13.3),  # Words of the question name its folders.
    "path": (1.3, 2.6),  # The question's subject is anywhere in its path.
}

# Which passage of a file. The columns are as above.
PASSAGE_WEIGHTS: Table = {
    "is_question": (30.0, 30.0),  # It defines the identifier that is the whole question.
    "whole_name": (4.0, 0.0),  # Its name and the question are the same words.
    "frame": (20.0, 3.5),
    "is_mentioned": (2.2, 2.2),  # It defines an identifier within the question.
    "card": (7.5, 4.1),  # The cosine of its card.
    "words": (0.8, 2.4),  # BM25 of its text.
    "title_words": (3.4, 1.4),  # The same for the title alone.
    "phrase": (0.6, 1.7),
    "quoted": (8.8, 10.0),
    "synonym_in_name": (7.5, 0.0),  # The share of the question that its name says in other words.
    "length": (1.1, 0.4),  # The code that does the work is longer than the code that hands it on.
    "is_type": (-1.3, -1.5),  # A class says less than its methods.
}

# Whether the best file is an answer at all. Below zero, the matches are weak. Here the first weight is with a
# model, and the second without.
FIT_WEIGHTS: Table = {
    "base": (-5.8, -6.4),
    "certain": (20.0, 20.0),  # It defines the identifier, or holds the message or frame, that was asked for.
    "body_in_file": (6.0, 6.0),  # The share of the question that is past the title, and in the file.
    "nearest_card": (12.1, 0.0),
    "in_file": (4.1, 1.7),  # The share of the title's words in the file,
    "in_passage": (3.4, 7.8),  # in one passage,
    "in_names": (-1.6, 5.8),  # in its path and the names that it defines,
    "absent": (-9.4, -9.3),  # and in no source file at all.
    "repeated": (0.7, 1.8),  # How often they occur.
}


def blend(table: Table, towards_second: float) -> Weights:
    return {name: first + (second - first) * towards_second for name, (first, second) in table.items()}


def total(signals: Signals, weights: Weights) -> Floats:
    summed: Floats = np.sum(
        [weight * signals[name].astype(np.float64) for name, weight in weights.items()], axis=0
    )
    return summed


def parts(signals: Signals, weights: Weights, row: int) -> dict[str, float]:
    """What each signal added, to explain a surprising order."""
    added = {name: round(weight * float(signals[name][row]), 3) for name, weight in weights.items()}
    return {name: value for name, value in added.items() if value}
