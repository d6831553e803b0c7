"""Measures the signals that `ranking` weighs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from codepith.index.passages import NO_PASSAGE, Sort
from codepith.index.roles import Role
from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.index.words import split_words, stem
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.search.corpus import Corpus, Flags, Floats, Integers
from codepith.search.lexicon import Lexicon
from codepith.search.question import Question
from codepith.search.ranking import Signals
from codepith.search.shortlist import saturate
from codepith.search.streams import Counts, count_terms

_TYPICAL_PASSAGE_TERMS = 80
# How far each role stands behind source, unless the question asks for it.
_DISTANCE = {
    Role.SOURCE: 0.0,
    Role.DOCS: 0.9,
    Role.EXAMPLE: 0.8,
    Role.DATA: 0.8,
    Role.GENERATED: 0.7,
    Role.VENDORED: 0.8,
    Role.TEST: 1.0,
}
_QUOTE_FROM_WORDS = 4

Cosines = Sequence[tuple[Integers, Floats] | None]


@dataclass(frozen=True)
class Measured:
    files: list[File]
    counts: Counts
    of_files: Signals
    of_passages: Signals
    eligible: Flags  # By passage: it holds a word of the question, or has a vector.
    named: dict[int, Symbol]  # By passage: the definition that the question names, which may be a field.
    has_meaning: bool


def measure(
    view: IndexView,
    corpus: Corpus,
    question: Question,
    lexicon: Lexicon,
    places: Integers,
    cosines: Cosines,
    named: Sequence[Symbol],
) -> Measured:
    files = [view.file_by_id(file_id) for file_id in corpus.ids[places].tolist()]
    counts = count_terms(view.db, [file.id for file in files], places, lexicon)
    shares, first = lexicon.shares, counts.first_of_file

    def best(values: Floats) -> Floats:
        return np.maximum.reduceat(values, first)

    card, file_card, has_card = _cards(counts, cosines)
    definition, symbols = _definitions(counts, files, named)
    words = saturate(counts.in_body, counts.length[:, None] / _TYPICAL_PASSAGE_TERMS, k=1.0) @ shares
    in_name = counts.in_name @ shares
    name_matched = np.minimum(counts.name_matched / np.maximum(counts.name_length, 1), 1)
    in_parent = np.where(counts.parent[:, None] >= 0, counts.in_name[counts.parent], 0)
    is_quote = len(lexicon.sequence) >= _QUOTE_FROM_WORDS
    of_passages: Signals = {
        "card": card,
        "words": words,
        "covers": np.minimum(counts.in_body + in_parent, 1) @ shares,
        "in_name": in_name,
        "in_parent": np.maximum(in_parent - counts.in_name, 0) @ shares,
        "name_matched": name_matched,
        "phrase": counts.phrase,
        "quotes": np.clip((counts.phrase - 0.5) / 0.4, 0, 1) * is_quote,
        "is_question": definition * question.is_identifier,
        "is_mention": definition * (not question.is_identifier),
        "length": np.log1p(counts.length),
        "span": np.log1p(counts.end_line - counts.start_line) * (counts.sort != Sort.LINES),
        **{f"is_{sort.name.lower()}": (counts.sort == sort) * 1.0 for sort in Sort},
    }

    in_file = np.add.reduceat(counts.in_body, first)
    in_names = np.add.reduceat(counts.in_name, first)
    relative_length = corpus.lengths[places, None] / corpus.mean_length
    roles = corpus.roles[places]
    asked = np.isin(roles, list(question.asks_for))
    titles = np.array([_title(file.path, lexicon) for file in files])
    in_path = np.minimum(lexicon.postings[:, Tier.PATH][:, places].T @ lexicon.affinity, 1)
    near = np.exp(card * 20) * has_card
    of_files: Signals = {
        "unasked_role": np.array([_DISTANCE[Role(role)] for role in roles.tolist()]) * ~asked,
        "asked_role": asked * 1.0,
        "size": np.log1p(corpus.lengths[places]),
        "symbols": np.log1p([file.symbols for file in files]),
        "nearest_card": np.maximum(best(card), file_card),
        "file_card": file_card,
        "soft_card": np.log(np.add.reduceat(near, first) + np.exp(file_card * 20)) / 20,
        "mean_card": (np.add.reduceat(card * has_card, first) + file_card)
        / (np.add.reduceat(has_card * 1, first) + 1),
        "type_card": np.maximum(best(card * (counts.sort == Sort.TYPE)), file_card),
        "file_words": saturate(in_file, relative_length) @ shares,
        "file_words_slow": saturate(in_file, relative_length, k=8, b=0.5) @ shares,
        "file_covers": np.minimum(in_file, 1) @ shares,
        "name_words": saturate(in_names, np.ones((1, 1)), k=1.5) @ shares,
        "name_covers": np.minimum(in_names, 1) @ shares,
        "best_words": best(words),
        "best_covers": best(of_passages["covers"]),
        "best_in_name": best(in_name),
        "best_name": best(in_name * name_matched),
        "best_type_name": best(in_name * name_matched * (counts.sort == Sort.TYPE)),
        "best_both": best(words + 1.5 * card),
        "phrase": best(counts.phrase),
        "quoted": best(of_passages["quotes"]),
        "defines_question": best(of_passages["is_question"]),
        "defines_mention": best(of_passages["is_mention"]),
        "file_name_matched": titles[:, 0],
        "in_file_name": titles[:, 1],
        "file_name_whole": (titles[:, 0] > 0.99) * 1.0,
        "file_name_both": titles[:, 0] * np.sqrt(titles[:, 1]),
        "file_name_first": titles[:, 0] * titles[:, 2],
        "file_name_ident": titles[:, 0] * question.is_identifier,
        "in_path": in_path @ shares,
        "depth": np.array([file.path.count("/") for file in files]) * 1.0,
        "is_header": np.array([file.path.endswith((".h", ".hpp", ".d.ts", ".pyi")) for file in files]) * 1.0,
    }
    eligible = ((counts.in_body.sum(axis=1) > 0) | has_card | (definition > 0)) & (
        counts.length + definition > 0
    )
    # A file found by its path alone still needs something to show.
    eligible[first[~np.logical_or.reduceat(eligible, first)]] = True
    return Measured(
        files, counts, of_files, of_passages, eligible, symbols, bool(has_card.any() or file_card.any())
    )


def _cards(counts: Counts, cosines: Cosines) -> tuple[Floats, Floats, Flags]:
    """The cosine of each passage and of each file's own card, and which passages have a vector."""
    card = np.full(len(counts.file), np.nan, np.float32)
    file_card = np.full(len(cosines), np.nan, np.float32)
    for file, found in enumerate(cosines):
        if found is not None:
            passages, values = found
            is_own = passages == NO_PASSAGE
            file_card[file] = values[is_own][0]
            card[counts.first_of_file[file] + passages[~is_own]] = values[~is_own]
    has_card, waiting = ~np.isnan(card), np.isnan(file_card)
    if waiting.all():
        return np.zeros_like(card), np.zeros_like(file_card), has_card
    # A file not yet embedded is taken to be as near as the others, so that its words decide.
    nearest = np.fmax(np.fmax.reduceat(card, counts.first_of_file), file_card)
    file_card[waiting] = np.median(file_card[~waiting])
    stand_in = np.where(waiting, np.median(nearest[~waiting]), np.minimum(file_card, np.median(file_card)))
    return np.where(has_card, card, stand_in[counts.file]), file_card, has_card


