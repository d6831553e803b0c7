"""Compares a file's name and folders with a question."""

from functools import lru_cache
from typing import NamedTuple

from codepith.index.words import split_words, stem, terms_of
from codepith.search.lexicon import Lexicon

# These files stand for their folder.
_NAMED_BY_FOLDER = frozenset({"index", "mod", "__init__", "init", "main", "lib", "base"})
# For a name such as `threadpool`, which runs a word of the question together with another.
_RUN_TOGETHER = 0.5
_SHORTEST_PART = 4


class PathMatch(NamedTuple):
    name: float  # The share of the name that the question accounts for; less if that comes late in it.
    whole_name: float
    folder: float  # The share of the question that the folders hold.


def match_path(path: str, lexicon: Lexicon) -> PathMatch:
    name, folders = _words_of(path)
    matched = earliness = 0.0
    for word, term in name:
        if term in lexicon.forms:
            affinity = lexicon.affinity[lexicon.forms.index(term)].tolist()
        else:
            affinity = [
                _RUN_TOGETHER
                * (len(each) >= _SHORTEST_PART and (word.startswith(each) or term.endswith(each)))
                for each in lexicon.concepts
            ]
        matched += max(affinity) / len(name)
        earliness = max(earliness, *(value / position for position, value in enumerate(affinity, 1)))
    shares = zip(lexicon.concepts, lexicon.shares.tolist(), strict=True)
    return PathMatch(
        matched * earliness, matched > 0.99, sum(share for term, share in shares if term in folders)
    )


@lru_cache(maxsize=4096)
def _words_of(path: str) -> tuple[list[tuple[str, str]], frozenset[str]]:
    """Each word of the name with its term, and the terms of the folders."""
    folders, _, name = path.rpartition("/")
    name = name.rpartition(".")[0] or name
    if name in _NAMED_BY_FOLDER and folders:
        name = folders.rpartition("/")[2]
    return [(word, stem(word)) for word in split_words(name)], frozenset(terms_of(folders))
