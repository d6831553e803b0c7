"""The binder: gives each binding to its scope, or to the declaration that it describes."""

import re
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from codepith.facts import paths
from codepith.facts.paths import FILE_SCOPE, UNKNOWN
from codepith.facts.records import DEFAULT_EXPORT, IMPORT_KIND, Flag, Role
from codepith.model import Kind
from codepith.syntax.lower.bindings import Binding, bindings_of
from codepith.syntax.lower.captures import Match
from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.expectations import Expectations
from codepith.syntax.lower.expressions import Expressions
from codepith.syntax.lower.fields import bind_fields
from codepith.syntax.lower.functions import describe_functions
from codepith.syntax.lower.scopes import Scope


class LocalMember(NamedTuple):
    """A method or nested type of a type that is no symbol, such as an anonymous class."""

    name: str
    offset: int
    parent: int


class Binder:
    def __init__(self, declarations: Declarations, expressions: Expressions) -> None:
        self._captures = captures = declarations.captures
        self._declarations, self._expressions = declarations, expressions
        self._scopes, self._spec = declarations.scopes, declarations.spec
        self._uninitialised = {node.id for node in captures.nodes("uninitialised")}
        self._members = {node.id for node in captures.nodes("bind.member")}
        # The offsets of names that are no occurrences, since they declare something or are ignored.
        extension = Kind.EXTENSION
        self.claimed = {
            at for at, each in declarations.named_at.items() if each.kind != extension and each.name
        }
        self.claimed.update(node.start_byte for node in captures.nodes("ignore"))
        # These declare a name and are occurrences too.
        self.injected: list[tuple[str, Binding]] = []
        self.imported: list[tuple[str, Binding]] = []
        self.local_members: list[LocalMember] = []
        self.expectations = Expectations(declarations, expressions)

    def bind_all(self) -> None:
        describe_functions(self._declarations)
        self._bind_imports()
        self._bind_local_definitions()
        self._bind_variables()
        self._hide_parameters_from_heads()
        self._bind_own_names()
        self._note_narrowings()
        self._bind_type_parameters()
        self.expectations.type_callbacks()
        bind_fields(self._declarations, self._expressions)

    def _bind_imports(self) -> None:
        for capture in ("import", "import.default"):
            for match in self._import_matches(capture):
                node = match[capture][0]
                written = match["alias"][0] if "alias" in match else node
                name, scope = self._expressions.text_of(written), self._scopes.at(node.start_byte)
                binding = Binding(written.start_byte, "direct")
                binding.value, binding.is_early = match.get("value", [node])[0], True
                if capture == "import.default":
                    binding.steps = (partial(paths.Member, name=DEFAULT_EXPORT),)
                if binding.value.id not in self._captures.names or binding.value != written:
                    self.claimed.add(written.start_byte)
                if written.id in self._captures.forms:
                    # A module that is bound by its own name: `import "net/http"`.
                    name = _module_name(name)
                self.imported.append((name, binding))
                if draft := self._declarations.named_at.get(written.start_byte):
                    draft.bindings.append(binding)
                    draft.kind = IMPORT_KIND
                elif scope.is_local:
                    scope.bind(name, binding)
                else:
                    self._declarations.synthesise(name, IMPORT_KIND, scope.holder).bindings.append(binding)

    def _import_matches(self, capture: str) -> list[Match]:
        """Where another pattern gives a name its `@value`, as for Rust's `#[path]`, that one counts."""
        matches = self._captures.matches[capture]
        given = {each[capture][0].id for each in matches if "value" in each}
        return [each for each in matches if "value" in each or each[capture][0].id not in given]

    def _bind_local_definitions(self) -> None:
        """Functions and types declared inside a function are no symbols."""
        declarations = self._declarations
        for capture in ("local", "local.member"):
            for match in self._captures.matches[capture]:
                node = match[capture][0]
                if node.start_byte in declarations.named_at:
                    continue
                self.claimed.add(node.start_byte)
                whole = (match.get("function") or match.get("function.free") or match["anonymous"])[0]
                name, inside = self._expressions.text_of(node), declarations.literal_scopes[whole.id]
                binding = Binding(whole.start_byte, "local_definition")
                if inside.kind == "type":
                    binding.path = paths.DeclarationRef(inside.ordinal)
                    declarations.drafts[inside.ordinal].name = name
                else:
                    binding.value = whole
                scope, binding.is_early = inside.parent, True
                assert scope is not None
                if scope.kind == "type":
                    kind = Kind.VARIABLE if inside.kind == "type" else Kind.METHOD
                    declarations.synthesise(name, kind, scope.ordinal).bindings.append(binding)
                    self.local_members.append(LocalMember(name, node.start_byte, scope.ordinal))
                elif capture == "local":
                    scope.bind(name, binding)

    def _bind_variables(self) -> None:
        captures, scopes, text_of = self._captures, self._scopes, self._expressions.text_of
        nonlocals = {(scopes.at(node.start_byte), text_of(node)) for node in captures.nodes("nonlocal")}
        hoisted = {node.id for node in captures.nodes("hoisted")}
        assigned = bindings_of("assign", self._captures)
        for capture in ("parameter", "bind", "bind.early", "bind.type"):
            for node, binding in bindings_of(capture, self._captures):
                if captures.forms.get(node.id, ("",))[0] == "pattern":
                    self._bind_pattern(node, binding, capture == "parameter")
                    continue
                scope, name = scopes.at(binding.start), text_of(node)
                if hoisted and node.id in hoisted:
                    binding.is_early = True
                    while scope.kind == "block" and scope.parent:
                        scope = scope.parent
                if nonlocals and (scope, name) in nonlocals:
                    assigned.append((node, binding))
                elif capture == "parameter":
                    self._bind_parameter(node, name, binding, scope)
                else:
                    binding.is_early |= capture != "bind"
                    self._declare(node, name, binding, scope, capture == "bind.type")
        for node, binding in assigned:
            self._assign(node, binding)

    def _hide_parameters_from_heads(self) -> None:
        """In `def parse(sql: str) -> sql.Statement`, the second `sql` is not the parameter."""
        for node in self._captures.nodes("parameters"):
            function = self._scopes.at(node.start_byte)
            end = max(node.end_byte, function.returns.end_byte if function.returns else 0)
            for bindings in function.bindings.values() if function.kind == "function" else ():
                if bindings[0].start < end:
                    bindings[0].after = end

    def _bind_pattern(self, node: Node, binding: Binding, is_parameter: bool) -> None:
        """A destructuring pattern has no name, but the names in it are members of its value."""
        self._expressions.patterns[node.id] = binding
        if is_parameter:
            self._scopes.at(binding.start).parameters.append(binding)
        if not binding.type and not binding.value:
            binding.path = UNKNOWN

    def _bind_parameter(self, node: Node, name: str, binding: Binding, function: Scope) -> None:
        self.claimed.add(binding.start)
        if self._captures.forms.get(node.id, ("",))[0] == "self":
            return  # It only gives the type of `this`, and takes no argument.
        function.parameters.append(binding)
        if function.is_local:
            function.bind(name, binding)
        if draft := self._declarations.named_at.get(binding.start):
            draft.bindings.append(binding)
        is_method = function.parent is not None and function.parent.kind == "type"
        is_self = is_method and name in self._spec.scopes.self_names
        if binding.type:
            # `def copy(self: T) -> T` gives the receiver's own type.
            text_of = self._expressions.text_of
            if not (is_self and function.returns and text_of(function.returns) == text_of(binding.type)):
                return
            self._expressions.paths[function.returns.id] = paths.SelfTypeRef(function.self_ordinal)
            binding.type = None
        binding.path = UNKNOWN  # A default is one value among whatever callers pass.
        # A static method's first parameter is captured as `@unknown`.
        is_receiver = is_method and len(function.parameters) == 1 and node.id not in self._captures.forms
        if is_self and is_receiver:
            binding.path = paths.SelfRef(function.self_ordinal)
        elif is_receiver and name in self._spec.scopes.class_names:
            binding.path = paths.SelfTypeRef(function.self_ordinal)
        elif not binding.value and self._is_injected(function):
            binding.kind, binding.path = "injected", paths.InjectedName(function.ordinal, name)
            self.injected.append((name, binding))

    def _is_injected(self, function: Scope) -> bool:
        """In a language with providers, they fill in the parameters of tests and of each other."""
        if function.ordinal < 0 or "provider" not in self._captures.vocabulary:
            return False
        draft, tests = self._declarations.drafts[function.ordinal], self._spec.tests.names
        return Flag.PROVIDER in draft.flags or bool(tests and re.match(tests, draft.name))

    def _declare(self, node: Node, name: str, binding: Binding, scope: Scope, is_type_alias: bool) -> None:
        declarations = self._declarations
        if not binding.value and not binding.type and node.id not in self._uninitialised:
            binding.path = UNKNOWN
        if draft := declarations.named_at.get(binding.start):
            if self._spec.nodes.declarator and draft.inside and draft.inside.kind == "function":
                draft.inside.returns = draft.inside.returns or binding.type
            elif draft.kind != IMPORT_KIND:
                draft.bindings.append(binding)
        elif binding.start in self.claimed:
            return
        elif scope.is_local:
            self.claimed.add(binding.start)
            if is_type_alias:
                binding.kind = "local_definition"
                self._scopes.type_aliases.setdefault(name, {}).setdefault(scope, []).append(binding)
            elif node.id not in self._members:  # As in `item as { size: number }`.
                scope.bind(name, binding)
        elif known := declarations.members.get((scope.holder, name)):
            known.bindings.append(binding)
            self._mark_written(node)
        else:
            self.claimed.add(binding.start)
            declarations.synthesise(name, Kind.VARIABLE, scope.holder).bindings.append(binding)

    def _assign(self, node: Node, binding: Binding) -> None:
        name = self._expressions.text_of(node)
        if not binding.value:
            binding.path = UNKNOWN
        scope: Scope | None = self._scopes.at(binding.start)
        while scope is not None and name not in scope.bindings:
            scope = scope.parent
        if scope is not None and scope.bindings[name][0].kind != "direct":
            self.claimed.add(binding.start)
            scope.bindings[name].append(binding)
            return
        self._mark_written(node)
        if not self._spec.types.static and (known := self._declarations.members.get((FILE_SCOPE, name))):
            known.bindings.append(binding)

    def _mark_written(self, node: Node) -> None:
        self._captures.names[node.id] = node
        self._expressions.roles.setdefault(node.id, Role.WRITE)

    def _bind_own_names(self) -> None:
        """A function literal's name is seen only inside it, and shadows nothing if its symbol has that name too."""
        for node in self._captures.nodes("bind.own"):
            scope, name = self._scopes.at(node.start_byte), self._expressions.text_of(node)
            self.claimed.add(node.start_byte)
            is_symbol = scope.holder >= 0 and self._declarations.drafts[scope.holder].name == name
            if not is_symbol:
                scope.bindings.setdefault(name, [Binding(node.start_byte, path=UNKNOWN)])

    def _note_narrowings(self) -> None:
        """A later assignment to a typed variable, and a test of its type, both say more than the type."""
        for scope in self._scopes.ordered:
            for bindings in scope.bindings.values():
                if len(bindings) > 1:
                    bindings.sort(key=lambda binding: binding.after)
                    for later in bindings[1:] if bindings[0].type else ():
                        later.narrows = () if later.type else bindings[:1]
        for match in self._captures.matches["narrowed"]:
            name = self._expressions.text_of(match["narrowed"][0])
            region = range(*match["region"][0].byte_range)
            self._scopes.narrowings.setdefault(name, []).append((region, match["type"][0]))

    def _bind_type_parameters(self) -> None:
        found = [
            (node, each, self._scopes.at(each.start))
            for node, each in bindings_of("typeparam", self._captures)
        ]
        # A bound can name any of the parameters, so all are in scope first.
        for node, binding, scope in found:
            self.claimed.add(binding.start)
            binding.kind, binding.after, binding.path = "type_parameter", scope.start, UNKNOWN
            scope.bindings[self._expressions.text_of(node)] = [binding]
        positions: dict[Scope, int] = {}
        for _, binding, scope in found:
            binding.path = self._expressions.instance_of(binding.type) if binding.type else UNKNOWN
            if scope.kind == "type":
                position = positions[scope] = positions.get(scope, -1) + 1
                bound = self._expressions.group(paths.GroupKind.UNION, binding.path)
                binding.path = paths.TypeParameterRef(scope.ordinal, position, bound)


def _module_name(written: str) -> str:
    """The last part of a module's path, without a version: `yaml` for "gopkg.in/yaml.v3"."""
    path = re.sub(r"[./]v\d+$", "", written.strip("\"'`<>"))
    return re.split(r"[/-]", path.removesuffix("-go"))[-1]
