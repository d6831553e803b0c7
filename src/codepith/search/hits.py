"""Orders the measured passages, and gives each hit its span and its most telling lines."""

from dataclasses import dataclass

import numpy as np

from codepith.index.passages import NO_ORDINAL, Sort
from codepith.index.view import IndexView
from codepith.model import File, Symbol
from codepith.search import ranking
from codepith.search.corpus import Floats, Integers
from codepith.search.lexicon import Lexicon
from codepith.search.signals import Measured

_MOST_A_FILE = 2
# A second passage of a file tells the reader less than a first passage of another.
_SECOND_IN_FILE = 3.0
_NEAR_ACROSS_LANGUAGES = 0.4
_KEY_LINES = 3
_IN_PHRASE = 0.5


@dataclass(frozen=True)
class Hit:
    file: File
    symbol: Symbol | None  # None for a comment, or for lines outside every definition.
    kind: str  # The symbol's kind, "comment" or "lines".
    start_line: int
    end_line: int
    score: float
    parts: dict[str, float]  # They add up to the score.
    passage_parts: dict[str, float]  # Why this passage, of all in its file.
    key_lines: list[int]  # The few lines that between them hold most of the question, best first.


def best_hits(
    view: IndexView, lexicon: Lexicon, measured: Measured, limit: int, symbols_only: bool, spread: bool
) -> list[Hit]:
    counts = measured.counts
    file_weights = ranking.column(ranking.FILE_WEIGHTS, measured.has_meaning)
    passage_weights = ranking.column(ranking.PASSAGE_WEIGHTS, measured.has_meaning)
    rows = np.flatnonzero(measured.eligible & ((counts.ordinal != NO_ORDINAL) | (not symbols_only)))
    file_scores = ranking.total(measured.of_files, file_weights)
    passage_scores = ranking.total(measured.of_passages, passage_weights)
    hits = []
    for row, behind in order(file_scores, passage_scores, counts.file, rows, spread)[:limit]:
        file = int(counts.file[row])
        parts = ranking.parts(measured.of_files, file_weights, file)
        if behind:
            parts["behind_best_in_file"] = round(-behind, 3)
        passage_parts = ranking.parts(measured.of_passages, passage_weights, row)
        hits.append(_hit(view, lexicon, measured, row, parts, passage_parts))
    return hits


def is_weak(measured: Measured, across_languages: bool) -> bool:
    """Whether even the best file is unlikely to be an answer. Across languages, no shared word is expected."""
    scores = ranking.total(measured.of_files, ranking.column(ranking.FILE_WEIGHTS, measured.has_meaning))
    fit = ranking.total(measured.of_fit, ranking.column(ranking.FIT_WEIGHTS, measured.has_meaning))
    best = np.argmax(scores)
    if across_languages and measured.of_fit["nearest_card"][best] >= _NEAR_ACROSS_LANGUAGES:
        return False
    return bool(fit[best] < 0)


def order(
    file_scores: Floats, passage_scores: Floats, file: Integers, rows: Integers, spread: bool
) -> list[tuple[int, float]]:
    """Rows, best first, each with how far it falls behind its file's score. Ties go by position."""
    rows = rows[np.lexsort((-np.round(passage_scores[rows], 4), file[rows]))]
    first = np.searchsorted(file[rows], file[rows])
    rank_in_file = np.arange(len(rows)) - first
    behind = np.maximum(passage_scores[rows[first]] - passage_scores[rows], 0)
    if spread:
        kept = rank_in_file < _MOST_A_FILE
        rows, behind = rows[kept], (behind + _SECOND_IN_FILE * rank_in_file)[kept]
    best = np.argsort(-np.round(file_scores[file[rows]] - behind, 4), kind="stable")[:1000]
    return list(zip(rows[best].tolist(), behind[best].tolist(), strict=True))


def _hit(
    view: IndexView,
    lexicon: Lexicon,
    measured: Measured,
    row: int,
    parts: dict[str, float],
    passage_parts: dict[str, float],
) -> Hit:
    counts = measured.counts
    file, ordinal = measured.files[counts.file[row]], int(counts.ordinal[row])
    key_lines = _key_lines(lexicon, measured, row)
    symbol = measured.named.get(row) or (view.symbol(file, ordinal) if ordinal != NO_ORDINAL else None)
    kind, start, end = (
        Sort(counts.sort[row]).name.lower(),
        int(counts.start_line[row]),
        int(counts.end_line[row]),
    )
    if symbol is not None:
        kind, start, end = symbol.kind, symbol.start_line, symbol.end_line
        key_lines = [line for line in key_lines if symbol.doc_line <= line <= end]
    elif counts.sort[row] == Sort.LINES and key_lines:
        start, end = min(key_lines), max(key_lines)
    score = round(sum(parts.values()), 3)
    return Hit(
        file, symbol, kind, start, max(min(end, file.lines), start), score, parts, passage_parts, key_lines
    )


def _key_lines(lexicon: Lexicon, measured: Measured, row: int) -> list[int]:
    counts = measured.counts
    mine = np.flatnonzero(counts.match_passage == row)
    lines, position = np.unique(counts.match_line[mine], return_inverse=True)
    holds = np.zeros((len(lines), len(lexicon.concepts)), np.float32)
    np.maximum.at(
        holds,
        position,
        lexicon.affinity[counts.match_form[mine]] * (1 + _IN_PHRASE * counts.match_in_phrase[mine, None]),
    )
    chosen: list[int] = []
    shown = np.zeros(len(lexicon.concepts), np.float32)
    while len(lines) and len(chosen) < _KEY_LINES:
        gains = np.maximum(holds - shown, 0) @ lexicon.shares
        if gains[best := int(gains.argmax())] <= 0:
            break
        chosen.append(int(lines[best]))
        shown = np.maximum(shown, holds[best])
    return chosen
