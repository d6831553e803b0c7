"""Counts a question's terms in each passage of the shortlisted files. All files are read as one array."""

from dataclasses import dataclass
from itertools import pairwise

import apsw
import numpy as np

from codepith.index.passages import NO_ORDINAL, NO_PASSAGE, SPAN_COLUMNS, Sort
from codepith.index.terms import LINE_BREAK, Tier, code_of
from codepith.search.corpus import Flags, Floats, Integers
from codepith.search.lexicon import Lexicon
from codepith.search.synonyms import synonyms_of

# Lines outside every passage are searched in runs of this many.
WINDOW_LINES = 24
_CODES = 1 << 16
_STOP_WORD_RARITY = 0.5
_LEAST_POSSIBLE = 0.35  # A pair or two left of a long question make no phrase.


@dataclass(frozen=True)
class Counts:
    """Arrays with one row for each passage. A file's passages are adjacent: its stored ones, then its windows."""

    first_of_file: Integers  # By file.
    file: Integers
    sort: Integers
    ordinal: Integers
    start_line: Integers
    end_line: Integers
    length: Integers  # In terms, without inner passages.
    in_body: Floats  # Then by concept.
    in_name: Floats  # Then by concept.
    synonym_in_name: Flags  # Then by concept.
    name_length: Integers
    name_matched: Floats  # How many of the name's terms stand for a concept.
    phrase: Floats  # The share of the question's neighbouring words that are neighbours here too.
    # With one row for each match of a form.
    match_passage: Integers
    match_line: Integers
    match_form: Integers
    match_in_phrase: Flags


