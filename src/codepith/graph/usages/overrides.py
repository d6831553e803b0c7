"""Subtypes and overrides. Looking down the hierarchy takes a usage search, since no type lists its subtypes."""

from collections.abc import Iterator

from codepith.cancellation import checkpoint
from codepith.facts.records import Flag, Role
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.spellings import spellings
from codepith.graph.usages.target import Target
from codepith.graph.values import Instance


def supertypes(resolver: Resolver, decl: Decl) -> list[Decl]:
    hierarchy = resolver.hierarchy
    decl = hierarchy.type_at(decl) or decl
    found = _declared_bases(resolver, decl)
    if decl.unit.spec.types.embedding and not hierarchy.is_interface(decl):
        # Nothing is declared, so look among the interfaces that name one of its methods.
        units = {decl.unit, *resolver.units.using(decl.name, decl.unit.family)}
        names = {
            each.name for unit in units for each in unit.out_of_line() if hierarchy.owner_of(each) is decl
        }
        owners = [owner for name in sorted(names) for owner, _ in _members_named(resolver, name, decl)]
        found += [each for each in owners if hierarchy.is_interface(each) and _derives(resolver, decl, each)]
    return list(dict.fromkeys(found))


def subtypes(resolver: Resolver, decl: Decl) -> list[Decl]:
    hierarchy = resolver.hierarchy
    decl = hierarchy.type_at(decl) or decl
    candidates = spellings(resolver.units, Target(resolver, decl)) if decl.name else ()
    found = [each for unit, name in candidates for each in subtypes_in(resolver, unit, name, decl)]
    if decl.unit.spec.types.embedding and hierarchy.is_interface(decl):
        names = resolver.subtypes.required_members(decl)
        owners = dict.fromkeys(owner for name in names for owner, _ in _members_named(resolver, name, decl))
        found += [each for each in owners if _derives(resolver, each, decl)]
    return list(dict.fromkeys(found))


def subtypes_in(resolver: Resolver, unit: Unit, name: str, base: Decl) -> Iterator[Decl]:
    """The types of one file that derive from `base` under this name. A type with no name is left out."""
    written = (
        each for each in unit.occurrences.named(name) if each.role is Role.BASE and not each.is_indirect
    )
    for offset in (offset for each in written for offset in each.offsets):
        ordinal = unit.layout.locate(offset).enclosing
        around = unit.decl(ordinal) if ordinal >= 0 else None
        while around is not None and not around.bases:
            around = around.container
        subtype = resolver.hierarchy.type_at(around) if around else None
        if subtype and base in _declared_bases(resolver, subtype):
            yield subtype


def overridden(resolver: Resolver, member: Decl) -> list[Decl]:
    owner = resolver.hierarchy.owner_of(member)
    return [
        each for other, each in _namesakes(resolver, member) if owner and _derives(resolver, owner, other)
    ]


def overriding(resolver: Resolver, member: Decl) -> list[Decl]:
    owner = resolver.hierarchy.owner_of(member)
    return [
        each for other, each in _namesakes(resolver, member) if owner and _derives(resolver, other, owner)
    ]


def has_external_ancestor(resolver: Resolver, member: Decl) -> bool:
    owner = resolver.hierarchy.owner_of(member)
    order = resolver.hierarchy.mro(owner) if owner else None
    return bool(order and (order.external or order.is_open))


def _declared_bases(resolver: Resolver, decl: Decl) -> list[Decl]:
    return [each.decl for each in resolver.hierarchy.bases(decl) if type(each) is Instance]


def _derives(resolver: Resolver, lower: Decl, upper: Decl) -> bool:
    if lower is upper:
        return False
    if not lower.unit.spec.types.embedding:
        # Where a type can say what it implements, a chance likeness is not an override.
        return upper in resolver.hierarchy.mro(lower).types
    return not resolver.hierarchy.is_interface(lower) and resolver.subtypes.is_subtype(lower, upper)


def _namesakes(resolver: Resolver, member: Decl) -> list[tuple[Decl, Decl]]:
    """The members that could override this one, or be overridden by it, each after its type."""
    if Flag.PRIVATE in member.flags or resolver.hierarchy.owner_of(member) is None:
        return []
    only_methods = member.unit.spec.scopes.separate_calls
    return [
        (owner, other)
        for owner, other in _members_named(resolver, member.name, member)
        if Flag.PRIVATE not in other.flags
        and (not only_methods or (other.is_callable and member.is_callable))
    ]


def _members_named(resolver: Resolver, name: str, near: Decl) -> Iterator[tuple[Decl, Decl]]:
    """Each member of this name in the language family of `near`, after its type."""
    for decl in resolver.units.decls_named(name, near.unit.family):
        checkpoint()
        if owner := resolver.hierarchy.owner_of(decl):
            yield owner, decl
