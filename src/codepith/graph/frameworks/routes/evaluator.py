"""Follows a term through variables, imports and calls, to the strings or the code that it stands for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from codepith.facts.records import DEFAULT_EXPORT, Flag, Role
from codepith.graph.frameworks.catalog import Frameworks, source_of
from codepith.graph.frameworks.names import values_of
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl
from codepith.graph.values import Module, Named
from codepith.model import File, Symbol
from codepith.syntax.frameworks.terms import (
    Call,
    Choice,
    Entries,
    Function,
    Items,
    Joined,
    Name,
    Parameter,
    Term,
    Text,
)
from codepith.syntax.source_file import Span

HOLE = "\0"  # Stands in a string for a part that is not known.
MAX_STEPS = 12
_MAX_STRINGS = 8
_MAX_CALLERS = 40
_PLACEHOLDER = re.compile(r"\{\w*(?::[^}]*)?\}|%(?:\(\w+\))?[a-z]")
_FORMATTERS = ("format", "formatted", "Format", "Sprintf", "sprintf")
_JOINERS = ("join", "Join", "JoinPath", "urljoin")
_SAME_STRING = (
    "URL",
    "Uri",
    "create",
    "str",
    "toString",
    "encodeURI",
    "url",
    "rstrip",
    "freeze",
)


class Located(NamedTuple):
    file: File
    term: Term


class Evaluator:
    """For one revision. Only the terms that it has read from a file outlive it."""

    def __init__(self, resolver: Resolver, frameworks: Frameworks) -> None:
        self.resolver, self.frameworks = resolver, frameworks
        self._definitions: dict[Name, Located | None] = {}
        self._strings: dict[Term, list[str]] = {}

    def definition(self, file: File, name: Name) -> Located | None:
        """What a variable or field was given, or the function that a name means."""
        if name.value:
            return Located(file, name.value)
        if name not in self._definitions:
            self._definitions[name] = None
            self._definitions[name] = (
                self._entry(file, name) or self._resolved(file, name) or self._setting(file, name)
            )
        return self._definitions[name]

    def value(self, file: File, term: Term) -> Located:
        """The term itself, unless it is a name that leads to another."""
        found = Located(file, term)
        for _ in range(MAX_STEPS):
            if not isinstance(found.term, Name) or not (further := self.definition(found.file, found.term)):
                break
            found = further
        return found

    def _entry(self, file: File, name: Name) -> Located | None:
        holder = self.value(file, name.receiver) if name.receiver else None
        if holder and isinstance(holder.term, Entries) and name.name in holder.term.entries:
            return Located(holder.file, holder.term.entries[name.name])
        return None

    def _resolved(self, file: File, name: Name) -> Located | None:
        for value in values_of(self.resolver, file, name):
            if type(value) is Named:
                return self.declared(value.decls[-1])
            if type(value) is Module and value.path in self.resolver.units.view.files:
                return self.top_level(self.resolver.units.view.files[value.path], DEFAULT_EXPORT)
        return None

    def _setting(self, file: File, name: Name) -> Located | None:
        """`app.config["PREFIX"]` is taken for its default, if one constant outside tests has that name."""
        is_setting = (
            name.name.isupper() and isinstance(name.receiver, Name) and name.receiver.name == "config"
        )
        units = self.resolver.units
        named = units.view.symbols_named(name.name) if is_setting else []
        found = [each for each in named if each.file.language == file.language and not each.is_test]
        return self._read(found[0].file, name.name, found[0]) if len(found) == 1 else None

    def declared(self, decl: Decl) -> Located | None:
        file = decl.unit.file
        if decl.is_type or file.id not in self.resolver.units.view.files_by_id:
            return None
        if Flag.SYNTHETIC in decl.flags:
            return self.top_level(file, decl.name)
        return self._read(file, decl.name, self.resolver.units.view.symbol(file, decl.ordinal))

    def top_level(self, file: File, name: str) -> Located | None:
        return self._read(file, name, None)

    def _read(self, file: File, name: str, symbol: Symbol | None) -> Located | None:
        from codepith.syntax.frameworks.expressions import Expressions

        def read() -> Term | None:
            source = source_of(view, file)
            return Expressions(source).declared(name, symbol and source.offset_of(symbol.line, symbol.column))

        view = self.resolver.units.view
        term = (
            None
            if file.path in view.problems
            else self.frameworks.remembered(view, (name, symbol), read, file)
        )
        return Located(file, term) if term else None

    def module_named(self, file: File, spelling: str) -> list[File]:
        view, found = (
            self.resolver.units.view,
            self.resolver.units.at(file.path).modules.find(spelling, file.path),
        )
        return [view.files[path] for path in found.paths if path in view.files]

    def modules_of(self, file: File, name: Name) -> list[File]:
        files, values = self.resolver.units.view.files, values_of(self.resolver, file, name)
        return [files[each.path] for each in values if type(each) is Module and each.path in files]

    def arguments_for(self, file: File, parameter: Parameter) -> Iterator[Located]:
        """What the calls of a function, outside tests, pass for one of its parameters."""
        for caller, call in self.calls_of(file, parameter):
            if argument := passed(call, parameter):
                yield Located(caller, argument)

    def calls_of(self, file: File, parameter: Parameter) -> Iterator[tuple[File, Call]]:
        """The calls, outside tests, of the function that has a parameter. Their arguments line up with those."""
        units = self.resolver.units
        function = units.view.enclosing(file, parameter.span.start)
        if function is None or function.start_line != source_of(units.view, file).line_of(
            parameter.function.start
        ):
            return
        decl, family = units.decl_of(function), units.at(file.path).family
        callers = (unit for unit in units.using(function.name, family) if not unit.file.is_test)
        for unit in islice(callers, _MAX_CALLERS):
            for occurrence in unit.occurrences.named(function.name):
                values = self.resolver.resolve(unit, occurrence.path) if occurrence.role is Role.CALL else ()
                named = [each for value in values if type(value) is Named for each in value.decls]
                # A call on a library's object, such as a router, may not resolve.
                if decl in named or (values and not named and len(units.named(function.name, family)) == 1):
                    for call in filter(None, (self._call_at(unit.file, at) for at in occurrence.offsets)):
                        # The first parameter of an extension method, or of a Python method, is its receiver.
                        is_bound = call.receiver and re.search(
                            r"\(\s*(?:this |self\b|cls\b)", function.signature
                        )
                        given = [call.receiver] if is_bound and call.receiver else []
                        yield unit.file, replace(call, arguments=[*given, *call.arguments])

    def _call_at(self, file: File, offset: int) -> Call | None:
        from codepith.syntax.frameworks.expressions import Expressions

        def read() -> Call | None:
            start = len(self.frameworks.text(view, file)[:offset].encode())
            return Expressions(source_of(view, file)).call_of(start)

        view = self.resolver.units.view
        return self.frameworks.remembered(view, ("call", offset), read, file)

    def strings(self, file: File, term: Term | None) -> list[str]:
        """Each string that it may be, or that it lists. None gives none, and what is unknown a `HOLE`."""
        if term is None:
            return []
        if term not in self._strings:
            self._strings[term] = list(dict.fromkeys(self._spell(file, term, {}, 0)))
        return self._strings[term]

    def string(self, file: File, term: Term | None) -> str | None:
        return next((each for each in self.strings(file, term) if HOLE not in each), None)

    def _spell(
        self, file: File, term: Term, given: Mapping[tuple[Span, int], list[str]], depth: int
    ) -> list[str]:
        def spell(part: Term) -> list[str]:
            return self._spell(file, part, given, depth + 1)

        if isinstance(term, Text):
            return [term.value]
        if depth > MAX_STEPS:
            return [HOLE]
        if isinstance(term, Joined):
            return _combined([spell(each) or [HOLE] for each in term.parts])
        if isinstance(term, Choice | Items):
            listed = term.arms if isinstance(term, Choice) else term.items
            return [string for each in listed[: _MAX_STRINGS * 2] for string in spell(each)]
        if isinstance(term, Parameter):
            return given.get((term.function, term.position), [HOLE])
        if isinstance(term, Name) and (found := self.definition(file, term)):
            return self._spell(*found, given, depth + 1)
        if not isinstance(term, Call):
            return [HOLE]
        operands = [term.receiver] if term.receiver else []
        if term.name in _FORMATTERS or term.name in _SAME_STRING:
            known = (
                strings for each in (*operands, *term.arguments[:1]) if (strings := spell(each)) != [HOLE]
            )
            strings = next(known, [HOLE])
            return [_PLACEHOLDER.sub(HOLE, each) for each in strings] if term.name in _FORMATTERS else strings
        if term.name in _JOINERS and len(term.arguments) > 1:
            return _combined([spell(each) or [HOLE] for each in term.arguments], "/")
        callee, function = self.value(file, term.callee)
        if not isinstance(function, Function) or not function.results:
            return [HOLE]
        passed = {(function.span, position): spell(each) for position, each in enumerate(term.arguments)}
        return [
            each for result in function.results[:2] for each in self._spell(callee, result, passed, depth + 4)
        ]


def _combined(parts: Sequence[list[str]], separator: str = "") -> list[str]:
    joined = (separator.join(each) for each in islice(product(*parts), _MAX_STRINGS))
    return [re.sub(f"{HOLE}+", HOLE, each) for each in joined]


def passed(call: Call, parameter: Parameter) -> Term | None:
    return call.keywords.get(parameter.name) or next(iter(call.arguments[parameter.position :]), None)
