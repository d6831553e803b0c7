"""A file's declarations and their scopes: one for each symbol, and one for each type that has no name."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tree_sitter import Node

from codepith.facts.paths import FILE_SCOPE, AccessPath, DeclarationRef
from codepith.facts.records import IMPORT_KIND, Flag
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, VALUE_KINDS, Kind, Symbol
from codepith.syntax.constructors import is_constructor
from codepith.syntax.lower.bindings import Binding
from codepith.syntax.lower.captures import Captures
from codepith.syntax.lower.scopes import Scope, ScopeKind, Scopes

_SCOPE_KINDS: dict[str, ScopeKind] = {
    **dict.fromkeys(CALLABLE_KINDS, "function"),
    **dict.fromkeys(TYPE_KINDS | {Kind.EXTENSION}, "type"),
    Kind.MODULE: "namespace",
}
_OWNABLE_KINDS = (CALLABLE_KINDS | VALUE_KINDS) - {Kind.TEST}
_MEMBER_KINDS = frozenset({Kind.METHOD, Kind.FIELD, Kind.MEMBER})
_NOT_FOUND_IN_PARENT = frozenset({Flag.LOCAL, Flag.OUT_OF_LINE, Flag.NAMED_AS_TYPE})
_FLAG_CAPTURES = {
    "getter": Flag.GETTER,
    "provider": Flag.PROVIDER,
    "extension_method": Flag.EXTENSION_METHOD,
    "macro": Flag.MACRO,
}
# Each lookup of an enum's member is a call, and these are wanted for every symbol.
_TEST, _METHOD = Kind.TEST, Kind.METHOD


class Draft:
    """A `Declaration` while it is still being filled in."""

    __slots__ = ("bases", "bindings", "flags", "inside", "kind", "name", "ordinal", "owner", "parent")

    def __init__(self, ordinal: int, name: str, kind: str, parent: int) -> None:
        self.ordinal, self.name, self.kind, self.parent = ordinal, name, kind, parent
        self.flags: set[Flag] = set()
        self.owner: AccessPath | None = None
        self.bases: tuple[AccessPath, ...] = ()
        self.bindings: list[Binding] = []
        self.inside: Scope | None = None


class Declarations:
    def __init__(self, captures: Captures, symbols: Sequence[Symbol], offsets: Sequence[int]) -> None:
        """`offsets` holds where each symbol's name starts."""
        self.captures, self.spec = captures, captures.spec
        self.drafts = [Draft(each.ordinal, each.name, each.kind, each.parent) for each in symbols]
        self.named_at = dict(zip(offsets, self.drafts, strict=True))
        self.members: dict[tuple[int, str], Draft] = {}  # By parent and name.
        self.owner_names: dict[int, str] = {}  # For the name at an offset: `Cart` for `Cart::total`.
        self.literal_scopes: dict[int, Scope] = {}  # By node: the inside of a function or a type literal.
        self.scopes = self._build_scopes(symbols, offsets)
        is_static = self.spec.types.static
        parents = [_naming_parent(each, symbols) if is_static else each.parent for each in symbols]
        owners = [_owner_name(each, symbols, parent) for each, parent in zip(symbols, parents, strict=True)]
        self._set_contexts(owners)
        for symbol, offset, owner, parent in zip(symbols, offsets, owners, parents, strict=True):
            self._place(symbol, offset, owner)
            if parent != symbol.parent:
                self._lift(self.drafts[symbol.ordinal], parent)
        self._flag_by_signature(symbols)
        self._flag_by_capture(symbols)

    def synthesise(self, name: str, kind: str, parent: int) -> Draft:
        """Adds a declaration that is no symbol, such as an import or a field that is only assigned."""
        draft = Draft(len(self.drafts), name, kind, parent)
        draft.flags.add(Flag.SYNTHETIC)
        self.drafts.append(draft)
        if name:
            self.members.setdefault((parent, name), draft)
        return draft

    def _build_scopes(self, symbols: Sequence[Symbol], offsets: Sequence[int]) -> Scopes:
        captures, scopes = self.captures, []
        for symbol, draft in zip(symbols, self.drafts, strict=True):
            if kind := _SCOPE_KINDS.get(symbol.kind):
                draft.inside = Scope(symbol.start, symbol.end, kind, draft.ordinal)
                scopes.append(draft.inside)
        # A namespace's body may be the same kind of node as any other block.
        namespace_ends = {scope.end for scope in scopes if scope.kind == "namespace"}
        self._add_literal_scopes(sorted(offsets))
        scopes += self.literal_scopes.values()
        blocks = [Scope(node.start_byte, node.end_byte, "block") for node in captures.nodes("scope")]
        scopes += [block for block in blocks if block.end not in namespace_ends]
        return Scopes(scopes, captures)

    def _add_literal_scopes(self, name_offsets: Sequence[int]) -> None:
        for node in self._literals("function") + self._literals("function.free"):
            self.literal_scopes[node.id] = Scope(node.start_byte, node.end_byte, "function")
        # A local `impl` block has no `@local` name to tell that it is a symbol.
        block_ends = {each.inside.end for each in self.drafts if each.kind == Kind.EXTENSION and each.inside}
        types = [node for node in self._literals("anonymous") if node.end_byte not in block_ends]
        # Most object literals are data. One is a type only if something is defined in it.
        for node in self.captures.nodes("object.literal"):
            following = bisect_left(name_offsets, node.start_byte)
            if following < len(name_offsets) and name_offsets[following] < node.end_byte:
                types.append(node)
        for node in types:
            if node.id not in self.literal_scopes:
                draft = self.synthesise("", Kind.CLASS, FILE_SCOPE)
                draft.flags.add(Flag.LOCAL)
                draft.inside = Scope(node.start_byte, node.end_byte, "type", draft.ordinal)
                self.literal_scopes[node.id] = draft.inside

    def _literals(self, capture: str) -> list[Node]:
        """The captured nodes, less those that turn out to be symbols and so have their scopes already."""
        return [
            match[capture][0]
            for match in self.captures.matches[capture]
            if not (name := match.get("local") or match.get("local.member"))
            or name[0].start_byte not in self.named_at
        ]

    def _set_contexts(self, owners: Sequence[str]) -> None:
        """Tells each scope what `self` is in it, and where the search for a free name starts."""
        sees_members = self.spec.scopes.members_in_scope == "all"
        free_functions = {self.literal_scopes[node.id] for node in self._literals("function.free")}
        extensions = {self.scopes.at(node.start_byte) for node in self.captures.nodes("receiver")}
        symbol_count = len(owners)
        for scope in self.scopes.ordered:
            parent, ordinal = scope.parent, scope.ordinal
            assert parent is not None
            scope.holder = ordinal if ordinal >= 0 else parent.holder
            scope.context, scope.self_ordinal = parent.context, parent.self_ordinal
            if ordinal >= symbol_count:
                self.drafts[ordinal].parent = parent.holder
            is_out_of_line = 0 <= ordinal < symbol_count and (owners[ordinal] or scope in extensions)
            if scope.kind == "type" or is_out_of_line:
                scope.self_ordinal = ordinal
                if sees_members or (scope.kind != "type" and self.spec.modules.outer_namespaces):
                    scope.context = ordinal
            elif scope.kind == "namespace":
                scope.context = ordinal
                if sees_members:
                    scope.self_ordinal = ordinal
            elif scope in free_functions and not _is_type_or_method(parent):
                scope.self_ordinal = -1

    def _place(self, symbol: Symbol, offset: int, owner: str) -> None:
        """Decides how a symbol's name is found: as a member of its parent or owner, as a local, or not at all."""
        draft, kind = self.drafts[symbol.ordinal], symbol.kind
        around = draft.inside.parent if draft.inside else self.scopes.at(offset)
        assert around is not None
        if kind in OUTLINE_KINDS or not draft.name.isprintable() or self._is_titled(draft, offset):
            draft.name = ""
            draft.flags.add(Flag.LOCAL)
            return
        if kind == Kind.COMPONENT:  # Only its file's default export leads to it.
            draft.flags.add(Flag.LOCAL)
            return
        parent_kind = self.drafts[draft.parent].kind if draft.parent >= 0 else ""
        if kind == Kind.EXTENSION and symbol.is_local:
            draft.parent = around.holder
        elif owner:
            self.owner_names[offset] = owner
            draft.flags.add(Flag.OUT_OF_LINE)
        elif not around.is_local and not (parent_kind in VALUE_KINDS and around.holder < draft.parent):
            draft.parent = around.holder
        elif kind not in _MEMBER_KINDS and not (parent_kind in VALUE_KINDS and around.kind == "file"):
            draft.parent = around.holder
            draft.flags.add(Flag.LOCAL)
            if kind != _TEST:
                draft.flags.add(Flag.BOUND)
                _bind(draft, around, symbol.start if symbol.is_local else around.start, is_early=True)
            return
        elif parent_kind not in VALUE_KINDS and parent_kind not in TYPE_KINDS:
            draft.flags.add(Flag.LOCAL)
            return
        is_in_named_type = owner or (draft.parent >= 0 and self.drafts[draft.parent].name)
        if kind == _METHOD and is_in_named_type and is_constructor(symbol):
            draft.flags.add(Flag.CONSTRUCTOR)
            if symbol.name not in self.spec.methods.constructors:
                draft.flags.add(Flag.NAMED_AS_TYPE)
        if draft.flags.isdisjoint(_NOT_FOUND_IN_PARENT):
            self.members.setdefault((draft.parent, draft.name), draft)
        if around.kind == "type" and self.spec.scopes.members_in_scope == "class_body":
            text = self.captures.text
            is_annotation = (
                kind in VALUE_KINDS and not draft.inside and b"=" not in text[symbol.start : symbol.end]
            )
            if not is_annotation:  # With no value, it binds nothing.
                _bind(draft, around, symbol.end)

    def _is_titled(self, test: Draft, offset: int) -> bool:
        """A test that a call describes, as `it("pays", …)` or `describe(Cart)`, declares no name."""
        if test.kind != _TEST or test.inside is None:
            return False
        is_quoted = any(quote in self.captures.text[offset - 1 : offset + 1] for quote in b"\"'`")
        pattern = self.spec.tests.titles
        return is_quoted or " " in test.name or bool(pattern and re.match(pattern, test.name))

    def _lift(self, draft: Draft, parent: int) -> None:
        """Moves a C enumerator or a companion's member to where it is named. An alias stays behind."""
        if draft.parent != parent and draft.flags.isdisjoint(_NOT_FOUND_IN_PARENT):
            if self.drafts[draft.parent].kind != Kind.TYPE:
                alias = self.synthesise(draft.name, IMPORT_KIND, draft.parent)
                alias.bindings.append(Binding(0, "direct", DeclarationRef(draft.ordinal)))
            draft.parent = parent

    def _flag_by_signature(self, symbols: Sequence[Symbol]) -> None:
        spec = self.spec
        patterns = {Flag.PRIVATE: spec.visibility.private, Flag.OVERRIDE: spec.methods.override_marker}
        for flag, pattern in patterns.items():
            search = re.compile(pattern).search
            for symbol in symbols if pattern else ():
                if search(symbol.signature):
                    self.drafts[symbol.ordinal].flags.add(flag)
        for symbol in symbols if spec.modules.namespaces else ():
            if self.captures.text.endswith(b";", 0, symbol.end):
                self.drafts[symbol.ordinal].flags.add(Flag.PROTOTYPE)

    def _flag_by_capture(self, symbols: Sequence[Symbol]) -> None:
        for capture, flag in _FLAG_CAPTURES.items():
            for node in self.captures.nodes(capture):
                scope = self.scopes.at(node.start_byte)
                if draft := self.named_at.get(node.start_byte):
                    draft.flags.add(flag)
                elif scope.kind == "function" and scope.ordinal >= 0:
                    self.drafts[scope.ordinal].flags.add(flag)
        for modifier in self.captures.nodes("variant") if symbols else ():
            symbol = symbols[bisect_right(symbols, modifier.start_byte, key=lambda each: each.start) - 1]
            if symbol.start <= modifier.start_byte < symbol.end:
                self.drafts[symbol.ordinal].flags.add(Flag.VARIANT)


