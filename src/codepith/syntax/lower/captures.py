"""The matches of a language's `occurrences.scm`, sorted by capture. Nothing is interpreted yet."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from codepith.syntax.parsing import Layer, load_grammar, load_query, pattern_captures
from codepith.syntax.schema import suggestion
from codepith.syntax.spec import LanguageSpec, spec_of

QUERY = "occurrences"
Match = dict[str, list[Node]]  # By capture.

# A query's cost grows with the square of the depth. Long chains of calls or `else if` need this much.
MAX_DEPTH = 1000

# Captures that say what kind of expression a node is. A weak one yields to any other on the same node.
_WEAK_FORMS = frozenset({"call", "index"})
_FORMS = _WEAK_FORMS | {
    "same", "list", "tuple", "map", "generic", "unwrap", "function", "function.free", "anonymous", "object.literal",
    "self", "self.type", "super", "module", "module.own", "module.inner", "module.outer",
    "global", "typeof", "literal", "nothing", "unknown", "name.quoted", "pattern",
}  # fmt: skip
# Main captures: the whole match is kept under each, and its other captures fill it in.
_MAIN = frozenset({
    "scope", "branch", "loop", "narrowed", "bind.all", "parameters",
    "bind", "bind.early", "bind.own", "bind.member", "bind.type", "parameter", "typeparam",
    "assign", "store", "written", "field",
    "local", "local.member", "nonlocal", "hoisted", "uninitialised",
    "function", "function.free", "returns", "return", "yield", "variadic", "callback", "expected", "entry",
    "anonymous", "object.literal", "base", "spread", "owner", "receiver", "receiver.implicit",
    "getter", "provider", "extension_method", "macro", "optional", "variant",
    "module", "module.child", "package",
    "import", "import.glob", "import.default", "import.path", "import.shared", "import.lazy",
    "export", "export.glob", "export.default", "export.whole",
    "callee", "type", "argument", "label", "super.call", "name.quoted", "tokens", "template", "ignore",
    "text.comment", "text.string", "text.markup", "text.key", "text.pattern_key",
})  # fmt: skip
COMPOUND_FORMS = frozenset({"same", "list", "tuple", "map", "generic", "index", "unwrap"})
_PARTS = frozenset({"inner", "argument"})
_OTHERS = frozenset({
    "name", "name.type", "property", "member", "object", "value", "element", "entered", "targets",
    "alias", "namespace", "region", "mixin", "arguments", "key", "within",
})  # fmt: skip
_KNOWN = _FORMS | _MAIN | _PARTS | _OTHERS

_NAME, _TYPE_NAME, _PROPERTY, _FORM, _WEAK_FORM, _KEEP, _PART, _CALLEE = range(8)
_ACTIONS = {"name": _NAME, "name.type": _TYPE_NAME, "property": _PROPERTY, "callee": _CALLEE}

Plan = tuple[tuple[int, str], ...]  # What to do with a pattern's captures: actions and their labels.
# Most matches have just these captures, and skip the general loop.
_PLAIN_NAME: Plan = ((_NAME, "name"),)
_PLAIN_MEMBER: Plan = ((_PROPERTY, "property"),)
_PLAIN_CALL: Plan = ((_WEAK_FORM, "call"), (_CALLEE, "callee"))
_PLAIN = {
    ("name",): _PLAIN_NAME,
    ("member", "object", "property"): _PLAIN_MEMBER,
    ("call", "callee"): _PLAIN_CALL,
}

# A property's node, its receiver, the id of the two together (0 if none), and the match unless that is plain.
Access = tuple[Node, Node | None, int, Match | None]


class Captures:
    """What the query found in one file. Nodes are keyed by their id."""

    def __init__(self, text: bytes, spec: LanguageSpec) -> None:
        self.text, self.spec = text, spec
        self.names: dict[int, Node] = {}
        self.type_names: set[int] = set()
        self.properties: dict[int, Access] = {}
        self.members: dict[int, int] = {}  # From a member expression to its property.
        self.callees: dict[int, Node] = {}
        self.calls: dict[int, Node] = {}  # From a callee to its call, if the match has nothing else.
        self.forms: dict[int, tuple[str, Match]] = {}
        self.parts: defaultdict[int, list[tuple[Node, bool]]] = defaultdict(list)  # Each with: is it a type?
        self.matches: defaultdict[str, list[Match]] = defaultdict(list)  # By main capture.
        self.vocabulary: set[str] = set()  # The captures that the query has, whether or not they matched.

    def nodes(self, capture: str) -> list[Node]:
        matches = self.matches.get(capture)
        return [node for match in matches for node in match[capture]] if matches else []


def capture(layers: Sequence[Layer], text: bytes) -> Captures:
    found = Captures(text, spec_of(layers[0].language))
    for layer in layers:
        query = load_query(layer.language, QUERY)
        assert query is not None
        cursor = QueryCursor(query)
        cursor.set_max_start_depth(MAX_DEPTH)
        plans, vocabulary = _plans(layer.language, query)
        found.vocabulary |= vocabulary
        name = spec_of(layer.language).nodes.name
        name_kind = load_grammar(layer.language).id_for_node_kind(name, True) if name else None
        _sort(cursor.matches(layer.root), plans, name_kind, found)
    return found


def _sort(
    matches: list[tuple[int, Match]], plans: list[Plan], name_kind: int | None, found: Captures
) -> None:
    names, forms, kept = found.names, found.forms, found.matches
    properties, members, callees, calls = found.properties, found.members, found.callees, found.calls
    matches.reverse()
    while matches:  # Taking each out frees it while it is still in the processor's cache.
        pattern, match = matches.pop()
        plan = plans[pattern]
        if plan is _PLAIN_NAME:
            node = match["name"][0]
            names[node.id] = node
        elif plan is _PLAIN_MEMBER:
            node, receiver, whole = match["property"][0], match["object"][0], match["member"][0].id
            key = members[whole] = node.id
            properties[key] = (node, receiver, whole, None)
            if name_kind and receiver.kind_id == name_kind:
                names[receiver.id] = receiver
        elif plan is _PLAIN_CALL:
            call, node = match["call"][0], match["callee"][0]
            forms.setdefault(call.id, ("call", match))
            key = node.id
            callees[key], calls[key] = node, call
            if name_kind and node.kind_id == name_kind:
                names[key] = node
        else:
            for action, label in plan:
                if label not in match:
                    continue
                if action == _KEEP:
                    kept[label].append(match)
                else:
                    _file(action, label, match, found)


def _file(action: int, label: str, match: Match, found: Captures) -> None:
    node = match[label][0]
    key = node.id
    if action == _FORM:
        found.forms[key] = (label, match)
    elif action == _PART:
        parts = found.parts[key]
        for part in match.get("inner", ()):
            parts.append((part, False))
        for part in match.get("argument", ()):
            parts.append((part, True))
    elif action == _WEAK_FORM:
        found.forms.setdefault(key, (label, match))
    elif action == _PROPERTY:
        whole = match["member"][0].id if "member" in match else 0
        found.properties[key] = (node, match["object"][0] if "object" in match else None, whole, match)
        if whole:
            found.members[whole] = key
    elif action == _CALLEE:
        for callee in match[label]:
            found.callees[callee.id] = callee
    else:
        found.names[key] = node
        if action == _TYPE_NAME:
            found.type_names.add(key)


@cache
def _plans(language: str, query: Query) -> tuple[list[Plan], set[str]]:
    """One for each pattern, and every capture. Deciding this once keeps the loop over matches short."""
    patterns = pattern_captures(language, QUERY, query)
    return [_PLAIN.get(labels) or _plan(language, labels) for labels in patterns], set().union(*patterns)


def _plan(language: str, labels: Sequence[str]) -> Plan:
    plan = []
    for label in labels:
        if label not in _KNOWN:
            raise ValueError(f"{language}/{QUERY}.scm: @{label} is no capture.{suggestion(label, _KNOWN)}")
        if label in _ACTIONS:
            plan.append((_ACTIONS[label], label))
        if label in _FORMS:
            plan.append((_WEAK_FORM if label in _WEAK_FORMS else _FORM, label))
        if label in COMPOUND_FORMS and _PARTS.intersection(labels):
            plan.append((_PART, label))
        if label in _MAIN:
            plan.append((_KEEP, label))
    return tuple(plan)
