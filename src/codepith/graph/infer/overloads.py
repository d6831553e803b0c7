"""Overload selection, where a type inherits some overloads and declares others.

Arguments are counted but not typed, so several overloads can remain.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.facts.paths import AccessPath
from codepith.facts.records import Flag
from codepith.graph.units import Decl
from codepith.graph.values import ExternalInstance, ExternalMember, Named, Value, Values

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


def select(resolver: "Resolver", named: Value, count: int) -> Values:
    """One alternative for each type, nearest first, that has an overload which may be the one meant."""
    if type(named) is not Named or not named.decls[0].is_callable:
        return (named,)
    first, receiver = named.decls[0], named.receiver
    nearest = tuple(_taking(named.decls, count))
    found: list[Value] = [Named(nearest, receiver)] if nearest else []
    if receiver is None or resolver.hierarchy.owner_of(first) is None:
        return tuple(found) or (named,)
    mro, seen = resolver.hierarchy.mro(receiver.decl), list(nearest)
    for _, namesakes in _inherited_namesakes(resolver, first, receiver.decl) if len(mro.types) > 1 else ():
        candidates = _taking(namesakes, count)
        inherited = tuple(each for each in candidates if not any(may_override(one, each) for one in seen))
        seen += inherited
        found += [Named(inherited, receiver)] if inherited else []
    if not found and mro.external:
        return (ExternalMember(first.name, ExternalInstance(mro.external[0].name), receiver),)
    return tuple(found) or (named,)


def _inherited_namesakes(
    resolver: "Resolver", method: Decl, receiver: Decl
) -> Iterator[tuple[Decl, list[Decl]]]:
    """Each of the receiver's ancestors above the method's type, with the methods of that name that it passes on."""
    types, owner = resolver.hierarchy.mro(receiver).types, resolver.hierarchy.owner_of(method)
    for ancestor in types[types.index(owner) + 1 :] if owner in types else ():
        members = resolver.members.own(ancestor, method.name)
        yield ancestor, [each for each in members if each.is_callable and Flag.PRIVATE not in each.flags]


def _taking(decls: Sequence[Decl], count: int) -> list[Decl]:
    return [
        each
        for each in decls
        if (arity := each.arity) is None
        or (arity.least <= count and (arity.most is None or count <= arity.most))
    ]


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
