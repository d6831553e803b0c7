"""Gives each captured binding to its scope, or to the declaration that it describes."""

import re

from tree_sitter import Node

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.facts.terms import STEP, UNKNOWN
from codepith.model import Kind
from codepith.syntax.lower.captures import Captured
from codepith.syntax.lower.expressions import Expressions
from codepith.syntax.lower.fields import bind_fields
from codepith.syntax.lower.functions import describe_functions, type_callbacks
from codepith.syntax.lower.gathering import gather
from codepith.syntax.lower.outline import Outline
from codepith.syntax.lower.scopes import (
    BLOCK,
    DIRECT,
    FUNCTION,
    INJECTED,
    LOCAL_DEFINITION,
    TYPE,
    TYPE_ONLY,
    TYPE_PARAMETER,
    Binding,
    Scope,
)
from codepith.syntax.spec import LanguageSpec


class Binder:
    def __init__(
        self, captured: Captured, outline: Outline, expressions: Expressions, spec: LanguageSpec
    ) -> None:
        self._captured, self._outline, self._expressions, self._spec = captured, outline, expressions, spec
        self._scopes = outline.scopes
        # The offsets of names that are not uses.
        self.claimed = {
            offset for offset, each in outline.named_at.items() if each.kind != Kind.EXTENSION and each.name
        }
        self._unset = {node.id for node in captured.nodes("unset")}
        self.injected: list[tuple[Node, Binding]] = []
        self.local_members: list[tuple[str, int, int]] = []  # The name, its offset, the ordinal of its type.
        self.imported: list[tuple[str, Binding]] = []

    def bind_all(self) -> None:
        captured, outline = self._captured, self._outline
        self.claimed.update(node.start_byte for node in captured.nodes("ignore"))
        describe_functions(captured, outline)
        self._bind_imports()
        self._bind_local_definitions()
        self._bind_variables()
        self._bind_own_names()
        self._note_narrowings()
        self._bind_type_parameters()
        type_callbacks(captured, outline)
        bind_fields(captured, outline, self._expressions)

    def _bind_variables(self) -> None:
        captured, scopes, text_of = self._captured, self._scopes, self._expressions.text_of
        outer = {(scopes.at(node.start_byte), text_of(node)) for node in captured.nodes("outer")}
        assigned = gather("assign", self._captured, self._spec)
        hoisted = {node.id for node in captured.nodes("hoisted")}
        for fact in ("parameter", "bind", "bind.early", "bind.type"):
            for node, binding in gather(fact, self._captured, self._spec):
                scope, name = scopes.at(binding.start), text_of(node)
                while scope.kind == BLOCK and scope.parent and node.id in hoisted:
                    scope = scope.parent
                if fact == "bind.type" and scope.kind in (FUNCTION, BLOCK):
                    name, binding.kind = TYPE_ONLY + name, LOCAL_DEFINITION
                if outer and (scope, name) in outer:
                    assigned.append((node, binding))
                    continue
                binding.is_early = fact in ("bind.early", "bind.type") or node.id in hoisted
                if fact == "parameter":
                    self._bind_parameter(node, name, binding, scope)
                else:
                    self._declare(node, name, binding, scope)
        for node, binding in assigned:
            self._assign(node, binding)

    def _bind_own_names(self) -> None:
        """A function literal's name is seen only inside it, and hides nothing if the symbol has that name too."""
        for node in self._captured.nodes("bind.own"):
            scope, name = self._scopes.at(node.start_byte), self._expressions.text_of(node)
            self.claimed.add(node.start_byte)
            is_symbol = scope.holder >= 0 and self._outline.declarations[scope.holder].name == name
            if not is_symbol:
                scope.bindings.setdefault(name, [Binding(node.start_byte, term=UNKNOWN)])

    def _note_narrowings(self) -> None:
        """A later assignment to a typed variable, and a test of its type, both say more than the type."""
        captured, scopes, text_of = self._captured, self._scopes, self._expressions.text_of
        for scope in scopes.ordered:
            for bindings in scope.bindings.values():
                if len(bindings) > 1:
                    bindings.sort(key=lambda binding: binding.after)
                    for later in bindings[1:] if bindings[0].type else ():
                        later.narrows = () if later.type else bindings[:1]
        for match in captured.facts["narrowed"]:
            region = range(match["region"][0].start_byte, match["region"][0].end_byte)
            scopes.narrowings.setdefault(text_of(match["narrowed"][0]), []).append((region, match["type"][0]))

    def _bind_imports(self) -> None:
        for fact in ("import", "import.default"):
            for match in self._captured.facts[fact]:
                node = match[fact][0]
                written = match["alias"][0] if "alias" in match else node
                name, scope = self._expressions.text_of(written), self._scopes.at(node.start_byte)
                binding = Binding(written.start_byte, DIRECT)
                binding.value, binding.is_early = match.get("value", [node])[0], True
                if fact == "import.default":
                    binding.steps = STEP + terms.MEMBER + blob.DEFAULT_EXPORT
                if binding.value.id not in self._captured.names or binding.value != written:
                    self.claimed.add(written.start_byte)
                if written.id in self._captured.forms:
                    # A module that is bound by its own name: `import "net/http"`.
                    name = _module_name(name)
                self.imported.append((name, binding))
                if definition := self._outline.named_at.get(written.start_byte):
                    definition.bindings.append(binding)
                    definition.kind = blob.IMPORT_KIND
                elif scope.kind in (FUNCTION, BLOCK):
                    scope.bindings.setdefault(name, []).append(binding)
                else:
                    self._outline.imply(name, blob.IMPORT_KIND, scope.holder).bindings.append(binding)

    def _bind_local_definitions(self) -> None:
        """Functions and types declared inside a function are no symbols."""
        outline = self._outline
        for fact in ("local", "local.member"):
            for match in self._captured.facts[fact]:
                node = match[fact][0]
                if node.start_byte in outline.named_at:
                    continue
                self.claimed.add(node.start_byte)
                whole = (match.get("function") or match.get("function.free") or match["anonymous"])[0]
                name, inside = self._expressions.text_of(node), outline.inner_scopes[whole.id]
                binding = Binding(whole.start_byte)
                if inside.kind == TYPE:
                    binding.kind, binding.term = LOCAL_DEFINITION, f"{terms.DECLARED}{inside.ordinal}"
                    outline.declarations[inside.ordinal].name = name
                else:
                    binding.kind, binding.value = LOCAL_DEFINITION, whole
                scope, binding.is_early = inside.parent, True
                assert scope is not None
                if scope.kind == TYPE:
                    kind = Kind.VARIABLE if inside.kind == TYPE else Kind.METHOD
                    outline.imply(name, kind, scope.ordinal).bindings.append(binding)
                    self.local_members.append((name, node.start_byte, scope.ordinal))
                elif fact == "local":
                    scope.bindings.setdefault(name, []).append(binding)

    def _bind_parameter(self, node: Node, name: str, binding: Binding, scope: Scope) -> None:
        spec = self._spec
        self.claimed.add(binding.start)
        scope.parameters.append(binding)
        if scope.kind in (FUNCTION, BLOCK):
            scope.bindings.setdefault(name, []).append(binding)
        if definition := self._outline.named_at.get(binding.start):
            definition.bindings.append(binding)
        if binding.type and name in spec.scopes.self_names and scope.parent and scope.parent.kind == TYPE:
            # `def copy(self: T) -> T` gives the receiver's own type.
            text_of = self._expressions.text_of
            if scope.returns and text_of(scope.returns) == text_of(binding.type):
                self._expressions.terms[scope.returns.id] = f"{terms.OWN_TYPE}{scope.self_ordinal}"
                binding.type = None
        if binding.type:
            return
        # A default is one value among whatever callers pass.
        binding.term = UNKNOWN
        is_first = len(scope.parameters) == 1 and node.id not in self._captured.forms  # Not if `@unknown`.
        if is_first and scope.parent and scope.parent.kind == TYPE:
            if name in spec.scopes.self_names:
                binding.term = f"{terms.SELF}{scope.self_ordinal}"
            elif name in spec.scopes.class_names:
                binding.term = f"{terms.OWN_TYPE}{scope.self_ordinal}"
        if binding.term == UNKNOWN and spec.tests.injected and scope.ordinal >= 0 and not binding.value:
            function = self._outline.declarations[scope.ordinal]
            if blob.PROVIDER in function.flags or re.match(spec.tests.injected, function.name):
                binding.kind, binding.term = INJECTED, f"{terms.INJECTED_NAME}{scope.ordinal}:{name}"
                self.injected.append((node, binding))

    def _declare(self, node: Node, name: str, binding: Binding, scope: Scope) -> None:
        if not binding.value and not binding.type and node.id not in self._unset:
            binding.term = UNKNOWN
        if definition := self._outline.named_at.get(binding.start):
            if self._spec.nodes.declarator and definition.inside and definition.inside.kind == FUNCTION:
                definition.inside.returns = definition.inside.returns or binding.type
            elif definition.kind != blob.IMPORT_KIND:
                definition.bindings.append(binding)
        elif binding.start in self.claimed:
            return
        elif scope.kind in (FUNCTION, BLOCK):
            self.claimed.add(binding.start)
            scope.bindings.setdefault(name, []).append(binding)
        elif known := self._outline.members.get(f"{scope.holder}.{name}"):
            known.bindings.append(binding)
            self._is_written(node)
        else:
            self.claimed.add(binding.start)
            self._outline.imply(name, Kind.VARIABLE, scope.holder).bindings.append(binding)

    def _assign(self, node: Node, binding: Binding) -> None:
        name = self._expressions.text_of(node)
        if not binding.value:
            binding.term = UNKNOWN
        scope: Scope | None = self._scopes.at(binding.start)
        while scope is not None and name not in scope.bindings:
            scope = scope.parent
        if scope is not None and scope.bindings[name][0].kind != DIRECT:
            self.claimed.add(binding.start)
            scope.bindings[name].append(binding)
            return
        self._is_written(node)
        if not self._spec.types.static and (known := self._outline.members.get(f"-1.{name}")):
            known.bindings.append(binding)

    def _is_written(self, node: Node) -> None:
        self._captured.names[node.id] = node
        self._expressions.roles.setdefault(node.id, terms.WRITES)

    def _bind_type_parameters(self) -> None:
        found = []
        counts: dict[Scope, int] = {}
        for node, binding in gather("typeparam", self._captured, self._spec):
            scope = self._scopes.at(binding.start)
            self.claimed.add(binding.start)
            counts[scope] = counts.get(scope, -1) + 1
            binding.kind, binding.after, binding.term = TYPE_PARAMETER, scope.start, UNKNOWN
            scope.bindings[self._expressions.text_of(node)] = [binding]
            found.append((binding, scope, counts[scope]))
        for binding, scope, position in found:
            bound = self._expressions.instance(binding.type) if binding.type else UNKNOWN
            if scope.kind == TYPE:
                group = self._expressions.group(terms.UNION, [bound])
                bound = f"{terms.TYPE_PARAMETER}{scope.ordinal}:{position}:{group}"
            binding.term = bound


def _module_name(written: str) -> str:
    """The last part of a module's path, without a version: `yaml` for "gopkg.in/yaml.v3"."""
    path = re.sub(r"[./]v\d+$", "", written.strip("\"'`<>"))
    return re.split(r"[/-]", path.removesuffix("-go"))[-1]
