"""Expected types: what the place where a literal stands says about it.

Given `function pay(order: Order)`, the literal in `pay({ total: 3 })` should be parameter 0 of `pay`, an `Order`.
So its entry `total` sets `Order.total`. A callback's parameters are typed in the same way.

Of a union such as `Order | (() => Order)`, the types that the literal cannot be give `Absent`, and drop out.
"""

from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.graph.infer import library
from codepith.graph.infer.inferred_types import MAX_ALIASING, concrete, functions_of, instance_of
from codepith.graph.infer.members import member_of
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    LIST,
    UNRESOLVED,
    Absent,
    ExternalInstance,
    ExternalMember,
    Function,
    Instance,
    Module,
    Named,
    Value,
    Values,
)
from codepith.model import TYPE_KINDS

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


def entry(resolver: "Resolver", unit: Unit, expected: Value, name: str) -> Values:
    """The member that a literal's key sets."""
    found: Values = ()
    for each in concrete(resolver, unit, expected):
        if type(each) is Instance:
            found += member_of(
                resolver, unit, Instance(each.decl, each.arguments, is_exact=True), name, False
            )
        elif type(each) is Function or (type(each) is ExternalInstance and each.name in ("", LIST)):
            found += (Absent(each),)
        elif type(each) is ExternalInstance and not _may_have_own_keys(resolver, unit, each):
            found += (ExternalMember(name, each),)
        else:
            found += UNRESOLVED
    return found


def _may_have_own_keys(resolver: "Resolver", unit: Unit, external: ExternalInstance) -> bool:
    """As `Record<keyof Order, string>` has, or a global type that a file of the project declares."""
    namesakes = resolver.units.named(external.name, unit.family)
    return bool(external.arguments) or any(kind in TYPE_KINDS for _, _, kind in namesakes)


def result(resolver: "Resolver", expected: Value) -> Values:
    """What a function of the expected type should return."""
    if type(expected) is Function:
        return resolver.generics.force(expected.result)
    if type(expected) is Instance or (type(expected) is ExternalInstance and not expected.name):
        return (Absent(expected),)
    return UNRESOLVED


def parameter(resolver: "Resolver", unit: Unit, callee: Value, position: int, depth: int = 0) -> Values:
    """The declared type of a parameter."""
    if type(callee) is Function:
        return resolver.generics.force_all(callee.parameters[position : position + 1])
    if type(callee) is ExternalMember:
        return resolver.library.parameter(unit, callee.of, callee.name, position) or UNRESOLVED
    if type(callee) is ExternalInstance:
        return resolver.library.parameter(unit, callee, library.CALL, position) or (Absent(callee),)
    found: Values = ()
    held: Values = ()
    if type(callee) is Module:
        held = tuple(each for each in resolver.exports.default(unit, callee) if each != callee)
    elif type(callee) is Instance and not (held := functions_of(resolver, callee)):
        return (Absent(callee),)
    elif type(callee) is Named and all(each.is_type for each in callee.decls):
        for each in instance_of(resolver, unit, callee):
            found += _of_constructor(resolver, unit, each, position)
    elif type(callee) is Named:
        for decl in (each for each in callee.decls if not each.is_type):
            if decl.value and not decl.parameter_types:  # A variable, or a function that is assigned to one.
                held += resolver.generics.substitute(
                    resolver.evaluate(decl.unit, decl.value), callee.receiver
                )
            else:
                found += _declared(resolver, decl, callee.receiver, position)
    for each in held:
        found += parameter(resolver, unit, each, position, depth + 1) if depth < MAX_ALIASING else UNRESOLVED
    return found or UNRESOLVED


def _of_constructor(resolver: "Resolver", unit: Unit, made: Value, position: int) -> Values:
    if type(made) is not Instance:
        return UNRESOLVED
    if constructors := resolver.members.constructors(made.decl):
        return tuple(value for each in constructors for value in _declared(resolver, each, made, position))
    base = resolver.generics.as_external(made)
    return (base and resolver.library.parameter(unit, base, library.NEW, position)) or UNRESOLVED


def _declared(resolver: "Resolver", function: Decl, receiver: Instance | None, position: int) -> Values:
    """Empty for an overload with fewer parameters."""
    path = next(iter(function.parameter_types[position:]), paths.NOTHING)
    return resolver.generics.substitute(resolver.resolve(function.unit, path), receiver)
