"""Library types: what their members give, as the language's stub file declares it.

Given `Map<Key, Cart> carts`, `carts.keySet` is an `ExternalMember`. Java's stubs say `Set<K> keySet()`, so calling
it gives a `Set` of `Key`. A stub's declarations never leave this file, and every type that one names is an
external name. So no edge leads to a stub. A member that no stub declares is unknown.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from codepith.facts import paths
from codepith.facts.paths import FILE_SCOPE, AccessPath
from codepith.graph.units import Decl, Unit
from codepith.graph.values import UNRESOLVED, ExternalInstance, Instance, TypeArgument, Values

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

# The members with which a stub says what the language's own syntax does to a value.
CALL, NEW = "__call__", "__new__"
STEPS: dict[type[paths.Step], str] = {
    paths.Iterate: "__iterate__",
    paths.Index: "__subscript__",
    paths.Unwrap: "__unwrap__",
    paths.Enter: "__enter__",
    paths.Provided: "__yield__",
}
MAX_TYPE_PARAMETERS = 4  # Of a stub's type.


class _Member(NamedTuple):
    decl: Decl
    receiver: Instance


class Library:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver = resolver

    def knows(self, viewer: Unit, instance: ExternalInstance) -> bool:
        return any(self._types(viewer, instance))

    def result(self, viewer: Unit, instance: ExternalInstance, name: str) -> Values | None:
        """What the member holds or returns. None if no stub declares it."""
        member = self._member(viewer, instance, name)
        return member and self._filled(member, member.decl.returns or member.decl.value)

    def parameter(self, viewer: Unit, instance: ExternalInstance, name: str, position: int) -> Values | None:
        member = self._member(viewer, instance, name)
        return member and self._filled(member, next(iter(member.decl.parameter_types[position:]), None))

    def _filled(self, member: _Member, path: AccessPath | None) -> Values:
        declared = self._resolver.resolve(member.decl.unit, path) if path else ()
        return self._resolver.generics.substitute(declared, member.receiver) or UNRESOLVED

    def _member(self, viewer: Unit, instance: ExternalInstance, name: str) -> _Member | None:
        for receiver in self._types(viewer, instance):
            stub, decl = receiver.decl.unit, receiver.decl
            if members := stub.members(decl.ordinal, name):
                return _Member(members[0], receiver)
            for path in decl.bases:
                for base in self._filled(_Member(decl, receiver), paths.InstanceOf(path)):
                    if type(base) is ExternalInstance and (found := self._member(viewer, base, name)):
                        return found
        return None

    def _types(self, viewer: Unit, instance: ExternalInstance) -> Iterator[Instance]:
        """Without type arguments it can hold nothing of the project's, and no stub is opened."""
        for stub in self._resolver.units.stubs(viewer) if instance.arguments else ():
            for decl in stub.members(FILE_SCOPE, instance.name):
                missing = MAX_TYPE_PARAMETERS - len(instance.arguments)
                yield Instance(decl, (*instance.arguments, *[TypeArgument(stub, paths.UNKNOWN)] * missing))
