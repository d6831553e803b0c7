"""What calling a value gives, and what an instance of a type is."""

from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.infer import containers
from codepith.graph.infer.holdings import EVALUATED, MAX_ALIASING, evaluate, held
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
    Value,
    Values,
    merged,
)
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


def call(resolver: "Resolver", unit: Unit, value: Value, depth: int = 0) -> Values:
    if type(value) is Named:
        return _call_named(resolver, unit, value, depth)
    if type(value) is Function:
        return resolver.generics.force(value.result)
    if type(value) is OwnType:
        return (Instance(value.decl, is_self=True),)
    if type(value) is Super:
        return (value,)
    if type(value) is Outside:
        if value.arguments or value.last[:1].isupper() or value.last in unit.rules.foreign_makers:
            return instance_of(resolver, unit, value)
        return (Foreign(),) if unit.rules.plain_libraries else UNRESOLVED
    if type(value) is ForeignMember:
        return evaluate(resolver, unit, value)
    if type(value) is Foreign and value.name == containers.LIST:
        return (value,)
    if depth > MAX_ALIASING:
        return UNRESOLVED
    callees: Values = ()
    if type(value) is Module:
        callees = tuple(each for each in resolver.exports.default(unit, value) if each != value)
    elif type(value) is Instance:
        callees = _functions_of(resolver, value)
        if not callees and value.is_self and unit.rules.explicit_exports:
            return (value,)  # `new this()` in a static method.
    return tuple(found for each in callees for found in call(resolver, unit, each, depth + 1)) or UNRESOLVED


def _functions_of(resolver: "Resolver", instance: Instance) -> Values:
    """What runs when an instance is called."""
    method = instance.decl.unit.rules.call_method
    if method and (decls := resolver.declared.member(instance.decl, method, True)):
        return (Named(decls, instance),)
    bases = resolver.hierarchy.bases(instance.decl)
    return resolver.generics.seen_through(tuple(each for each in bases if type(each) is Function), instance)


def _call_named(resolver: "Resolver", unit: Unit, named: Named, depth: int) -> Values:
    if any(each.is_type for each in named.decls):
        instances = instance_of(resolver, unit, named)
        return tuple(
            Instance(each.decl, each.arguments, not resolver.hierarchy.is_interface(each.decl))
            if type(each) is Instance
            else each
            for each in instances
        )
    found: list[Value] = []
    callees: list[Value] = []
    callables = [each for each in named.decls if each.is_callable]
    if not callables or any(blob.GETTER in each.flags for each in callables):
        callees += [each for each in held(resolver, named) if each != named]
        callables = []
    for each in [decl for decl in callables if decl.returns or decl.holds] or callables[:1]:
        if blob.CONSTRUCTS in each.flags and named.receiver:
            found.append(named.receiver)
        elif each.returns and blob.TYPED not in each.flags:
            found += resolver.denote(each.unit, each.returns + EVALUATED)
        elif each.holds:
            callees += resolver.denote(each.unit, each.holds + EVALUATED)
        elif each.name[:1].isupper() and each.unit.head.has_owned and not each.unit.rules.static:
            found.append(Instance(each, is_exact=True))  # A constructor function with a prototype.
        else:
            found.append(UNKNOWN)
    for callee in callees:
        found += call(resolver, unit, callee, depth + 1) if depth < MAX_ALIASING else UNRESOLVED
    return resolver.generics.seen_through(tuple(found), named.receiver)


def instance_of(resolver: "Resolver", unit: Unit, value: Value, depth: int = 0) -> Values:
    """From a type to a value of it."""
    rules = unit.rules
    if type(value) is OwnType:
        return (Instance(value.decl, is_self=True),)
    if type(value) is Outside:
        name = value.last
        if name in rules.unions or name in rules.wrappers:
            inner = value.arguments if name in rules.unions else value.arguments[:1]
            return (
                tuple(found for each in inner for found in resolver.generics.force(each))
                if inner
                else UNRESOLVED
            )
        return UNRESOLVED if name in rules.unknown_types else (Foreign(name, value.arguments),)
    if type(value) is Module and depth == 0:
        whole = resolver.exports.default(unit, value)
        return tuple(found for each in whole for found in instance_of(resolver, unit, each, 1))
    if type(value) is not Named:
        return UNRESOLVED if type(value) in (Absent, ForeignMember, Module) else (value,)
    types = [each for each in value.decls if each.is_type or each.is_module]
    if not types:
        if value.decls[0].is_callable and not rules.static:
            return (Instance(value.decls[0]),) if value.decls[0].unit.head.has_owned else UNRESOLVED
        # A variable that holds a type.
        holder = value.decls[0]
        if not holder.holds or rules.static:
            return UNRESOLVED
        return resolver.denote(holder.unit, holder.holds + terms.STEP + terms.INSTANCE)
    if len(types) == 1:
        return _instance_of_type(resolver, types[0], value.arguments)
    # Several programs in one tree can declare a full name, and none of them need be the nearest.
    first_in_file = {each.unit: each for each in reversed(types)}
    return merged(
        [
            each
            for decl in reversed(first_in_file.values())
            for each in _instance_of_type(resolver, decl, value.arguments)
        ]
    )


def _instance_of_type(resolver: "Resolver", decl: Decl, arguments: tuple[Argument, ...]) -> Values:
    instance = Instance(resolver.hierarchy.canonical(decl), arguments)
    if decl.kind == Kind.TYPE and decl.holds and not decl.unit.head.has_prefix(f"{decl.ordinal}."):
        return resolver.generics.seen_through(resolver.denote(decl.unit, decl.holds), instance)
    return (instance,)
