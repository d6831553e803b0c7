"""Runs a language's `definitions.scm` and sorts what it captures. docs/adding-a-language.md lists the names."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from codepith.model import Kind
from codepith.syntax.parsing import Layer, load_query, pattern_captures, pattern_options
from codepith.syntax.spec import LanguageSpec, spec_of

DEFINITIONS, KEYS = "definitions", "keys"
LOCAL, CLOSURE, IGNORE = "local", "closure", "ignore"
_COMMENT, _FREE_COMMENT, _ATTRIBUTE, _DEEPER = "comment", "comment.free", "attribute", "deeper"
_ROLES = frozenset({*map(str, Kind), LOCAL, CLOSURE, IGNORE, _COMMENT, _FREE_COMMENT, _ATTRIBUTE, _DEEPER})
_KEY_DEPTH = 100


class Rule(NamedTuple):
    """One pattern of the query: what it captures, and its `#set!` options."""

    role: str  # A kind, or another of the main capture names.
    spec: LanguageSpec
    order: int = 0
    name: str = ""
    owner: str = ""
    strip: re.Pattern[str] | None = None
    nested: bool = False
    local: bool = False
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


class Captures(NamedTuple):
    candidates: list[Candidate]
    comments: dict[int, int]  # Start to end.
    free_comments: set[int]  # The starts of those that never document a definition.
    attributes: dict[int, int]  # Start to end.


@cache
def _rules(language: str, name: str, query: Query) -> list[Rule]:
    rules, captures = [], pattern_captures(language, name, query)
    for pattern, settings in enumerate(pattern_options(language, name, query)):
        roles = [each for each in captures[pattern] if each in _ROLES]
        if len(roles) != 1:
            raise ValueError(f"pattern {pattern + 1} of {language}/{name}.scm has main captures {roles}")
        strip = settings.get("strip")
        rules.append(
            Rule(
                roles[0],
                spec_of(language),
                order=pattern,
                name=settings.get("name") or "",
                owner=settings.get("owner") or "",
                strip=re.compile(strip) if strip else None,
                nested="nested" in settings,
                local="local" in settings,
                exact="exact" in settings,
                test_file="test_file" in settings,
                transparent="transparent" in settings,
                descend=settings.get("descend") or "",
            )
        )
    return rules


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


def _matches(query: Query, root: Node, depth: int, in_steps: bool) -> list[tuple[int, dict[str, list[Node]]]]:
    """In steps, the query starts again at each `@deeper` node, and so never walks the bodies of functions."""
    cursor = QueryCursor(query)
    cursor.set_max_start_depth(depth)
    matches = cursor.matches(root)
    if in_steps:
        visited = set()
        for _, captures in matches:  # The list grows as it is read.
            if _DEEPER in captures and (node := captures[_DEEPER][0]).id not in visited:
                visited.add(node.id)
                matches += cursor.matches(node)
    return matches


def _comments_by_mark(root: Node, spec: LanguageSpec) -> Iterator[tuple[int, int]]:
    """Finds comments without walking the tree: asks it about each place where one could start."""
    source, base = root.text or b"", root.start_byte
    for mark in (*spec.line_comments, *(opening for opening, _ in spec.block_comments)):
        offset = source.find(mark.encode())
        while offset >= 0:
            node = root.descendant_for_byte_range(base + offset, base + offset + 1)
            if node and node.is_extra:
                yield node.byte_range
                offset = node.end_byte - base - 1
            offset = source.find(mark.encode(), offset + 1)


def capture(layers: list[Layer], is_test: bool, name: str = DEFINITIONS) -> Captures:
    """`name` is that of the query."""
    named: dict[int, Candidate] = {}
    scopes: dict[tuple[int, int], Candidate] = {}
    found = Captures([], {}, set(), {})
    for language, root in layers:
        query = load_query(language, name)
        if query is None:
            continue
        rules = _rules(language, name, query)
        spec = spec_of(language)
        # Broken code can put a declaration anywhere.
        in_steps = bool(spec.symbols.step_depth) and not root.has_error
        if in_steps:
            found.comments.update(_comments_by_mark(root, spec))
        depth = spec.symbols.step_depth if in_steps else _KEY_DEPTH if name == KEYS else spec.symbols.depth
        for pattern, captures in _matches(query, root, depth, in_steps):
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
            elif role == _DEEPER:
                continue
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
