"""Chooses the files worth measuring closely, from postings and nearest cards alone."""

from collections.abc import Mapping

import numpy as np

from codepith.index.roles import Role
from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.search.corpus import Corpus, Flags, Floats, Integers, saturate
from codepith.search.lexicon import Lexicon
from codepith.search.question import Question

_BY_ESTIMATE = 30
_BY_MEANING = 5
_BY_COVERAGE = 8
_BY_NAME = 12
# What each tier of postings suggests of a term's count in the file.
_COUNTS = {Tier.PRESENT: 1.5, Tier.FREQUENT: 6.0, Tier.NAMED: 4.0, Tier.PATH: 4.0}
# A rough stand-in for the ranking.
_WORDS, _PATH, _MEANING, _SIZE, _NOT_ASKED_FOR, _POINTED_AT = 4.0, 1.5, 6.0, 0.25, -3.0, 10.0


def shortlist(
    view: IndexView,
    corpus: Corpus,
    question: Question,
    lexicon: Lexicon,
    nearest: Floats | None,
    pointed_at: Mapping[int, float],
    allowed: Flags,
    at_least: int,
) -> Integers:
    """Places, in order of path. `pointed_at` says, by file id, how surely a name or a frame means that file."""
    tiers = np.array([_COUNTS[tier] for tier in Tier], np.float32)
    counts = lexicon.affinity.T @ np.einsum("t,ftp->fp", tiers, lexicon.postings)
    words = lexicon.weights @ saturate(counts, corpus.lengths / corpus.mean_length)
    coverage = lexicon.shares @ np.minimum(counts, 1)
    in_path = (lexicon.affinity @ lexicon.weights) @ lexicon.postings[:, Tier.PATH]
    welcome = np.isin(corpus.roles, [Role.SOURCE, *question.asks_for])
    estimate = _SIZE * np.log1p(corpus.lengths) + _NOT_ASKED_FOR * ~welcome
    for weight, values in ((_WORDS, words), (_PATH, in_path)):
        estimate += (
            weight
            * values
            / max(float(values[allowed & welcome].max(initial=0)), float(values.max()) / 2, 1e-9)
        )
    matches = allowed & (coverage > 0)

    def best(scores: Floats, among: Flags, count: int) -> list[int]:
        places = np.flatnonzero(among)
        if len(places) <= count:
            return [int(place) for place in places]
        rounded = np.round(scores[places], 4)
        least = np.partition(rounded, -count)[-count]
        tied = sorted(places[rounded == least].tolist(), key=path_at)
        return [*places[rounded > least].tolist(), *tied][:count]

    def path_at(place: int) -> str:
        return view.file_by_id(int(corpus.ids[place])).path

    # A pasted message may be in any kind of file. A report's words are all in the longest ones.
    chosen = best(coverage + 0.01 * estimate, matches & (welcome | (not question.body)), _BY_COVERAGE)
    if nearest is not None and (embedded := allowed & ~np.isnan(nearest)).any():
        chosen += best(nearest, embedded & welcome, _BY_MEANING)
        estimate += _MEANING * np.where(embedded, nearest, np.percentile(nearest[embedded], 90))
        matches |= embedded
    chosen += best(estimate, matches, max(_BY_ESTIMATE, at_least))
    pointing = np.zeros(corpus.size + 1)  # The last takes the files that are not searched.
    pointing[corpus.places(np.array(list(pointed_at), np.int64))] = list(pointed_at.values())
    chosen += best(estimate + _POINTED_AT * pointing[:-1], allowed & (pointing[:-1] > 0), _BY_NAME)
    return np.array(sorted(set(chosen), key=path_at), np.int64)
