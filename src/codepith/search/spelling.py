"""Corrects a word that no file holds, to one of the repository's own words."""

import re
from string import ascii_lowercase

from codepith.index.postings import known_terms
from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.index.words import split_words, stem
from codepith.search.corpus import Corpus

# Shorter words have too many neighbours to guess among.
_SHORTEST, _LONGEST = 5, 24
_SHORTEST_HALF = 3
_MOST_TRIED = 3


def split_compound(view: IndexView, corpus: Corpus, word: str) -> list[str]:
    """`websocket` as `web` and `socket`, if one file's names hold both. Else empty."""
    halves = [(word[:at], word[at:]) for at in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1)]
    known = known_terms(view, [stem(half) for pair in halves for half in pair])
    for pair in halves:
        if known.issuperset(map(stem, pair)):
            left, right = (corpus.postings(view, stem(half)) for half in pair)
            if left is not None and right is not None and (left & right)[Tier.NAMED].any():
                return list(pair)
    return []


def correct(view: IndexView, corpus: Corpus, word: str) -> str:
    """The most widespread word one slip away, or ""."""
    if not (_SHORTEST <= len(word) <= _LONGEST and word.isascii() and word.isalpha()):
        return ""
    by_term: dict[str, list[str]] = {}
    for neighbour in _one_slip_from(word):
        by_term.setdefault(stem(neighbour), []).append(neighbour)
    found = {term: corpus.postings(view, term) for term in known_terms(view, list(by_term))}
    holders = {term: tiers.any(axis=0) for term, tiers in found.items() if tiers is not None}
    for term in sorted(holders, key=lambda term: (-int(holders[term].sum()), term))[:_MOST_TRIED]:
        # Many non-words share a stem, so the spelling is taken from a file.
        files = [view.file_by_id(file_id) for file_id in corpus.ids[holders[term]].tolist()]
        file = min(files, key=lambda file: (file.size, file.path))
        written = re.findall(
            f"(?i)[a-z]*{term[:-1]}[a-z]*", f"{file.path} {view.text(file).decode(errors='replace')}"
        )
        spellings = {each for each in split_words(" ".join(set(written))) if stem(each) == term}
        if spellings:
            return min(
                spellings, key=lambda each: (each not in by_term[term], abs(len(each) - len(word)), each)
            )
    return ""


def _one_slip_from(word: str) -> list[str]:
    """A wrong or missing first letter is rare, and would turn many real words into others."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    swapped = [left + right[1] + right[0] + right[2:] for left, right in cuts if len(right) > 1]
    dropped = [left + right[1:] for left, right in cuts[1:] if right]
    added = [left + letter + right for left, right in cuts[1:] for letter in ascii_lowercase]
    changed = [left + letter + right[1:] for left, right in cuts[1:] if right for letter in ascii_lowercase]
    return swapped + dropped + added + changed
