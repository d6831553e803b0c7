"""The words that a name may use in place of a question's: `remove` for `delete`, `dir` for `folder`."""

from functools import cache
from pathlib import Path

from codepith.index.words import stem


def synonyms_of(term: str) -> set[str]:
    return _groups().get(term, set()) - {term}


@cache
def _groups() -> dict[str, set[str]]:
    by_term: dict[str, set[str]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        group = {stem(word) for word in line.partition("#")[0].split()}
        for term in group:
            by_term.setdefault(term, set()).update(group)
    return by_term
