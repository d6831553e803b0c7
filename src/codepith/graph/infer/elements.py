"""Elements: what comes out of a container by iterating, indexing, unpacking, entering or unwrapping it."""

from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.graph.infer import library
from codepith.graph.infer.inferred_types import call
from codepith.graph.units import Unit
from codepith.graph.values import (
    GENERATOR,
    LIST,
    TUPLE,
    UNKNOWN,
    UNRESOLVED,
    ExternalInstance,
    Instance,
    Named,
    Value,
    Values,
)

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

_KEEP_PLAIN_VALUES = (paths.Enter, paths.Unwrap, paths.Provided)  # `await cart` is the cart.


def take_out(resolver: "Resolver", unit: Unit, value: Value, step: paths.Step) -> Values:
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
        if kind in _KEEP_PLAIN_VALUES:
            return (value,)
        value = resolver.generics.as_external(value) or UNKNOWN
    if type(value) is ExternalInstance:
        return _out_of_external(resolver, unit, value, step)
    return (value,) if kind in (paths.Unwrap, paths.Provided) else UNRESOLVED


def _out_of_external(resolver: "Resolver", unit: Unit, value: ExternalInstance, step: paths.Step) -> Values:
    kind, arguments = type(step), value.arguments
    if not arguments:
        return (value,) if kind in _KEEP_PLAIN_VALUES or unit.spec.library.external_results else UNRESOLVED
    # Tuples, and what a language writes with its own syntax, need no stub.
    is_tuple = value.name.lower() == TUPLE
    if type(step) is paths.Unpack and is_tuple:
        return resolver.generics.force_all(arguments[step.position : step.position + 1])
    if is_tuple or value.name in (LIST, GENERATOR):
        is_plain = kind is paths.Unwrap if value.name == GENERATOR else kind in _KEEP_PLAIN_VALUES
        return (value,) if is_plain else resolver.generics.force_all(arguments)
    if found := resolver.library.result(
        unit, value, library.STEPS[paths.Iterate if kind is paths.Unpack else kind]
    ):
        return found
    return (value,) if kind in _KEEP_PLAIN_VALUES and resolver.library.knows(unit, value) else UNRESOLVED
