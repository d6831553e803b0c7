"""Chooses the files worth measuring closely, from postings and nearest cards alone."""

from collections.abc import Sequence

import numpy as np

from codepith.index.roles import Role
from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.search.corpus import Corpus, Flags, Floats, Integers
from codepith.search.lexicon import Lexicon
from codepith.search.question import Question

_BY_ESTIMATE = 30
_BY_MEANING = 5
_BY_COVERAGE = 8
_BY_NAME = 10
# What each tier of postings suggests of a term's count in the file.
_COUNTS = {Tier.PRESENT: 1.5, Tier.FREQUENT: 6.0, Tier.NAMED: 4.0, Tier.PATH: 4.0}
# A rough stand-in for the ranking.
_WORDS, _PATH, _MEANING, _SIZE, _NOT_ASKED_FOR = 4.0, 2.0, 6.0, 0.25, -1.5


def shortlist(
    view: IndexView,
    corpus: Corpus,
    question: Question,
    lexicon: Lexicon,
    nearest: Floats | None,
    defining: Sequence[int],
    allowed: Flags,
    at_least: int,
) -> Integers:
    """Places, in order of path. `defining` holds the ids of files that define a name in the question."""
    tiers = np.array([_COUNTS[tier] for tier in Tier], np.float32)
    counts = lexicon.affinity.T @ np.einsum("t,ftp->fp", tiers, lexicon.postings)
    words = lexicon.shares @ saturate(counts, corpus.lengths / corpus.mean_length)
    coverage = lexicon.shares @ np.minimum(counts, 1)
    in_path = lexicon.shares @ np.minimum(lexicon.affinity.T @ lexicon.postings[:, Tier.PATH], 1)
    welcome = np.isin(corpus.roles, [Role.SOURCE, *question.asks_for])
    estimate = _WORDS * words + _PATH * in_path + _SIZE * np.log1p(corpus.lengths) + _NOT_ASKED_FOR * ~welcome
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

    chosen = best(coverage + 0.01 * estimate, matches, _BY_COVERAGE)
    if nearest is not None and (embedded := allowed & ~np.isnan(nearest)).any():
        chosen += best(nearest, embedded & welcome, _BY_MEANING)
        estimate += _MEANING * np.where(embedded, nearest, np.percentile(nearest[embedded], 90))
        matches |= embedded
    chosen += best(estimate, matches, max(_BY_ESTIMATE, at_least))
    chosen += best(estimate, allowed & np.isin(corpus.ids, defining), _BY_NAME)
    return np.array(sorted(set(chosen), key=path_at), np.int64)


def saturate(counts: Floats, relative_lengths: Floats, k: float = 1.5, b: float = 0.6) -> Floats:
    """BM25's curve, scaled to end at 1: each repeat of a word adds less, and long texts need more."""
    return counts / (counts + k * (1 - b + b * relative_lengths))
