"""Counts a question's terms in each passage of the shortlisted files. All files are read as one array."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from codepith.index.passages import NO_ORDINAL, NO_PASSAGE, SPAN_COLUMNS, Sort
from codepith.index.postings import Streams
from codepith.index.terms import LINE_BREAK, Tier, code_of
from codepith.search.corpus import Flags, Floats, Integers
from codepith.search.lexicon import Lexicon
from codepith.search.ranking.synonyms import synonyms_of

# Lines outside every passage are searched in runs of this many.
_WINDOW_LINES = 24
# A longer passage is searched in parts, so that a hit can say where in it to look.
_LONGEST_PASSAGE, _PART_LINES = 250, 100
_CODES = 1 << 16


class Rows(NamedTuple):
    """What is ranked: a passage, a part of a long one, or a window. A file's rows are adjacent."""

    file: Integers
    sort: Integers
    ordinal: Integers
    start_line: Integers
    end_line: Integers
    passage: Integers  # Counted over all files: a file's stored passages, then its windows.
    is_part: Flags
    has_name: Flags  # Every part of a function goes by its name and card. Of a class, only the first does.
    first_of_file: Integers  # By file: its first row.
    first_passage: Integers  # By file.
    of_line: Integers  # By line, counted over all files: its row.
    first_line: Integers  # By file: where its lines start in `of_line`.

    def at_line(self, file: int, line: int) -> int:
        return int(self.of_line[self.first_line[file] + line - 1])


class Matches(NamedTuple):
    """One entry for each place where a form occurs."""

    row: Integers
    line: Integers
    form: Integers
    pair: Integers  # The pair of the question that starts here, or -1.


@dataclass(frozen=True)
class Counts:
    """Arrays by row."""

    rows: Rows
    length: Integers  # In terms, without inner passages.
    in_body: Floats  # Then by concept.
    in_name: Floats  # Then by concept.
    synonym_in_name: Flags  # Then by concept of the title.
    name_matched: Floats  # The share of the name's terms that stand for a concept.
    matches: Matches
    line_lengths: Integers  # By line, as `Rows.of_line` is.


class _Found(NamedTuple):
    form: Integers
    line: Integers
    position: Integers  # Among the terms.
    line_lengths: Integers  # By line.


def count_terms(streams: Streams, places: Integers, lexicon: Lexicon) -> Counts:
    rows = _rows(streams)
    form_of_code = np.zeros(_CODES, np.uint8 if len(lexicon.forms) < 255 else np.uint16)
    for number, term in reversed(list(enumerate(lexicon.forms, 1))):
        form_of_code[code_of(term)] = number
    really_holds = lexicon.postings[:, Tier.PRESENT][:, places] | ~lexicon.is_meaningful[:, None]

    def find(stream: Integers, file_of_line: Integers) -> _Found:
        breaks = np.flatnonzero(stream == LINE_BREAK)
        forms = form_of_code.take(stream)
        at = np.flatnonzero(forms != 0)
        form, line = forms[at].astype(np.int64) - 1, np.searchsorted(breaks, at)
        real = really_holds[form, file_of_line[line]]
        return _Found(form[real], line[real], (at - line)[real], np.diff(breaks, prepend=-1) - 1)

    def by_form(owner: Integers, form: Integers, owners: int) -> Floats:
        forms = len(lexicon.forms)
        counted = np.bincount(owner * forms + form, minlength=owners * forms)
        return counted.reshape(owners, forms).astype(np.float32)

    size, body = len(rows.file), find(streams.body, rows.file[rows.of_line])
    row = rows.of_line[body.line]
    # Names are stored one a line. A row without one reads the empty line that is added after them.
    names, unnamed = find(streams.names, _spread(streams.passage_counts)[0]), len(streams.spans)
    first_name = np.cumsum(streams.passage_counts) - streams.passage_counts
    name = np.where(rows.has_name, rows.passage + (first_name - rows.first_passage)[rows.file], unnamed)
    in_name = np.minimum(by_form(names.line, names.form, unnamed + 1), 1)
    matched = in_name @ lexicon.affinity.max(axis=1, initial=0) / np.maximum([*names.line_lengths, 1], 1)
    return Counts(
        rows=rows,
        length=np.bincount(rows.of_line, body.line_lengths, size).astype(np.int64),
        in_body=by_form(row, body.form, size) @ lexicon.affinity,
        in_name=np.minimum(in_name @ lexicon.affinity, 1)[name],
        synonym_in_name=_synonyms(lexicon, streams.names, unnamed + 1)[name],
        name_matched=np.minimum(matched, 1)[name],
        matches=Matches(
            row, body.line - rows.first_line[rows.file[row]] + 1, body.form, _pairs(lexicon, body)
        ),
        line_lengths=body.line_lengths,
    )


