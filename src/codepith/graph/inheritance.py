"""Looks down the hierarchy, which takes a search, and matches members across it."""

from codepith.cancellation import checkpoint
from codepith.graph.references import uses_of
from codepith.graph.resolver import Resolver
from codepith.graph.targets import Target
from codepith.graph.units import Decl
from codepith.graph.values import Instance
from codepith.syntax.uses import blob, terms


def supertypes(resolver: Resolver, decl: Decl) -> list[Decl]:
    hierarchy = resolver.hierarchy
    decl = hierarchy.type_at(decl) or decl
    found = [each.decl for each in hierarchy.bases(decl) if type(each) is Instance]
    if decl.unit.rules.embedding and not hierarchy.is_interface(decl):
        # Nothing is declared, so look among the interfaces that name one of its methods.
        names = {each.name for each in _own_methods(resolver, decl)}
        owners = [owner for name in sorted(names) for owner, _ in _declaring(resolver, name, decl)]
        found += [
            each for each in owners if hierarchy.is_interface(each) and hierarchy.is_subtype(decl, each)
        ]
    return list(dict.fromkeys(found))


def _own_methods(resolver: Resolver, decl: Decl) -> list[Decl]:
    found = []
    for unit in dict.fromkeys([decl.unit, *resolver.units.using(decl.name, decl.unit.family)]):
        owned = [unit.decl(int(row[1])) for row in unit.head.starting(blob.OWNED_KEY)]
        found += [each for each in owned if resolver.hierarchy.owner_of(each) is decl]
    return found


def declared_subtypes(resolver: Resolver, decl: Decl) -> list[Decl]:
    """Those that name it as a base. One without a name of its own is not a symbol, and is left out."""
    hierarchy, found = resolver.hierarchy, []
    for reference in uses_of(resolver, Target(resolver, decl), terms.EXTENDS) if decl.name else ():
        around = (
            resolver.units.at(reference.file.path).decl(reference.enclosing)
            if reference.enclosing >= 0
            else None
        )
        while around is not None and not around.bases:
            around = around.container
        heir = hierarchy.type_at(around) if around else None
        if heir and any(type(base) is Instance and base.decl is decl for base in hierarchy.bases(heir)):
            found.append(heir)
    return list(dict.fromkeys(found))


def subtypes(resolver: Resolver, decl: Decl) -> list[Decl]:
    hierarchy = resolver.hierarchy
    decl = hierarchy.type_at(decl) or decl
    found = declared_subtypes(resolver, decl)
    if decl.unit.rules.embedding and hierarchy.is_interface(decl):
        owners = [owner for name in hierarchy.required(decl) for owner, _ in _declaring(resolver, name, decl)]
        concrete = [each for each in dict.fromkeys(owners) if not hierarchy.is_interface(each)]
        found += [each for each in concrete if hierarchy.is_subtype(each, decl)]
    return list(dict.fromkeys(found))


def overridden(resolver: Resolver, member: Decl) -> list[Decl]:
    return [other for owner, other in _namesakes(resolver, member) if _derives(resolver, member, owner, True)]


def overrides(resolver: Resolver, member: Decl) -> list[Decl]:
    return [
        other for owner, other in _namesakes(resolver, member) if _derives(resolver, member, owner, False)
    ]


def _derives(resolver: Resolver, member: Decl, other: Decl, is_upward: bool) -> bool:
    hierarchy = resolver.hierarchy
    owner = hierarchy.owner_of(member)
    if owner is None or owner is other:
        return False
    lower, upper = (owner, other) if is_upward else (other, owner)
    if not lower.unit.rules.embedding:
        # Where a type can say what it implements, a chance likeness is not an override.
        return upper in hierarchy.lineage(lower).types
    return not hierarchy.is_interface(lower) and hierarchy.is_subtype(lower, upper)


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
