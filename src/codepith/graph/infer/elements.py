"""What comes out of a container: by iterating, indexing or unpacking it, or as a callback's parameter."""

from typing import TYPE_CHECKING

from codepith.facts import terms
from codepith.graph.infer import containers
from codepith.graph.infer.calls import call
from codepith.graph.units import Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Foreign,
    ForeignMember,
    Function,
    Instance,
    Named,
    Value,
    Values,
)
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


def take_out(resolver: "Resolver", unit: Unit, value: Value, tag: str, text: str) -> Values:
    """Iterating, indexing, unpacking, entering and unwrapping."""
    if type(value) is Instance:
        if tag == terms.UNWRAP and value.decl.kind == Kind.EXTENSION:
            return UNRESOLVED  # What a library's type or a reference holds has other members than it.
        rules = value.decl.unit.rules
        names = {
            terms.ENTER: rules.enter_methods, terms.INDEX: rules.index_methods,
            terms.ITERATE: rules.iterate_methods,
        }.get(tag, ())  # fmt: skip
        for name in names:
            if decls := resolver.declared.member(value.decl, name, True):
                result = call(resolver, unit, Named(decls, value))
                if tag != terms.ITERATE:
                    return result
                foreign = [each if type(each) is Foreign else UNKNOWN for each in result]
                return tuple(found for each in foreign for found in take_out(resolver, unit, each, tag, text))
        if tag in (terms.ENTER, terms.UNWRAP, terms.PROVIDED):
            return (value,)
        value = resolver.generics.as_foreign(value) or UNKNOWN
    if tag in (terms.UNWRAP, terms.PROVIDED):
        holders = containers.GENERATORS if tag == terms.PROVIDED else containers.HOLDERS
        if type(value) is not Foreign or value.name not in holders:
            return (value,)
    if type(value) is not Foreign:
        return UNRESOLVED
    arguments = value.arguments
    if not arguments:
        return (value,) if tag == terms.ENTER or unit.rules.plain_libraries else UNRESOLVED
    is_map = len(arguments) == 2 and value.name.endswith(containers.MAP_ENDINGS)
    if value.name == containers.ENTRIES or (tag == terms.ITERATE and is_map and not unit.rules.iterates_keys):
        return (Foreign(containers.TUPLE, arguments),)
    if tag == terms.PICK and value.name.lower() == containers.TUPLE:
        arguments = arguments[int(text) : int(text) + 1]
    elif value.name.lower() != containers.TUPLE:
        arguments = arguments[-1:] if tag == terms.INDEX else arguments[:1]
    return (
        tuple(found for each in arguments for found in resolver.generics.force(each))
        if arguments
        else UNRESOLVED
    )


def callback_parameter(resolver: "Resolver", unit: Unit, callee: Value, text: str) -> Values:
    argument, _, parameter = text.partition(":")
    position = int(parameter)
    if type(callee) is ForeignMember:
        arguments = callee.of.arguments
        is_element = callee.name in containers.VISITS_ELEMENTS and len(arguments) == 1 and position == 0
        return resolver.generics.force(arguments[0]) if is_element else UNRESOLVED
    functions: list[Value] = [] if argument else [callee]
    if argument and type(callee) is Named:
        for decl in callee.decls:
            for term in decl.parameters.split(terms.ITEM)[int(argument) :][:1] if decl.parameters else ():
                declared = resolver.denote(decl.unit, term)
                functions += resolver.generics.seen_through(declared, callee.receiver)
    found: list[Value] = []
    for function in functions:
        if type(function) is Function and position < len(function.parameters):
            found += resolver.generics.force(function.parameters[position])
        elif type(function) is Foreign and function.name in containers.FUNCTION_TYPES:
            for each in function.arguments[position : position + 1]:
                found += resolver.generics.force(each)
    return tuple(found) or UNRESOLVED
