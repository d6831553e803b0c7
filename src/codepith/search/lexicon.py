"""Matches a question's words to the repository's: `marks` to `Marker`, `time out` to `timeout`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.index.words import stem
from codepith.search.corpus import Corpus, Flags, Floats
from codepith.search.question import Question
from codepith.search.spelling import correct, split_compound

# How much a related form counts, against 1 for the word itself.
_AGENT_NOUN = 0.7
_ABBREVIATION = 0.5
# A word found in no name or path is prose, and says less about where the code is.
_PROSE = 0.6
# Absent words still take some of the question, so that one stray match among them does not count as all of it.
_ABSENT = 0.5
_ABBREVIATION_LENGTHS = range(4, 8)
_MOST_REPAIRS = 4

Postings = Callable[[str], Flags | None]


@dataclass(frozen=True)
class Lexicon:
    """A *concept* is a word of the question that carries meaning. A *form* is a term that can stand for one."""

    concepts: list[str]  # As terms.
    shares: Floats  # By concept: its part of the question. Rare words have more, and absent ones none.
    forms: list[str]  # Stop words too, which stand for no concept but count in phrases.
    affinity: Floats  # By form, then concept.
    postings: Flags  # By form, tier and place.
    sequence: list[str]  # The question's terms in order.
    corrections: dict[str, str]
    absent: dict[str, str]  # The concepts that no file holds in any form, each with the question's word.

    @cached_property
    def is_meaningful(self) -> Flags:
        """By form: it stands for a concept."""
        flags: Flags = np.logical_or.reduce(self.affinity, axis=1)
        return flags

    @cached_property
    def leading_shares(self) -> Floats:
        """Like `shares`, but favouring the first words, where a question usually names its subject."""
        weights = self.shares / np.arange(1, len(self.shares) + 1)
        return weights * (float(self.shares.sum()) / max(float(weights.sum()), 1e-9))


def look_up(view: IndexView, corpus: Corpus, question: Question, is_word: Callable[[str], bool]) -> Lexicon:
    """`is_word` spares real words from correction."""
    postings: Postings = cache(lambda term: corpus.postings(view.db, term))
    words, corrections = _repaired(view, corpus, question, postings, is_word)
    meaningful = [word for word in words if word not in question.stop_words] or words
    concepts = {stem(word): word for word in meaningful}
    links = [
        (form, term, weight) for term, word in concepts.items() for form, weight in _forms(word, postings)
    ]
    for pair in pairwise(words):
        if postings(joined := stem("".join(pair))) is not None:
            links += [(joined, term, 1.0) for term in map(stem, pair) if term in concepts]

    sequence = [stem(word) for word in words]
    forms = list(dict.fromkeys([*(form for form, _, _ in links), *sequence]))
    affinity = np.zeros((len(forms), len(concepts)), np.float32)
    table = np.zeros((len(forms), len(Tier), corpus.size), np.bool_)
    for form, term, weight in links:
        cell = forms.index(form), list(concepts).index(term)
        affinity[cell], table[cell[0]] = max(affinity[cell], weight), postings(form)

    weights = np.array([_weight(corpus, table[column > 0]) for column in affinity.T], np.float32)
    absent = {
        term: word for (term, word), weight in zip(concepts.items(), weights, strict=True) if not weight
    }
    shares = weights / max(float(weights.sum()) + _ABSENT * len(absent), 1e-9)
    return Lexicon(list(concepts), shares, forms, affinity, table, sequence, corrections, absent)


def _weight(corpus: Corpus, postings: Flags) -> float:
    tiers = np.logical_or.reduce(postings)
    if not (files := int(tiers.any(axis=0).sum())):
        return 0.0
    # The square root, because a question's rarest word is often just an unusual way to say something.
    return float(np.sqrt(corpus.rarity(files))) * (1.0 if tiers[[Tier.NAMED, Tier.PATH]].any() else _PROSE)


def _repaired(
    view: IndexView, corpus: Corpus, question: Question, postings: Postings, is_word: Callable[[str], bool]
) -> tuple[list[str], dict[str, str]]:
    """The question's words, with typos corrected and run-together words split; and the corrections."""
    joined = {
        w for pair in pairwise(question.words) if postings(stem("".join(pair))) is not None for w in pair
    }
    unknown = [
        word
        for word in dict.fromkeys(question.words)
        if word not in question.stop_words
        and word not in joined
        and all(postings(form) is None for form, _ in _same_word(word))
        and not is_word(word)
    ]
    corrections: dict[str, str] = {}
    meant: dict[str, list[str]] = {}
    for word in unknown[:_MOST_REPAIRS] if not question.seems_foreign else ():
        if correction := correct(view, corpus, word):
            corrections[word], meant[word] = correction, [correction]
        elif halves := split_compound(view, corpus, word):
            meant[word] = halves
    return [each for word in question.words for each in meant.get(word, [word])], corrections


def _forms(word: str, postings: Postings) -> list[tuple[str, float]]:
    if found := [(form, weight) for form, weight in _same_word(word) if postings(form) is not None]:
        return found
    # `config` stands in for `configuration` only if nothing better does, and only if it names something.
    shortened = (stem(word[:length]) for length in _ABBREVIATION_LENGTHS if length < len(word) - 3)
    named = [form for form in shortened if (tiers := postings(form)) is not None and tiers[Tier.NAMED].any()]
    return [(form, _ABBREVIATION) for form in named[-1:]]


def _same_word(word: str) -> Iterator[tuple[str, float]]:
    term = stem(word)
    yield term, 1.0
    if not term.isascii() or len(term) < 3:
        return
    # Code names things after what they do, and the stemmer keeps `parser` apart from `parse`.
    if term.endswith(("er", "or")) and len(term) > 5:
        yield stem(term[:-2] + "ing"), _AGENT_NOUN
    else:
        for ending in ("er", "or", term[-1] + "er"):
            yield stem(term.removesuffix("e") + ending), _AGENT_NOUN
