"""Compares a file's name and folders with a question."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from codepith.index.words import split_words, stem, terms_of
from codepith.search.lexicon import Lexicon

# These files stand for their folder.
_NAMED_BY_FOLDER = frozenset({"index", "mod", "__init__", "init", "main", "lib", "base"})
# For a name such as `threadpool`, which runs a word of the question together with another.
_RUN_TOGETHER = 0.5
_SHORTEST_PART = 4
_MIGRATION = re.compile(r"(?i)(?:^|/)(?:migrations?|migrate|alembic)/(?:[^/]+/)?v?\d")


class PathMatch(NamedTuple):
    name: float  # The share of the name that the question accounts for; less if that comes late in it.
    whole_name: float
    folder: float  # The share of the question that the folders hold.


def match_paths(paths: Sequence[str], lexicon: Lexicon) -> list[PathMatch]:
    # By form: how well it stands for any concept, and how early in the question that concept comes.
    positions = np.arange(1, len(lexicon.concepts) + 1)
    fits = zip(
        lexicon.affinity.max(axis=1).tolist(),
        (lexicon.affinity / positions).max(axis=1).tolist(),
        strict=True,
    )
    by_form = dict(zip(lexicon.forms, fits, strict=True))
    shares = dict(zip(lexicon.concepts, lexicon.shares.tolist(), strict=True))
    parts = [
        (position, each)
        for position, each in enumerate(lexicon.concepts[: lexicon.title_concepts], 1)
        if len(each) >= _SHORTEST_PART
    ]

    def fit(word: str, term: str) -> tuple[float, float]:
        if term in by_form:
            return by_form[term]
        position = next((at for at, each in parts if word.startswith(each) or term.endswith(each)), 0)
        return (_RUN_TOGETHER, _RUN_TOGETHER / position) if position else (0.0, 0.0)

    def match(path: str) -> PathMatch:
        name, folders = _words_of(path)
        found = [fit(word, term) for word, term in name]
        matched = sum(value for value, _ in found) / max(len(found), 1)
        earliness = max((early for _, early in found), default=0.0)
        return PathMatch(matched * earliness, matched > 0.99, sum(shares.get(term, 0.0) for term in folders))

    return [match(path) for path in paths]


def is_migration(path: str) -> bool:
    """A numbered step of a database's history. It names tables and fields as a model does, and is never edited."""
    return _MIGRATION.search(path) is not None


@lru_cache(maxsize=4096)
def _words_of(path: str) -> tuple[list[tuple[str, str]], tuple[str, ...]]:
    """Each word of the name with its term, and the terms of the folders."""
    folders, _, name = path.rpartition("/")
    name = name.rpartition(".")[0] or name
    if name in _NAMED_BY_FOLDER and folders:
        name = folders.rpartition("/")[2]
    return [(word, stem(word)) for word in split_words(name)], tuple(dict.fromkeys(terms_of(folders)))
