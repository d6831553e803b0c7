"""What comes out of a container: by iterating, indexing, unpacking, a library's method or a callback."""

from typing import TYPE_CHECKING

from codepith.graph import containers
from codepith.graph.generics import Generics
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
from codepith.syntax.uses import terms

if TYPE_CHECKING:
    from codepith.graph.resolver import Resolver


class Elements:
    def __init__(self, resolver: "Resolver", generics: Generics) -> None:
        self._resolver, self._hierarchy, self._generics = resolver, resolver.hierarchy, generics

    def take_out(self, unit: Unit, value: Value, tag: str, text: str) -> Values:
        """Iterating, indexing, unpacking, entering and unwrapping."""
        if type(value) is Instance:
            rules = value.decl.unit.rules
            names = {
                terms.ENTER: rules.enter_methods, terms.INDEX: rules.index_methods,
                terms.ITERATE: rules.iterate_methods,
            }.get(tag, ())  # fmt: skip
            for name in names:
                if decls := self._hierarchy.member(value.decl, name, True):
                    result = self._resolver.steps.call(unit, Named(decls, value))
                    if tag != terms.ITERATE:
                        return result
                    foreign = [each if type(each) is Foreign else UNKNOWN for each in result]
                    return tuple(found for each in foreign for found in self.take_out(unit, each, tag, text))
            if tag in (terms.ENTER, terms.UNWRAP, terms.PROVIDED):
                return (value,)
            value = self._generics.as_foreign(value) or UNKNOWN
        if tag in (terms.UNWRAP, terms.PROVIDED):
            holders = containers.GENERATORS if tag == terms.PROVIDED else containers.HOLDERS
            if type(value) is not Foreign or value.name not in holders:
                return (value,)
        if type(value) is not Foreign:
            return UNRESOLVED
        arguments = value.arguments
        if not arguments:
            return (value,) if tag == terms.ENTER or unit.rules.plain_libraries else UNRESOLVED
        if value.name == containers.ENTRIES:
            return (Foreign(containers.TUPLE, arguments),)
        if tag == terms.PICK and value.name.lower() == containers.TUPLE:
            arguments = arguments[int(text) : int(text) + 1]
        elif value.name.lower() != containers.TUPLE:
            arguments = arguments[-1:] if tag == terms.INDEX else arguments[:1]
        return (
            tuple(found for each in arguments for found in self._generics.force(each))
            if arguments
            else UNRESOLVED
        )

    def from_container(self, member: ForeignMember) -> Values:
        name, arguments = member.name, member.of.arguments
        if member.of.name == containers.ENTRIES and name not in containers.KEEPS_ARGUMENTS:
            is_element = name in containers.GIVES_VALUE or name in containers.GIVES_FIRST
            return (Foreign(containers.TUPLE, arguments),) if is_element else ()
        if name in containers.GIVES_VALUE:
            return self._generics.force(arguments[-1])
        if name in containers.GIVES_FIRST:
            return self._generics.force(arguments[0])
        if name in containers.KEEPS_ARGUMENTS:
            return (member.of,)
        if name in containers.LISTS_VALUES:
            return (Foreign(containers.LIST, arguments[-1:]),)
        if name in containers.LISTS_PAIRS and len(arguments) == 2:
            return (Foreign(containers.ENTRIES, arguments),)
        return ()

    def callback_parameter(self, unit: Unit, callee: Value, text: str) -> Values:
        argument, _, parameter = text.partition(":")
        position = int(parameter)
        if type(callee) is ForeignMember:
            arguments = callee.of.arguments
            is_element = callee.name in containers.VISITS_ELEMENTS and len(arguments) == 1 and position == 0
            return self._generics.force(arguments[0]) if is_element else UNRESOLVED
        functions: list[Value] = [] if argument else [callee]
        if argument and type(callee) is Named:
            for decl in callee.decls:
                for term in decl.parameters.split(terms.ITEM)[int(argument) :][:1] if decl.parameters else ():
                    declared = self._resolver.denote(decl.unit, term)
                    functions += self._generics.seen_through(declared, callee.receiver)
        found: list[Value] = []
        for function in functions:
            if type(function) is Function and position < len(function.parameters):
                found += self._generics.force(function.parameters[position])
        return tuple(found) or UNRESOLVED
