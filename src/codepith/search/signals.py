"""Measures the signals that `ranking` weighs. Each is explained there, beside its weight."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from codepith.index.passages import NO_ORDINAL, NO_PASSAGE, Sort
from codepith.index.roles import Role
from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.search.corpus import Corpus, Flags, Floats, Integers
from codepith.search.lexicon import Lexicon
from codepith.search.paths import match_path
from codepith.search.question import Question
from codepith.search.ranking import Signals
from codepith.search.shortlist import saturate
from codepith.search.streams import Counts, count_terms

# How far each role stands behind source, unless the question asks for it.
_DISTANCE = {
    Role.SOURCE: 0.0,
    Role.DOCS: 0.8,
    Role.EXAMPLE: 1.0,
    Role.DATA: 0.7,
    Role.GENERATED: 0.7,
    Role.VENDORED: 0.8,
    Role.TEST: 1.0,
}
_TYPICAL_PASSAGE_TERMS = 80
# A question this long is taken for a quotation as its phrase share rises between these bounds.
_QUOTE_WORDS, _QUOTE_FROM, _QUOTE_TO = 4, 0.5, 1.0
# In `best_passage`, against 1 for its words.
_CARD_PART, _LENGTH_PART = 0.8, 0.1
# A word that no file holds has no share of the question, but its synonyms get this much of an even one.
_ABSENT_SHARE = 0.7
# In `near_cards`, a card counts for e times less with each such step down in cosine.
_COSINE_STEP = 0.05
_MOST_LIFT = 0.25  # A crowd of distant cards must not outweigh one near card.
# With no word in common, anything further than this is noise.
_LEAST_COSINE = 0.15

# For each file, if it is embedded: the passages that have cards, and their cosines.
Cosines = Sequence[tuple[Integers, Floats] | None]


@dataclass(frozen=True)
class Measured:
    files: list[File]
    counts: Counts
    of_files: Signals
    of_passages: Signals
    of_fit: Signals  # By file: how well it answers at all, on a scale that holds across questions.
    eligible: Flags  # By passage: it holds a word of the question, or is near it in meaning.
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
    card, file_card, has_card = _cards(counts, cosines)
    definition, symbols = _definitions(counts, files, named)
    passages = _of_passages(question, lexicon, counts, card, definition)

    first, shares = counts.first_of_file, lexicon.shares

    def best(values: Floats) -> Floats:
        return np.maximum.reduceat(values, first)

    roles, is_type = corpus.roles[places], counts.sort == Sort.TYPE
    asked = np.isin(roles, list(question.asks_for))
    in_file = np.add.reduceat(counts.in_body, first)
    nearness = np.add.reduceat(np.exp(card / _COSINE_STEP) * has_card, first) + np.exp(
        file_card / _COSINE_STEP
    )
    nearest = np.maximum(best(card), file_card)
    substance = passages["length"] * (passages["words"] > 0)
    name, whole_name, folder = np.array([match_path(file.path, lexicon) for file in files]).T
    in_path = np.minimum(lexicon.postings[:, Tier.PATH][:, places].T @ lexicon.affinity, 1)
    of_files: Signals = {
        "unasked_role": np.array([_DISTANCE[role] for role in roles.tolist()]) * ~asked,
        "asked_role": asked * 1.0,
        "defines_question": best(passages["is_question"]),
        "best_words": best(passages["words"]),
        "best_passage": best(passages["words"] + _CARD_PART * card + _LENGTH_PART * substance),
        "near_cards": np.minimum(np.log(nearness) * _COSINE_STEP, nearest + _MOST_LIFT * np.abs(nearest)),
        "subject_card": np.maximum(best(card * is_type), file_card),
        "meaning_alone": nearest * (1 - shares.sum()),
        "word_counts": np.log1p(in_file) @ shares,
        "coverage": np.minimum(in_file, 1) @ shares,
        "phrase": best(counts.phrase),
        "quoted": best(passages["quoted"]),
        "type_name": best((counts.in_name @ lexicon.leading_shares) * _name_matched(counts) * is_type),
        "file_name": name,
        "whole_file_name": whole_name,
        "folder": folder,
        "path": in_path @ lexicon.leading_shares,
    }
    concepts = len(lexicon.concepts)
    in_names = np.maximum(np.maximum.reduceat(counts.in_name, first), in_path)
    of_fit: Signals = {
        "base": np.ones(len(files)),
        "certain": np.maximum(of_files["defines_question"] > 0, of_files["quoted"] * (not lexicon.absent)),
        "nearest_card": nearest,
        "in_file": np.minimum(in_file, 1).sum(axis=1) / concepts,
        "in_passage": best(np.minimum(counts.in_body, 1).sum(axis=1)) / concepts,
        "in_names": in_names.sum(axis=1) / concepts,
        "repeated": np.log1p(in_file).sum(axis=1) / concepts,
        "absent": _absent(corpus, lexicon, roles),
    }

    eligible = (definition > 0) | (
        (counts.in_body.any(axis=1) | (has_card & (card >= _LEAST_COSINE))) & (counts.length > 0)
    )
    # A file found by its path or its own card alone still needs something to show.
    is_embedded = np.array([found is not None for found in cosines])
    as_a_whole = in_path.any(axis=1) | (is_embedded & (file_card >= _LEAST_COSINE))
    eligible[first[as_a_whole & ~np.logical_or.reduceat(eligible, first)]] = True
    has_meaning = bool(is_embedded.any())
    return Measured(files, counts, of_files, passages, of_fit, eligible, symbols, has_meaning)


def _of_passages(
    question: Question, lexicon: Lexicon, counts: Counts, card: Floats, definition: Floats
) -> Signals:
    in_name = counts.in_name @ lexicon.shares
    shares_for_synonyms = np.where(lexicon.shares > 0, lexicon.shares, _ABSENT_SHARE / len(lexicon.shares))
    quoted = np.clip((counts.phrase - _QUOTE_FROM) / (_QUOTE_TO - _QUOTE_FROM), 0, 1)
    return {
        "is_question": definition * question.is_identifier,
        "is_mentioned": definition * (not question.is_identifier),
        "whole_name": (in_name * _name_matched(counts)) ** 2,
        "card": card,
        "words": saturate(counts.in_body, counts.length[:, None] / _TYPICAL_PASSAGE_TERMS, k=1.0)
        @ lexicon.shares,
        "in_name": in_name,
        "synonym_in_name": (counts.synonym_in_name * (1 - counts.in_name)) @ shares_for_synonyms,
        "phrase": counts.phrase,
        "quoted": quoted * (len(lexicon.sequence) >= _QUOTE_WORDS),
        "length": np.log1p(counts.length),
        "is_symbol": (counts.ordinal != NO_ORDINAL) * 1.0,
        "is_callable": (counts.sort == Sort.CALLABLE) * 1.0,
    }


def _absent(corpus: Corpus, lexicon: Lexicon, roles: Integers) -> Floats:
    """By file: the share of the question's words that neither source nor any file of its role holds.

    Tests and docs are full of sample words, so a large tree holds nearly every word somewhere.
    """
    by_form: Flags = np.logical_or.reduce(lexicon.postings, axis=1)
    shares = np.zeros(max(Role) + 1)
    for role in set(roles.tolist()):
        is_held = (by_form & ((corpus.roles == Role.SOURCE) | (corpus.roles == role))).any(axis=1)
        shares[role] = np.mean(is_held @ lexicon.affinity == 0)
    return shares[roles]


def _name_matched(counts: Counts) -> Floats:
    """By passage: the share of its name that the question accounts for."""
    return np.minimum(counts.name_matched / np.maximum(counts.name_length, 1), 1)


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
