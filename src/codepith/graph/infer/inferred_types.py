"""Inferred types: what a variable holds, what a call returns, and what an instance of a type is.

After `cart = Cart()`, the name `cart` resolves to its declaration, which evaluates to an `Instance` of `Cart`.
"""

from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.facts.paths import AccessPath
from codepith.facts.records import Flag
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    LIST,
    MAP,
    UNKNOWN,
    UNRESOLVED,
    Absent,
    ExternalInstance,
    ExternalMember,
    ExternalName,
    Function,
    Instance,
    Module,
    Named,
    OwnType,
    Super,
    TypeArgument,
    TypeParameter,
    Value,
    Values,
    merged,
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
        if found := resolver.library.result(unit, value.of, value.name):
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


def _inexact(value: Value) -> Value:
    return Instance(value.decl, value.arguments) if type(value) is Instance and value.is_exact else value


def call(resolver: "Resolver", unit: Unit, value: Value, depth: int = 0) -> Values:
    if type(value) is Named:
        return _call_named(resolver, unit, value, depth)
    if type(value) is Function:
        return resolver.generics.force(value.result)
    if type(value) is OwnType:
        return (Instance(value.decl, is_self=True),)
    if type(value) is Super:
        return (value,)
    if type(value) is ExternalName:
        if value.arguments or value.last[:1].isupper() or value.last in unit.spec.library.factories:
            return instance_of(resolver, unit, value)
        return (ExternalInstance(),) if unit.spec.library.external_results else UNRESOLVED
    if type(value) is ExternalMember:
        return evaluate(resolver, unit, value)
    if type(value) is ExternalInstance and value.name in (LIST, MAP):
        return (value,)
    if depth > MAX_ALIASING:
        return UNRESOLVED
    callees: Values = ()
    if type(value) is Module:
        callees = tuple(each for each in resolver.exports.default(unit, value) if each != value)
    elif type(value) is Instance:
        callees = functions_of(resolver, value)
        if not callees and value.is_self and unit.spec.modules.explicit_exports:
            return (value,)  # `new this()` in a static method.
    return tuple(found for each in callees for found in call(resolver, unit, each, depth + 1)) or UNRESOLVED


def functions_of(resolver: "Resolver", instance: Instance) -> Values:
    """What runs when an instance is called."""
    method = instance.decl.unit.spec.methods.call
    if method and (decls := resolver.members.lookup(instance.decl, method, True)):
        return (Named(decls, instance),)
    bases = resolver.hierarchy.bases(instance.decl)
    return resolver.generics.substitute(tuple(each for each in bases if type(each) is Function), instance)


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
    if not callables or any(Flag.GETTER in each.flags for each in callables):
        callees += [each for each in inferred_type(resolver, named) if each != named]
        callables = []
    for each in [decl for decl in callables if decl.returns or decl.value] or callables[:1]:
        if Flag.CONSTRUCTOR in each.flags and named.receiver:
            found.append(named.receiver)
        elif each.returns and Flag.TYPED not in each.flags:
            found += resolver.evaluate(each.unit, each.returns)
        elif each.value:
            callees += resolver.evaluate(each.unit, each.value)
        elif _is_constructor_function(each):
            found.append(Instance(each, is_exact=True))
        else:
            found.append(UNKNOWN)
    for callee in callees:
        found += call(resolver, unit, callee, depth + 1) if depth < MAX_ALIASING else UNRESOLVED
    return resolver.generics.substitute(tuple(found), named.receiver)


def _is_constructor_function(decl: Decl) -> bool:
    """JavaScript's `function Cart() {}`, with members on its prototype."""
    return decl.name[:1].isupper() and decl.unit.interface.has_out_of_line and not decl.unit.spec.types.static


def instance_of(resolver: "Resolver", unit: Unit, value: Value, depth: int = 0) -> Values:
    """From a type to a value of it."""
    spec = unit.spec
    if type(value) is OwnType:
        return (Instance(value.decl, is_self=True),)
    if type(value) is ExternalName:
        name, arguments, library = value.last, value.arguments, spec.library
        if name in library.unions or name in library.transparent_types:
            return resolver.generics.force_all(arguments if name in library.unions else arguments[:1])
        return UNRESOLVED if name in library.unknown_types else (ExternalInstance(name, arguments),)
    if type(value) is Module and spec.modules.file_is_type:
        return (value,)
    if type(value) is Module and depth == 0:
        whole = resolver.exports.default(unit, value)
        return tuple(found for each in whole for found in instance_of(resolver, unit, each, 1))
    if type(value) is not Named:
        return UNRESOLVED if type(value) in (Absent, ExternalMember, Module) else (value,)
    types = [each for each in value.decls if each.is_type or each.is_module]
    if not types:
        decl = value.decls[0]
        if spec.types.static:
            return UNRESOLVED
        if decl.is_callable:
            return (Instance(decl),) if decl.unit.interface.has_out_of_line else UNRESOLVED
        if spec.modules.explicit_exports and _holds_no_type(resolver, decl):
            return UNRESOLVED
        # A variable that holds a type.
        return resolver.resolve(decl.unit, paths.InstanceOf(decl.value)) if decl.value else UNRESOLVED
    if len(types) == 1:
        return _instance_of_type(resolver, types[0], value.arguments)
    # Several programs in one tree can declare a full name, and none of them need be the nearest.
    first_in_file = {each.unit: each for each in reversed(types)}
    decls = reversed(first_in_file.values())
    return merged([each for decl in decls for each in _instance_of_type(resolver, decl, value.arguments)])


def _holds_no_type(resolver: "Resolver", variable: Decl) -> bool:
    """As in `const API = new InjectionToken()`, where `inject(API)` is no instance of `InjectionToken`."""
    values = resolver.evaluate(variable.unit, variable.value) if variable.value else ()
    return any(type(each) in (Instance, ExternalInstance) for each in values)


def _instance_of_type(resolver: "Resolver", decl: Decl, arguments: tuple[TypeArgument, ...]) -> Values:
    instance = Instance(resolver.hierarchy.canonical(decl), arguments)
    if decl.kind == Kind.TYPE and decl.value and not decl.unit.interface.has_children(decl.ordinal):
        return resolver.generics.substitute(resolver.resolve(decl.unit, decl.value), instance)
    return (instance,)
