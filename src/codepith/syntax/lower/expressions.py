"""Turns captured nodes into terms, putting in what each local stands for."""

import re
from collections.abc import Iterable, Sequence

from tree_sitter import Node

from codepith.facts import terms
from codepith.facts.terms import INSTANCE, ITEM, NOTHING, STEP, UNKNOWN
from codepith.syntax.lower.captures import Captured, Match
from codepith.syntax.lower.globs import Globs
from codepith.syntax.lower.scopes import NAMESPACE, Binding, Scope, Scopes
from codepith.syntax.spec import LanguageSpec

MAX_DEPTH = 80
MAX_TERM_LENGTH = 700
MAX_ALTERNATIVES = 8
MAX_SPECIAL_LENGTH = 24  # Of the term of a function in `special_calls`.
DOTTED_NAME = re.compile(r"(?!\d)[\w$]+(?:\.[\w$]+)*")
_UNSTORABLE = re.compile(r"[\x00-\x20]+")
_CONSTANT_FORMS = {
    "literal": terms.LITERAL,
    "nothing": NOTHING,
    "unknown": UNKNOWN,
    "global": terms.GLOBAL,
    "module.own": terms.OWN_MODULE,
}
_SELF_FORMS = {"self": terms.SELF, "self.type": terms.OWN_TYPE, "super": terms.SUPER}


def storable(text: str) -> str:
    """Without the characters that separate rows, fields and steps."""
    return text if text.isprintable() else _UNSTORABLE.sub(" ", text)


def _unquoted(text: str) -> str:
    return text[1:-1] if text.startswith(('"', "'", "`", "<")) else text


class _Words(dict[bytes, str]):
    def __missing__(self, raw: bytes) -> str:
        word = self[raw] = storable(raw.decode(errors="replace"))
        return word


