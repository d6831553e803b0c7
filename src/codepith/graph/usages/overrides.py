"""Looks down the hierarchy, which takes a search, and matches members across it."""

from codepith.cancellation import checkpoint
from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.infer.conformance import is_subtype, required
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.incoming import spellings
from codepith.graph.usages.target import Target
from codepith.graph.values import Instance


def supertypes(resolver: Resolver, decl: Decl) -> list[Decl]:
    hierarchy = resolver.hierarchy
    decl = hierarchy.type_at(decl) or decl
    found = [each.decl for each in hierarchy.bases(decl) if type(each) is Instance]
    if decl.unit.rules.embedding and not hierarchy.is_interface(decl):
        # Nothing is declared, so look among the interfaces that name one of its methods.
        names = {each.name for each in _own_methods(resolver, decl)}
        owners = [owner for name in sorted(names) for owner, _ in _declaring(resolver, name, decl)]
        found += [
            each for each in owners if hierarchy.is_interface(each) and is_subtype(resolver, decl, each)
        ]
    return list(dict.fromkeys(found))


def _own_methods(resolver: Resolver, decl: Decl) -> list[Decl]:
    found = []
    for unit in dict.fromkeys([decl.unit, *resolver.units.using(decl.name, decl.unit.family)]):
        found += [each for each in unit.owned() if resolver.hierarchy.owner_of(each) is decl]
    return found


def _declared_subtypes(resolver: Resolver, decl: Decl) -> list[Decl]:
    found = (
        heir_at(resolver, unit, int(offset), decl)
        for unit, name in (spellings(resolver, Target(resolver, decl)) if decl.name else ())
        for marked, offsets in unit.body.rows(name)
        if marked[0] == terms.EXTENDS
        for offset in offsets.split()
    )
    return [each for each in found if each]


def heir_at(resolver: Resolver, unit: Unit, offset: int, base: Decl) -> Decl | None:
    """The type that names a base at this offset, if that is `base`. A type with no name is left out."""
    hierarchy, ordinal = resolver.hierarchy, unit.places.locate(offset)[2]
    around = unit.decl(ordinal) if ordinal >= 0 else None
    while around is not None and not around.bases:
        around = around.container
    heir = hierarchy.type_at(around) if around else None
    is_derived = heir and any(type(each) is Instance and each.decl is base for each in hierarchy.bases(heir))
    return heir if is_derived else None


def subtypes(resolver: Resolver, decl: Decl) -> list[Decl]:
    hierarchy = resolver.hierarchy
    decl = hierarchy.type_at(decl) or decl
    found = _declared_subtypes(resolver, decl)
    if decl.unit.rules.embedding and hierarchy.is_interface(decl):
        owners = [owner for name in required(resolver, decl) for owner, _ in _declaring(resolver, name, decl)]
        concrete = [each for each in dict.fromkeys(owners) if not hierarchy.is_interface(each)]
        found += [each for each in concrete if is_subtype(resolver, each, decl)]
    return list(dict.fromkeys(found))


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
    lineage = resolver.hierarchy.lineage(owner) if owner else None
    return bool(lineage and (lineage.foreign or lineage.is_open))


def _derives(resolver: Resolver, lower: Decl, upper: Decl) -> bool:
    hierarchy = resolver.hierarchy
    if lower is upper:
        return False
    if not lower.unit.rules.embedding:
        # Where a type can say what it implements, a chance likeness is not an override.
        return upper in hierarchy.lineage(lower).types
    return not hierarchy.is_interface(lower) and is_subtype(resolver, lower, upper)


def _namesakes(resolver: Resolver, member: Decl) -> list[tuple[Decl, Decl]]:
    if blob.PRIVATE in member.flags or resolver.hierarchy.owner_of(member) is None:
        return []
    is_apart = member.unit.rules.separate_calls
    return [
        (owner, other)
        for owner, other in _declaring(resolver, member.name, member)
        if blob.PRIVATE not in other.flags
        and not (is_apart and not (other.is_callable and member.is_callable))
    ]


def _declaring(resolver: Resolver, name: str, near: Decl) -> list[tuple[Decl, Decl]]:
    """Each member of this name in the family of `near`, after its type."""
    found = []
    for path, ordinal, _ in resolver.units.named(name, near.unit.family):
        checkpoint()
        decl = resolver.units.at(path).decl(ordinal)
        if owner := resolver.hierarchy.owner_of(decl):
            found.append((owner, decl))
    return found
