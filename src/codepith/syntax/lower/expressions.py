"""Access paths for captured nodes, with each local replaced by what it holds.

After `cart = load()`, the node `cart.total` has the path `Member(Call(Name("load")), "total")`.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from tree_sitter import Node

from codepith.facts import paths
from codepith.facts.paths import NOTHING, UNKNOWN, AccessPath, Group, GroupKind, GroupRef, Space, Step
from codepith.facts.records import IMPORT_KIND, Role
from codepith.syntax.lower.bindings import Binding
from codepith.syntax.lower.captures import COMPOUND_FORMS, Match
from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.globs import BlockGlobs
from codepith.syntax.lower.roles import assign_roles
from codepith.syntax.lower.scopes import CALLED_SPACE, TYPE_SPACE, VALUE_SPACE, Scope

MAX_DEPTH = 80
MAX_STEPS = 120
MAX_ALTERNATIVES = 8
DOTTED_NAME = re.compile(r"(?!\d)[\w$]+(?:\.[\w$]+)*")
SPACES = dict.fromkeys(Role, VALUE_SPACE)
SPACES |= {Role.CALL: CALLED_SPACE, Role.TYPE: TYPE_SPACE, Role.BASE: TYPE_SPACE}
_CALL, _READ = Role.CALL, Role.READ
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x20]+")
_CONSTANT_FORMS = {
    "literal": paths.LITERAL,
    "nothing": NOTHING,
    "unknown": UNKNOWN,
    "global": paths.GLOBAL,
    "module.own": paths.OWN_MODULE,
}
SELF_FORMS: dict[str, Callable[[int], AccessPath]] = {
    "self": paths.SelfRef,
    "self.type": paths.SelfTypeRef,
    "super": paths.SuperRef,
}


def bounded(path: AccessPath) -> AccessPath:
    """The path, or `UNKNOWN` if it is too long to extend. Each step of a chain stores all those before it."""
    steps, prefix = 0, path
    while isinstance(prefix, Step):
        steps, prefix = steps + 1, prefix.base
    return path if steps < MAX_STEPS else UNKNOWN


def extend(path: AccessPath, step: Callable[[AccessPath], AccessPath]) -> AccessPath:
    """The path with one more step. No step leads anywhere from an unknown or null value."""
    if isinstance(path, Step):
        path = bounded(path)
    return path if path is UNKNOWN or path is NOTHING else step(path)


class _Words(dict[bytes, str]):
    """Each distinct word is decoded once. A name in the facts holds no control characters."""

    def __missing__(self, raw: bytes) -> str:
        word = raw.decode(errors="replace")
        word = self[raw] = word if word.isprintable() else _CONTROL_CHARACTERS.sub(" ", word)
        return word


class Expressions:
    """The paths of one file's nodes. Every table is keyed by a node's id."""

    def __init__(self, declarations: Declarations) -> None:
        self._captures = captures = declarations.captures
        self._text, self._spec = captures.text, captures.spec
        self._scopes, self._literal_scopes = declarations.scopes, declarations.literal_scopes
        special = self._spec.library.special_calls
        self._special_calls = {name: meaning for meaning, names in special.items() for name in names}
        self._special_names = {name.rpartition(".")[2] for name in self._special_calls}
        self._depth = 0
        self.globs = BlockGlobs(declarations)
        self.roles = assign_roles(captures)
        self.argument_counts = self._count_arguments() if self._spec.methods.overloads == "by_arity" else {}
        self.paths: dict[int, AccessPath] = {}
        self.patterns: dict[int, Binding] = {}  # What each destructuring pattern takes apart.
        self._child_modules = {match["module"][0].id for match in captures.matches["module.child"]}
        self._drafts = declarations.drafts
        self.groups: dict[Group, GroupRef] = {}
        self.words = _Words()

    def _count_arguments(self) -> dict[int, int]:
        """For each callee, and for its property."""
        counts = {}
        for match in self._captures.matches["callee"]:
            if "arguments" in match and "call" in match:
                callee = match["callee"][0].id
                count = sum(not each.is_extra for each in match["arguments"][0].named_children)
                counts[callee] = counts[self._captures.members.get(callee, callee)] = count
        return counts

    def text_of(self, node: Node) -> str:
        return self.words[self._text[node.start_byte : node.end_byte]]

    def path_of(self, node: Node) -> AccessPath:
        key = node.id
        path = self.paths.get(key)
        if path is None:
            if self._depth > MAX_DEPTH:
                return UNKNOWN
            self._depth += 1
            path = self.paths[key] = self._build(node, key)
            self._depth -= 1
        return path

    def instance_of(self, type_node: Node) -> AccessPath:
        return extend(self.path_of(type_node), paths.InstanceOf)

    def _build(self, node: Node, key: int) -> AccessPath:
        captures = self._captures
        if key in captures.properties:
            return self._member(key)
        if key in captures.forms:
            form, match = captures.forms[key]
            return self._call(node, match) if form == "call" else self._form(node, form, match)
        if key in captures.members:
            return self.path_of(captures.properties[captures.members[key]][0])
        if key in captures.names:
            space = TYPE_SPACE if key in captures.type_names else SPACES[self.roles.get(key, _READ)]
            return self.name(self.text_of(node), node.start_byte, space)
        if node.type in self._spec.nodes.literals:
            return paths.LITERAL
        return NOTHING if node.type in self._spec.nodes.nulls else UNKNOWN

    def name(self, name: str, offset: int, space: Space) -> AccessPath:
        """What a local of this name holds at the offset, or else the free name."""
        scope = self._scopes.at(offset)
        if bindings := self._scopes.reaching(name, scope, offset, space):
            return self.value_of_any(bindings)
        blocks = self.globs.visible(scope, offset) if self.globs.numbered else ()
        return paths.Name(name, space, scope.context, blocks)

    def dotted_name(self, text: str, offset: int, space: Space = TYPE_SPACE) -> AccessPath:
        """The path of a name that has no nodes of its own, such as a type in quotes."""
        text = text.removesuffix("| None").strip()
        if not DOTTED_NAME.fullmatch(text):
            return UNKNOWN
        first, *rest = text.split(".")
        path = self.name(first, offset, space)
        for name in rest:
            path = paths.Member(bounded(path), name)
        return path

    def _member(self, key: int) -> AccessPath:
        node, receiver, _, match = self._captures.properties[key]
        base = self.path_of(receiver) if receiver else self._self(paths.SelfRef, node)
        name = self.text_of(node).removeprefix(":")  # A symbol, as in `map(&:total)`.
        if match:
            if "type" in match and match["type"][0] == receiver:
                base = extend(base, paths.InstanceOf)
            if len(match["property"]) > 1:
                name = "".join(map(self.text_of, match["property"]))
            if "namespace" in match:
                return paths.InnerNamespace(bounded(base), name)
        return paths.Member(bounded(base), name, self.roles.get(key) is _CALL)

    def _self(self, root: Callable[[int], AccessPath], node: Node) -> AccessPath:
        scope = self._scopes.at(node.start_byte)
        if root is paths.SelfRef and (receiver := self.globs.receiver(scope)):
            return self.path_of(receiver)
        return root(scope.self_ordinal) if scope.self_ordinal >= 0 else UNKNOWN

    def module_around(self, node: Node, is_outer: bool) -> AccessPath:
        """The innermost module, or the one that holds it. A file is a module too."""
        around = map(paths.DeclarationRef, self._modules_around(node))
        return [*around, paths.OWN_MODULE, paths.ModuleRef("super")][is_outer]

    def _from_file(self, node: Node, child: str) -> str:
        """`outer::inner` for the `inner` of `mod outer { mod inner; }`."""
        around = (self._drafts[each] for each in reversed(self._modules_around(node)))
        return "::".join([*(each.name for each in around if each.kind != IMPORT_KIND), child])

    def _modules_around(self, node: Node) -> list[int]:
        """The ordinals of those that are blocks, the innermost first."""
        around = []
        scope: Scope | None = self._scopes.at(node.start_byte)
        while scope is not None:
            if scope.kind == "namespace":
                around.append(scope.ordinal)
            scope = scope.parent
        return around

    def _call(self, node: Node, match: Match) -> AccessPath:
        if "generic" in match:
            return extend(self.path_of(match["generic"][0]), paths.Call)
        if "callee" not in match:
            return UNKNOWN
        callee = match["callee"][0]
        key = callee.id
        path = self.paths.get(key) or self.path_of(callee)
        if (
            self._special_names
            and path.last_name in self._special_names
            and (meaning := self._special_calls.get(self.text_of(callee)))
        ):
            return self._special_call(node, meaning)
        if key in self.argument_counts and path is not UNKNOWN and path is not NOTHING:
            path = paths.Overloads(path, self.argument_counts[key])
        return extend(path, paths.Call)

    def _special_call(self, call: Node, meaning: str) -> AccessPath:
        if meaning == "super":
            return self._self(paths.SuperRef, call)
        arguments = call.named_children[-1].named_children
        first = self.path_of(arguments[0]) if arguments else paths.LITERAL
        if meaning == "type":
            return paths.SelfTypeRef(first.ordinal) if type(first) is paths.SelfRef else UNKNOWN
        return extend(first, paths.InstanceOf) if meaning == "cast" else first

    def _form(self, node: Node, form: str, match: Match) -> AccessPath:
        if form in _CONSTANT_FORMS:
            return _CONSTANT_FORMS[form]
        if form in SELF_FORMS:
            return self._self(SELF_FORMS[form], node)
        if form == "module":
            text = self.text_of(node)
            text = text[1:-1] if text.startswith(('"', "'", "`", "<")) else text
            return paths.ModuleRef(self._from_file(node, text) if node.id in self._child_modules else text)
        if form == "pattern":
            return self.value_of(self.patterns[node.id]) if node.id in self.patterns else UNKNOWN
        if form in ("module.inner", "module.outer"):
            return self.module_around(node, form == "module.outer")
        if form == "typeof":
            return extend(self.path_of(match["value"][0]), paths.Evaluate)
        if form == "name.quoted":
            return self.dotted_name(self.text_of(node), node.start_byte)
        if form in COMPOUND_FORMS:
            return self._compound(node, form, match)
        inside = self._literal_scopes.get(node.id)  # What is left is a function or a type literal.
        if inside is None:
            return UNKNOWN
        if form in ("anonymous", "object.literal"):
            return paths.Call(paths.DeclarationRef(inside.ordinal))
        result = self.result_of(inside) or UNKNOWN
        return self.group(GroupKind.FUNCTION, result, *self.parameter_types(inside))

    def _compound(self, node: Node, form: str, match: Match) -> AccessPath:
        found = self._captures.parts.get(node.id, ())
        parts = [self.instance_of(part) if is_type else self.path_of(part) for part, is_type in found]
        if form == "same":
            return self.union(parts) if parts else UNKNOWN
        if form == "unwrap":
            return extend(self.union(parts), paths.Unwrap)
        if form == "list":
            return self.group(GroupKind.LIST, self.union(parts) if parts else UNKNOWN)
        if form == "map":
            return self.group(GroupKind.MAP, *parts)
        if form == "tuple":
            return parts[0] if len(parts) == 1 else self.group(GroupKind.TUPLE, *parts)
        arguments = self.group(GroupKind.TUPLE, *parts) if parts else None
        step = paths.TypeArguments if form == "generic" else paths.Index
        return extend(self.path_of(match["object"][0]), lambda base: step(base, arguments))

    def value_of_any(self, bindings: Sequence[Binding]) -> AccessPath:
        if len(bindings) == 1:
            return bindings[0].path or self.value_of(bindings[0])
        return self.union(map(self.value_of, bindings))

    def value_of(self, binding: Binding) -> AccessPath:
        if binding.path is None:
            binding.path = UNKNOWN  # For a binding that depends on itself.
            path = self.instance_of(binding.type) if binding.type else NOTHING
            if path is NOTHING and binding.source:
                path = binding.source()
            elif path is NOTHING and binding.value:
                path = self.path_of(binding.value)
                for step in binding.steps:
                    path = extend(path, step)
            if binding.narrows:
                path = self.group(GroupKind.NARROWED, path, self.value_of_any(binding.narrows))
            binding.path = path
        return binding.path

    def result_of(self, function: Scope) -> AccessPath | None:
        """What a function returns, if it says."""
        if function.returns:
            return self.instance_of(function.returns)
        if function.yielded:
            return self.group(GroupKind.GENERATOR, self.union(map(self.path_of, function.yielded)))
        return self.union(map(self.path_of, function.returned)) if function.returned else None

    def parameter_types(self, function: Scope) -> Sequence[AccessPath]:
        """Only a language with `@callback` or `@expected` has a use for these."""
        if self._captures.vocabulary.isdisjoint(("callback", "expected")):
            return ()
        types = [self.instance_of(each.type) if each.type else UNKNOWN for each in function.parameters]
        if function.is_variadic and types and self._spec.methods.overloads != "by_arity":
            types[-1] = extend(types[-1], paths.Iterate)  # Each argument is an element of the declared list.
        return types

    def union(self, alternatives: Iterable[AccessPath]) -> AccessPath:
        distinct = [path for path in alternatives if path is not NOTHING]
        if len(distinct) > 1:
            distinct = list(dict.fromkeys(distinct))
        if len(distinct) < 2:
            return distinct[0] if distinct else NOTHING
        if len(distinct) > MAX_ALTERNATIVES:
            distinct[MAX_ALTERNATIVES:] = [UNKNOWN]
        return self.group(GroupKind.UNION, *distinct)

    def group(self, kind: GroupKind, *items: AccessPath) -> GroupRef:
        group = Group(kind, items)
        return self.groups.get(group) or self.groups.setdefault(group, GroupRef(len(self.groups)))
