"""Measures where the question's neighbouring words are neighbours in the code too.

This is how a whole identifier counts for more than its parts, and how a pasted message finds the line that raises it.
"""

from typing import NamedTuple

import numpy as np

from codepith.search.corpus import Floats, idf, saturate
from codepith.search.lexicon import Lexicon
from codepith.search.ranking.counts import Counts

# A pair's worth, by how many of its words are not stop words.
_WORTH = np.array([0.0, 0.3, 1.0])
_WORTH_IN_QUOTE = np.array([0.5, 0.5, 1.0])
_LEAST_POSSIBLE = 0.35  # A pair or two left of a long message make no quotation.
# A title of this many pairs is taken for a quotation as the share of them in one row rises past a half.
_QUOTE_PAIRS, _QUOTE_FROM = 3, 0.5
_NOISE = 1.0  # Scores are relative to the best, unless even that is as small as this.


class Phrases(NamedTuple):
    by_file: Floats  # BM25 over pairs, as a share of the best.
    by_row: Floats
    quoted: Floats  # By row: 1 if it holds the whole title, word for word.


def measure_phrases(lexicon: Lexicon, counts: Counts, file_lengths: Floats, row_lengths: Floats) -> Phrases:
    """Lengths are relative to the usual."""
    pairs, matches, files = lexicon.pairs, counts.matches, len(file_lengths)
    size, found = max(len(pairs.first), 1), matches.pair >= 0
    keys, repeats = np.unique(matches.row[found] * size + matches.pair[found], return_counts=True)
    row, pair = np.divmod(keys, size)
    in_file = np.bincount(counts.rows.file[row] * size + pair, repeats, files * size).reshape(files, size)
    in_file = in_file[:, : len(pairs.first)]

    meaningful = lexicon.is_meaningful[pairs.first].astype(np.int64) + lexicon.is_meaningful[pairs.second]
    # The index has no postings for pairs, so their rarity is judged among these files.
    weights = pairs.emphasis * _WORTH[meaningful] * idf(np.count_nonzero(in_file, axis=0), files)
    by_file = saturate(in_file * 1.0, file_lengths[:, None], k=1.2) @ weights
    by_row = np.bincount(
        row, saturate(repeats * 1.0, row_lengths[row], k=0.8) * weights[pair], len(row_lengths)
    )

    # A pair with a word that no file holds, such as a value in an error message, cannot be found anywhere.
    is_present = np.array([form not in lexicon.absent for form in lexicon.forms])
    quote = _WORTH_IN_QUOTE[meaningful] * (
        pairs.in_title & is_present[pairs.first] & is_present[pairs.second]
    )
    title_pairs = int(pairs.in_title.sum())
    share = np.bincount(row, quote[pair], len(row_lengths)) / max(
        quote.sum(), 1, title_pairs * _LEAST_POSSIBLE
    )
    quoted = np.clip((share - _QUOTE_FROM) / (1 - _QUOTE_FROM), 0, 1) * (title_pairs >= _QUOTE_PAIRS)
    return Phrases(by_file / (by_file.max() + _NOISE), by_row / (by_row.max() + _NOISE), quoted)
