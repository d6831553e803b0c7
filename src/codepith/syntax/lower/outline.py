"""Lays out a file's declarations and scopes: its definitions, and the types that have no name."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from tree_sitter import Node

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, VALUE_KINDS, Definition, Kind
from codepith.syntax.lower.captures import Captured
from codepith.syntax.lower.scopes import (
    BLOCK,
    DIRECT,
    FILE,
    FUNCTION,
    NAMESPACE,
    TYPE,
    Binding,
    Scope,
    Scopes,
)
from codepith.syntax.spec import LanguageSpec

_SCOPE_KINDS: dict[str, int] = (
    dict.fromkeys(CALLABLE_KINDS, FUNCTION)
    | dict.fromkeys(TYPE_KINDS | {Kind.EXTENSION}, TYPE)
    | {Kind.MODULE: NAMESPACE}
)
_OWNABLE_KINDS = (CALLABLE_KINDS | VALUE_KINDS) - {Kind.TEST}
_MEMBER_KINDS = frozenset({Kind.METHOD, Kind.FIELD, Kind.MEMBER})


class Declaration:
    """A row of the head, in the making."""

    __slots__ = ("bases", "bindings", "flags", "inside", "key", "kind", "name", "ordinal", "owner", "parent")

    def __init__(self, ordinal: int, name: str, kind: str, parent: int, flags: str = "") -> None:
        self.ordinal, self.name, self.kind, self.parent, self.flags = ordinal, name, kind, parent, flags
        self.key = f"{parent}.{name}"
        self.owner = ""  # As written, until the head makes a term of it.
        self.bases: list[str] = []
        self.bindings: list[Binding] = []
        self.inside: Scope | None = None


class Outline:
    def __init__(
        self,
        text: bytes,
        definitions: Sequence[Definition],
        offsets: Sequence[int],
        captured: Captured,
        spec: LanguageSpec,
    ) -> None:
        """`offsets` holds where each definition's name starts."""
        self.spec = spec
        self.declarations = [
            Declaration(ordinal, each.name, each.kind, each.parent)
            for ordinal, each in enumerate(definitions)
        ]
        self.named_at = dict(zip(offsets, self.declarations, strict=True))
        self.members: dict[str, Declaration] = {}
        self.inner_scopes: dict[int, Scope] = {}
        scopes = []
        for definition, declaration in zip(definitions, self.declarations, strict=True):
            if definition.kind in _SCOPE_KINDS:
                kind = _SCOPE_KINDS[definition.kind]
                declaration.inside = Scope(definition.start, definition.end, kind, declaration.ordinal)
                scopes.append(declaration.inside)
        scopes += self._literal_scopes(captured, definitions, offsets)
        # A namespace's body may be the same kind of node as any other block.
        namespace_ends = {scope.end for scope in scopes if scope.kind == NAMESPACE}
        blocks = [Scope(node.start_byte, node.end_byte, BLOCK) for node in captured.nodes("scope")]
        scopes += [block for block in blocks if block.end not in namespace_ends]
        self.scopes = Scopes(scopes, captured.nodes("branch"), spec)
        self.scopes.loops = captured.nodes("loop")
        named_in = [
            _named_in(each, definitions) if spec.types.static else each.parent for each in definitions
        ]
        owners = [
            _owner_of(each, definitions, parent) for each, parent in zip(definitions, named_in, strict=True)
        ]
        self._inherit(
            owners,
            {self.inner_scopes[node.id] for node in self._undefined(captured, "function.free")},
            {self.scopes.at(node.start_byte) for node in captured.nodes("receiver")},
        )
        for definition, declaration, offset, owner in zip(
            definitions, self.declarations, offsets, owners, strict=False
        ):
            self._place(declaration, offset, definition.end, owner, text)
            if spec.visibility.private or spec.modules.namespaces:
                self._flag(declaration, definition, text)
            if (parent := named_in[declaration.ordinal]) != definition.parent:
                self._lift(declaration, parent)

    def _lift(self, declaration: Declaration, parent: int) -> None:
        """Moves a C enumerator or a companion's member to where it is named. An alias stays behind."""
        if declaration.key == f"{declaration.parent}.{declaration.name}" and declaration.parent != parent:
            if self.declarations[declaration.parent].kind != Kind.TYPE:
                alias = self.imply(declaration.name, blob.IMPORT_KIND, declaration.parent)
                alias.bindings.append(Binding(0, DIRECT, f"{terms.DECLARED}{declaration.ordinal}"))
            declaration.parent, declaration.key = parent, f"{parent}.{declaration.name}"

    def imply(self, name: str, kind: str, parent: int) -> Declaration:
        """Adds a declaration that is no symbol, such as an import or a field that is only assigned."""
        declaration = Declaration(len(self.declarations), name, kind, parent, blob.IMPLIED)
        self.declarations.append(declaration)
        if name:
            self.members.setdefault(declaration.key, declaration)
        return declaration

    def _literal_scopes(
        self, captured: Captured, definitions: Sequence[Definition], offsets: Sequence[int]
    ) -> list[Scope]:
        for node in self._undefined(captured, "function") + self._undefined(captured, "function.free"):
            self.inner_scopes[node.id] = Scope(node.start_byte, node.end_byte, FUNCTION)
        ordered = sorted(offsets)
        literals = self._undefined(captured, "anonymous")
        # Most object literals are data. One is a type only if something is defined in it.
        for node in captured.nodes("object.literal"):
            following = bisect_left(ordered, node.start_byte)
            if following < len(ordered) and ordered[following] < node.end_byte:
                literals.append(node)
        for node in literals:
            if node.id not in self.inner_scopes:
                declaration = self.imply("", Kind.CLASS, -1)
                declaration.key = blob.LOCAL_KEY
                declaration.inside = Scope(node.start_byte, node.end_byte, TYPE, declaration.ordinal)
                self.inner_scopes[node.id] = declaration.inside
        return list(self.inner_scopes.values())

    def _undefined(self, captured: Captured, fact: str) -> list[Node]:
        """Without the nodes that turn out to be definitions, which have their scopes already."""
        return [
            match[fact][0]
            for match in captured.facts[fact]
            if not (name := match.get("local") or match.get("local.member"))
            or name[0].start_byte not in self.named_at
        ]

    def _inherit(self, owners: Sequence[str], free_functions: set[Scope], extensions: set[Scope]) -> None:
        bare_members = self.spec.scopes.members_in_scope == "all"
        for scope in self.scopes.ordered:
            parent, ordinal = scope.parent, scope.ordinal
            assert parent is not None
            scope.holder = ordinal if ordinal >= 0 else parent.holder
            scope.context, scope.self_ordinal = parent.context, parent.self_ordinal
            if ordinal >= len(owners):
                self.declarations[ordinal].parent = parent.holder
            if scope.kind == TYPE or (
                0 <= ordinal < len(owners) and (owners[ordinal] or scope in extensions)
            ):
                scope.self_ordinal = ordinal
                if bare_members or (scope.kind != TYPE and self.spec.modules.outer_namespaces):
                    scope.context = str(ordinal)
            elif scope.kind == NAMESPACE:
                scope.context = str(ordinal)
                if bare_members:
                    scope.self_ordinal = ordinal
            elif scope in free_functions and not self._is_method(parent):
                scope.self_ordinal = -1

    def _is_method(self, scope: Scope) -> bool:
        if scope.kind == TYPE:
            return True
        if scope.kind != FUNCTION or scope.ordinal < 0 or scope.parent is None:
            return False
        return scope.parent.kind == TYPE or scope.self_ordinal == scope.ordinal

    def _place(self, declaration: Declaration, offset: int, end: int, owner: str, text: bytes) -> None:
        around = declaration.inside.parent if declaration.inside else self.scopes.at(offset)
        assert around is not None
        parent = self.declarations[declaration.parent] if declaration.parent >= 0 else None
        name, kind = declaration.name, declaration.kind
        if kind in OUTLINE_KINDS or not name.isprintable() or self._is_titled(declaration, offset, text):
            declaration.key, declaration.name = blob.LOCAL_KEY, ""
            return
        if owner:
            declaration.owner = owner
        elif around.kind in (FILE, NAMESPACE, TYPE) and not (
            parent and parent.kind in VALUE_KINDS and around.holder < parent.ordinal
        ):
            declaration.parent = around.holder
        elif kind not in _MEMBER_KINDS and not (
            parent and parent.kind in VALUE_KINDS and around.kind == FILE
        ):
            declaration.parent, declaration.key = around.holder, blob.LOCAL_KEY
            if kind != Kind.TEST:
                declaration.flags += blob.BOUND
                self._bind(declaration, around, around.start)
            return
        elif not (parent and (parent.kind in VALUE_KINDS or parent.kind in TYPE_KINDS)):
            declaration.key = blob.LOCAL_KEY
            return
        type_name = owner.rpartition(".")[2]
        if (
            not owner
            and declaration.parent >= 0
            and self.declarations[declaration.parent].kind != Kind.MODULE
        ):
            type_name = self.declarations[declaration.parent].name
        named_as_type = name == type_name and self.spec.scopes.members_in_scope == "all"
        if type_name and kind in CALLABLE_KINDS and (named_as_type or name in self.spec.methods.constructors):
            declaration.flags += blob.CONSTRUCTS
            name = blob.CONSTRUCTOR if named_as_type else name
        declaration.key = blob.OWNED_KEY + name if owner else f"{declaration.parent}.{name}"
        self.members.setdefault(declaration.key, declaration)
        if around.kind == TYPE and self.spec.scopes.members_in_scope == "class_body":
            self._bind(declaration, around, end)

    def _is_titled(self, declaration: Declaration, offset: int, text: bytes) -> bool:
        """A test that a call describes, as `it("pays", …)` or `describe(Cart)`, declares no name."""
        if declaration.kind != Kind.TEST or declaration.inside is None:
            return False
        is_quoted = any(quote in text[offset - 1 : offset + 1] for quote in b"\"'`")
        pattern = self.spec.tests.titles
        return is_quoted or " " in declaration.name or bool(pattern and re.match(pattern, declaration.name))

    @staticmethod
    def _bind(declaration: Declaration, scope: Scope, start: int) -> None:
        binding = Binding(start, DIRECT, f"{terms.DECLARED}{declaration.ordinal}")
        scope.bindings.setdefault(declaration.name, []).append(binding)

    def _flag(self, declaration: Declaration, definition: Definition, text: bytes) -> None:
        if self.spec.visibility.private and re.search(self.spec.visibility.private, definition.signature):
            declaration.flags += blob.PRIVATE
        if self.spec.methods.override_marker and re.search(
            self.spec.methods.override_marker, definition.signature
        ):
            declaration.flags += blob.OVERRIDING
        if self.spec.types.platform_variant and re.search(
            self.spec.types.platform_variant, definition.signature
        ):
            declaration.flags += blob.TWIN
        if self.spec.modules.namespaces and text[definition.end - 1 : definition.end] == b";":
            declaration.flags += blob.PROTOTYPE


def _named_in(definition: Definition, definitions: Sequence[Definition]) -> int:
    """The nearest parent that is part of the definition's qualified name."""
    parent = definition.parent
    while parent >= 0 and not definition.qualified.startswith(f"{definitions[parent].qualified}."):
        parent = definitions[parent].parent
    return parent


def _owner_of(definition: Definition, definitions: Sequence[Definition], parent: int) -> str:
    """`Cart` for a `total` that is declared outside it, as `Cart::total` or with a receiver."""
    if definition.kind not in _OWNABLE_KINDS:
        return ""
    start = len(definitions[parent].qualified) + 1 if parent >= 0 else 0
    owner = definition.qualified[start : -len(definition.name) - 1]
    return owner if owner.isprintable() else ""
