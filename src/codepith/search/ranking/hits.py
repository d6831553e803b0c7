"""Orders the measured passages, and gives each hit its span and its most telling lines."""

from dataclasses import dataclass

import numpy as np

from codepith.index.passages import NO_ORDINAL, Sort
from codepith.index.view import IndexView
from codepith.model import File, Symbol
from codepith.search.corpus import Floats, Integers
from codepith.search.lexicon import Lexicon
from codepith.search.ranking import weights
from codepith.search.ranking.signals import Measured

# A page should first offer a few files, then the likeliest places in them. So all but the best passage of each
# leading file are set back. A short question more often wants another file, and a report another function.
_LEADING_FILES = 5
_SETBACKS: weights.Table = {
    "second_in_file": (5.5, 2.5),
    "each_further_in_file": (1.5, 0.2),
    "trailing_file": (1.0, 3.0),
}
_SETBACK_CURVE = 0.25  # Even a one-line task is more like a report in this.
_NEAR_ACROSS_LANGUAGES = 0.4
_KEY_LINES = 3
_IN_PHRASE = 0.5


@dataclass(frozen=True)
class Hit:
    file: File
    symbol: Symbol | None  # None for a comment, or for lines outside every definition.
    kind: str  # The symbol's kind, "comment" or "lines".
    start_line: int  # With `end_line`: the symbol, or of a long one the part that matches.
    end_line: int
    score: float
    parts: dict[str, float]  # They add up to the score.
    passage_parts: dict[str, float]  # Why this passage, of all in its file.
    key_lines: list[int]  # The few lines that between them hold most of the question, best first.
    matching_lines: dict[int, float]  # Each line that holds some of the question, and how much.


def best_hits(
    view: IndexView, lexicon: Lexicon, measured: Measured, limit: int, symbols_only: bool, spread: bool
) -> list[Hit]:
    rows = measured.counts.rows
    file_weights = weights.blend(weights.FILE_WEIGHTS, measured.verbosity)
    passage_weights = weights.blend(weights.PASSAGE_WEIGHTS, measured.verbosity)
    file_scores = weights.total(measured.of_files, file_weights)
    passage_scores = weights.total(measured.of_passages, passage_weights)
    among = np.flatnonzero(measured.eligible & ((rows.ordinal != NO_ORDINAL) | (not symbols_only)))
    if symbols_only:  # Each once, by its best part.
        among = among[np.argsort(-np.round(passage_scores[among], 4), kind="stable")]
        among = among[np.unique(rows.passage[among], return_index=True)[1]]
    hits = []
    for row, behind in order(measured, file_scores, passage_scores, among, spread)[:limit]:
        parts = weights.parts(measured.of_files, file_weights, int(rows.file[row]))
        if behind:
            parts["behind_best_in_file"] = round(-behind, 3)
        passage_parts = weights.parts(measured.of_passages, passage_weights, row)
        hits.append(_hit(view, lexicon, measured, row, parts, passage_parts))
    return hits


def is_weak(measured: Measured, across_languages: bool) -> bool:
    """Whether even the best file is unlikely to be an answer. Across languages, no shared word is expected."""
    best = np.argmax(
        weights.total(measured.of_files, weights.blend(weights.FILE_WEIGHTS, measured.verbosity))
    )
    if across_languages and measured.of_fit["nearest_card"][best] >= _NEAR_ACROSS_LANGUAGES:
        return False
    fit = weights.total(measured.of_fit, weights.blend(weights.FIT_WEIGHTS, not measured.has_meaning))
    return bool(fit[best] < 0)


