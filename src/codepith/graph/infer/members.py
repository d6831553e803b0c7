"""What `value.name` refers to, for each kind of value."""

from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.infer.calls import instance_of
from codepith.graph.infer.holdings import concrete
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNRESOLVED,
    Absent,
    Foreign,
    ForeignMember,
    Instance,
    Module,
    Named,
    Outside,
    OwnType,
    Super,
    Value,
    Values,
)
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


def member_of(resolver: "Resolver", unit: Unit, value: Value, name: str, called: bool) -> Values:
    if type(value) is Instance or type(value) is Module:
        return _member(resolver, unit, value, name, called)
    if type(value) is Named:
        # Members declared on the name itself: a type's, a namespace's, an object's.
        for decl in value.decls:
            is_plain = decl.is_type or (blob.IMPLIED in decl.flags and not unit.rules.explicit_exports)
            if not is_plain and (found := _static_member(resolver, unit, decl, name, called)):
                return found
    values: Values = ()
    for each in concrete(resolver, unit, value):
        values += _member(resolver, unit, each, name, called)
    return values


def _static_member(resolver: "Resolver", unit: Unit, decl: Decl, name: str, called: bool) -> Values:
    if not decl.is_module:
        own = resolver.declared.own(decl, name) if not decl.unit.rules.static else []
        if own or decl.unit.rules.static or blob.TYPED in decl.flags or not decl.holds:
            return resolver.names.named(own)
        # A second name for an object that has such members.
        held = resolver.denote(decl.unit, decl.holds) if terms.last_name(decl.holds) else ()
        is_settable = decl.container is not None and bool(decl.container.name)
        if len(held) != 1 or type(held[0]) is not Named or is_settable:
            return ()
        return resolver.denote(decl.unit, decl.holds + terms.STEP + terms.MEMBER + name)
    if decl.unit.rules.namespaces and (found := resolver.namespaces.member(unit, decl.full_name, name)):
        return resolver.names.named(found)
    members = resolver.declared.member(resolver.hierarchy.canonical(decl), name, called)
    return resolver.names.named([each for each in members if each.kind != Kind.EXTENSION])


def _member(resolver: "Resolver", unit: Unit, value: Value, name: str, called: bool) -> Values:
    if type(value) is Instance:
        return _member_of_type(resolver, value, name, called)
    if type(value) is Module:
        return resolver.exports.member(unit, value, name)
    if type(value) is Named:
        return _member_of_named(resolver, unit, value, name, called)
    if type(value) is OwnType:
        return _member_or_maker(resolver, unit, value, Instance(value.decl, is_self=True), name, called)
    if type(value) is Super:
        return _member_of_type(
            resolver, Instance(value.decl, (), True, True), name, called, inherited_only=True
        )
    if type(value) is Outside:
        if unit.rules.namespaces and (decls := resolver.namespaces.nearby_member(unit, value.name, name)):
            return resolver.names.named(decls)
        if value.name.rpartition(".")[0] in unit.rules.global_objects:
            return UNRESOLVED
        return _added(resolver, unit, value.last, name) or (
            Outside(f"{value.name}.{name}" if value.name else name),
        )
    if type(value) is Foreign:
        return _added(resolver, unit, value.name or unit.rules.literal_type, name) or (
            ForeignMember(name, value),
        )
    return UNRESOLVED


def _member_of_named(resolver: "Resolver", unit: Unit, named: Named, name: str, called: bool) -> Values:
    first = named.decls[0]
    if first.is_module and unit.rules.namespaces:
        return _static_member(resolver, unit, first, name, called) or (Outside(f"{first.full_name}.{name}"),)
    if not first.is_type and not any(each.is_type for each in named.decls):
        own = [each for decl in named.decls for each in resolver.declared.own(decl, name)]
        return resolver.names.named(own) or UNRESOLVED
    if unit.rules.relative_namespaces and (inner := resolver.namespaces.member(unit, first.full_name, name)):
        return resolver.names.named(inner)  # A namespace shares the type's name.
    found: Values = ()
    for each in instance_of(resolver, unit, named):
        if type(each) is Instance:
            # `Trait::method(value)` still goes to an implementation.
            is_exact = not (unit.rules.open_traits and resolver.hierarchy.is_interface(each.decl))
            each = Instance(each.decl, each.arguments, is_exact)
        found += _member_or_maker(resolver, unit, named, each, name, called)
    return found


def _member_or_maker(
    resolver: "Resolver", unit: Unit, kind: Value, instance: Value, name: str, called: bool
) -> Values:
    found = _member(resolver, unit, instance, name, called)
    if name in unit.rules.instantiators and not any(type(each) is Named for each in found):
        return (kind,)
    return found


def _added(resolver: "Resolver", unit: Unit, type_name: str, name: str) -> Values:
    if unit.rules.open_types != "project" or not type_name:
        return ()
    return resolver.names.named(resolver.declared.added_to_foreign(type_name, name, unit.family))


def _member_of_type(
    resolver: "Resolver", instance: Instance, name: str, called: bool, inherited_only: bool = False
) -> Values:
    if decls := resolver.declared.member(instance.decl, name, called, inherited_only):
        return resolver.names.named(decls, instance)
    lineage = resolver.hierarchy.lineage(instance.decl)
    for foreign in lineage.foreign:
        if added := _added(resolver, instance.decl.unit, foreign.name, name):
            return added
    if lineage.is_open:
        return UNRESOLVED
    if lineage.foreign and (base := resolver.generics.as_foreign(instance)):
        return (ForeignMember(name, base, instance),)
    return (Absent(instance),)
