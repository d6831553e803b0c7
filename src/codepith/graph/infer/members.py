"""Member lookup: what `value.name` refers to.

`Members` searches a type and its ancestors. `member_of` does the same for every other kind of value.
"""

from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.facts.records import CONSTRUCTOR, Flag
from codepith.graph.infer.inferred_types import concrete, instance_of
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    LIST,
    UNKNOWN,
    UNRESOLVED,
    Absent,
    ExternalInstance,
    ExternalMember,
    ExternalName,
    Instance,
    Module,
    Named,
    OwnType,
    Super,
    Value,
    Values,
)
from codepith.model import CALLABLE_KINDS, VALUE_KINDS, Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

_OWNABLE_KINDS = CALLABLE_KINDS | VALUE_KINDS


class Members:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units, self._hierarchy = resolver, resolver.units, resolver.hierarchy
        self._members: dict[tuple[Decl, str, bool, bool], tuple[Decl, ...]] = {}
        self._own: dict[tuple[Decl, str], list[Decl]] = {}

    def own(self, decl: Decl, name: str) -> list[Decl]:
        """The members of this name that the type itself declares."""
        found = self._own.get((decl, name))
        if found is None:
            cuts = self._resolver.cuts
            found, parts = [], self._hierarchy.parts(decl)
            for part in parts:
                found += part.unit.members(part.ordinal, name)
            if decl.unit.spec.scopes.ignores_case and name != CONSTRUCTOR:
                members = (each for each in decl.children if Flag.CONSTRUCTOR not in each.flags)
                found = [each for each in members if each.name.lower() == name.lower()]
            for each in self._out_of_line(decl, name):
                # An extension is also a member of the type that it is written in.
                if each.container in parts or self._hierarchy.owner_of(each) is decl:
                    found.append(each)
            if self._resolver.cuts == cuts:
                self._own[decl, name] = found
        return found

    def _out_of_line(self, decl: Decl, name: str) -> list[Decl]:
        unit, reach = decl.unit, decl.unit.spec.types.extensible
        if not reach:
            return unit.out_of_line(name)
        folder = unit.path[: unit.path.rfind("/") + 1] if reach == "package" else ""
        rows = self._units.named(decl.name if name == CONSTRUCTOR else name, unit.family)
        homes = dict.fromkeys(
            path for path, _, kind in rows if path.startswith(folder) and kind in _OWNABLE_KINDS
        )
        return [each for path in homes for each in self._units.at(path).out_of_line(name)]

    def added_to_external(self, type_name: str, name: str, family: str) -> tuple[Decl, ...]:
        """Members that the project adds to a library's type."""
        decls = self._units.decls_named(name, family)
        # Resolving the owner of every namesake would lead back here, again and again.
        likely = (each for each in decls if _is_added_to(each, type_name))
        return tuple(each for each in likely if self._hierarchy.external_owner(each) == type_name)

    def lookup(self, decl: Decl, name: str, called: bool, inherited_only: bool = False) -> tuple[Decl, ...]:
        """The nearest members of this name, in method resolution order."""
        key = (decl, name, called, inherited_only)
        found = self._members.get(key)
        if found is None:
            cuts = self._resolver.cuts
            own = () if inherited_only or decl.unit.spec.scopes.separate_calls else self.own(decl, name)
            if not all(map(_is_only_assigned, own)):
                found = tuple(own)  # Its bases need not be resolved.
            else:
                found = self._seek(self._hierarchy.mro(decl).types[inherited_only:], name, called)
            if self._resolver.cuts == cuts:
                self._members[key] = found
        return found

    def _seek(self, types: tuple[Decl, ...], name: str, called: bool) -> tuple[Decl, ...]:
        found: list[Decl] = []
        for each in types:
            own = self.own(each, name)
            if not own:
                continue
            if each.unit.spec.scopes.separate_calls:
                own = [member for member in own if member.is_type or member.is_callable == called]
            found += own
            # A field that is only assigned may be declared further up.
            if not all(map(_is_only_assigned, own)):
                break
        if not found and types and types[0].unit.spec.scopes.separate_calls:
            # A method reference, an import, or a record's field read as a call.
            found = next((own for each in types if (own := self.own(each, name))), [])
        return tuple(found)

    def constructors(self, decl: Decl) -> list[Decl]:
        names = decl.unit.spec.methods.constructors
        return self.own(decl, CONSTRUCTOR) + [
            each for name in names for each in self.lookup(decl, name, True)
        ]


