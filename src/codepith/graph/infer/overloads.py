"""Picks among overloads, where a type inherits some and declares others."""

import re
from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.units import Decl
from codepith.graph.values import Foreign, ForeignMember, Named, Value, Values

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

_TYPE_NAME = re.compile(rf"(?:^{terms.TYPE_NAME}[^:]*:|{terms.STEP}\{terms.MEMBER})(\w+)")


def fitting(resolver: "Resolver", named: Named, count: int) -> Values:
    """One alternative for each type, nearest first, that has an overload which may be the one meant."""
    first, receiver = named.decls[0], named.receiver
    if not first.is_callable:
        return (named,)
    nearest = tuple(each for each in named.decls if _takes(each, count))
    found: list[Value] = [Named(nearest, receiver)] if nearest else []
    owner = resolver.hierarchy.owner_of(first)
    if receiver is None or owner is None:
        return tuple(found) or (named,)
    lineage, seen = resolver.hierarchy.lineage(receiver.decl), list(nearest)
    for ancestor in lineage.types[lineage.types.index(owner) + 1 :] if owner in lineage.types else ():
        inherited = tuple(
            each
            for each in resolver.declared.own(ancestor, first.name)
            if each.is_callable and blob.PRIVATE not in each.flags and _takes(each, count)
            if not any(may_override(other, each) for other in seen)
        )
        seen += inherited
        found += [Named(inherited, receiver)] if inherited else []
    if not found and lineage.foreign:
        return (ForeignMember(first.name, Foreign(lineage.foreign[0].name), receiver),)
    return tuple(found) or (named,)


def _takes(decl: Decl, count: int) -> bool:
    least, _, most = decl.flags.partition(blob.ARITY)[2].partition("-")
    return int(least or 0) <= count <= int(most or count)


def may_override(lower: Decl, upper: Decl) -> bool:
    """A parameter whose type has no name, such as a type parameter or a primitive, may match any."""
    if lower.flags.partition(blob.ARITY)[2] != upper.flags.partition(blob.ARITY)[2]:
        return False
    pairs = zip(lower.parameters.split(terms.ITEM), upper.parameters.split(terms.ITEM), strict=False)
    for one, other in pairs:
        names = [_TYPE_NAME.findall(each)[-1:] for each in (one, other)]
        is_primitive = one.startswith(terms.LITERAL) != other.startswith(terms.LITERAL)
        if is_primitive or (all(names) and names[0] != names[1]):
            return False
    return True


def inherited_overloads(
    resolver: "Resolver", nearest: tuple[Decl, ...], receiver: Decl
) -> list[tuple[Decl, ...]]:
    """For each ancestor, the namesakes of a method that nothing nearer replaces."""
    if blob.CONSTRUCTS in nearest[0].flags:
        return []
    types, owner = resolver.hierarchy.lineage(receiver).types, resolver.hierarchy.owner_of(nearest[0])
    found, seen = [], list(nearest)
    for ancestor in types[types.index(owner) + 1 :] if owner in types else ():
        needs_no_word = resolver.hierarchy.is_interface(ancestor) or not ancestor.unit.rules.overriding
        replaced = {
            _parameter_count(each)
            for each in seen
            if needs_no_word or blob.OVERRIDING in each.flags or not each.unit.rules.overriding
        }
        inherited = tuple(
            each
            for each in resolver.declared.own(ancestor, nearest[0].name)
            if each.is_callable and blob.PRIVATE not in each.flags and _parameter_count(each) not in replaced
        )
        seen += inherited
        found += [inherited] if inherited else []
    return found


def _parameter_count(method: Decl) -> int:
    return method.parameters.count(terms.ITEM) + bool(method.parameters)
