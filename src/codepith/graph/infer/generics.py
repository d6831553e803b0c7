"""Fills in type parameters, and `self` types, from the receiver through which a member was reached."""

from dataclasses import replace
from typing import TYPE_CHECKING

from codepith.graph.units import Decl
from codepith.graph.values import (
    Argument,
    Foreign,
    Function,
    Instance,
    OwnType,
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

    def force(self, argument: Argument) -> Values:
        if self._depth > MAX_NESTING:
            self._resolver.cuts += 1
            return ()
        self._depth += 1
        try:
            values = self._resolver.denote(argument.unit, argument.term)
            for receiver in argument.receivers:
                values = self.seen_through(values, receiver)
        finally:
            self._depth -= 1
        return values

    def seen_through(self, values: Values, receiver: Instance | None) -> Values:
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
                if value.decl in self._hierarchy.lineage(receiver.decl).types:
                    value = receiver
            elif type(value) is OwnType:
                value = OwnType(receiver.decl)
            elif type(value) is Function:
                result, *parameters = _carried((value.result, *value.parameters), receiver)
                value = Function(result, tuple(parameters))
            elif (type(value) is Instance or type(value) is Foreign) and value.arguments:
                value = replace(value, arguments=_carried(value.arguments, receiver))
            found.append(value)
        return merged(found)

    def as_ancestor(self, instance: Instance, ancestor: Decl) -> Instance | None:
        """The instance as one of its ancestors, with the type arguments that its bases pass up."""
        for _ in self._hierarchy.lineage(instance.decl).types:
            if instance.decl is ancestor:
                return instance
            for base in self._hierarchy.bases(instance.decl):
                if type(base) is Instance and ancestor in self._hierarchy.lineage(base.decl).types:
                    instance = Instance(base.decl, _carried(base.arguments, instance))
                    break
            else:
                break
        return None

    def as_foreign(self, instance: Instance) -> Foreign | None:
        """The first library type that the instance inherits from."""
        for each in self._hierarchy.lineage(instance.decl).types:
            for base in self._hierarchy.bases(each):
                if type(base) is Foreign:
                    view = self.as_ancestor(instance, each) if base.arguments else None
                    return Foreign(base.name, _carried(base.arguments, view)) if view else base
        return None


def _carried(arguments: tuple[Argument, ...], receiver: Instance) -> tuple[Argument, ...]:
    return tuple(
        Argument(each.unit, each.term, (*each.receivers, receiver))
        if len(each.receivers) < MAX_RECEIVERS
        else each
        for each in arguments
    )
