"""Decides which candidates are symbols, whose members they are, and of what kind."""

import re
from typing import NamedTuple

from codepith.model import CALLABLE_KINDS, TYPE_KINDS, VALUE_KINDS, Kind
from codepith.syntax.symbols.captures import CLOSURE, LOCAL, Candidate
from codepith.syntax.symbols.names import read_name

_OPEN, _HIDES_VALUES, _HIDES_ALL = range(3)
_HAS_MEMBERS = TYPE_KINDS | VALUE_KINDS | {Kind.EXTENSION}


class Placed(NamedTuple):
    """A symbol that still lacks its exact span."""

    candidate: Candidate
    name: str
    name_start: int
    qualified: str
    kind: str
    parent: int
    shares_node: bool  # As `a` and `b` do in `a, b = pair`.
    is_local: bool


def place(text: bytes, candidates: list[Candidate]) -> list[Placed]:
    placed: list[Placed] = []
    modules: set[str] = set()
    values: set[tuple[int, str]] = set()
    # What is open: where it ends, the symbol that owns its contents, and what it hides.
    stack = [(len(text) + 1, -1, _OPEN)]
    for position, candidate in enumerate(candidates):
        start, end, rule = candidate.start, -candidate.negative_end, candidate.rule
        while stack[-1][0] <= start:
            stack.pop()
        limit, parent, hides = stack[-1]
        kind = rule.role
        if end > limit or end == start:
            continue
        if kind in (LOCAL, CLOSURE):
            stack.append((end, parent, max(hides, _HIDES_ALL if kind == LOCAL else _HIDES_VALUES)))
            continue
        is_hidden = bool(hides) and not rule.nested and (hides == _HIDES_ALL or kind in VALUE_KINDS)
        # In a function that nothing names, there is no `Outer.inner` to call it by.
        if is_hidden and not (rule.local and parent >= 0 and placed[parent].kind != Kind.COMPONENT):
            continue
        is_local = kind != Kind.TEST and (is_hidden or (parent >= 0 and placed[parent].is_local))
        name, owner, name_start = read_name(text, candidate)
        if not name:
            continue
        qualified = f"{owner}.{name}" if owner else name
        is_member = bool(owner) and owner.rpartition(".")[2] not in modules
        if parent >= 0:
            outer = placed[parent]
            prefix = f"{outer.qualified}."
            if outer.candidate.rule.transparent:
                prefix = outer.qualified.removesuffix(outer.name)
            if not (owner and f"{owner}.".startswith(prefix)):
                qualified = prefix + qualified
            is_member = is_member or (outer.kind in _HAS_MEMBERS and not hides)
        if not rule.exact:
            kind = _refined(kind, name, is_member, rule.spec.symbols.constant_names)
        if kind == Kind.MODULE:
            modules.add(name.replace("::", ".").rpartition(".")[2])
        elif rule.spec.symbols.first_value_only and kind in VALUE_KINDS:
            if (parent, qualified) in values:
                stack.append((end, parent, _HIDES_ALL if not _shares_node(candidates, position) else hides))
                continue
            values.add((parent, qualified))
        shares_node = _shares_node(candidates, position)
        if not shares_node:
            stack.append((end, len(placed), _HIDES_ALL if kind in CALLABLE_KINDS else _OPEN))
        placed.append(Placed(candidate, name, name_start, qualified, kind, parent, shares_node, is_local))
    return placed


def _refined(kind: str, name: str, is_member: bool, constant_names: str) -> str:
    if kind == "function":
        return "method" if is_member else kind
    if kind == "variable":
        if constant_names and re.fullmatch(constant_names, name):
            return "constant"
        return "field" if is_member else kind
    return kind


def _shares_node(candidates: list[Candidate], position: int) -> bool:
    start, negative_end = candidates[position][:2]
    for neighbour in (position - 1, position + 1):
        if 0 <= neighbour < len(candidates):
            other = candidates[neighbour]
            if other.start == start and other.negative_end == negative_end and other.captures:
                return True
    return False
