"""Matches a question's words to the repository's: `marks` to `Marker`, `configuration` to `config`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from codepith.index.view import IndexView
from codepith.index.words import stem
from codepith.search.corpus import Corpus, Flags, Floats
from codepith.search.question import STOP_WORDS, Question
from codepith.search.spelling import correct, split_compound

# How much a related form counts, against 1 for the word itself.
_AGENT_NOUN = 0.7
_ABBREVIATION = 0.5
_SHORTEST_ABBREVIATION = 4
_MOST_CONCEPTS = 24
_MOST_CORRECTIONS = 4


@dataclass(frozen=True)
class Lexicon:
    """A *concept* is a word of the question that carries meaning. A *form* is a term that can stand for one."""

    concepts: list[str]  # As terms.
    words: list[str]  # The question's word for each concept.
    rarity: Floats  # By concept.
    forms: list[str]  # Stop words too, which stand for no concept but count in phrases.
    affinity: Floats  # By form, then concept.
    postings: Flags  # By form, tier and place.
    sequence: list[str]  # The question's terms in order.
    corrections: dict[str, str]
    absent: frozenset[str]  # Concepts that no file holds in any form.

    @property
    def shares(self) -> Floats:
        """Each concept's part of the question, by rarity."""
        return self.rarity / max(float(self.rarity.sum()), 1e-9)


def look_up(view: IndexView, corpus: Corpus, question: Question, is_word: Callable[[str], bool]) -> Lexicon:
    """`is_word` spares real words from correction."""
    seen: dict[str, Flags | None] = {}

    def postings(term: str) -> Flags | None:
        if term not in seen:
            seen[term] = corpus.postings(view.db, term)
        return seen[term]

    def is_known(word: str) -> bool:
        return word in STOP_WORDS or any(postings(form) is not None for form, _ in _same_word(word))

    joined = {
        word
        for pair in pairwise(question.words)
        if postings(stem("".join(pair))) is not None
        for word in pair
    }
    words: list[str] = []
    corrections: dict[str, str] = {}
    tried = 0
    for word in question.words:
        meant = [word]
        if word not in joined and not is_known(word) and not is_word(word) and tried < _MOST_CORRECTIONS:
            tried += 1
            if not question.seems_foreign and (correction := correct(view, corpus, word)):
                corrections[word] = correction
                meant = [correction]
            else:
                meant = split_compound(view, corpus, word) or meant
        words += meant

    meaningful = [word for word in words if word not in STOP_WORDS] or words
    concepts = dict(list({stem(word): word for word in meaningful}.items())[:_MOST_CONCEPTS])
    column = {term: at for at, term in enumerate(concepts)}
    links = [(form, term, weight) for term, word in concepts.items() for form, weight in _forms_of(word)]
    for pair in pairwise(words):
        links += [(stem("".join(pair)), stem(word), 1.0) for word in pair if stem(word) in column]
    links = [link for link in links if postings(link[0]) is not None]

    sequence = [stem(word) for word in words]
    forms = list(dict.fromkeys([*(form for form, _, _ in links), *sequence]))
    affinity = np.zeros((len(forms), len(concepts)), np.float32)
    for form, term, weight in links:
        cell = forms.index(form), column[term]
        affinity[cell] = max(affinity[cell], weight)
    table = np.zeros((len(forms), 4, corpus.size), np.bool_)
    for row, form in enumerate(forms):
        if affinity[row].any():
            table[row] = postings(form)
    # An abbreviation may be a common word of its own, so it does not make the concept common.
    holders = [
        int(table[weights >= weights.max(initial=0) * _AGENT_NOUN].any(axis=(0, 1)).sum())
        for weights in affinity.T
    ]
    rarity = np.array([corpus.rarity(max(files, 1)) for files in holders], np.float32)
    absent = frozenset(term for term, files in zip(concepts, holders, strict=True) if not files)
    return Lexicon(
        list(concepts), list(concepts.values()), rarity, forms, affinity, table, sequence, corrections, absent
    )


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


def _forms_of(word: str) -> Iterator[tuple[str, float]]:
    yield from _same_word(word)
    if word.isascii():
        for length in range(_SHORTEST_ABBREVIATION, min(len(word) - 2, 8)):
            yield stem(word[:length]), _ABBREVIATION