def _is_added_to(member: Decl, type_name: str) -> bool:
    """Going by the spelling alone."""
    holder = member if member.owner else member.container
    if holder is None or member.is_extension:
        return False
    return type_name in (holder.name, holder.owner and holder.owner.before(paths.TypeArguments).last_name)


def _is_only_assigned(member: Decl) -> bool:
    return Flag.SYNTHETIC in member.flags and member.kind == Kind.FIELD and Flag.TYPED not in member.flags


def member_of(resolver: "Resolver", unit: Unit, value: Value, name: str, called: bool) -> Values:
    if type(value) is Instance or type(value) is Module:
        return _member(resolver, unit, value, name, called)
    if type(value) is Named:
        # Members declared on the name itself: a type's, a namespace's, an object's.
        for decl in value.decls:
            is_plain = Flag.SYNTHETIC in decl.flags and not unit.spec.modules.explicit_exports
            if not (decl.is_type or is_plain) and (
                found := _static_member(resolver, unit, decl, name, called)
            ):
                return found
    values: Values = ()
    for each in concrete(resolver, unit, value):
        values += _member(resolver, unit, each, name, called)
    return values


def _static_member(resolver: "Resolver", unit: Unit, decl: Decl, name: str, called: bool) -> Values:
    spec = decl.unit.spec
    if not decl.is_module:
        own = [] if spec.types.static else resolver.members.own(decl, name)
        if own or spec.types.static or Flag.TYPED in decl.flags or not decl.value:
            return resolver.names.named(own)
        # A second name for an object that has such members.
        held = resolver.resolve(decl.unit, decl.value) if decl.value.last_name else ()
        is_settable = decl.container is not None and bool(decl.container.name)
        if len(held) != 1 or type(held[0]) is not Named or is_settable:
            return ()
        return resolver.resolve(decl.unit, paths.Member(decl.value, name))
    if spec.modules.namespaces and (found := resolver.namespaces.member(unit, decl.full_name, name)):
        return resolver.names.named(found)
    members = resolver.members.lookup(resolver.hierarchy.canonical(decl), name, called)
    return resolver.names.named([each for each in members if not each.is_extension])


def _member(resolver: "Resolver", unit: Unit, value: Value, name: str, called: bool) -> Values:
    if type(value) is Instance:
        return _member_of_type(resolver, value, name, called)
    if type(value) is Module:
        return resolver.exports.member(unit, value, name)
    if type(value) is Named:
        return _member_of_named(resolver, unit, value, name, called)
    if type(value) is OwnType:
        instance = Instance(value.decl, is_self=True)
        return _member_or_instantiator(resolver, unit, value, instance, name, called)
    if type(value) is Super:
        instance = Instance(value.decl, is_exact=True, is_self=True)
        return _member_of_type(resolver, instance, name, called, inherited_only=True)
    spec = unit.spec
    if type(value) is ExternalName:
        if spec.modules.namespaces and (decls := resolver.namespaces.nearby_member(unit, value.name, name)):
            return resolver.names.named(decls)
        if value.name.rpartition(".")[0] in spec.library.global_objects:
            return UNRESOLVED
        dotted = f"{value.name}.{name}" if value.name else name
        return _added(resolver, unit, value.last, name) or (ExternalName(dotted),)
    if type(value) is ExternalInstance:
        type_name = value.name or spec.library.literal_type
        return _added(resolver, unit, type_name, name) or (ExternalMember(name, value),)
    return UNRESOLVED


