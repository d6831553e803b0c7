"""The resolver: the one evaluator of access paths, shared by every language.

It only dispatches on a path's root and steps, and keeps the memo and the budget. The rules are in the other files.
"""

from collections import defaultdict
from typing import TYPE_CHECKING

from codepith.cancellation import checkpoint
from codepith.facts import paths
from codepith.facts.paths import AccessPath, Group, GroupKind
from codepith.graph.infer import elements, expected_types, generics, inferred_types, members, overloads
from codepith.graph.infer.blocks import through_blocks
from codepith.graph.infer.exports import Exports
from codepith.graph.infer.hierarchy import Hierarchy
from codepith.graph.infer.library import Library
from codepith.graph.infer.names import Names
from codepith.graph.infer.namespaces import Namespaces, inner_namespace
from codepith.graph.infer.subtypes import Subtypes
from codepith.graph.units import Unit, Units
from codepith.graph.values import (
    GENERATOR,
    LIST,
    MAP,
    TUPLE,
    UNKNOWN,
    UNRESOLVED,
    Absent,
    ExternalInstance,
    ExternalName,
    Function,
    Instance,
    Module,
    Named,
    OwnType,
    Super,
    TypeArgument,
    TypeParameter,
    Value,
    Values,
    merged,
)
from codepith.model import Origin

if TYPE_CHECKING:
    from codepith.index.view import IndexView

MAX_DEPTH = 70  # Of the recursion. A longer chain is resolved in stretches, from its far end.
MAX_WORK = 5000  # Paths resolved afresh for one question.
_CONTAINERS = {
    GroupKind.LIST: LIST,
    GroupKind.TUPLE: TUPLE,
    GroupKind.MAP: MAP,
    GroupKind.GENERATOR: GENERATOR,
}
_CONSTANTS: dict[AccessPath, Values] = {
    paths.UNKNOWN: UNRESOLVED,
    paths.NOTHING: (),
    paths.LITERAL: (ExternalInstance(),),
    paths.GLOBAL: (ExternalName(""),),
}
_IN_PROGRESS: Values = (UNKNOWN, UNKNOWN)  # Marks a path in the memo. It is told by identity.


class _TooDeep(Exception):
    """Unwinds the recursion, so that the path which it had reached can be resolved first."""

    def __init__(self, unit: Unit, path: AccessPath) -> None:
        self.goal = (unit, path)


