"""Gives each captured binding to its scope, or to the declaration that it describes."""

import re

from tree_sitter import Node

from codepith.model import Kind
from codepith.syntax.uses import blob, terms
from codepith.syntax.uses.captures import Captured, Match
from codepith.syntax.uses.expressions import Expressions
from codepith.syntax.uses.outline import Declaration, Outline
from codepith.syntax.uses.rules import Rules
from codepith.syntax.uses.scopes import (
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
from codepith.syntax.uses.terms import STEP, UNKNOWN

_SOURCES = {"value": "", "element": STEP + terms.ITERATE, "entered": STEP + terms.ENTER}


class Binder:
    def __init__(self, captured: Captured, outline: Outline, expressions: Expressions, rules: Rules) -> None:
        self._captured, self._outline, self._expressions, self._rules = captured, outline, expressions, rules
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
        captured, scopes, text_of = self._captured, self._scopes, self._expressions.text_of
        self.claimed.update(node.start_byte for node in captured.nodes("ignore"))
        self._describe_functions()
        self._bind_imports()
        self._bind_local_definitions()
        outer = {(scopes.at(node.start_byte), text_of(node)) for node in captured.nodes("outer")}
        assigned = self._gather("assign")
        hoisted = {node.id for node in captured.nodes("hoisted")}
        for fact in ("parameter", "bind", "bind.early", "bind.type"):
            for node, binding in self._gather(fact):
                scope, name = scopes.at(binding.start), text_of(node)
                while scope.kind == BLOCK and scope.parent and node.id in hoisted:
                    scope = scope.parent
                if fact == "bind.type" and scope.kind in (FUNCTION, BLOCK):
                    name, binding.kind = TYPE_ONLY + name, LOCAL_DEFINITION
                if outer and (scope, name) in outer:
                    assigned.append((node, binding))
                    continue
                binding.is_early = fact in ("bind.early", "bind.type")
                if fact == "parameter":
                    self._bind_parameter(node, name, binding, scope)
                else:
                    self._declare(node, name, binding, scope)
        for node, binding in assigned:
            self._assign(node, binding)
        for scope in scopes.ordered:
            for bindings in scope.bindings.values():
                if len(bindings) > 1:
                    bindings.sort(key=lambda binding: binding.after)
                    for later in bindings[1:] if bindings[0].type else ():
                        later.narrows = () if later.type else bindings[:1]
        for match in captured.facts["narrowed"]:
            region = range(match["region"][0].start_byte, match["region"][0].end_byte)
            scopes.narrowings.setdefault(text_of(match["narrowed"][0]), []).append((region, match["type"][0]))
        self._bind_type_parameters()
        self._bind_callbacks()
        self._declare_fields()
        self._store_fields()
        for node in captured.nodes("optional"):
            if member := self._outline.members.get(
                f"{scopes.at(node.start_byte).self_ordinal}.{text_of(node)}"
            ):
                member.flags += blob.OPTIONAL

    def _gather(self, fact: str) -> list[tuple[Node, Binding]]:
        """One binding for each name, however many patterns describe it."""
        if not self._captured.facts.get(fact):
            return []
        found: dict[int, tuple[Node, Binding]] = {}
        field = self._rules.declarators
        for match in self._captured.facts[fact]:
            for captured in match[fact]:
                node = _declared(captured, field) if field else captured
                if node is None:
                    continue
                start = node.start_byte
                if start not in found:
                    found[start] = (node, Binding(start))
                _fill(found[start][1], node, match)
        return [found[start] for start in sorted(found)]

    def _describe_functions(self) -> None:
        captured, at = self._captured, self._scopes.at
        for node in captured.nodes("returns"):
            if function := self._function_around(node):
                function.returns = node
        for node in captured.nodes("variadic"):
            at(node.start_byte).is_variadic = True
        for node in captured.nodes("return"):
            if function := self._function_around(node):
                function.returned.append(node)
        for node in captured.nodes("yield"):
            if function := self._function_around(node):
                function.yielded.append(node)
        for fact, flag in (("getter", blob.GETTER), ("provider", blob.PROVIDER), ("lent", blob.LENT)):
            for node in captured.nodes(fact):
                scope = at(node.start_byte)
                if definition := self._outline.named_at.get(node.start_byte):
                    definition.flags += flag
                elif scope.kind == FUNCTION and scope.ordinal >= 0:
                    self._outline.declarations[scope.ordinal].flags += flag

    def _function_around(self, node: Node) -> Scope | None:
        own = self._outline.inner_scopes.get(node.id)
        scope = own.parent if own else self._scopes.at(node.start_byte)
        # An expression can start with a function literal that it is not inside.
        while scope is not None and scope.parent and scope.end < node.end_byte:
            scope = scope.parent
        return scope.function if scope else None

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
        rules = self._rules
        self.claimed.add(binding.start)
        scope.parameters.append(binding)
        if scope.kind in (FUNCTION, BLOCK):
            scope.bindings.setdefault(name, []).append(binding)
        if definition := self._outline.named_at.get(binding.start):
            definition.bindings.append(binding)
        if binding.type and name in rules.self_names and scope.parent and scope.parent.kind == TYPE:
            # `def copy(self: T) -> T` gives the receiver's own type.
            text_of = self._expressions.text_of
            if scope.returns and text_of(scope.returns) == text_of(binding.type):
                self._expressions.terms[scope.returns.id] = f"{terms.OWN_TYPE}{scope.self_ordinal}"
                binding.type = None
        if binding.type:
            return
        # A default is one value among whatever callers pass.
        binding.term = UNKNOWN
        if scope.parent and scope.parent.kind == TYPE and len(scope.parameters) == 1:
            if name in rules.self_names:
                binding.term = f"{terms.SELF}{scope.self_ordinal}"
            elif name in rules.class_names:
                binding.term = f"{terms.OWN_TYPE}{scope.self_ordinal}"
        if binding.term == UNKNOWN and rules.injected and scope.ordinal >= 0 and not binding.value:
            function = self._outline.declarations[scope.ordinal]
            if blob.PROVIDER in function.flags or re.match(rules.injected, function.name):
                binding.kind, binding.term = INJECTED, f"{terms.INJECTED_NAME}{scope.ordinal}:{name}"
                self.injected.append((node, binding))

    def _declare(self, node: Node, name: str, binding: Binding, scope: Scope) -> None:
        if not binding.value and not binding.type and node.id not in self._unset:
            binding.term = UNKNOWN
        if definition := self._outline.named_at.get(binding.start):
            if self._rules.declarators and definition.inside and definition.inside.kind == FUNCTION:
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
        if not self._rules.static and (known := self._outline.members.get(f"-1.{name}")):
            known.bindings.append(binding)

    def _is_written(self, node: Node) -> None:
        self._captured.names[node.id] = node
        self._expressions.roles.setdefault(node.id, terms.WRITES)

    def _bind_type_parameters(self) -> None:
        found = []
        counts: dict[Scope, int] = {}
        for node, binding in self._gather("typeparam"):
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

    def _bind_callbacks(self) -> None:
        """An untyped parameter of a function literal takes its type from where the function goes."""
        for match in self._captured.facts["callback"]:
            node = match["callback"][0]
            scope = self._outline.inner_scopes.get(node.id)
            untyped = [each for each in enumerate(scope.parameters) if not each[1].type] if scope else []
            if not untyped:
                continue
            if "callee" not in match:
                function = self._function_around(node)
                source = match["type"][0] if "type" in match else function.returns if function else None
                steps = f"{STEP}{terms.INSTANCE}{STEP}{terms.PARAMETER}"
            else:
                position = _position(node, match["arguments"][0]) if "arguments" in match else 0
                source, steps = match["callee"][0], f"{STEP}{terms.PARAMETER}{position}"
            for position, binding in untyped if source else ():
                binding.term, binding.value, binding.steps = "", source, f"{steps}:{position}"

    def _declare_fields(self) -> None:
        """Members that are no definitions: a literal's entries, and parameters that become fields."""
        outline = self._outline
        for node, binding in self._gather("field"):
            scope = self._scopes.at(binding.start)
            parent = scope.ordinal if scope.kind == TYPE else scope.self_ordinal if binding.type else -1
            if parent >= 0 and not binding.type and not _is_entry(node, scope):
                continue
            if parent >= 0 and binding.start not in outline.named_at:
                name = self._expressions.text_of(node)
                member = outline.members.get(f"{parent}.{name}") or outline.imply(name, Kind.FIELD, parent)
                member.bindings.append(binding)

    def _store_fields(self) -> None:
        expressions = self._expressions
        for node, binding in self._gather("store"):
            expressions.roles.setdefault(node.id, terms.WRITES)
            definition = self._outline.named_at.get(binding.start)
            if not binding.value and not binding.type:
                binding.term = UNKNOWN
            if definition is None and not self._rules.static:
                definition = self._own_field(node)
            if definition is not None:
                definition.bindings.append(binding)

    def _own_field(self, node: Node) -> Declaration | None:
        receiver, _, member = self._expressions.term(node).rpartition(STEP)
        if receiver[:1] not in (terms.SELF, terms.OWN_TYPE) or STEP in receiver:
            return None
        parent, name = int(receiver[1:]), member[1:]
        return self._outline.members.get(f"{parent}.{name}") or self._outline.imply(name, Kind.FIELD, parent)


def _declared(node: Node, field: str) -> Node | None:
    """The name inside a declarator, if it has one."""
    while node.child_count:
        inner = node.child_by_field_name(field) or node.child_by_field_name("name")
        if inner is None and node.type.endswith(field):
            inner = next(
                (each for each in node.named_children if each.type.endswith((field, "identifier"))), None
            )
        if inner is None:
            return node if node.type.endswith("name") else None
        node = inner
    return node


def _fill(binding: Binding, node: Node, match: Match) -> None:
    if len(match) == 1:
        return
    if "type" in match:
        binding.type = match["type"][0]
    for source, steps in _SOURCES.items():
        if source in match:
            binding.value, binding.steps = match[source][0], steps
            binding.after = max(binding.start, binding.value.end_byte)
            if "targets" in match:
                binding.steps += f"{STEP}{terms.PICK}{_position(node, match['targets'][0])}"
            return


def _is_entry(node: Node, literal: Scope) -> bool:
    """Whether the node names an entry of this literal, and not of one nested in it."""
    around = node.parent
    return any(each and each.start_byte == literal.start for each in (around, around and around.parent))


def _position(node: Node, container: Node) -> int:
    start = node.start_byte
    return sum(1 for child in container.named_children if child.end_byte <= start and not child.is_extra)


def _module_name(written: str) -> str:
    """The last part of a module's path, without a version: `yaml` for "gopkg.in/yaml.v3"."""
    path = re.sub(r"[./]v\d+$", "", written.strip("\"'`<>"))
    return re.split(r"[/-]", path.removesuffix("-go"))[-1]
