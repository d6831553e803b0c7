"""Whether an edit adds a syntax error. Errors that were there before do not count."""

import importlib
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from tree_sitter import Node, QueryCursor

from codepith.edit.splices import Splice, new_spans
from codepith.edit.version import Version
from codepith.syntax.parsing import SyntaxProblem, blanked, column_at, load_query, pattern_options
from codepith.syntax.registry import LANGUAGES_FOLDER

ExactCheck = Callable[[str], SyntaxProblem | None]


class _Fault(NamedTuple):
    start: int
    end: int
    what: str


def added_error(old: Version, new: Version, splices: Sequence[Splice]) -> SyntaxProblem | None:
    for check in _exact_checks(old.language):
        problem = _run(check, new.text)
        if problem is None or _run(check, old.text) is None:
            return problem  # The language's own parser overrules the grammar, both ways.
    return (
        _error_in_parts(old, new, splices)
        or _grammar_error(old, new, splices)
        or _rule_error(old, new, splices)
    )


def readable(old: Version, new: Version, splices: Sequence[Splice]) -> Version:
    """The version to judge. Some grammars stumble over a comment, so they get a second try without the new ones."""
    if not any(root.has_error for _, root in new.layers) or not added_error(old, new, splices):
        return new
    blanks = []
    for start, end in new_spans(splices):
        for opening in re.compile(rb"/\*").finditer(new.text, start, end):
            comment = new.comment_at(opening.start())
            if comment and comment.start_byte == opening.start() and comment.end_byte <= end:
                text = new.text[comment.start_byte : comment.end_byte]
                blanks += [Splice(*comment.byte_range, blanked(text))] if text.endswith(b"*/") else []
    plain = new.changed(blanks)
    return new if added_error(old, plain, splices) else plain


@cache
def _exact_checks(language: str) -> Sequence[ExactCheck]:
    """The language's own parsers, strictest first, from its optional checks.py."""
    if not os.path.isfile(os.path.join(LANGUAGES_FOLDER, language, "checks.py")):
        return ()
    return tuple(importlib.import_module(f"codepith.syntax.languages.{language}.checks").CHECKS)


@lru_cache(maxsize=8)
def _run(check: ExactCheck, text: bytes) -> SyntaxProblem | None:
    return check(text.decode())


def _error_in_parts(old: Version, new: Version, splices: Sequence[Splice]) -> SyntaxProblem | None:
    """In a file that the exact parser already rejects, it can still judge one top-level declaration."""
    for check in _exact_checks(old.language)[-1:] if old.spec.is_code else ():
        for splice, (start, end) in zip(splices, new_spans(splices), strict=True):
            tops = (each for each in old.definitions if each.parent < 0)
            top = next((each for each in tops if each.doc_start <= splice.start <= each.end), None)
            if top is None or sum(top.doc_start <= other.start <= top.end for other in splices) > 1:
                continue
            above, below = old.text[top.doc_start : splice.start], old.text[splice.end : top.end]
            was_sound = check(old.text[top.doc_start : top.end].decode()) is None
            if was_sound and (problem := check((above + new.text[start:end] + below).decode())):
                return problem._replace(line=problem.line + new.line_of(start - len(above)) - 1)
    return None


def _grammar_error(old: Version, new: Version, splices: Sequence[Splice]) -> SyntaxProblem | None:
    after = _faults(new)
    if not after:
        return None
    before = _faults(old)
    for splice, (start, end) in zip(splices, new_spans(splices), strict=True):
        had = [fault for fault in before if fault.start <= splice.end and splice.start <= fault.end]
        has = [fault for fault in after if fault.start <= end and start <= fault.end]
        if len(has) > len(had):
            return _problem(new, _first_new(had, has))
        # Text that the grammar could not read before can hide a new fault. Brackets still have to pair.
        if has and _unpaired(new, start, end) not in ((0, 0, 0), _unpaired(old, splice.start, splice.end)):
            return _problem(new, _Fault(start, end, "unbalanced brackets"))
    return _problem(new, _first_new(before, after)) if len(after) > len(before) else None


def _first_new(before: Sequence[_Fault], after: Sequence[_Fault]) -> _Fault:
    added = Counter(fault.what for fault in after) - Counter(fault.what for fault in before)
    # The narrowest fault is nearest to its cause.
    return min((fault for fault in after if fault.what in added), key=lambda fault: fault.end - fault.start)


def _problem(version: Version, fault: _Fault) -> SyntaxProblem:
    return SyntaxProblem(version.line_of(fault.start), column_at(version.text, fault.start), fault.what)


def _faults(version: Version) -> list[_Fault]:
    faults = []
    for _, root in version.layers:
        for node in _broken_nodes(root):
            excerpt = version.text[node.start_byte : node.end_byte][:200].partition(b"\n")[0]
            what = f"cannot parse `{excerpt.decode(errors='ignore')[:40].strip()}`"
            faults.append(_Fault(*node.byte_range, f"missing {node.type}" if node.is_missing else what))
    return faults


def _rule_error(old: Version, new: Version, splices: Sequence[Splice]) -> SyntaxProblem | None:
    """What a grammar accepts and its language does not, as listed in the language's errors.scm."""
    for splice, span in zip(splices, new_spans(splices), strict=True):
        if has := _rule_faults(new, *span):
            had = _rule_faults(old, splice.start, splice.end)
            if Counter(fault.what for fault in has) - Counter(fault.what for fault in had):
                return _problem(new, _first_new(had, has))
    return None


def _rule_faults(version: Version, start: int, end: int) -> list[_Fault]:
    faults = []
    for language, root in version.layers:
        if query := load_query(language, "errors"):
            cursor = QueryCursor(query)
            cursor.set_byte_range(max(0, start - 1), end + 1)
            for pattern, captures in cursor.matches(root):
                what = str(pattern_options(language, "errors", query)[pattern]["what"])
                faults += [_Fault(*node.byte_range, what) for node in captures.get("error", ())]
    return faults


def _broken_nodes(root: Node) -> Iterator[Node]:
    """Nested ones too, since an old error can span a whole file."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        broken = [child for child in node.children if child.has_error]
        if node.is_error or not broken:
            yield node
        pending += reversed(broken)


def _unpaired(version: Version, start: int, end: int) -> tuple[int, ...]:
    counts: Counter[str] = Counter()
    pending = [layer.root for layer in version.layers]
    while pending:
        node = pending.pop()
        if node.start_byte < end and start < node.end_byte:
            pending += node.children
            if not node.is_named and not node.is_missing:
                counts.update(node.type)
    return tuple(counts[opener] - counts[closer] for opener, closer in ("()", "[]", "{}"))