class Resolver:
    def __init__(self, units: Units) -> None:
        self.units = units
        # Counts the times that a cycle or a cap cut work short. An answer reached that way depends on where
        # the question began, so it is not kept: otherwise answers would vary with the order of questions.
        self.cuts = 0
        self._depth = self._work = 0
        self._can_unwind = False
        self._memos: defaultdict[Unit, dict[AccessPath, Values]] = defaultdict(dict)
        self.hierarchy = Hierarchy(self)
        self.members = members.Members(self)
        self.subtypes = Subtypes(self)
        self.generics = generics.Generics(self)
        self.overloads = overloads.Overloads(self)
        self.namespaces = Namespaces(units)
        self.exports = Exports(self)
        self.names = Names(self)
        self.library = Library(self)

    def attach(self, view: "IndexView") -> None:
        """Moves to a snapshot with the same interfaces. An edited file numbers its groups anew."""
        for unit in self.units.attach(view):
            self._memos.pop(unit, None)

    def resolve(self, unit: Unit, path: AccessPath) -> Values:
        """What the path refers to. For a variable that is its declaration, not yet its value."""
        memo = self._memos[unit]
        values = memo.get(path)
        if values is _IN_PROGRESS:
            self.cuts += 1
            return ()
        if values is not None:
            return values
        if not self._depth:
            return self._answer(unit, path)
        if self._depth > MAX_DEPTH and self._can_unwind:
            raise _TooDeep(unit, path)
        self._work += 1
        if self._depth > MAX_DEPTH or self._work > MAX_WORK:
            self.cuts += 1
            return UNRESOLVED
        return self._afresh(unit, path)

    def _answer(self, unit: Unit, path: AccessPath) -> Values:
        """A question from outside the recursion."""
        pending = [(unit, path)]
        self._can_unwind = True
        while True:
            self._work, (home, goal) = 0, pending[-1]
            try:
                values = self._afresh(home, goal)
            except _TooDeep as deep:
                checkpoint()
                is_cycle = deep.goal in pending
                pending.append(deep.goal)
            else:
                pending.pop()
                if not pending:
                    return values
                is_cycle = goal not in self._memos[home]
            if is_cycle:  # Nothing on it can be remembered, so going round again would gain nothing.
                del pending[1:]
                self._can_unwind = False

    def _afresh(self, unit: Unit, path: AccessPath) -> Values:
        memo, values = self._memos[unit], None
        cuts, memo[path] = self.cuts, _IN_PROGRESS
        self._depth += 1
        try:
            values = self._step(unit, path) if isinstance(path, paths.Step) else self._root(unit, path)
        finally:
            self._depth -= 1
            if values is not None and self.cuts == cuts:
                memo[path] = values
            else:
                del memo[path]
        return values

    def evaluate(self, unit: Unit, path: AccessPath) -> Values:
        """The inferred type: like `resolve`, but a variable or a getter gives its value."""
        return self.resolve(unit, paths.Evaluate(path))

    def is_resolving(self, unit: Unit, path: AccessPath) -> bool:
        return self._memos[unit].get(path) is _IN_PROGRESS

    def _root(self, unit: Unit, root: AccessPath) -> Values:
        if type(root) is paths.Name:
            if unit.file.origin is Origin.STUB:
                return (ExternalName(root.name),)
            return through_blocks(self, unit, root) if root.blocks else self.names.bare(unit, root)
        match root:
            case paths.ExportRef():
                return self.exports.exported(unit, root.name)
            case paths.ModuleRef():
                return self.exports.module(unit, root.spelling)
            case paths.DeclarationRef():
                return (Named((unit.decl(root.ordinal),)),)
            case paths.GroupRef():
                return self._group(unit, unit.facts.group(root))
            case paths.InjectedName():
                return self.names.injected(unit, unit.decl(root.function), root.name)
            case paths.SelfRef() | paths.SelfTypeRef() | paths.SuperRef() | paths.TypeParameterRef():
                owner = self.hierarchy.type_at(unit.decl(root.ordinal))
                if owner is None:
                    return UNRESOLVED
                if type(root) is paths.TypeParameterRef:
                    return (TypeParameter(owner, root.position, TypeArgument(unit, root.bound)),)
                if type(root) is paths.SelfRef:
                    return (Instance(owner, is_self=True),)
                return (OwnType(owner),) if type(root) is paths.SelfTypeRef else (Super(owner),)
        return (Module(unit.path),) if root == paths.OWN_MODULE else _CONSTANTS[root]

    def _group(self, unit: Unit, group: Group) -> Values:
        if group.kind is GroupKind.UNION:
            return merged([value for item in group.items for value in self.resolve(unit, item)])
        if group.kind is GroupKind.NARROWED:
            return inferred_types.narrowed(self, unit, *group.items)
        arguments = tuple(TypeArgument(unit, item) for item in group.items or (paths.UNKNOWN,))
        if group.kind is GroupKind.FUNCTION:
            return (Function(arguments[0], arguments[1:]),)
        return (ExternalInstance(_CONTAINERS[group.kind], arguments),)

    def _step(self, unit: Unit, step: paths.Step) -> Values:
        """Takes the step from each alternative of its base."""
        found: Values = ()
        for value in self.resolve(unit, step.base):
            if value is UNKNOWN:
                found += UNRESOLVED
            elif type(step) is paths.Member:  # Most steps are.
                found += members.member_of(self, unit, value, step.name, step.is_called)
            else:
                found += self._other_step(unit, value, step)
        if len(found) < 2:
            return found
        if unit.spec.modules.namespaces and (variants := members.as_platform_variants(found)):
            return (variants,)
        # Of a union's types, those without the member cannot be the one meant.
        return merged([each for each in found if type(each) is not Absent] or found)

    def _other_step(self, unit: Unit, value: Value, step: paths.Step) -> Values:
        match step:
            case paths.Call():
                return inferred_types.call(self, unit, value)
            case paths.InstanceOf():
                return inferred_types.instance_of(self, unit, value)
            case paths.Evaluate():
                return inferred_types.evaluate(self, unit, value)
            case paths.Overloads():
                return self.overloads.select(value, step.argument_count)
            case paths.InnerNamespace():
                return (inner_namespace(value, step.name),)
            case paths.Label():
                return members.labelled_field(self, value, step.name)
            case paths.Key():
                return members.literal_key(self, unit, value, step.name)
            case paths.Entry():
                return expected_types.entry(self, unit, value, step.name)
            case paths.Parameter():
                return expected_types.parameter(self, unit, value, step.position)
            case paths.Result():
                return expected_types.result(self, value)
            case paths.TypeArguments():
                return (generics.with_arguments(unit, value, step.arguments),)
            case paths.Index() if step.arguments and generics.is_type(value):
                return (generics.with_arguments(unit, value, step.arguments),)
        containing = inferred_types.concrete(self, unit, value)
        return tuple(found for each in containing for found in elements.take_out(self, unit, each, step))
