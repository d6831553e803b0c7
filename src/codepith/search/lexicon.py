"""Looks a question's words up in the index: which files hold each, how much it says, and what may stand for it."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.index.words import stem
from codepith.search.corpus import Corpus, Flags, Floats, Integers, idf
from codepith.search.question import TITLE_WEIGHT, Question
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
# Of a body's words, the most repeated are looked up, and the most telling of those are kept.
_MOST_LOOKED_UP, _MOST_KEPT = 300, 80
_REPEATS_TO_HALF = 4  # BM25's k3.
# With this many concepts a text is wholly a question, and wholly a report.
_QUESTION_CONCEPTS, _REPORT_CONCEPTS = 5, 25

Postings = Callable[[str], Flags | None]


class Pairs(NamedTuple):
    """The neighbouring words of the question, each pair once. An identifier's parts are neighbours."""

    first: Integers  # As forms.
    second: Integers
    emphasis: Floats
    in_title: Flags


@dataclass(frozen=True)
class Lexicon:
    """A *concept* is a word of the question that carries meaning. A *form* is a term that can stand for one."""

    concepts: list[str]  # As terms. Those of the title come first, in its order.
    title_concepts: int
    weights: Floats  # By concept: its weight in BM25, from its rarity and its repeats. They sum to 1.
    shares: (
        Floats  # By concept: a flatter weight, for names and paths. Absent words leave their part unclaimed.
    )
    forms: list[str]  # Stop words too, which stand for no concept but count in pairs.
    affinity: Floats  # By form, then concept.
    postings: Flags  # By form, tier and place.
    pairs: Pairs
    corrections: dict[str, str]
    absent: dict[str, str]  # The title's concepts that no file holds in any form, each with its word.

    @cached_property
    def is_meaningful(self) -> Flags:
        """By form: it stands for a concept."""
        flags: Flags = np.logical_or.reduce(self.affinity, axis=1)
        return flags

    @cached_property
    def leading_shares(self) -> Floats:
        """Like `shares`, but favouring the first words, where a question usually names its subject."""
        weights = self.shares / np.arange(1, len(self.shares) + 1, dtype=np.float32)
        return weights * (float(self.shares.sum()) / max(float(weights.sum()), 1e-9))

    @property
    def verbosity(self) -> float:
        """0 for a question of a few words, rising to 1 for a report."""
        growth = math.log(max(len(self.concepts) / _QUESTION_CONCEPTS, 1))
        return min(growth / math.log(_REPORT_CONCEPTS / _QUESTION_CONCEPTS), 1.0)


def look_up(view: IndexView, corpus: Corpus, question: Question, is_word: Callable[[str], bool]) -> Lexicon:
    """`is_word` spares real words from correction. Only the title's words get related forms."""
    postings: Postings = cache(lambda term: corpus.postings(view, term))
    words, corrections = _repaired(view, corpus, question, postings, is_word)
    term_of, stop_words = cache(stem), question.stop_words
    meaningful = [word for word in words if word not in stop_words] or words
    of_title = {term_of(word): word for word in meaningful}
    repeats = Counter(
        term_of(word) for word in meaningful * TITLE_WEIGHT + question.body_words if word not in stop_words
    ) or Counter(of_title.keys())
    of_body = _most_telling(
        corpus, postings, Counter({t: n for t, n in repeats.items() if t not in of_title})
    )
    concepts = {term: at for at, term in enumerate([*of_title, *of_body])}

    links = [
        (form, term, weight) for term, word in of_title.items() for form, weight in _forms(word, postings)
    ]
    for pair in pairwise(words):
        if postings(joined := stem("".join(pair))) is not None:
            links += [(joined, term, 1.0) for term in map(term_of, pair) if term in of_title]
    links += [(term, term, 1.0) for term in of_body]
    title, body = ([term_of(word) for word in each] for each in (words, question.body_words))
    linking = (term_of(word) for word in question.body_words if word in stop_words)
    forms = {
        form: at for at, form in enumerate(dict.fromkeys([*(link[0] for link in links), *title, *linking]))
    }

    affinity = np.zeros((len(forms), len(concepts)), np.float32)
    table = np.zeros((len(forms), len(Tier), corpus.size), np.bool_)
    holds = np.zeros((len(concepts), len(Tier), corpus.size), np.bool_)
    for form, term, weight in links:
        cell = forms[form], concepts[term]
        affinity[cell], table[cell[0]] = max(affinity[cell], weight), postings(form)
        holds[cell[1]] |= table[cell[0]]

    anywhere: Flags = np.logical_or.reduce(holds, axis=1)
    is_present: Flags = np.logical_or.reduce(anywhere, axis=1)
    emphasis = _emphasis(np.array([max(repeats[term], 1) for term in concepts])) * is_present
    weights = emphasis * idf((anywhere & corpus.is_typical).sum(axis=1), int(corpus.is_typical.sum()))
    # The square root, because a question's rarest word is often just an unusual way to say something.
    shares = np.sqrt(idf(anywhere.sum(axis=1), corpus.size)) * emphasis
    shares[~holds[:, Tier.NAMED :].any(axis=(1, 2))] *= _PROSE
    absent = {term: word for term, word in of_title.items() if not is_present[concepts[term]]}
    return Lexicon(
        concepts=list(concepts),
        title_concepts=len(of_title),
        weights=weights / max(float(weights.sum()), 1e-9),
        shares=shares / max(float(shares.sum()) + _ABSENT * len(absent), 1e-9),
        forms=list(forms),
        affinity=affinity,
        postings=table,
        pairs=_pairs(forms, title, body),
        corrections=corrections,
        absent=absent,
    )


