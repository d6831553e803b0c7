"""Runs a framework's query over one file."""

import json
import os
import re
from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from codepith.syntax.frameworks.expressions import Expressions
from codepith.syntax.frameworks.spec import CATALOG, TopicSpec
from codepith.syntax.frameworks.terms import Capture, Match
from codepith.syntax.parsing import blanked, column_at, load_grammar
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of

_OPTION = re.compile(rb'\(#set! (?P<key>\w+)(?: (?P<value>"(?:[^"\\]|\\.)*"))?\)')


class _Compiled(NamedTuple):
    query: Query
    options: list[dict[str, str]]  # For each pattern.


def matches_in(source: SourceFile, spec: TopicSpec) -> list[Match]:
    """In the order of the file. Raises `ParseTimeout` if a grammar gets stuck."""
    expressions, found = Expressions(source), []

    def capture(node: Node) -> Capture:
        start, text = node.start_byte, source.text_of(node).decode(errors="replace")
        line, column = node.start_point.row + 1, column_at(source.text, start)
        return Capture(
            text, start, node.end_byte, line, column, expressions.characters(start), expressions.term(node)
        )

    for language, root in source.layers:
        # A component's style sheet or markup is of a language that the query was not written for.
        is_read = language in spec.languages
        if is_read and (compiled := compiled_query(spec.framework, spec.topic, language)):
            for pattern, nodes in QueryCursor(compiled.query).matches(root):
                captures = {name: capture(each[0]) for name, each in nodes.items() if name[0] != "_" and each}
                if captures:
                    found.append(Match(captures, compiled.options[pattern]))
    return sorted(found, key=lambda match: min(each.start for each in match.captures.values()))


@cache
def compiled_query(framework: str, topic: str, language: str) -> _Compiled | None:
    """`routes.scm`, unless there is a `routes.typescript.scm` for this language or one that it extends."""
    path = _query_path(framework, topic, language)
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        source = file.read()
    # The binding frees a predicate twice when `#set!` follows it, so it never sees those.
    query = Query(load_grammar(language), _OPTION.sub(lambda match: blanked(match[0]), source).decode())
    starts = [query.start_byte_for_pattern(pattern) for pattern in range(query.pattern_count)]
    options: list[dict[str, str]] = [{} for _ in starts]
    for match in _OPTION.finditer(source):
        options[bisect_right(starts, match.start()) - 1][match["key"].decode()] = json.loads(
            match["value"] or '""'
        )
    return _Compiled(query, options)


def _query_path(framework: str, topic: str, language: str) -> str:
    path = os.path.join(CATALOG, framework, f"{topic}.{language}.scm" if language else f"{topic}.scm")
    return (
        path
        if not language or os.path.isfile(path)
        else _query_path(framework, topic, spec_of(language).extends)
    )
