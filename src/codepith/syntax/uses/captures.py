"""Runs a language's `uses.scm` and sorts what it captured. Nothing is interpreted yet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from tree_sitter import Node, QueryCursor

from codepith.syntax.parsing import Layer, load_grammar, load_query, query_source
from codepith.syntax.uses.rules import rules_of

Match = dict[str, list[Node]]

# A query's cost grows with the square of the depth. Long chains of calls or `else if` need this much.
MAX_USE_DEPTH = 1000

# Captures that say what kind of expression a node is. A weak one yields to any other on the same node.
_WEAK_FORMS = frozenset({"call", "index"})
_FORMS = _WEAK_FORMS | {
    "same", "list", "tuple", "generic", "unwrap", "function", "function.free", "anonymous", "object.literal",
    "self", "self.type", "super", "module", "module.own", "module.inner", "module.outer",
    "global", "typeof", "literal", "nothing", "unknown", "name.quoted",
}  # fmt: skip
# Captures that state a fact, which the match's other captures fill in.
_FACTS = frozenset({
    "bind", "bind.early", "parameter", "assign", "store", "outer", "typeparam", "returns", "return", "yield",
    "base", "owner", "getter", "provider", "import", "import.all", "import.default", "import.path", "export",
    "export.all", "export.default", "export.whole", "package", "scope", "branch", "callback", "callee",
    "type", "ignore", "unset", "words", "field", "spread", "optional", "function", "function.free", "anonymous",
    "object.literal", "module", "name.quoted", "argument", "local", "local.member",
    "hoisted", "variadic", "narrowed", "bind.type", "template", "lent", "overridden", "loop", "label",
})  # fmt: skip
_PARTS = frozenset({"inner", "argument"})
_OTHERS = frozenset({
    "name", "name.type", "property", "member", "object", "value", "element", "entered", "targets",
    "alias", "region", "mixin", "arguments",
})  # fmt: skip
_NAME, _TYPE_NAME, _PROPERTY, _FORM, _WEAK_FORM, _FACT, _PART = range(7)
# Most matches have just these captures, and skip the general loop.
_PLAIN_NAME, _PLAIN_MEMBER, _PLAIN_CALL = ["name"], ["member", "object", "property"], ["call", "callee"]


class Captured:
    """Nodes are keyed by their id."""

    def __init__(self) -> None:
        self.names: dict[int, Node] = {}
        self.type_names: set[int] = set()
        self.properties: dict[int, Match] = {}
        self.members: dict[int, Node] = {}  # A member expression's property.
        self.forms: dict[int, tuple[str, Match]] = {}
        self.parts: defaultdict[int, list[tuple[Node, bool]]] = defaultdict(list)  # With: is it a type?
        self.facts: defaultdict[str, list[Match]] = defaultdict(list)
        self.has_callbacks = False  # Whether the query has such a pattern.

    def nodes(self, fact: str) -> list[Node]:
        matches = self.facts.get(fact)
        return [node for match in matches for node in match[fact]] if matches else []


def capture(layers: Sequence[Layer]) -> Captured:
    found = Captured()
    names, forms, facts = found.names, found.forms, found.facts
    properties, members, callees = found.properties, found.members, facts["callee"]
    for layer in layers:
        query = load_query(layer.language, "uses")
        assert query is not None
        plans = _plans(layer.language)
        found.has_callbacks |= _has_callbacks(layer.language)
        shortcuts, name_kind = _shortcuts(layer.language), _name_kind(layer.language)
        cursor = QueryCursor(query)
        cursor.set_max_start_depth(MAX_USE_DEPTH)
        for pattern, match in cursor.matches(layer.root):
            shortcut = shortcuts[pattern]
            if shortcut is _PLAIN_NAME:
                node = match["name"][0]
                names[node.id] = node
                continue
            if shortcut is _PLAIN_MEMBER:
                node = members[match["member"][0].id] = match["property"][0]
                properties[node.id] = match
                if (node := match["object"][0]).kind_id == name_kind:
                    names[node.id] = node
                continue
            if shortcut is _PLAIN_CALL:
                forms.setdefault(match["call"][0].id, ("call", match))
                callees.append(match)
                if (node := match["callee"][0]).kind_id == name_kind:
                    names[node.id] = node
                continue
            for action, label in plans[pattern]:
                nodes = match.get(label)
                if not nodes:
                    continue
                node = nodes[0]
                if action == _NAME:
                    names[node.id] = node
                elif action == _FACT:
                    facts[label].append(match)
                elif action == _PROPERTY:
                    found.properties[node.id] = match
                    if "member" in match:
                        found.members[match["member"][0].id] = node
                elif action == _WEAK_FORM:
                    forms.setdefault(node.id, (label, match))
                elif action == _FORM:
                    forms[node.id] = (label, match)
                elif action == _TYPE_NAME:
                    names[node.id] = node
                    found.type_names.add(node.id)
                else:
                    parts = found.parts[node.id]
                    parts.extend((part, False) for part in match.get("inner", ()))
                    parts.extend((part, True) for part in match.get("argument", ()))
    return found


@cache
def _shortcuts(language: str) -> list[list[str] | None]:
    known = (_PLAIN_NAME, _PLAIN_MEMBER, _PLAIN_CALL)
    return [next((each for each in known if each == labels), None) for labels in _labels(language)]


@cache
def _name_kind(language: str) -> int | None:
    kind = rules_of(language).name_node
    return load_grammar(language).id_for_node_kind(kind, True) if kind else None


@cache
def _has_callbacks(language: str) -> bool:
    return any((_FACT, "callback") in plan for plan in _plans(language))


@cache
def _plans(language: str) -> list[list[tuple[int, str]]]:
    """For each pattern, what to do with its captures. Deciding this once keeps the loop over matches short."""
    return [_plan(language, labels) for labels in _labels(language)]


@cache
def _labels(language: str) -> list[list[str]]:
    """The captures of each pattern."""
    query = load_query(language, "uses")
    assert query is not None
    source = query_source(f"{language}/uses.scm").encode()
    found = []
    for pattern in range(query.pattern_count):
        text = source[query.start_byte_for_pattern(pattern) : query.end_byte_for_pattern(pattern)].decode()
        found.append(sorted(set(re.findall(r"@([a-z][\w.]*)", re.sub(r'"(?:\\.|[^"\\])*"|;.*', "", text)))))
    return found


def _plan(language: str, labels: list[str]) -> list[tuple[int, str]]:
    plan = []
    for label in labels:
        if label not in _FORMS | _FACTS | _PARTS | _OTHERS:
            raise ValueError(f"{language}/uses.scm: unknown capture @{label}; start a helper's name with _")
        if special := {"name": [_NAME], "name.type": [_TYPE_NAME], "property": [_PROPERTY]}.get(label):
            plan.append((special[0], label))
        if label in _FORMS:
            plan.append((_WEAK_FORM if label in _WEAK_FORMS else _FORM, label))
        if label in ("same", "list", "tuple", "generic", "index", "unwrap") and _PARTS.intersection(labels):
            plan.append((_PART, label))
        if label in _FACTS:
            plan.append((_FACT, label))
    return plan
