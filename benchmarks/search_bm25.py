"""The baseline: Okapi BM25 over whole source files. It shares codepith's word splitting, and knows what source is."""

import math
from collections import Counter
from pathlib import Path

from codepith.index.roles import Role, role_of
from codepith.index.view import IndexView
from codepith.index.words import split_words, stem
from codepith.search.question import STOP_WORDS

_K, _B = 1.2, 0.75


class Bm25:
    def __init__(self) -> None:
        self._terms: dict[bytes, Counter[str] | None] = {}  # By content. None if it is not source.
        self._files: dict[str, Counter[str]] = {}

    def read(self, view: IndexView) -> None:
        known, self._terms, self._files = self._terms, {}, {}
        for file in (each for each in view.files.values() if each.language and not each.is_test):
            key = file.path.encode() + file.hash
            if key not in known:
                text = Path(view.workspace.root, file.path).read_bytes()
                is_source = role_of(file.path, text, file.language, file.is_test) == Role.SOURCE
                known[key] = _count(f"{file.path} {text.decode(errors='replace')}") if is_source else None
            terms = self._terms[key] = known[key]
            if terms:
                self._files[file.path] = terms

    def rank(self, query: str) -> list[str]:
        lengths = {path: terms.total() for path, terms in self._files.items()}
        mean_length = sum(lengths.values()) / len(lengths)
        scores = dict.fromkeys(sorted(self._files), 0.0)
        for term, repeats in _count(query).items():
            holders = {path: terms[term] for path, terms in self._files.items() if term in terms}
            rarity = math.log(1 + (len(scores) - len(holders) + 0.5) / (len(holders) + 0.5))
            for path, count in holders.items():
                damping = _K * (1 - _B + _B * lengths[path] / mean_length)
                scores[path] += repeats * rarity * count / (count + damping)
        return sorted(scores, key=lambda path: -scores[path])


def _count(text: str) -> Counter[str]:
    terms: Counter[str] = Counter()
    for word, count in Counter(split_words(text)).items():
        if word not in STOP_WORDS:
            terms[stem(word)] += count
    return terms
