"""Measures the signals that `weights` weighs. Each is explained there, beside its weight."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from codepith.index.passages import NO_PASSAGE, Sort
from codepith.index.postings import streams_of
from codepith.index.roles import Role
from codepith.index.terms import Tier
from codepith.index.view import IndexView
from codepith.model import File, Symbol
from codepith.search.corpus import Corpus, Flags, Floats, Integers, idf, saturate
from codepith.search.lexicon import Lexicon
from codepith.search.mentions import Mentions, nearness_to_failure
from codepith.search.question import Question
from codepith.search.ranking.counts import Counts, Rows, count_terms
from codepith.search.ranking.paths import is_migration, match_paths
from codepith.search.ranking.phrases import measure_phrases
from codepith.search.ranking.weights import Signals

# How far each role stands behind source, unless the question asks for it.
_DISTANCE = {
    Role.SOURCE: 0.0,
    Role.DOCS: 0.9,
    Role.EXAMPLE: 1.0,
    Role.DATA: 0.7,
    Role.GENERATED: 0.7,
    Role.VENDORED: 0.8,
    Role.TEST: 1.0,
}
_TYPICAL_PASSAGE_TERMS = 100
_TITLE_HALF_LIFE = 8  # In `title_words`, a word this far into the title counts half.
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
    mentions: Mentions
    of_files: Signals
    of_passages: Signals
    of_fit: Signals  # By file: how well it answers at all, on a scale that holds across questions.
    eligible: Flags  # By row: it holds a word of the question, is near it in meaning, or is named by it.
    named: dict[int, Symbol]  # By row: the definition that the whole question names, which may be a field.
    verbosity: float
    has_meaning: bool


class _Cards(NamedTuple):
    of_row: Floats
    of_file: Floats
    is_own: Flags  # By row: the cosine is its own, and no stand-in.


def measure(
    view: IndexView,
    corpus: Corpus,
    question: Question,
    lexicon: Lexicon,
    places: Integers,
    cosines: Cosines,
    mentions: Mentions,
) -> Measured:
    files = [view.file_by_id(file_id) for file_id in corpus.ids[places].tolist()]
    counts = count_terms(streams_of(view, [file.id for file in files]), places, lexicon)
    rows, shares, roles = counts.rows, lexicon.shares, corpus.roles[places]
    first, asked = rows.first_of_file, np.isin(roles, list(question.asks_for))
    is_welcome = (asked | (roles == Role.SOURCE))[rows.file]

    def best(values: Floats) -> Floats:
        return np.maximum.reduceat(values, first)

    def relative(values: Floats) -> Floats:
        """As a share of the best in source. A changelog or a test that repeats the question gets no more."""
        top = max(float(values[is_welcome].max(initial=0)), float(values.max()) / 2, 1e-9)
        shares_of_top: Floats = np.minimum(values / top, 1)
        return shares_of_top

    cards = _cards(rows, cosines)
    defined, framed, symbols = _mentioned(rows, files, mentions)
    row_lengths = counts.length / _TYPICAL_PASSAGE_TERMS
    phrases = measure_phrases(lexicon, counts, corpus.lengths[places] / corpus.mean_length, row_lengths)
    saturated = saturate(counts.in_body, row_lengths[:, None], k=0.8)
    words, title = saturated @ lexicon.weights, slice(lexicon.title_concepts)
    # Rarity among these passages tells apart words that every file of a subsystem holds somewhere.
    title_weights = idf(np.count_nonzero(counts.in_body[:, title], axis=0), len(rows.file))
    title_weights /= 1 + np.arange(lexicon.title_concepts) / _TITLE_HALF_LIFE
    in_name, is_type = counts.in_name @ shares, rows.sort == Sort.TYPE
    synonyms = counts.synonym_in_name * (1 - counts.in_name[:, title])
    passages: Signals = {
        "is_question": defined * question.is_identifier,
        "whole_name": (in_name * counts.name_matched) ** 2,
        "frame": framed,
        "is_mentioned": defined * (not question.is_identifier),
        "card": cards.of_row,
        "words": relative(words),
        "title_words": relative(saturated[:, title] @ title_weights),
        "phrase": phrases.by_row,
        "quoted": phrases.quoted,
        "synonym_in_name": synonyms @ np.where(shares > 0, shares, _ABSENT_SHARE / len(shares))[title],
        "length": np.log1p(counts.length),
        "is_type": is_type * 1.0,
    }

    in_file = np.add.reduceat(counts.in_body, first)
    nearest = np.maximum(best(cards.of_row), cards.of_file)
    crowd = np.add.reduceat(np.exp(cards.of_row / _COSINE_STEP) * cards.is_own, first)
    crowd = np.log(crowd + np.exp(cards.of_file / _COSINE_STEP)) * _COSINE_STEP
    name, whole_name, folder = np.array(match_paths([file.path for file in files], lexicon)).T
    in_path = np.minimum(lexicon.postings[:, Tier.PATH][:, places].T @ lexicon.affinity, 1)
    of_files: Signals = {
        "unasked_role": np.array([_DISTANCE[role] for role in roles.tolist()]) * ~asked,
        "asked_role": asked * 1.0,
        "migration": np.array([is_migration(file.path) for file in files])
        * float("migrat" not in lexicon.concepts),
        "defines_question": best(passages["is_question"]),
        "frame": best(framed),
        "defines_mention": best(passages["is_mentioned"]),
        "title_words": best(passages["title_words"]),
        "best_name": best(relative((counts.in_name @ lexicon.weights) * counts.name_matched)),
        "best_passage": best(
            words + _CARD_PART * cards.of_row + _LENGTH_PART * passages["length"] * (words > 0)
        ),
        "word_counts": np.log1p(in_file) @ shares,
        "phrase": phrases.by_file,
        "quoted": best(phrases.quoted),
        "near_cards": np.minimum(crowd, nearest + _MOST_LIFT * np.abs(nearest)),
        "subject_card": np.maximum(best(cards.of_row * is_type), cards.of_file),
        "meaning_alone": nearest * (1 - shares.sum()),
        "file_name": name,
        "whole_file_name": whole_name,
        "folder": folder,
        "path": in_path @ lexicon.leading_shares,
    }

    # Whether anything fits is judged by the title: no function holds much of a whole report.
    is_certain = (of_files["defines_question"] > 0) | (of_files["frame"] > 0)
    in_names = np.maximum(np.maximum.reduceat(counts.in_name[:, title], first), in_path[:, title])
    of_fit: Signals = {
        "base": np.ones(len(files)),
        "certain": np.maximum(is_certain, of_files["quoted"] * (not lexicon.absent)),
        "body_in_file": np.minimum(in_file[:, title.stop :], 1).sum(axis=1) / len(shares),
        "nearest_card": nearest,
        "in_file": np.minimum(in_file[:, title], 1).sum(axis=1),
        "in_passage": best(np.minimum(counts.in_body[:, title], 1).sum(axis=1)),
        "in_names": in_names.sum(axis=1),
        "repeated": np.log1p(in_file[:, title]).sum(axis=1),
        "absent": _absent(corpus, lexicon, roles),
    }
    for signal in ("in_file", "in_passage", "in_names", "repeated", "absent"):
        of_fit[signal] = of_fit[signal] / max(lexicon.title_concepts, 1)

    is_near = cards.is_own & (cards.of_row >= _LEAST_COSINE)
    eligible = (defined > 0) | (framed > 0) | (((words > 0) | is_near) & (counts.length > 0))
    # A file found by its path or its own card alone still needs something to show.
    is_embedded = np.array([found is not None for found in cosines])
    as_a_whole = in_path.any(axis=1) | (is_embedded & (cards.of_file >= _LEAST_COSINE))
    eligible[first[as_a_whole & ~np.logical_or.reduceat(eligible, first)]] = True
    return Measured(
        files=files,
        counts=counts,
        mentions=mentions,
        of_files=of_files,
        of_passages=passages,
        of_fit=of_fit,
        eligible=eligible,
        named=symbols if question.is_identifier else {},
        verbosity=lexicon.verbosity,
        has_meaning=bool(is_embedded.any()),
    )


def _absent(corpus: Corpus, lexicon: Lexicon, roles: Integers) -> Floats:
    """By file: how many of the title's words neither source nor any file of its role holds.

    Tests and docs are full of sample words, so a large tree holds nearly every word somewhere.
    """
    affinity = lexicon.affinity[:, : lexicon.title_concepts]
    of_title = affinity.any(axis=1)
    by_form: Flags = np.logical_or.reduce(lexicon.postings[of_title], axis=1)
    absent = np.zeros(max(Role) + 1)
    for role in set(roles.tolist()):
        is_held = (by_form & ((corpus.roles == Role.SOURCE) | (corpus.roles == role))).any(axis=1)
        absent[role] = np.count_nonzero(is_held @ affinity[of_title] == 0)
    return absent[roles]


def _cards(rows: Rows, cosines: Cosines) -> _Cards:
    of_passage = np.full(int(rows.passage[-1]) + 1, np.nan, np.float32)
    of_file = np.full(len(cosines), np.nan, np.float32)
    for file, found in enumerate(cosines):
        if found is not None:
            passages, values = found
            is_file = passages == NO_PASSAGE
            of_file[file] = values[is_file][0]
            of_passage[rows.first_passage[file] + passages[~is_file]] = values[~is_file]
    of_row = np.where(rows.has_name, of_passage[rows.passage], np.nan)
    is_own, waiting = ~np.isnan(of_row), np.isnan(of_file)
    if waiting.all():
        return _Cards(np.zeros_like(of_row), np.zeros_like(of_file), is_own)
    # A file not yet embedded is taken to be as near as the others, so that its words decide.
    nearest = np.fmax(np.fmax.reduceat(of_row, rows.first_of_file), of_file)
    of_file[waiting] = np.median(of_file[~waiting])
    stand_in = np.where(waiting, np.median(nearest[~waiting]), np.minimum(of_file, np.median(of_file)))
    return _Cards(np.where(is_own, of_row, stand_in[rows.file]), of_file, is_own)


def _mentioned(rows: Rows, files: list[File], mentions: Mentions) -> tuple[Floats, Floats, dict[int, Symbol]]:
    """By row: how surely it is a definition that the question names, and one of its frames; and that definition."""
    defined, framed = np.zeros((2, len(rows.file)), np.float32)
    symbols: dict[int, Symbol] = {}
    position = {file.id: at for at, file in enumerate(files)}
    ends = [*rows.first_of_file[1:].tolist(), len(rows.file)]
    for symbol, sureness in mentions.definitions.items():
        if (at := position.get(symbol.file.id)) is not None:
            start = int(rows.first_of_file[at])
            own = np.flatnonzero(rows.ordinal[start : ends[at]] == symbol.ordinal)
            row = (
                start + int(own[0]) if len(own) else rows.at_line(at, symbol.line)
            )  # A field is in its class.
            if sureness > defined[row]:
                defined[row], symbols[row] = sureness, symbol
    for frame in mentions.frames:
        if (at := position.get(frame.file.id)) is not None:
            row = rows.at_line(at, frame.line)
            framed[row] = max(framed[row], nearness_to_failure(frame))
    return defined, framed, symbols
