"""Inferred types: from a variable, a field or a getter to the values that it can hold.

After `cart = Cart()`, the name `cart` resolves to its declaration, which evaluates to an `Instance` of `Cart`.
"""

from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.facts.paths import AccessPath
from codepith.facts.records import Flag
from codepith.graph.infer import containers
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    ExternalInstance,
    ExternalMember,
    Instance,
    Named,
    TypeParameter,
    Value,
    Values,
)
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

MAX_ALIASING = 8


def evaluate(resolver: "Resolver", unit: Unit, value: Value) -> Values:
    """From a variable or a getter to what it holds. Anything else stands for itself."""
    if type(value) is Named:
        return inferred_type(resolver, value)
    if type(value) is ExternalMember:
        if value.of.arguments and (found := _from_container(resolver, value)):
            return found
        is_external = unit.spec.library.external_results and not value.of.arguments
        return (ExternalInstance(),) if is_external else UNRESOLVED
    return UNRESOLVED if type(value) is Absent else (value,)


def inferred_type(resolver: "Resolver", named: Named) -> Values:
    decls = named.decls
    if len(decls) == 1 and (decls[0].is_type or decls[0].is_module):
        return (named,)
    variables = [each for each in decls if not (each.is_type or each.is_callable or each.is_module)]
    getters = [each for each in decls if each.is_getter]
    if not variables and not getters:
        return (named,)
    found: list[Value] = []
    typed = [each for each in variables if Flag.TYPED in each.flags]
    if typed and variables[0] not in typed and _holds_instance(resolver, variables[0]):
        typed = variables[:1]  # A subtype's own assignment says more than its base's annotation.
    for each in typed or getters or variables:
        path = each.returns if each.is_callable else each.value
        if Flag.PROVIDER in each.flags and path:
            path = paths.Provided(path)
        if each.unit.spec.types.tables and each.name in each.unit.owner_names:
            found.append(Instance(each))
        elif each.container and resolver.hierarchy.is_enumerated(each):
            found.append(Instance(each.container))
        elif path:
            found += resolver.evaluate(each.unit, path)
        elif each.kind == Kind.MEMBER and each.container:
            found.append(Instance(each.container))
        else:
            found.append(UNKNOWN)
    if not getters and len(variables) < len(decls) and any(each.is_callable for each in decls):
        found.append(Named(tuple(each for each in decls if each.is_callable), named.receiver))
    if named.receiver is not None and not named.receiver.is_exact:
        # A subtype may put something else there.
        found = [_inexact(each) for each in found]
    return resolver.generics.substitute(tuple(found), named.receiver)


def narrowed(resolver: "Resolver", unit: Unit, tested: AccessPath, value: AccessPath) -> Values:
    """A value after a test such as `isinstance(value, Cart)`. That tells more, unless a subtype was known."""
    proved = resolver.evaluate(unit, tested)
    if not proved or type(proved[0]) is not Instance or not all(type(each) is Instance for each in proved):
        return resolver.resolve(unit, value)
    known, mro = resolver.evaluate(unit, value), resolver.hierarchy.mro
    fits = [type(each) is Instance and proved[0].decl in mro(each.decl).types for each in known]
    return known if fits and all(fits) and len(proved) == 1 else proved


def _holds_instance(resolver: "Resolver", decl: Decl) -> bool:
    values = resolver.evaluate(decl.unit, decl.value) if decl.value else ()
    return bool(values) and all(type(each) is Instance for each in values)


def concrete(resolver: "Resolver", unit: Unit, value: Value) -> Values:
    """Evaluated, with a type parameter as its bound."""
    values = evaluate(resolver, unit, value)
    for _ in range(MAX_ALIASING):
        if TypeParameter not in map(type, values):
            return values
        bounds = [
            resolver.generics.force(each.bound) if type(each) is TypeParameter else (each,) for each in values
        ]
        values = tuple(each for bound in bounds for each in bound)
    return UNRESOLVED


def _from_container(resolver: "Resolver", member: ExternalMember) -> Values:
    name, arguments = member.name, member.of.arguments
    if member.of.name == containers.ENTRIES and name not in containers.KEEPS_ARGUMENTS:
        is_element = name in containers.GIVES_VALUE or name in containers.GIVES_FIRST
        return (ExternalInstance(containers.TUPLE, arguments),) if is_element else ()
    if name in ("first", "second") and member.of.name in containers.PAIRS and len(arguments) == 2:
        return resolver.generics.force(arguments[name == "second"])
    if name in containers.GIVES_VALUE:
        return resolver.generics.force(arguments[-1])
    if name in containers.GIVES_FIRST:
        return resolver.generics.force(arguments[0])
    if name in containers.KEEPS_ARGUMENTS:
        return (member.of,)
    if name in containers.LISTS_VALUES:
        return (ExternalInstance(containers.LIST, arguments[-1:]),)
    if name in containers.LISTS_PAIRS and len(arguments) == 2:
        return (ExternalInstance(containers.ENTRIES, arguments),)
    return ()


def _inexact(value: Value) -> Value:
    return Instance(value.decl, value.arguments) if type(value) is Instance and value.is_exact else value
