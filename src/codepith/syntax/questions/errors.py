"""Syntax errors, by three judges: the grammar, the language's errors.scm, and its own parser if we have that."""

import importlib
import os
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from tree_sitter import QueryCursor

from codepith.syntax.parsing import SyntaxProblem, error_nodes, error_text, load_query, pattern_options
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import LANGUAGES_FOLDER

ExactParser = Callable[[str], SyntaxProblem | None]


class ErrorSpan(NamedTuple):
    start: int
    end: int
    what: str


@cache
def exact_parsers(language: str) -> Sequence[ExactParser]:
    """The language's own parsers, strictest first, from its optional checks.py."""
    if not os.path.isfile(os.path.join(LANGUAGES_FOLDER, language, "checks.py")):
        return ()
    return tuple(importlib.import_module(f"codepith.syntax.languages.{language}.checks").CHECKS)


def grammar_errors(source: SourceFile) -> list[ErrorSpan]:
    """What the grammar could not read or had to invent. Nested errors count, since one can span a whole file."""
    nodes = (node for _, root in source.layers for node in error_nodes(root, nested=True))
    return [ErrorSpan(*node.byte_range, error_text(source.text, node)) for node in nodes]


def rule_errors(source: SourceFile, start: int, end: int) -> list[ErrorSpan]:
    """What the grammar accepts in a span and the language does not, as listed in its errors.scm."""
    errors = []
    for language, root in source.layers:
        if query := load_query(language, "errors"):
            cursor = QueryCursor(query)
            cursor.set_byte_range(max(0, start - 1), end + 1)
            for pattern, captures in cursor.matches(root):
                what = str(pattern_options(language, "errors", query)[pattern]["what"])
                errors += [ErrorSpan(*node.byte_range, what) for node in captures.get("error", ())]
    return errors


def open_brackets(source: SourceFile, start: int, end: int) -> tuple[int, ...]:
    """How many more of `(`, `[` and `{` a span opens than it closes, outside strings and comments."""
    counts: Counter[str] = Counter()
    pending = [layer.root for layer in source.layers]
    while pending:
        node = pending.pop()
        if node.start_byte < end and start < node.end_byte:
            pending += node.children
            if not node.is_named and not node.is_missing:
                counts.update(node.type)
    return tuple(counts[opener] - counts[closer] for opener, closer in ("()", "[]", "{}"))
