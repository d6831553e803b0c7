"""Overload selection, where a type inherits some overloads and declares others.

Arguments are counted but not typed, so several overloads can remain.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.facts.paths import AccessPath
from codepith.facts.records import Flag
from codepith.graph.units import Decl
from codepith.graph.values import ExternalInstance, ExternalMember, Named, Value, Values

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


class Overloads:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver = resolver
        self._selected: dict[tuple[tuple[Decl, ...], Decl | None, int], list[tuple[Decl, ...]]] = {}

    def select(self, named: Value, count: int) -> Values:
        """One alternative for each type, nearest first, that has an overload which may be the one meant."""
        if type(named) is not Named or not named.decls[0].is_callable:
            return (named,)
        resolver, receiver, first = self._resolver, named.receiver, named.decls[0]
        key = (named.decls, receiver.decl if receiver else None, count)
        if (selected := self._selected.get(key)) is None:
            cuts, selected = resolver.cuts, self._search(*key)
            if resolver.cuts == cuts:
                self._selected[key] = selected
        if selected:
            return tuple([Named(each, receiver) for each in selected])
        if receiver and resolver.hierarchy.owner_of(first):
            for base in resolver.hierarchy.mro(receiver.decl).external[:1]:
                return (ExternalMember(first.name, ExternalInstance(base.name), receiver),)
        return (named,)

    def _search(self, decls: tuple[Decl, ...], receiver: Decl | None, count: int) -> list[tuple[Decl, ...]]:
        seen = [each for each in decls if _takes(each, count)]
        found = [tuple(seen)]
        for _, namesakes in _inherited_namesakes(self._resolver, decls[0], receiver) if receiver else ():
            candidates = (each for each in namesakes if _takes(each, count))
            found.append(
                tuple(each for each in candidates if not any(may_override(one, each) for one in seen))
            )
            seen += found[-1]
        return list(filter(None, found))


def _inherited_namesakes(
    resolver: "Resolver", method: Decl, receiver: Decl
) -> Iterator[tuple[Decl, list[Decl]]]:
    """Each of the receiver's ancestors above the method's type, with the methods of that name that it passes on."""
    types, owner = resolver.hierarchy.mro(receiver).types, resolver.hierarchy.owner_of(method)
    for ancestor in types[types.index(owner) + 1 :] if owner in types else ():
        members = resolver.members.own(ancestor, method.name)
        yield ancestor, [each for each in members if each.is_callable and Flag.PRIVATE not in each.flags]


def _takes(decl: Decl, count: int) -> bool:
    least, most = decl.arity or (0, None)
    return least <= count and (most is None or count <= most)


def may_override(lower: Decl, upper: Decl) -> bool:
    """A parameter whose type has no name, such as a type parameter or a primitive, may match any."""
    if lower.arity != upper.arity:
        return False
    for one, other in zip(lower.parameter_types, upper.parameter_types, strict=False):
        is_one_primitive = (one.root == paths.LITERAL) != (other.root == paths.LITERAL)
        if is_one_primitive or len({_type_name(one), _type_name(other)} - {""}) == 2:
            return False
    return True


def _type_name(path: AccessPath) -> str:
    """`Entry` for an instance of `Map.Entry<K, V>`."""
    while isinstance(path, paths.Step) and not path.last_name:
        path = path.base
    return path.last_name


def inherited_overloads(
    resolver: "Resolver", nearest: tuple[Decl, ...], receiver: Decl
) -> list[tuple[Decl, ...]]:
    """For each ancestor, the namesakes of a method that nothing nearer replaces."""
    if Flag.CONSTRUCTOR in nearest[0].flags:
        return []
    found, seen = [], list(nearest)
    for ancestor, namesakes in _inherited_namesakes(resolver, nearest[0], receiver):
        needs_marker = ancestor.unit.spec.methods.override_marker and not resolver.hierarchy.is_interface(
            ancestor
        )
        replaced = {
            len(each.parameter_types)
            for each in seen
            if not needs_marker or Flag.OVERRIDE in each.flags or not each.unit.spec.methods.override_marker
        }
        inherited = tuple(each for each in namesakes if len(each.parameter_types) not in replaced)
        seen += inherited
        found += [inherited] if inherited else []
    return found