def _emphasis(repeats: Integers) -> Floats:
    """1 for a word written once, in the title."""
    saturated = repeats / (repeats + _REPEATS_TO_HALF)
    return (saturated * (TITLE_WEIGHT + _REPEATS_TO_HALF) / TITLE_WEIGHT).astype(np.float32)


def _most_telling(corpus: Corpus, postings: Postings, repeats: Counter[str]) -> list[str]:
    looked_up = {term: postings(term) for term, _ in repeats.most_common(_MOST_LOOKED_UP)}
    holders = {
        term: np.count_nonzero(tiers[Tier.PRESENT] & corpus.is_typical)
        for term, tiers in looked_up.items()
        if tiers is not None
    }
    rarity = idf(np.array(list(holders.values())), int(corpus.is_typical.sum()))
    terms, weights = list(holders), rarity * _emphasis(np.array([repeats[term] for term in holders]))
    return [terms[at] for at in np.sort(np.argsort(-weights, kind="stable")[:_MOST_KEPT])]


def _pairs(forms: dict[str, int], title: list[str], body: list[str]) -> Pairs:
    of_title = list(pairwise(title))
    repeats = Counter(of_title * TITLE_WEIGHT + list(pairwise(body)))
    known = [pair for pair in repeats if pair[0] in forms and pair[1] in forms]
    return Pairs(
        np.array([forms[first] for first, _ in known], np.int64),
        np.array([forms[second] for _, second in known], np.int64),
        _emphasis(np.array([repeats[pair] for pair in known])),
        np.arange(len(known)) < len(set(of_title)),
    )


def _repaired(
    view: IndexView, corpus: Corpus, question: Question, postings: Postings, is_word: Callable[[str], bool]
) -> tuple[list[str], dict[str, str]]:
    """The title's words, with typos corrected and run-together words split; and the corrections."""
    if question.body_words or question.seems_foreign:  # A report is full of its author's own names.
        return question.title_words, {}
    joined = {
        w
        for pair in pairwise(question.title_words)
        if postings(stem("".join(pair))) is not None
        for w in pair
    }
    unknown = [
        word
        for word in dict.fromkeys(question.title_words)
        if word not in question.stop_words
        and word not in joined
        and all(postings(form) is None for form, _ in _same_word(word))
        and not is_word(word)
    ]
    corrections: dict[str, str] = {}
    meant: dict[str, list[str]] = {}
    for word in unknown[:_MOST_REPAIRS]:
        if correction := correct(view, corpus, word):
            corrections[word], meant[word] = correction, [correction]
        elif halves := split_compound(view, corpus, word):
            meant[word] = halves
    return [each for word in question.title_words for each in meant.get(word, [word])], corrections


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