def _bind(draft: Draft, scope: Scope, start: int, *, is_early: bool = False) -> None:
    binding = Binding(start, "direct", DeclarationRef(draft.ordinal))
    binding.is_early = is_early
    scope.bind(draft.name, binding)


def _is_type_or_method(scope: Scope) -> bool:
    if scope.kind != "function" or scope.ordinal < 0 or scope.parent is None:
        return scope.kind == "type"
    return scope.parent.kind == "type" or scope.self_ordinal == scope.ordinal


def _naming_parent(symbol: Symbol, symbols: Sequence[Symbol]) -> int:
    """The nearest parent that is part of the symbol's qualified name."""
    parent = symbol.parent
    while parent >= 0 and not symbol.qualified.startswith(f"{symbols[parent].qualified}."):
        parent = symbols[parent].parent
    return parent


def _owner_name(symbol: Symbol, symbols: Sequence[Symbol], parent: int) -> str:
    """`Cart` for a `total` that is declared outside it, as `Cart::total` or with a receiver."""
    if symbol.kind not in _OWNABLE_KINDS:
        return ""
    start = len(symbols[parent].qualified) + 1 if parent >= 0 else 0
    owner = symbol.qualified[start : -len(symbol.name) - 1]
    return owner if owner.isprintable() else ""