def _member_of_named(resolver: "Resolver", unit: Unit, named: Named, name: str, called: bool) -> Values:
    first, modules = named.decls[0], unit.spec.modules
    if first.is_module and modules.namespaces:
        found = _static_member(resolver, unit, first, name, called)
        return found or (ExternalName(f"{first.full_name}.{name}"),)
    if not first.is_type and not any(each.is_type for each in named.decls):
        own = [each for decl in named.decls for each in resolver.members.own(decl, name)]
        return resolver.names.named(own) or UNRESOLVED
    if name == first.name and unit.spec.types.names_itself:
        return (named,)
    if modules.relative_namespaces and (inner := resolver.namespaces.member(unit, first.full_name, name)):
        return resolver.names.named(inner)  # A namespace shares the type's name.
    found = ()
    for each in instance_of(resolver, unit, named):
        if type(each) is Instance:
            # `Trait::method(value)` still goes to an implementation.
            is_exact = not (unit.spec.types.blanket_impls and resolver.hierarchy.is_interface(each.decl))
            each = Instance(each.decl, each.arguments, is_exact)
        found += _member_or_instantiator(resolver, unit, named, each, name, called)
    return found


def _member_or_instantiator(
    resolver: "Resolver", unit: Unit, kind: Value, instance: Value, name: str, called: bool
) -> Values:
    found = _member(resolver, unit, instance, name, called)
    if name in unit.spec.methods.instantiators and not any(type(each) is Named for each in found):
        return (kind,)
    return found


def _added(resolver: "Resolver", unit: Unit, type_name: str, name: str) -> Values:
    if unit.spec.types.extensible != "project" or not type_name:
        return ()
    added = resolver.members.added_to_external(type_name, name, unit.family)
    if unit.spec.modules.folder_is_package:
        folder = unit.path.rpartition("/")[0]
        added = tuple(each for each in added if each.unit.path.rpartition("/")[0] == folder)
    return resolver.names.named(added)


def _member_of_type(
    resolver: "Resolver", instance: Instance, name: str, called: bool, inherited_only: bool = False
) -> Values:
    if decls := resolver.members.lookup(instance.decl, name, called, inherited_only):
        # `this.state = …` only sets what a library's base declares.
        base = resolver.generics.as_external(instance) if all(map(_is_only_assigned, decls)) else None
        if not base or not resolver.library.result(instance.decl.unit, base, name):
            return resolver.names.named(decls, instance)
    mro = resolver.hierarchy.mro(instance.decl)
    for external in mro.external:
        if added := _added(resolver, instance.decl.unit, external.name, name):
            return added
    if mro.is_open:
        return UNRESOLVED
    if mro.external and (base := resolver.generics.as_external(instance)):
        return (ExternalMember(name, base, instance),)
    return (Absent(instance),)


def as_platform_variants(values: Values) -> Named | None:
    """One member of types that share a full name, as Go's do under different build tags. A use is of each."""
    named = [each for each in values if type(each) is Named]
    homes = {each.decls[0].unit for each in named}
    if len(homes) < len(values) or len({each.decls[0].full_name for each in named}) > 1:
        return None
    if len({each.receiver and each.receiver.decl.full_name for each in named}) > 1:
        return None
    return Named(tuple(decl for each in named for decl in each.decls), named[0].receiver)


def labelled_field(resolver: "Resolver", callee: Value, name: str) -> Values:
    """The field that a named argument sets, where the callee is a type."""
    if type(callee) is OwnType:
        made = callee.decl
    elif type(callee) is Named and callee.decls[0].is_type:
        made = resolver.hierarchy.canonical(callee.decls[0])
    else:
        return (ExternalInstance(),)
    fields = tuple(each for each in resolver.members.lookup(made, name, False) if not each.is_callable)
    if not fields:
        return (ExternalInstance(),)
    # A constructor that is written out may have a parameter of that name.
    return (Named(fields), ExternalInstance()) if resolver.members.constructors(made) else (Named(fields),)


def literal_key(resolver: "Resolver", unit: Unit, literal: Value, key: paths.Name) -> Values:
    """A literal's key as an expression, which it is in a map. A field's name refers to nothing here."""
    if type(literal) is Instance:
        if any(not each.is_callable for each in resolver.members.lookup(literal.decl, key.name, False)):
            return (ExternalInstance(),)
        literal = resolver.generics.as_external(literal) or UNKNOWN
    # A library's fields are out of reach unless they are capitalised.
    if type(literal) is ExternalInstance and (literal.name == LIST or not key.name[:1].isupper()):
        return resolver.resolve(unit, key)
    return (ExternalInstance(),)