def count_terms(db: apsw.Connection, file_ids: list[int], places: Integers, lexicon: Lexicon) -> Counts:
    query = "SELECT spans, owners, names, body FROM term_streams WHERE file_id = ?"
    stored = list(db.executemany(query, [(file_id,) for file_id in file_ids]))
    joined = [b"".join(column) for column in zip(*stored, strict=True)]
    spans = np.frombuffer(joined[0], np.int32).reshape(-1, SPAN_COLUMNS)
    owners, names, body = (np.frombuffer(column, np.uint16) for column in joined[1:])
    stored_counts = np.array([len(row[0]) // (4 * SPAN_COLUMNS) for row in stored])
    line_counts = np.array([len(row[1]) // 2 for row in stored])
    row_counts = stored_counts + -(-line_counts // WINDOW_LINES)
    first_of_file, rows = np.cumsum(row_counts) - row_counts, int(row_counts.sum())

    file, in_file = _spread(row_counts)
    is_stored = in_file < stored_counts[file]
    window_start = (in_file - stored_counts[file]) * WINDOW_LINES + 1
    table = np.empty((rows, SPAN_COLUMNS), np.int64)
    table[:] = Sort.LINES, NO_ORDINAL, 0, 0
    table[:, 2], table[:, 3] = window_start, np.minimum(window_start + WINDOW_LINES - 1, line_counts[file])
    table[is_stored] = spans

    line_file, line_in_file = _spread(line_counts)
    window = stored_counts[line_file] + line_in_file // WINDOW_LINES
    line_owner = first_of_file[line_file] + np.where(owners == NO_PASSAGE, window, owners)

    form_of_code = np.zeros(_CODES, np.uint8 if len(lexicon.forms) < 255 else np.uint16)
    for number, term in reversed(list(enumerate(lexicon.forms, 1))):
        form_of_code[code_of(term)] = number
    really_holds = lexicon.postings[:, Tier.PRESENT][:, places] | ~lexicon.is_meaningful[:, None]

    def matches(stream: Integers, owner: Integers) -> tuple[Integers, Integers, Integers, Integers]:
        """Each match's form, line and position among the terms; and the number of terms in each row."""
        breaks = np.flatnonzero(stream == LINE_BREAK)
        forms = form_of_code.take(stream)
        at = np.flatnonzero(forms != 0)
        form, line = forms[at].astype(np.int64) - 1, np.searchsorted(breaks, at)
        real = really_holds[form, file[owner[line]]]
        lengths = np.bincount(owner, np.diff(breaks, prepend=-1) - 1, rows).astype(np.int64)
        return form[real], line[real], (at - line)[real], lengths

    def by_form(owner: Integers, form: Integers) -> Floats:
        forms = len(lexicon.forms)
        return (
            np.bincount(owner * forms + form, minlength=rows * forms).reshape(rows, forms).astype(np.float32)
        )

    form, line, position, length = matches(body, line_owner)
    owner = line_owner[line]
    name_owner = np.flatnonzero(is_stored)
    name_form, name_line, _, name_length = matches(names, name_owner)
    in_name = by_form(name_owner[name_line], name_form)
    phrase, in_phrase = _phrases(lexicon, form, position, owner, rows)
    return Counts(
        first_of_file=first_of_file,
        file=file,
        sort=table[:, 0],
        ordinal=table[:, 1],
        start_line=table[:, 2],
        end_line=table[:, 3],
        length=length,
        in_body=by_form(owner, form) @ lexicon.affinity,
        in_name=np.minimum(in_name @ lexicon.affinity, 1),
        synonym_in_name=_synonyms(lexicon, names, name_owner, rows),
        name_length=name_length,
        name_matched=np.minimum(in_name, 1) @ lexicon.affinity.max(axis=1, initial=0),
        phrase=phrase,
        match_passage=owner,
        match_line=line_in_file[line] + 1,
        match_form=form,
        match_in_phrase=in_phrase,
    )


def _spread(counts: Integers) -> tuple[Integers, Integers]:
    """For groups of these sizes: each member's group, and its position within it."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]


def _synonyms(lexicon: Lexicon, names: Integers, name_owner: Integers, rows: int) -> Flags:
    """Not checked against the postings: a collision of codes is rare, and only reorders a file's passages."""
    found = np.zeros((rows, len(lexicon.concepts)), np.bool_)
    breaks = np.flatnonzero(names == LINE_BREAK)
    for column, concept in enumerate(lexicon.concepts):
        if others := synonyms_of(concept).difference(lexicon.concepts):
            is_synonym = np.zeros(_CODES, np.bool_)
            is_synonym[[code_of(term) for term in others]] = True
            found[name_owner[np.searchsorted(breaks, np.flatnonzero(is_synonym.take(names)))], column] = True
    return found


def _phrases(
    lexicon: Lexicon, form: Integers, position: Integers, owner: Integers, rows: int
) -> tuple[Floats, Flags]:
    pairs = list(dict.fromkeys(pairwise(map(lexicon.forms.index, lexicon.sequence))))
    in_phrase = np.zeros(len(form), np.bool_)
    if not pairs:
        return np.zeros(rows, np.float32), in_phrase
    pair_of = np.full((len(lexicon.forms),) * 2, -1)
    pair_of[tuple(zip(*pairs, strict=True))] = np.arange(len(pairs))
    pair = pair_of[form[:-1], form[1:]]
    found = np.flatnonzero((pair >= 0) & (np.diff(position) == 1))
    in_phrase[found] = in_phrase[found + 1] = True
    has_pair = np.zeros((rows, len(pairs)), np.float32)
    has_pair[owner[found], pair[found]] = 1
    # A pair with a word that no file holds, such as a value in an error message, cannot be found anywhere.
    possible = [not {lexicon.forms[a], lexicon.forms[b]} & lexicon.absent.keys() for a, b in pairs]
    meaningful = lexicon.is_meaningful
    weights = (
        np.array([1 if meaningful[a] and meaningful[b] else _STOP_WORD_RARITY for a, b in pairs]) * possible
    )
    return has_pair @ (weights / max(weights.sum(), 1, len(pairs) * _LEAST_POSSIBLE)), in_phrase