def order(
    measured: Measured, file_scores: Floats, passage_scores: Floats, among: Integers, spread: bool
) -> list[tuple[int, float]]:
    """Rows, best first, each with how far it falls behind its file's score. Ties go by position."""
    rows = among[np.lexsort((-np.round(passage_scores[among], 4), measured.counts.rows.file[among]))]
    file = measured.counts.rows.file[rows]
    first = np.searchsorted(file, file)
    behind = np.maximum(passage_scores[rows[first]] - passage_scores[rows], 0)
    if spread:
        setback = weights.blend(_SETBACKS, measured.verbosity**_SETBACK_CURVE)
        rank_in_file = np.arange(len(rows)) - first
        is_leading = np.isin(file, np.argsort(-np.round(file_scores, 4), kind="stable")[:_LEADING_FILES])
        behind += setback["second_in_file"] * (rank_in_file > 0) + setback["trailing_file"] * ~is_leading
        behind += setback["each_further_in_file"] * np.maximum(rank_in_file - 1, 0)
    best = np.argsort(-np.round(file_scores[file] - behind, 4), kind="stable")[:1000]
    return list(zip(rows[best].tolist(), behind[best].tolist(), strict=True))


def _hit(
    view: IndexView,
    lexicon: Lexicon,
    measured: Measured,
    row: int,
    parts: dict[str, float],
    passage_parts: dict[str, float],
) -> Hit:
    rows = measured.counts.rows
    file, ordinal = measured.files[rows.file[row]], int(rows.ordinal[row])
    symbol = measured.named.get(row) or (view.symbol(file, ordinal) if ordinal != NO_ORDINAL else None)
    start, end = _own_span(measured, row)
    if symbol is not None and (row in measured.named or not rows.is_part[row]):
        start, end = symbol.start_line, symbol.end_line
    key_lines, matching = _telling_lines(lexicon, measured, row)
    frames = [
        each.line for each in measured.mentions.frames if each.file == file and start <= each.line <= end
    ]
    first = min(start, symbol.doc_line) if symbol else start
    return Hit(
        file=file,
        symbol=symbol,
        kind=symbol.kind if symbol else Sort(rows.sort[row]).name.lower(),
        start_line=start,
        end_line=max(min(end, file.lines), start),
        score=round(sum(parts.values()), 3),
        parts=parts,
        passage_parts=passage_parts,
        key_lines=[line for line in dict.fromkeys(frames + key_lines) if first <= line <= end],
        matching_lines=matching,
    )


def _own_span(measured: Measured, row: int) -> tuple[int, int]:
    """The first and last of a row's lines that have words and belong to no inner passage."""
    rows = measured.counts.rows
    start, end = int(rows.start_line[row]), int(rows.end_line[row])
    offset = int(rows.first_line[rows.file[row]]) - 1
    lines = slice(offset + start, offset + end + 1)
    own = np.flatnonzero((rows.of_line[lines] == row) & (measured.counts.line_lengths[lines] > 0))
    return (start + int(own[0]), start + int(own[-1])) if len(own) else (start, end)


def _telling_lines(lexicon: Lexicon, measured: Measured, row: int) -> tuple[list[int], dict[int, float]]:
    """A hit's `key_lines` and `matching_lines`."""
    matches = measured.counts.matches
    mine = np.flatnonzero(matches.row == row)
    in_phrase = (matches.pair[mine] >= 0) | (matches.pair[mine - 1] >= 0)
    lines, position = np.unique(matches.line[mine], return_inverse=True)
    holds = np.zeros((len(lines), len(lexicon.concepts)), np.float32)
    np.maximum.at(
        holds, position, lexicon.affinity[matches.form[mine]] * (1 + _IN_PHRASE * in_phrase[:, None])
    )
    chosen: list[int] = []
    shown = np.zeros(len(lexicon.concepts), np.float32)
    while len(lines) and len(chosen) < _KEY_LINES:
        gains = np.maximum(holds - shown, 0) @ lexicon.shares
        if gains[best := int(gains.argmax())] <= 0:
            break
        chosen.append(int(lines[best]))
        shown = np.maximum(shown, holds[best])
    worth = zip(lines.tolist(), (holds @ lexicon.weights).tolist(), strict=True)
    return chosen, {line: value for line, value in worth if value}
