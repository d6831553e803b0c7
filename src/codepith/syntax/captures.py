"""Runs a language's `definitions.scm` and sorts what it captures. docs/languages.md lists the names."""

import re
from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from codepith.model import Kind
from codepith.syntax.parsing import Layer, load_query, spec_of
from codepith.syntax.registry import Language

LOCAL, CLOSURE, IGNORE = "local", "closure", "ignore"
_COMMENT, _FREE_COMMENT, _ATTRIBUTE = "comment", "comment.free", "attribute"
_ROLES = frozenset({*map(str, Kind), LOCAL, CLOSURE, IGNORE, _COMMENT, _FREE_COMMENT, _ATTRIBUTE})


class Rule(NamedTuple):
    """One pattern of the query: what it captures, and its `#set!` options."""

    role: str  # A kind, or another of the main capture names.
    spec: Language
    order: int = 0
    name: str = ""
    strip: re.Pattern[str] | None = None
    nested: bool = False
    exact: bool = False
    test_file: bool = False
    transparent: bool = False
    descend: str = ""


class Candidate(NamedTuple):
    """A definition or scope, before nesting decides on it. Sorts outermost first."""

    start: int
    negative_end: int
    name_start: int
    rule: Rule
    node: Node | None
    captures: dict[str, list[Node]]


class Captured(NamedTuple):
    candidates: list[Candidate]
    comments: dict[int, int]  # Start to end.
    free_comments: set[int]  # The starts of those that never document a definition.
    attributes: dict[int, int]  # Start to end.


@cache
def _rules(language: str, query: Query) -> list[Rule]:
    names = [query.capture_name(index) for index in range(query.capture_count)]
    rules = []
    for pattern in range(query.pattern_count):
        roles = [name for index, name in enumerate(names) if name in _ROLES and _holds(query, pattern, index)]
        if len(roles) != 1:
            raise ValueError(f"pattern {pattern + 1} of {language}/definitions.scm has main captures {roles}")
        settings = query.pattern_settings(pattern)
        strip = settings.get("strip")
        rules.append(
            Rule(
                roles[0],
                spec_of(language),
                order=pattern,
                name=settings.get("name") or "",
                strip=re.compile(strip) if strip else None,
                nested="nested" in settings,
                exact="exact" in settings,
                test_file="test_file" in settings,
                transparent="transparent" in settings,
                descend=settings.get("descend") or "",
            )
        )
    return rules


def _holds(query: Query, pattern: int, capture: int) -> bool:
    try:
        query.capture_quantifier(pattern, capture)
    except SystemError:  # The binding's answer for a capture that the pattern lacks.
        return False
    return True


def _innermost(node: Node, field: str) -> Node:
    """Follows a field down, as from C's `*(*name)[3]` to `name`. Brackets have no field, so go by type there."""
    while True:
        inner = node.child_by_field_name(field)
        if inner is None and node.type.endswith(field):
            parts = [
                each for each in node.named_children if each.type.endswith((field, "identifier", "name"))
            ]
            inner = parts[0] if parts else None
        if inner is None:
            return node
        node = inner


def capture(layers: list[Layer], is_test: bool) -> Captured:
    named: dict[int, Candidate] = {}
    scopes: dict[tuple[int, int], Candidate] = {}
    found = Captured([], {}, set(), {})
    for language, root in layers:
        query = load_query(language, "definitions")
        if query is None:
            continue
        rules = _rules(language, query)
        cursor = QueryCursor(query)
        cursor.set_max_start_depth(spec_of(language).depth)
        for pattern, captures in cursor.matches(root):
            rule = rules[pattern]
            role = rule.role
            node = captures[role][0]
            start, end = node.byte_range
            if role in (_COMMENT, _FREE_COMMENT):
                found.comments[start] = end
                if role == _FREE_COMMENT:
                    found.free_comments.add(start)
            elif role == _ATTRIBUTE:
                found.attributes[start] = end
            elif role in (LOCAL, CLOSURE):
                # A name past the end sorts a scope after a definition with the same span.
                rival = scopes.get((start, end))
                if rival is None or pattern < rival.rule.order:
                    scopes[start, end] = Candidate(start, -end, end + 1, rule, node, {})
            elif is_test or not rule.test_file:
                names = captures.get("name") or captures.get("path")
                if names and rule.descend:
                    names[0] = _innermost(names[0], rule.descend)
                name_start = names[0].start_byte if names else start
                if "end" in captures:
                    end = captures["end"][-1].end_byte
                rival = named.get(name_start)
                if rival is None or pattern < rival.rule.order:
                    named[name_start] = Candidate(start, -end, name_start, rule, node, captures)
    found.candidates.extend(each for each in named.values() if each.rule.role != IGNORE)
    found.candidates.extend(scopes.values())
    found.candidates.sort()
    return found
