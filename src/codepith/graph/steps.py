"""What each step of a term does to a value: taking a member, calling, making an instance."""

from typing import TYPE_CHECKING

from codepith.graph import containers
from codepith.graph.elements import Elements
from codepith.graph.generics import Generics
from codepith.graph.overloads import fitting
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    Argument,
    Foreign,
    ForeignMember,
    Function,
    Instance,
    Module,
    Named,
    Outside,
    OwnType,
    Super,
    TypeParameter,
    Value,
    Values,
    merged,
)
from codepith.model import Kind
from codepith.syntax.uses import blob, terms

if TYPE_CHECKING:
    from codepith.graph.resolver import Resolver

MAX_ALIASING = 8
_VALUE = terms.STEP + terms.EVALUATE


class Steps:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._hierarchy, self._names = resolver, resolver.hierarchy, resolver.names
        self.generics = Generics(resolver)
        self._elements = Elements(resolver, self.generics)

    def take(self, unit: Unit, values: Values, step: str) -> Values:
        tag, text = step[0], step[1:]
        found: list[Value] = []
        for value in values:
            if value is UNKNOWN:
                found.append(value)
            elif tag in (terms.MEMBER, terms.CALLED_MEMBER):
                found += self._member_of_name(unit, value, text, tag == terms.CALLED_MEMBER)
            elif tag == terms.CALL:
                found += self.call(unit, value)
            elif tag == terms.INSTANCE:
                found += self._instance(unit, value)
            elif tag == terms.EVALUATE:
                found += self.evaluate(unit, value)
            elif tag == terms.FITTING:
                found += fitting(self._hierarchy, value, int(text)) if type(value) is Named else (value,)
            elif tag == terms.LABEL:
                found += self._labelled(value, text)
            elif tag == terms.PARAMETER:
                found += self._elements.callback_parameter(unit, value, text)
            elif tag == terms.APPLY or (tag == terms.INDEX and text and _is_type(value)):
                found += self._apply(unit, value, text)
            else:
                for each in self._concrete(unit, value):
                    found += self._elements.take_out(unit, each, tag, text)
        if len(found) > 1:
            # Of a union's types, those without the member cannot be the one meant.
            found = [each for each in found if type(each) is not Absent] or found
        return merged(found)

    def _labelled(self, callee: Value, name: str) -> Values:
        if type(callee) is Named and callee.decls[0].is_type:
            made = self._hierarchy.canonical(callee.decls[0])
            if fields := [each for each in self._hierarchy.member(made, name, False) if not each.is_callable]:
                # A constructor that is written out may have a parameter of that name.
                return (Named(tuple(fields)), *([Foreign()] if self._hierarchy.constructors(made) else []))
        return (Foreign(),)

    def evaluate(self, unit: Unit, value: Value) -> Values:
        """From a variable or a getter to what it holds. Anything else stands for itself."""
        if type(value) is Named:
            return self._held(value)
        if type(value) is ForeignMember:
            if value.of.arguments and (found := self._elements.from_container(value)):
                return found
            return (Foreign(),) if unit.rules.plain_libraries and not value.of.arguments else UNRESOLVED
        return UNRESOLVED if type(value) is Absent else (value,)

    def _held(self, named: Named) -> Values:
        decls = named.decls
        holders = [
            each for each in decls if not (each.is_type or each.is_callable or each.kind == Kind.MODULE)
        ]
        getters = [each for each in decls if each.is_callable and _is_getter(each)]
        if not holders and not getters:
            return (named,)
        found: list[Value] = []
        typed = [each for each in holders if blob.TYPED in each.flags]
        if typed and holders[0] not in typed and self._holds_instance(holders[0]):
            typed = holders[:1]  # A subtype's own assignment says more than its base's annotation.
        for each in typed or getters or holders:
            term = each.returns if each.is_callable else each.holds
            if blob.PROVIDER in each.flags and term:
                term += terms.STEP + terms.PROVIDED
            if each.unit.rules.table_types and each.name in each.unit.owner_names:
                found.append(Instance(each))
            elif each.container and self._hierarchy.is_enumerated(each):
                found.append(Instance(each.container))
            elif term:
                found += self._resolver.denote(each.unit, term + _VALUE)
            elif each.kind == Kind.MEMBER and each.container:
                found.append(Instance(each.container))
            else:
                found.append(UNKNOWN)
        if not getters and len(holders) < len(decls) and any(each.is_callable for each in decls):
            found.append(Named(tuple(each for each in decls if each.is_callable), named.receiver))
        if named.receiver is not None and not named.receiver.is_exact:
            # A subtype may put something else there.
            found = [_inexact(each) for each in found]
        return self.generics.seen_through(tuple(found), named.receiver)

    def _holds_instance(self, decl: Decl) -> bool:
        values = self._resolver.denote(decl.unit, decl.holds + _VALUE) if decl.holds else ()
        return bool(values) and all(type(each) is Instance for each in values)

    def _concrete(self, unit: Unit, value: Value) -> Values:
        """Evaluated, with a type parameter as its bound."""
        values = self.evaluate(unit, value)
        for _ in range(MAX_ALIASING):
            if not any(type(each) is TypeParameter for each in values):
                return values
            bounds = [
                self.generics.force(each.bound) if type(each) is TypeParameter else (each,) for each in values
            ]
            values = tuple(each for bound in bounds for each in bound)
        return UNRESOLVED

    def _member_of_name(self, unit: Unit, value: Value, name: str, called: bool) -> list[Value]:
        if type(value) is Named:
            # Members declared on the name itself: a type's, a namespace's, an object's.
            for decl in value.decls:
                is_plain = decl.is_type or (blob.IMPLIED in decl.flags and not unit.rules.explicit_exports)
                if not is_plain and (found := self._static_member(unit, decl, name, called)):
                    return list(found)
        return [
            found for each in self._concrete(unit, value) for found in self._member(unit, each, name, called)
        ]

    def _static_member(self, unit: Unit, decl: Decl, name: str, called: bool) -> Values:
        if decl.kind != Kind.MODULE:
            own = self._hierarchy.own(decl, name) if not decl.unit.rules.static else []
            if own or decl.unit.rules.static or blob.TYPED in decl.flags or not decl.holds:
                return self._names.named(own)
            # A second name for an object that has such members.
            held = self._resolver.denote(decl.unit, decl.holds) if terms.last_name(decl.holds) else ()
            is_settable = decl.container is not None and bool(decl.container.name)
            if len(held) != 1 or type(held[0]) is not Named or is_settable:
                return ()
            return self._resolver.denote(decl.unit, decl.holds + terms.STEP + terms.MEMBER + name)
        if decl.unit.rules.namespaces and (found := self._names.in_namespace(unit, decl.full_name, name)):
            return self._names.named(found)
        found = list(self._hierarchy.member(self._hierarchy.canonical(decl), name, called))
        return self._names.named([each for each in found if each.kind != Kind.EXTENSION])

    def _member(self, unit: Unit, value: Value, name: str, called: bool) -> Values:
        if type(value) is Instance:
            return self._member_of_type(value, name, called)
        if type(value) is Module:
            return self._names.in_module(unit, value, name)
        if type(value) is Named:
            if not value.decls[0].is_type and value.decls[0].kind == Kind.MODULE and unit.rules.namespaces:
                return (Outside(f"{value.decls[0].full_name}.{name}"),)
            decl = next((each for each in value.decls if each.is_type), None)
            if decl is None:
                return self._names.named(self._own_of(value, name)) or UNRESOLVED
            found: list[Value] = []
            for each in self._instance(unit, value):
                if type(each) is Instance:
                    # `Trait::method(value)` still goes to an implementation.
                    is_exact = not (unit.rules.open_traits and self._hierarchy.is_interface(each.decl))
                    each = Instance(each.decl, each.arguments, is_exact)
                found += self._member_or_maker(unit, value, each, name, called)
            return tuple(found)
        if type(value) is OwnType:
            return self._member_or_maker(unit, value, Instance(value.decl, is_self=True), name, called)
        if type(value) is Super:
            return self._member_of_type(
                Instance(value.decl, (), True, True), name, called, inherited_only=True
            )
        if type(value) is Outside:
            if unit.rules.namespaces and (decls := self._names.in_nearby_namespace(unit, value.name, name)):
                return self._names.named(decls)
            if value.name.rpartition(".")[0] in unit.rules.global_objects:
                return UNRESOLVED
            return self._added(unit, value.last, name) or (
                Outside(f"{value.name}.{name}" if value.name else name),
            )
        if type(value) is Foreign:
            return self._added(unit, value.name, name) or (ForeignMember(name, value),)
        return UNRESOLVED

    def _own_of(self, named: Named, name: str) -> list[Decl]:
        return [each for decl in named.decls for each in self._hierarchy.own(decl, name)]

    def _member_or_maker(self, unit: Unit, kind: Value, instance: Value, name: str, called: bool) -> Values:
        found = self._member(unit, instance, name, called)
        if name in unit.rules.instantiators and not any(type(each) is Named for each in found):
            return (kind,)
        return found

    def _added(self, unit: Unit, type_name: str, name: str) -> Values:
        if unit.rules.open_types != "project" or not type_name:
            return ()
        return self._names.named(list(self._hierarchy.added_to_foreign(type_name, name, unit.family)))

    def _member_of_type(
        self, instance: Instance, name: str, called: bool, inherited_only: bool = False
    ) -> Values:
        if decls := self._hierarchy.member(instance.decl, name, called, inherited_only):
            return self._names.named(list(decls), instance)
        lineage = self._hierarchy.lineage(instance.decl)
        for foreign in lineage.foreign:
            if added := self._added(instance.decl.unit, foreign.name, name):
                return added
        if lineage.is_open:
            return UNRESOLVED
        if lineage.foreign and (base := self.generics.as_foreign(instance)):
            return (ForeignMember(name, base, instance),)
        return (Absent(instance),)

    def call(self, unit: Unit, value: Value, depth: int = 0) -> Values:
        if type(value) is Named:
            return self._call_named(unit, value, depth)
        if type(value) is Function:
            return self.generics.force(value.result)
        if type(value) is OwnType:
            return (Instance(value.decl, is_self=True),)
        if type(value) is Super:
            return (value,)
        if type(value) is Outside:
            if value.arguments or value.last[:1].isupper() or value.last in unit.rules.foreign_makers:
                return self._instance(unit, value)
            return (Foreign(),) if unit.rules.plain_libraries else UNRESOLVED
        if type(value) is ForeignMember:
            return self.evaluate(unit, value)
        if type(value) is Foreign and value.name == containers.LIST:
            return (value,)
        if depth > MAX_ALIASING:
            return UNRESOLVED
        callees: Values = ()
        if type(value) is Module:
            callees = tuple(
                each for each in self._names.in_module(unit, value, blob.DEFAULT_EXPORT) if each != value
            )
        elif type(value) is Instance:
            callees = self._functions_of(value)
            if not callees and value.is_self and unit.rules.explicit_exports:
                return (value,)  # `new this()` in a static method.
        return tuple(found for each in callees for found in self.call(unit, each, depth + 1)) or UNRESOLVED

    def _functions_of(self, instance: Instance) -> Values:
        """What runs when an instance is called."""
        method = instance.decl.unit.rules.call_method
        if method and (decls := self._hierarchy.member(instance.decl, method, True)):
            return (Named(decls, instance),)
        bases = self._hierarchy.bases(instance.decl)
        return self.generics.seen_through(tuple(each for each in bases if type(each) is Function), instance)

    def _call_named(self, unit: Unit, named: Named, depth: int) -> Values:
        if any(each.is_type for each in named.decls):
            instances = self._instance(unit, named)
            return tuple(
                Instance(each.decl, each.arguments, not self._hierarchy.is_interface(each.decl))
                if type(each) is Instance
                else each
                for each in instances
            )
        found: list[Value] = []
        callees: list[Value] = []
        callables = [each for each in named.decls if each.is_callable]
        if not callables or any(blob.GETTER in each.flags for each in callables):
            callees += [each for each in self._held(named) if each != named]
            callables = []
        for each in [decl for decl in callables if decl.returns or decl.holds] or callables[:1]:
            if blob.CONSTRUCTS in each.flags and named.receiver:
                found.append(named.receiver)
            elif each.returns and blob.TYPED not in each.flags:
                found += self._resolver.denote(each.unit, each.returns + _VALUE)
            elif each.holds:
                callees += self._resolver.denote(each.unit, each.holds + _VALUE)
            elif each.name[:1].isupper() and each.unit.has_owned and not each.unit.rules.static:
                found.append(Instance(each, is_exact=True))  # A constructor function with a prototype.
            else:
                found.append(UNKNOWN)
        for callee in callees:
            found += self.call(unit, callee, depth + 1) if depth < MAX_ALIASING else UNRESOLVED
        return self.generics.seen_through(tuple(found), named.receiver)

    def _instance(self, unit: Unit, value: Value, depth: int = 0) -> Values:
        """From a type to a value of it."""
        rules = unit.rules
        if type(value) is OwnType:
            return (Instance(value.decl, is_self=True),)
        if type(value) is Outside:
            name = value.last
            if name in rules.unions or name in rules.wrappers:
                inner = value.arguments if name in rules.unions else value.arguments[:1]
                return (
                    tuple(found for each in inner for found in self.generics.force(each))
                    if inner
                    else UNRESOLVED
                )
            return UNRESOLVED if name in rules.unknown_types else (Foreign(name, value.arguments),)
        if type(value) is Module and depth == 0:
            whole = self._names.in_module(unit, value, blob.DEFAULT_EXPORT)
            return tuple(found for each in whole for found in self._instance(unit, each, 1))
        if type(value) is not Named:
            return UNRESOLVED if type(value) in (Absent, ForeignMember, Module) else (value,)
        decl = next((each for each in value.decls if each.is_type or each.kind == Kind.MODULE), None)
        if decl is None:
            if value.decls[0].is_callable and not rules.static:
                return (Instance(value.decls[0]),) if value.decls[0].unit.has_owned else UNRESOLVED
            # A variable that holds a type.
            holder = value.decls[0]
            if not holder.holds or rules.static:
                return UNRESOLVED
            return self._resolver.denote(holder.unit, holder.holds + terms.STEP + terms.INSTANCE)
        instance = Instance(self._hierarchy.canonical(decl), value.arguments)
        if decl.kind == Kind.TYPE and decl.holds and not decl.unit.head.has_prefix(f"{decl.ordinal}."):
            return self.generics.seen_through(self._resolver.denote(decl.unit, decl.holds), instance)
        return (instance,)

    def _apply(self, unit: Unit, value: Value, group: str) -> Values:
        arguments = tuple(Argument(unit, term) for term in unit.group(group)[1] if term) if group else ()
        if type(value) is Named:
            return (Named(value.decls, value.receiver, arguments),)
        return (Outside(value.name, arguments),) if type(value) is Outside else (value,)


def _is_type(value: Value) -> bool:
    return type(value) is Outside or (type(value) is Named and value.decls[0].is_type)


def _inexact(value: Value) -> Value:
    return Instance(value.decl, value.arguments) if type(value) is Instance and value.is_exact else value


def _is_getter(decl: Decl) -> bool:
    return blob.GETTER in decl.flags or blob.PROVIDER in decl.flags or decl.unit.rules.bare_calls
