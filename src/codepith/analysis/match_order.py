"""The order in which a text search lists its matches: definitions, source, then what can shrink to a count."""

import re
from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum, auto
from functools import lru_cache

from codepith.analysis.lookup import likelihood
from codepith.index.roles import Role, is_translation, role_of
from codepith.index.text.pattern import Pattern
from codepith.index.text.search import Run
from codepith.index.view import IndexView
from codepith.model import OUTLINE_KINDS, File, Symbol

_FIXTURE = re.compile(r"(?:^|/)_*(?:fixtures?|test_?data|snapshots|mocks?)_*/", re.IGNORECASE)
_MOST_DEFINITIONS = 10  # More would crowd out the uses.


class Tier(IntEnum):
    CODE = auto()
    DATA = auto()  # Templates, settings and style sheets.
    TEST = auto()
    DOCS = auto()
    BULK = auto()  # Fixtures, translations, generated and vendored files.

    @property
    def is_source(self) -> bool:
        return self <= Tier.DATA


_TIERS = {Role.SOURCE: Tier.CODE, Role.EXAMPLE: Tier.DATA, Role.DATA: Tier.DATA, Role.DOCS: Tier.DOCS}


@lru_cache(maxsize=16_384)
def tier_of(file: File) -> Tier:
    if is_translation(file.path) or _FIXTURE.search(file.path):
        return Tier.BULK
    if file.is_test:
        return Tier.TEST
    return _TIERS.get(role_of(file.path, b"", file.language, is_test=False), Tier.BULK)


def definitions_of(view: IndexView, name: str, files: Mapping[File, int]) -> list[Symbol]:
    """Those in `files`. A test's own namesake counts only if the source has none."""
    found = [
        each for each in view.symbols_named(name) if each.file in files and each.kind not in OUTLINE_KINDS
    ]
    found = [each for each in found if tier_of(each.file).is_source] or found
    return sorted(found, key=likelihood)[:_MOST_DEFINITIONS]


def by_file(counts: Mapping[File, int], definitions: list[Symbol]) -> list[Run]:
    """One run for each file, with the files that hold a definition first."""
    defining = {symbol.file for symbol in definitions}
    files = sorted(counts, key=lambda file: (file not in defining, tier_of(file), file.path))
    return [Run(file, counts[file]) for file in files]


def by_match(
    view: IndexView, pattern: Pattern, counts: Mapping[File, int], definitions: list[Symbol]
) -> list[Run]:
    """The match in each definition's name, and then each file's other matches."""
    runs: list[Run] = []
    taken: dict[File, set[int]] = defaultdict(set)
    for symbol in definitions:
        text = view.text(symbol.file)
        above = sum(len(line) + 1 for line in text.split(b"\n", symbol.line)[: symbol.line - 1])
        start = above + len(view.lines(symbol.file)[symbol.line - 1][: symbol.column - 1].encode())
        if start not in taken[symbol.file] and any(start == each for each, _ in pattern.spans(text)):
            taken[symbol.file].add(start)
            runs.append(Run(symbol.file, 1, start.__eq__))
    for file, count, _ in by_file(counts, []):
        runs.append(_rest_of(file, count, taken[file]) if file in taken else Run(file, count))
    return [run for run in runs if run.size]


def _rest_of(file: File, count: int, taken: set[int]) -> Run:
    return Run(file, count - len(taken), lambda start: start not in taken)