def _rows(streams: Streams) -> Rows:
    stored, lines = streams.passage_counts, streams.line_counts
    passage_counts = stored + -(-lines // _WINDOW_LINES)
    first_passage = np.cumsum(passage_counts) - passage_counts
    file, in_file = _spread(passage_counts)
    window_start = (in_file - stored[file]) * _WINDOW_LINES + 1
    table = np.empty((len(file), SPAN_COLUMNS), np.int64)
    table[:] = Sort.LINES, NO_ORDINAL, 0, 0
    table[:, 2], table[:, 3] = window_start, np.minimum(window_start + _WINDOW_LINES - 1, lines[file])
    table[in_file < stored[file]] = streams.spans
    sort, ordinal, start, end = table.T

    line_file, line = _spread(lines)
    window = stored[line_file] + line // _WINDOW_LINES
    owner = first_passage[line_file] + np.where(streams.owners == NO_PASSAGE, window, streams.owners)

    length = np.maximum(end - start + 1, 1)
    part_counts = np.where(length > _LONGEST_PASSAGE, length // _PART_LINES, 1)
    part_length, first_part = -(-length // part_counts), np.cumsum(part_counts) - part_counts
    passage, part = _spread(part_counts)
    part_start = start[passage] + part * part_length[passage]
    return Rows(
        file=file[passage],
        sort=sort[passage],
        ordinal=ordinal[passage],
        start_line=part_start,
        end_line=np.minimum(part_start + part_length[passage] - 1, end[passage]),
        passage=passage,
        is_part=part_counts[passage] > 1,
        has_name=(sort[passage] != Sort.LINES) & ((part == 0) | (sort[passage] == Sort.CALLABLE)),
        first_of_file=first_part[first_passage],
        first_passage=first_passage,
        of_line=first_part[owner] + (line + 1 - start[owner]) // part_length[owner],
        first_line=np.cumsum(lines) - lines,
    )


def _spread(counts: Integers) -> tuple[Integers, Integers]:
    """For groups of these sizes: each member's group, and its position within it."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]


def _synonyms(lexicon: Lexicon, names: Integers, lines: int) -> Flags:
    """Not checked against the postings: a collision of codes is rare, and only reorders a file's passages."""
    found = np.zeros((lines, lexicon.title_concepts), np.bool_)
    breaks = np.flatnonzero(names == LINE_BREAK)
    for column, concept in enumerate(lexicon.concepts[: lexicon.title_concepts]):
        if others := synonyms_of(concept).difference(lexicon.concepts):
            is_synonym = np.zeros(_CODES, np.bool_)
            is_synonym[[code_of(term) for term in others]] = True
            found[np.searchsorted(breaks, np.flatnonzero(is_synonym.take(names))), column] = True
    return found


def _pairs(lexicon: Lexicon, found: _Found) -> Integers:
    pair_of = np.full((len(lexicon.forms),) * 2, -1, np.int32)
    pair_of[lexicon.pairs.first, lexicon.pairs.second] = np.arange(len(lexicon.pairs.first))
    pairs = np.full(len(found.form), -1)
    adjacent = np.flatnonzero(np.diff(found.position) == 1)
    pairs[adjacent] = pair_of[found.form[adjacent], found.form[adjacent + 1]]
    return pairs
