"""Generics: type parameters and `self` types, filled in from the receiver through which a member was reached.

Given `class Box<T> { T get() }` and `Box<Cart> box`, `get` returns a `TypeParameter`. Substituting with the
receiver `box` makes that an `Instance` of `Cart`.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNRESOLVED,
    ExternalInstance,
    ExternalName,
    Function,
    Instance,
    Named,
    OwnType,
    TypeArgument,
    TypeParameter,
    Value,
    Values,
    merged,
)

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

MAX_RECEIVERS = 6
MAX_NESTING = 12


class Generics:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._hierarchy = resolver, resolver.hierarchy
        self._depth = 0

    def force(self, argument: TypeArgument) -> Values:
        """Resolves a type argument, which waits until it is needed."""
        if self._depth > MAX_NESTING:
            self._resolver.cuts += 1
            return ()
        self._depth += 1
        try:
            values = self._resolver.resolve(argument.unit, argument.path)
            for receiver in argument.receivers:
                values = self.substitute(values, receiver)
        finally:
            self._depth -= 1
        return values

    def force_all(self, arguments: tuple[TypeArgument, ...]) -> Values:
        """Any of them. With none, nothing is known."""
        return tuple(value for each in arguments for value in self.force(each)) if arguments else UNRESOLVED

    def substitute(self, values: Values, receiver: Instance | None) -> Values:
        if receiver is None:
            return values
        found: list[Value] = []
        for value in values:
            if type(value) is TypeParameter:
                view = self.as_ancestor(receiver, value.owner)
                if view is not None and value.position < len(view.arguments):
                    found += self.force(view.arguments[value.position])
                    continue
            elif type(value) is Instance and value.is_self:
                if value.decl in self._hierarchy.mro(receiver.decl).types:
                    value = receiver
            elif type(value) is OwnType:
                value = OwnType(receiver.decl)
            elif type(value) is Function:
                result, *parameters = _carried((value.result, *value.parameters), receiver)
                value = Function(result, tuple(parameters))
            elif (type(value) is Instance or type(value) is ExternalInstance) and value.arguments:
                value = replace(value, arguments=_carried(value.arguments, receiver))
            found.append(value)
        return merged(found)

    def as_ancestor(self, instance: Instance, ancestor: Decl) -> Instance | None:
        """The instance as one of its ancestors, with the type arguments that its bases pass up."""
        if instance.decl is ancestor:
            return instance
        for _ in self._hierarchy.mro(instance.decl).types:
            if instance.decl is ancestor:
                return instance
            for base in self._hierarchy.bases(instance.decl):
                if type(base) is Instance and ancestor in self._hierarchy.mro(base.decl).types:
                    instance = Instance(base.decl, _carried(base.arguments, instance))
                    break
            else:
                break
        return None

    def as_external(self, instance: Instance) -> ExternalInstance | None:
        """The first library type that the instance inherits from."""
        for each in self._hierarchy.mro(instance.decl).types:
            for base in self._hierarchy.bases(each):
                if type(base) is ExternalInstance:
                    view = self.as_ancestor(instance, each) if base.arguments else None
                    return ExternalInstance(base.name, _carried(base.arguments, view)) if view else base
        return None


def is_type(value: Value) -> bool:
    return type(value) is ExternalName or (type(value) is Named and value.decls[0].is_type)


def with_arguments(unit: Unit, value: Value, group: paths.GroupRef | None) -> Value:
    arguments = tuple(TypeArgument(unit, each) for each in unit.facts.group(group).items) if group else ()
    if type(value) is Named:
        return Named(value.decls, value.receiver, arguments)
    return ExternalName(value.name, arguments) if type(value) is ExternalName else value


def _carried(arguments: tuple[TypeArgument, ...], receiver: Instance) -> tuple[TypeArgument, ...]:
    return tuple(_seen_through(each, receiver) for each in arguments)


def _seen_through(argument: TypeArgument, receiver: Instance) -> TypeArgument:
    unit, path, receivers = argument.unit, argument.path, argument.receivers
    # A bare `T` is filled in at once, or each link of `a.keySet().stream().findFirst()` would nest it deeper.
    bare = path.base if type(path) is paths.InstanceOf and not receivers else None
    if (
        type(bare) is paths.TypeParameterRef
        and unit.decl(bare.ordinal) is receiver.decl
        and bare.position < len(receiver.arguments)
    ):
        return receiver.arguments[bare.position]
    return TypeArgument(unit, path, (*receivers, receiver)) if len(receivers) < MAX_RECEIVERS else argument