def _definitions(
    counts: Counts, files: list[File], named: Sequence[Symbol]
) -> tuple[Floats, dict[int, Symbol]]:
    """By passage, how surely it is the definition that the question names."""
    strength = np.zeros(len(counts.file), np.float32)
    symbols: dict[int, Symbol] = {}
    position = {file.id: at for at, file in enumerate(files)}
    ends = [*counts.first_of_file[1:].tolist(), len(strength)]
    for symbol in named:
        if (at := position.get(symbol.file.id)) is None:
            continue
        start = int(counts.first_of_file[at])
        ordinals = counts.ordinal[start : ends[at]]
        rows = (
            np.flatnonzero(ordinals == symbol.ordinal).tolist()
            or np.flatnonzero(ordinals == symbol.parent).tolist()
        )
        if rows and (value := _strength(symbol)) > strength[start + rows[0]]:
            strength[start + rows[0]], symbols[start + rows[0]] = value, symbol
    return strength, symbols


def _strength(symbol: Symbol) -> float:
    if symbol.kind in TYPE_KINDS:
        return 1.0
    if symbol.kind in CALLABLE_KINDS:
        return 0.8 if symbol.kind == Kind.METHOD else 0.9
    return 0.8 if symbol.kind in (Kind.CONSTANT, Kind.VARIABLE, Kind.MODULE) else 0.5


class _Title(NamedTuple):
    matched: float  # The share of the file's name that the question accounts for.
    share: float  # The share of the question that the name holds.
    earliness: float


_NAMED_BY_FOLDER = frozenset({"index", "mod", "__init__", "init", "main", "lib", "base"})


def _title(path: str, lexicon: Lexicon) -> _Title:
    *folders, name = path.split("/")
    name = name.rpartition(".")[0] or name
    if name in _NAMED_BY_FOLDER and folders:
        name = folders[-1]
    words = split_words(name)
    held = np.zeros(len(lexicon.concepts), np.float32)
    matched = 0.0
    for word in words:
        if (term := stem(word)) in lexicon.forms:
            affinity = lexicon.affinity[lexicon.forms.index(term)]
        else:
            # Names such as `threadpool` run words together, and `ctx` or `fs` cut them short.
            affinity = (
                np.array(
                    [
                        len(each) > 3 and (word.startswith(each) or term.endswith(each))
                        for each in lexicon.concepts
                    ]
                )
                * 0.5
            )
        held = np.maximum(held, affinity)
        matched += affinity.max(initial=0)
    earliness = float((held / (1 + np.arange(len(held)))).max(initial=0))
    return _Title(matched / max(len(words), 1), float(held @ lexicon.shares), earliness)
