"""Dynamic dispatch: whether a use of another type's member, such as `shape.area()`, can run `Circle.area`."""

from functools import cached_property

from codepith.facts.records import Flag
from codepith.graph.infer.overloads import may_override
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl
from codepith.graph.values import ExternalInstance, Instance, Named

_ERROR_WORDS = ("Exception", "Throwable")


class Dispatch:
    """For a member that can override: `decls` are its declarations, and `owner` is its type."""

    def __init__(self, resolver: Resolver, decls: list[Decl], owner: Decl) -> None:
        self._resolver, self._hierarchy = resolver, resolver.hierarchy
        self._decls, self._decl, self._owner = decls, decls[0], owner
        self._is_below: dict[Decl, bool] = {}

    def from_member(self, named: Named) -> bool:
        found, receiver = named.decls[0], named.receiver
        spec = found.unit.spec
        is_namesake = found.name == self._decl.name or spec.scopes.ignores_case
        if not is_namesake or Flag.PRIVATE in found.flags or receiver is None:
            return False
        if spec.scopes.separate_calls and found.is_callable != self._decl.is_callable:
            return False
        if spec.methods.overloads == "by_arity" and not any(
            may_override(a, b) for a in self._decls for b in named.decls
        ):
            return False
        if spec.types.embedding:
            # Only an interface dispatches, even one that a struct embeds.
            declaring = self._hierarchy.owner_of(found)
            is_direct = self._hierarchy.is_interface(receiver.decl)
            return declaring is not None and self.from_instance(
                receiver if is_direct else Instance(declaring)
            )
        return self.from_instance(receiver) or self._is_mixed_with(receiver)

    def from_instance(self, receiver: Instance) -> bool:
        """Whether the receiver can be of the member's type."""
        if receiver.is_exact:
            return False
        if receiver.decl not in self._is_below:
            self._is_below[receiver.decl] = self._resolver.subtypes.is_subtype(self._owner, receiver.decl)
        return self._is_below[receiver.decl]

    def from_external(self, receiver: ExternalInstance) -> bool:
        """A library's hierarchy is unknown, but its kinds share a last word: `Error`, `ValueError`."""
        return (
            bool(receiver.name and self._external_words) and _last_word(receiver.name) in self._external_words
        )

    @cached_property
    def _external_words(self) -> set[str]:
        return {_last_word(each.name) for each in self._hierarchy.mro(self._owner).external}

    def _is_mixed_with(self, receiver: Instance) -> bool:
        """Whether a type derives from both the receiver's type and the member's, and finds the member first."""
        if not receiver.is_self and (receiver.is_exact or not self._hierarchy.is_interface(receiver.decl)):
            return False
        own = self._resolver.members.own
        for types in self._resolver.subtypes.of(self._owner).mixed:
            if receiver.decl in types:
                # The receiver of a call on `super` is exact, and the search starts after it.
                sought = types[types.index(receiver.decl) + 1 :] if receiver.is_exact else types
                if next((each for each in sought if own(each, self._decl.name)), None) is self._owner:
                    return True
        return False


def _last_word(name: str) -> str:
    start = max((position for position, letter in enumerate(name) if letter.isupper()), default=0)
    return "Error" if name[start:] in _ERROR_WORDS else name[start:]