class Expressions:
    def __init__(
        self, text: bytes, captured: Captured, scopes: Scopes, globs: Globs, spec: LanguageSpec
    ) -> None:
        self._text, self._captured, self._scopes, self._spec = text, captured, scopes, spec
        self.globs = globs
        self.roles: dict[int, str] = {}  # Of the name or property in which an expression ends.
        self.inner_scopes: dict[int, Scope] = {}  # Of function and type literals.
        self.groups: dict[str, int] = {}
        self.terms: dict[int, str] = {}
        self.words = _Words()
        self.fittings: dict[int, str] = {}  # For a callee, the step that picks among its overloads.
        self._depth = 0

    def text_of(self, node: Node) -> str:
        return self.words[self._text[node.start_byte : node.end_byte]]

    def count_arguments(self) -> None:
        for match in self._captured.facts["callee"]:
            if "arguments" in match and "call" in match:
                count = sum(not each.is_extra for each in match["arguments"][0].named_children)
                callee = match["callee"][0].id
                for key in (callee, self._captured.members.get(callee, callee)):
                    self.fittings[key] = f"{STEP}{terms.FITTING}{count}"

    def mark(self, keys: Iterable[int], role: str) -> None:
        """Gives a role to the names that these nodes stand for, unless they have one."""
        members, forms, claim = self._captured.members, self._captured.forms, self.roles.setdefault
        for key in keys:
            if key in members:
                claim(members[key], role)
            elif key in forms:
                self._mark_parts(key, role)
            else:
                claim(key, role)

    def _mark_parts(self, key: int, role: str) -> None:
        captured, pending = self._captured, [key]
        while pending:
            key = pending.pop()
            if key in captured.members:
                key = captured.members[key]
            elif key in captured.forms and key not in captured.properties:
                form, match = captured.forms[key]
                if form == "same":
                    pending.extend(part.id for part, is_type in captured.parts.get(key, ()) if not is_type)
                elif form == "generic" or (form == "index" and role != terms.CALLS):
                    pending.extend(node.id for node in match.get("object", ()))
            self.roles.setdefault(key, role)

    def term(self, node: Node) -> str:
        key = node.id
        term = self.terms.get(key)
        if term is None:
            if self._depth > MAX_DEPTH:
                return UNKNOWN
            self._depth += 1
            term = self.terms[key] = self._build(node, key)
            self._depth -= 1
        return term

    def instance(self, node: Node) -> str:
        return self.extend(self.term(node), STEP + INSTANCE)

    @staticmethod
    def extend(term: str, steps: str) -> str:
        if not steps or term in (UNKNOWN, NOTHING):
            return term
        return term + steps if len(term) < MAX_TERM_LENGTH else UNKNOWN

    def _build(self, node: Node, key: int) -> str:
        captured = self._captured
        if key in captured.properties:
            return self._member(key)
        if key in captured.forms:
            form, match = captured.forms[key]
            return self._call(node, match) if form == "call" else self._form(node, form, match)
        if key in captured.members:
            return self.term(captured.properties[captured.members[key]][0])
        if key in captured.names:
            return self.name(self.text_of(node), node.start_byte, self.space_of(key))
        if node.type in self._spec.nodes.literals:
            return terms.LITERAL
        return NOTHING if node.type in self._spec.nodes.nulls else UNKNOWN

    def space_of(self, key: int) -> str:
        role = self.roles.get(key)
        if role in (terms.TYPES, terms.EXTENDS) or key in self._captured.type_names:
            return terms.TYPE_NAME
        return terms.CALLED_NAME if role == terms.CALLS else terms.VALUE_NAME

    def name(self, name: str, offset: int, space: str) -> str:
        scope = self._scopes.at(offset)
        bindings = self._scopes.reaching(name, scope, offset, space)
        return self.bound(bindings) if bindings else f"{space}{self.globs.context(scope, offset)}:{name}"

    def is_symbol(self, offset: int) -> bool:
        return self._text.startswith(b":", offset)

    def _member(self, key: int) -> str:
        node, receiver, _, match = self._captured.properties[key]
        head = self.term(receiver) if receiver else self._own(terms.SELF, node)
        if match and "type" in match and match["type"][0] == receiver:
            head = self.extend(head, STEP + INSTANCE)
        if match and len(match["property"]) > 1:
            name = "".join(map(self.text_of, match["property"]))
        else:
            name = self.text_of(node).removeprefix(":")  # A symbol, as in `map(&:total)`.
        tag = terms.CALLED_MEMBER if self.roles.get(key) == terms.CALLS else terms.MEMBER
        tag = terms.NAMESPACE if match and "namespace" in match else tag
        return f"{head if len(head) < MAX_TERM_LENGTH else UNKNOWN}{STEP}{tag}{name}"

    def _own(self, root: str, node: Node) -> str:
        scope = self._scopes.at(node.start_byte)
        if root == terms.SELF and (receiver := self.globs.receiver(scope)):
            return self.term(receiver)
        return f"{root}{scope.self_ordinal}" if scope.self_ordinal >= 0 else UNKNOWN

    def module_around(self, node: Node, is_outer: bool) -> str:
        """The innermost module, or the one that holds it. A file is a module too."""
        around = [terms.OWN_MODULE, f"{terms.MODULE}super"]
        scope: Scope | None = self._scopes.at(node.start_byte)
        while scope is not None:
            if scope.kind == NAMESPACE:
                around.insert(-2, f"{terms.DECLARED}{scope.ordinal}")
            scope = scope.parent
        return around[is_outer]

    def _call(self, node: Node, match: Match) -> str:
        if "generic" in match:
            return self.extend(self.term(match["generic"][0]), STEP + terms.CALL)
        if "callee" not in match:
            return UNKNOWN
        callee = match["callee"][0]
        term = self.terms.get(callee.id) or self.term(callee)
        if (
            self._spec.library.special_calls
            and len(term) < MAX_SPECIAL_LENGTH
            and (meaning := self._spec.library.special_calls.get(self.text_of(callee)))
        ):
            return self._special_call(node, meaning)
        return self.extend(term, self.fittings.get(callee.id, "") + STEP + terms.CALL)

    def _form(self, node: Node, form: str, match: Match) -> str:
        if form in _CONSTANT_FORMS:
            return _CONSTANT_FORMS[form]
        if form in _SELF_FORMS:
            return self._own(_SELF_FORMS[form], node)
        if form == "module":
            return terms.MODULE + _unquoted(self.text_of(node))
        if form in ("module.inner", "module.outer"):
            return self.module_around(node, form == "module.outer")
        if form == "typeof":
            return self.extend(self.term(match["value"][0]), STEP + terms.EVALUATE)
        if form == "name.quoted":
            return self.quoted(self.text_of(node), node.start_byte)
        if form in ("function", "function.free"):
            scope = self.inner_scopes.get(node.id)
            if scope is None:
                return UNKNOWN
            return self.group(terms.FUNCTION, [self.result(scope), *self.parameter_types(scope)])
        if form in ("anonymous", "object.literal"):
            inside = self.inner_scopes.get(node.id)
            return f"{terms.DECLARED}{inside.ordinal}{STEP}{terms.CALL}" if inside else UNKNOWN
        return self._compound(node, form, match)

    def _special_call(self, call: Node, meaning: str) -> str:
        if meaning == "super":
            return self._own(terms.SUPER, call)
        arguments = call.named_children[-1].named_children
        first = self.term(arguments[0]) if arguments else terms.LITERAL
        if meaning == "type":
            return terms.OWN_TYPE + first[1:] if first[0] == terms.SELF and STEP not in first else UNKNOWN
        return self.extend(first, STEP + INSTANCE) if meaning == "cast" else first

    def _compound(self, node: Node, form: str, match: Match) -> str:
        found = self._captured.parts.get(node.id, ())
        parts = [self.instance(part) if is_type else self.term(part) for part, is_type in found]
        if form == "same":
            return self.union(parts) if parts else UNKNOWN
        if form == "unwrap":
            return self.extend(self.union(parts), STEP + terms.UNWRAP)
        if form == "list":
            return self.group(terms.LIST, [self.union(parts) if parts else UNKNOWN])
        if form == "tuple":
            return parts[0] if len(parts) == 1 else self.group(terms.TUPLE, parts)
        arguments = self.group(terms.TUPLE, parts) if parts else ""
        step = terms.APPLY if form == "generic" else terms.INDEX
        return self.extend(self.term(match["object"][0]), STEP + step + arguments)

    def quoted(self, text: str, offset: int, space: str = terms.TYPE_NAME) -> str:
        """A dotted name that has no nodes of its own."""
        text = text.removesuffix("| None").strip()
        if not DOTTED_NAME.fullmatch(text):
            return UNKNOWN
        first, *rest = text.split(".")
        return self.name(first, offset, space) + "".join(STEP + terms.MEMBER + name for name in rest)

    def bound(self, bindings: Sequence[Binding]) -> str:
        if len(bindings) == 1:
            return bindings[0].term or self.held(bindings[0])
        return self.union(map(self.held, bindings))

    def held(self, binding: Binding) -> str:
        if not binding.term:
            binding.term = UNKNOWN  # For a binding that depends on itself.
            term = self.instance(binding.type) if binding.type else NOTHING
            if term == NOTHING and binding.value:
                term = self.extend(self.term(binding.value), binding.steps)
            if binding.narrows:
                term = self.group(terms.NARROWED, [term, self.bound(binding.narrows)])
            binding.term = term
        return binding.term

    def result(self, scope: Scope) -> str:
        """What a function returns, or "" if it does not say."""
        if scope.returns:
            return self.instance(scope.returns)
        if scope.yielded:
            return self.group(terms.GENERATOR, [self.union(map(self.term, scope.yielded))])
        return self.union(map(self.term, scope.returned)) if scope.returned else ""

    def parameter_types(self, scope: Scope) -> list[str]:
        """Only a language with `@callback` has a use for these."""
        if not self._captured.has_callbacks:
            return []
        return [self.instance(each.type) if each.type else UNKNOWN for each in scope.parameters]

    def union(self, alternatives: Iterable[str]) -> str:
        distinct = [term for term in dict.fromkeys(alternatives) if term != NOTHING]
        if len(distinct) > MAX_ALTERNATIVES:
            distinct[MAX_ALTERNATIVES:] = [UNKNOWN]
        return (
            self.group(terms.UNION, distinct) if len(distinct) > 1 else distinct[0] if distinct else NOTHING
        )

    def group(self, tag: str, items: Sequence[str]) -> str:
        return f"{terms.GROUP}{self.groups.setdefault(tag + ITEM.join(items), len(self.groups))}"
