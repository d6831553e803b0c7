"""Whether the edits add a syntax error."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from codepith.edit.source_change import EditedFile, TextEdit, with_edits
from codepith.syntax.parsing import SyntaxProblem, blanked, column_at
from codepith.syntax.questions.errors import (
    ErrorSpan,
    ExactParser,
    exact_parsers,
    grammar_errors,
    open_brackets,
    rule_errors,
)


def added_error(file: EditedFile) -> SyntaxProblem | None:
    for parser in exact_parsers(file.old.language):
        problem = _run(parser, file.new.text)
        if problem is None or _run(parser, file.old.text) is None:
            return problem  # The language's own parser overrules the grammar, both ways.
    if problem := _error_in_declaration(file):
        return problem
    error, new = _grammar_error(file) or _rule_error(file), file.new
    return (
        SyntaxProblem(new.line_of(error.start), column_at(new.text, error.start), error.what)
        if error
        else None
    )


def readable(file: EditedFile) -> EditedFile:
    """The file to judge. Some grammars stumble over a comment, so they get a second try without the new ones."""
    new = file.new
    if not new.has_errors or not added_error(file):
        return file
    blanks = []
    for _, (start, end) in file.spans():
        for opening in re.compile(rb"/\*").finditer(new.text, start, end):
            comment = new.comment_at(opening.start())
            if comment and comment.start == opening.start() and comment.end <= end:
                text = new.text[comment.start : comment.end]
                blanks += [TextEdit(*comment, blanked(text))] if text.endswith(b"*/") else []
    plain = file._replace(new=with_edits(new, *blanks))
    return file if added_error(plain) else plain


@lru_cache(maxsize=8)
def _run(parser: ExactParser, text: bytes) -> SyntaxProblem | None:
    return parser(text.decode())


def _error_in_declaration(file: EditedFile) -> SyntaxProblem | None:
    """In a file that the exact parser already rejects, it can still judge one top-level declaration."""
    old = file.old
    for parser in exact_parsers(old.language)[-1:] if old.spec.is_code else ():
        tops = [each for each in old.symbols if each.parent < 0]
        ends, starts = list(accumulate((each.end for each in tops), max)), sorted(e.start for e in file.edits)
        for edit, (start, end) in file.spans():
            top = tops[at] if (at := bisect_left(ends, edit.start)) < len(tops) else None
            if top is None or edit.start < top.doc_start:
                continue
            if bisect_right(starts, top.end) - bisect_left(starts, top.doc_start) > 1:
                continue
            above, below = old.text[top.doc_start : edit.start], old.text[edit.end : top.end]
            was_sound = parser(old.text[top.doc_start : top.end].decode()) is None
            if was_sound and (problem := parser((above + file.new.text[start:end] + below).decode())):
                return problem._replace(line=problem.line + file.new.line_of(start - len(above)) - 1)
    return None


def _grammar_error(file: EditedFile) -> ErrorSpan | None:
    if not (after := grammar_errors(file.new)):
        return None
    before = grammar_errors(file.old)
    for edit, (start, end) in file.spans():
        had = [error for error in before if error.start <= edit.end and edit.start <= error.end]
        has = [error for error in after if error.start <= end and start <= error.end]
        if len(has) > len(had):
            return _first_added(had, has)
        # Text that the grammar could not read before can hide a new error. Brackets still have to pair.
        unpaired = open_brackets(file.new, start, end) if has else ()
        if any(unpaired) and unpaired != open_brackets(file.old, edit.start, edit.end):
            return ErrorSpan(start, end, "unbalanced brackets")
    return _first_added(before, after) if len(after) > len(before) else None


def _rule_error(file: EditedFile) -> ErrorSpan | None:
    spans = list(file.spans())
    # Each search starts at the root of the tree, so one over them all spares a rename its thousands.
    if len(spans) > 1 and not rule_errors(file.new, spans[0][1][0], spans[-1][1][1]):
        return None
    for edit, span in spans:
        has = rule_errors(file.new, *span)
        if has and (error := _first_added(rule_errors(file.old, edit.start, edit.end), has)):
            return error
    return None


def _first_added(before: Sequence[ErrorSpan], after: Sequence[ErrorSpan]) -> ErrorSpan | None:
    """The narrowest, which is nearest to its cause."""
    added = Counter(error.what for error in after) - Counter(error.what for error in before)
    return min((each for each in after if each.what in added), key=lambda e: e.end - e.start, default=None)
