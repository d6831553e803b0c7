"""Subtypes and overrides. Looking down the hierarchy takes a usage search, since no type lists its subtypes."""

from collections.abc import Iterator

from codepith.cancellation import checkpoint
from codepith.facts.records import Flag, Role
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.spellings import spellings
from codepith.graph.usages.target import Target
from codepith.graph.values import Instance
from codepith.model import Kind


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
    if owner is None or Flag.PRIVATE in member.flags:
        return []
    if member.unit.spec.types.embedding:
        namesakes = _members_named(resolver, member.name, member)
        types = _fitted(resolver, owner, [each for each, _ in namesakes])
    else:
        types = [*resolver.hierarchy.mro(owner).types[1:]]
        types += [upper for lower, upper in _joined(resolver, owner, member) if lower is owner]
    return _namesakes(resolver, member, types)


def overriding(resolver: Resolver, member: Decl) -> list[Decl]:
    owner = resolver.hierarchy.owner_of(member)
    if owner is None or Flag.PRIVATE in member.flags:
        return []
    namesakes = [each for each, _ in _members_named(resolver, member.name, member)]
    if member.unit.spec.types.embedding:
        types = [each for each in namesakes if _fitted(resolver, each, [owner])]
    else:
        types = [each for each in namesakes if _derives(resolver, each, owner)]
        types += [lower for lower, upper in _joined(resolver, owner, member) if upper is owner]
    return _namesakes(resolver, member, types)


def _joined(resolver: Resolver, owner: Decl, member: Decl) -> Iterator[tuple[Decl, Decl]]:
    """Unrelated types whose members meet in a subtype: the one that overrides, then the one overridden.

    In `class C(Mixin, Base)`, `Mixin.step` overrides `Base.step`. In `class M extends B implements I`, `B.step`
    implements `I.step`. Two bases of a C++ class only clash, and so do two interfaces.
    """
    hierarchy = resolver.hierarchy
    line = hierarchy.mro(owner).types
    if len(resolver.units.named(member.name, member.unit.family)) < 2:
        return
    for order in resolver.subtypes.of(owner).mixed:
        for other in (each for each in order if each not in line and owner not in hierarchy.mro(each).types):
            first, second = sorted((owner, other), key=lambda t: (hierarchy.is_interface(t), order.index(t)))
            if hierarchy.is_interface(first) != hierarchy.is_interface(second) or _are_mixins(first, second):
                yield first, second


def _are_mixins(*types: Decl) -> bool:
    spec = types[0].unit.spec.types
    return not spec.static or (not spec.blanket_impls and all(each.kind == Kind.TRAIT for each in types))


def _fitted(resolver: Resolver, decl: Decl, types: list[Decl]) -> list[Decl]:
    """The interfaces among these that a type fits, or that one fits which embeds it and so has its methods."""
    is_interface = resolver.hierarchy.is_interface
    interfaces = [] if is_interface(decl) else [each for each in types if is_interface(each)]
    fitted: list[Decl] = []
    embedders = [decl]
    for lower in embedders:
        fitted += [each for each in interfaces if each not in fitted and _derives(resolver, lower, each)]
        if len(fitted) < len(set(interfaces)):
            embedders += [each for each in subtypes(resolver, lower) if each not in embedders]
    return fitted


def has_external_ancestor(resolver: Resolver, member: Decl) -> bool:
    """Of its type, or of a subtype that mixes its type with another."""
    owner = resolver.hierarchy.owner_of(member)
    if owner is None:
        return False
    # The base of a class with no name is a mixin function's argument, and no library's.
    mixed = (order[0] for order in resolver.subtypes.of(owner).mixed if all(each.name for each in order))
    return any(each.external or each.is_open for each in map(resolver.hierarchy.mro, (owner, *mixed)))


def is_left_to_a_library(resolver: Resolver, member: Decl) -> bool:
    """Whether an interface's method has a subtype that gets it from no type of the project, as from `ArrayList`."""
    hierarchy, owner = resolver.hierarchy, resolver.hierarchy.owner_of(member)
    if owner is None or not hierarchy.is_interface(owner) or not member.unit.spec.types.static:
        return False
    classes = (each for each in resolver.subtypes.of(owner).types if not hierarchy.is_interface(each))
    return any(
        (order.external or order.is_open or order.types[0].kind == Kind.ENUM)
        and not any(resolver.members.own(each, member.name) for each in order.types if each is not owner)
        for order in map(hierarchy.mro, classes)
    )


def _declared_bases(resolver: Resolver, decl: Decl) -> list[Decl]:
    return [each.decl for each in resolver.hierarchy.bases(decl) if type(each) is Instance]


def _derives(resolver: Resolver, lower: Decl, upper: Decl) -> bool:
    if lower is upper:
        return False
    if not lower.unit.spec.types.embedding:
        # Where a type can say what it implements, a chance likeness is not an override.
        return upper in resolver.hierarchy.mro(lower).types
    return not resolver.hierarchy.is_interface(lower) and resolver.subtypes.is_subtype(lower, upper)


def _namesakes(resolver: Resolver, member: Decl, types: list[Decl]) -> list[Decl]:
    """The members of these types that could override this one, or be overridden by it."""
    only_methods = member.unit.spec.scopes.separate_calls
    return [
        other
        for each in dict.fromkeys(types)
        for other in resolver.members.own(each, member.name)
        if not (other.is_import or Flag.PRIVATE in other.flags)
        and (not only_methods or _can_meet(resolver, member, other))
    ]


def _can_meet(resolver: Resolver, one: Decl, other: Decl) -> bool:
    """Two methods can. So can an interface's method and a field that is its own accessor, as a record's is."""
    if one.is_callable == other.is_callable:
        return one.is_callable
    method, field = (one, other) if one.is_callable else (other, one)
    hierarchy = resolver.hierarchy
    interface, record = hierarchy.owner_of(method), hierarchy.owner_of(field)
    if not (interface and record and hierarchy.is_interface(interface)) or field.unit.spec.types.embedding:
        return False
    classes = (each for each in hierarchy.mro(record).types if not hierarchy.is_interface(each))
    return not any(each.is_callable for owner in classes for each in resolver.members.own(owner, field.name))


def _members_named(resolver: Resolver, name: str, near: Decl) -> Iterator[tuple[Decl, Decl]]:
    """Each member of this name in the language family of `near`, after its type."""
    for decl in resolver.units.decls_named(name, near.unit.family):
        checkpoint()
        if owner := resolver.hierarchy.owner_of(decl):
            yield owner, decl
