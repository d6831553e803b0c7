"""The places that a question names outright: the definitions of its identifiers, and the lines of its frames."""

import math
from typing import NamedTuple

from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, VALUE_KINDS, Kind, Symbol
from codepith.search.corpus import Corpus
from codepith.search.question import TITLE_WEIGHT, Identifier, Question
from codepith.search.traces.locations import Location, locate

_MOST_NAMESAKES = 400  # A name that hundreds of files define points at none of them.
_REPEATS_TO_HALF = 2


class Mentions(NamedTuple):
    definitions: dict[Symbol, float]  # How surely each is meant, up to 1.
    frames: list[Location]

    def by_file(self) -> dict[int, float]:
        """The surest mention of each file, by id."""
        rated = [(sureness, symbol.file.id) for symbol, sureness in self.definitions.items()]
        rated += [(nearness_to_failure(frame), frame.file.id) for frame in self.frames]
        return {file_id: sureness for sureness, file_id in sorted(rated)}


def mentions_in(view: IndexView, corpus: Corpus, question: Question) -> Mentions:
    definitions: dict[Symbol, float] = {}
    for identifier, repeats in question.identifiers.items():
        found = _definitions(view, identifier, question.is_identifier)
        files = len({each.file.id for each in found if not each.is_test}) or 1
        sureness = repeats / (repeats + _REPEATS_TO_HALF) / math.sqrt(files)
        for symbol in found:
            value = _prominence(symbol) if question.is_identifier else sureness
            definitions[symbol] = max(definitions.get(symbol, 0), value)
    return Mentions(definitions, locate(view, corpus.file_names, question.traces) if question.traces else [])


def nearness_to_failure(frame: Location) -> float:
    """1 for the failing line, falling towards a half: the fault is often in a caller."""
    return 0.5 + 0.5 / (1 + frame.depth)


def with_exact_name(view: IndexView, question: Question) -> Question:
    """Only the index can tell whether the `?` of `valid?` belongs to a name or to the question."""
    written = question.as_one_name
    if written and view.symbols_named(written.name):
        return question._replace(identifiers={written: TITLE_WEIGHT}, is_identifier=True)
    return question


def _definitions(view: IndexView, identifier: Identifier, is_whole_question: bool) -> list[Symbol]:
    owner, name = identifier
    found = view.symbols_named(name)
    if is_whole_question and name.islower() and all(each.kind in VALUE_KINDS for each in found):
        found += view.symbols_named(name.capitalize())  # `cart` is more likely the class than a field.
    owned = [
        each
        for each in found
        if owner and (f".{each.qualified}".endswith(f".{owner}.{name}") or f"/{owner}." in f"/{each.path}")
    ]
    return owned or (found if len(found) <= _MOST_NAMESAKES else [])


def _prominence(symbol: Symbol) -> float:
    if symbol.kind in TYPE_KINDS:
        return 1.0
    if symbol.kind in CALLABLE_KINDS:
        return 0.8 if symbol.kind == Kind.METHOD else 0.9
    return 0.8 if symbol.kind in (Kind.CONSTANT, Kind.VARIABLE, Kind.MODULE) else 0.5
