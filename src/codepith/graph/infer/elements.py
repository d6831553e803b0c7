"""Elements: what comes out of a container by iterating, indexing or unpacking it, or as a callback's parameter."""

from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.graph.infer import containers
from codepith.graph.infer.inferred_types import call
from codepith.graph.units import Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    ExternalInstance,
    ExternalMember,
    Function,
    Instance,
    Named,
    Value,
    Values,
)

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


def take_out(resolver: "Resolver", unit: Unit, value: Value, step: paths.Step) -> Values:
    """Iterating, indexing, unpacking, entering and unwrapping."""
    kind = type(step)
    if type(value) is Instance:
        if kind is paths.Unwrap and value.decl.is_extension:
            return UNRESOLVED  # What a library's type or a reference holds has other members than it.
        methods = value.decl.unit.spec.methods
        protocols = {paths.Enter: methods.enter, paths.Index: methods.index, paths.Iterate: methods.iterate}
        for name in protocols.get(kind, ()):
            if decls := resolver.members.lookup(value.decl, name, True):
                result = call(resolver, unit, Named(decls, value))
                if kind is not paths.Iterate:
                    return result
                external = [each if type(each) is ExternalInstance else UNKNOWN for each in result]
                return tuple(found for each in external for found in take_out(resolver, unit, each, step))
        if kind in (paths.Enter, paths.Unwrap, paths.Provided):
            return (value,)
        value = resolver.generics.as_external(value) or UNKNOWN
    if kind in (paths.Unwrap, paths.Provided):
        holders = containers.GENERATORS if kind is paths.Provided else containers.HOLDERS
        if type(value) is not ExternalInstance or value.name not in holders:
            return (value,)
    if type(value) is not ExternalInstance:
        return UNRESOLVED
    arguments = value.arguments
    if not arguments:
        return (value,) if kind is paths.Enter or unit.spec.library.external_results else UNRESOLVED
    is_map = len(arguments) == 2 and value.name.endswith(containers.MAP_ENDINGS)
    gives_pairs = kind is paths.Iterate and is_map and not unit.spec.library.iterates_keys
    if gives_pairs or value.name == containers.ENTRIES:
        return (ExternalInstance(containers.TUPLE, arguments),)
    if type(step) is paths.Unpack and value.name.lower() == containers.TUPLE:
        arguments = arguments[step.position : step.position + 1]
    elif value.name.lower() != containers.TUPLE:
        arguments = arguments[-1:] if kind is paths.Index else arguments[:1]
    return resolver.generics.force_all(arguments)


def callback_parameter(resolver: "Resolver", callee: Value, step: paths.CallbackParameter) -> Values:
    argument, position = step.argument, step.position
    if type(callee) is ExternalMember:
        arguments = callee.of.arguments
        is_element = callee.name in containers.VISITS_ELEMENTS and len(arguments) == 1 and position == 0
        return resolver.generics.force(arguments[0]) if is_element else UNRESOLVED
    functions: list[Value] = [callee] if argument is None else []
    if argument is not None and type(callee) is Named:
        for decl in callee.decls:
            for path in decl.parameter_types[argument : argument + 1]:
                declared = resolver.resolve(decl.unit, path)
                functions += resolver.generics.substitute(declared, callee.receiver)
    found: list[Value] = []
    for function in functions:
        if type(function) is Function and position < len(function.parameters):
            found += resolver.generics.force(function.parameters[position])
        elif type(function) is ExternalInstance and function.name in containers.FUNCTION_TYPES:
            for each in function.arguments[position : position + 1]:
                found += resolver.generics.force(each)
    return tuple(found) or UNRESOLVED
