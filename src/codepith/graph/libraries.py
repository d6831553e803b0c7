"""What the tools ask about installed libraries."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from itertools import islice
from typing import NamedTuple

from codepith.facts.paths import AccessPath, Member, ModuleRef
from codepith.facts.records import Flag, Role
from codepith.graph.edges import Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.installed.declarations import DECLARATION_ENDINGS
from codepith.graph.installed.installation import Package, bytes_of
from codepith.graph.installed.units import INSTALLATIONS, InstalledUnits, OverBudget
from codepith.graph.relations import Relations
from codepith.graph.units import Decl, Unit, Units, family_of
from codepith.graph.usages.overrides import overridden
from codepith.graph.usages.target import Target
from codepith.graph.values import Module, Named, Values
from codepith.model import File, Symbol

MAX_PARSED_BYTES = 8_000_000  # For one question.
MAX_SCANNED_BYTES = 30_000_000  # In the search for a call by name.
_MOST_FILES = 12  # Of the project, that are asked what a name means in them.
_MOST_NEAR_FILES = 50
_SEPARATOR = re.compile(r"::|[.#]")


class Definition(NamedTuple):
    """A library's symbols of one name in one file, such as overloads. None of them if the name is a module's."""

    package: Package
    path: str
    text: bytes
    symbols: Sequence[Symbol]
    siblings: Sequence[Symbol]


class Lookup(NamedTuple):
    definitions: Sequence[Definition] = ()  # The likeliest first.
    source: Definition | None = None  # Of the first, if that is only a declaration.
    problem: str = ""  # Why a name that comes from a library has none.


def look_up(relations: Relations, written: str, file: File | None = None, line: int = 0) -> Lookup:
    """`written` is a name that the project uses, such as `Session.get`, or is dotted from a module."""
    with relations.resolving() as resolver:
        return _look_up(resolver.units, written, file, line)


def _look_up(project: Units, written: str, file: File | None, line: int) -> Lookup:
    units = InstalledUnits(project, MAX_PARSED_BYTES)
    try:
        definitions = _definitions(units, written, file, line)
    except OverBudget:
        return Lookup(
            problem=f"Following it through its library takes over {MAX_PARSED_BYTES // 10**6} MB of source."
        )
    if not definitions:
        return Lookup(problem=_why_not_found(units))
    with suppress(OverBudget):
        if definitions[0].path.endswith(DECLARATION_ENDINGS) and definitions[0].symbols:
            sources = _definitions(
                InstalledUnits(project, MAX_PARSED_BYTES, wants_source=True), written, file, line
            )
            return Lookup(definitions, next((each for each in sources if each.symbols), None))
    return Lookup(definitions)


def _definitions(units: InstalledUnits, written: str, file: File | None, line: int) -> list[Definition]:
    for readings in (_as_used(units, written, file, line), _as_dotted(units, written, file)):
        # A resolver for each, since one would remember that a name is absent from the packages found so far.
        found = Counter(
            key for unit, path in readings for key in _places(units, Resolver(units).resolve(unit, path))
        )
        if found:
            # In Rust, `fs::read` is a function and the private module that holds it.
            places = sorted(found, key=lambda place: (not place[1], -found[place]))
            return [_definition(units, path, ordinals) for path, ordinals in places]
    return []


def _as_used(units: Units, written: str, file: File | None, line: int) -> Iterator[tuple[Unit, AccessPath]]:
    """The paths that the name has where the project uses it. In `a.b`, either part may be the one in use."""
    first, *rest = names = _SEPARATOR.split(written)
    for name in dict.fromkeys((first, names[-1])):
        files = [file] if file else sorted(units.view.files_using(name), key=lambda each: each.is_test)
        for each in islice((x for x in files if family_of(x.language) in INSTALLATIONS), _MOST_FILES):
            unit = units.at(each.path)
            for use in unit.occurrences.named(name):
                if line and all(unit.layout.locate(at).line != line for at in use.offsets):
                    continue
                if name == first:
                    yield unit, reduce(Member, rest, use.path)
                elif [step.last_name for step in (use.path.root, *use.path.steps)][: len(names)] == names:
                    yield unit, use.path


def _as_dotted(units: InstalledUnits, written: str, file: File | None) -> Iterator[tuple[Unit, AccessPath]]:
    """A module and members of it, as some file of each language and top folder would import it."""
    cuts = [each.span() for each in _SEPARATOR.finditer(written)][-4:]
    if not cuts:
        return
    files = [file] if file else sorted(units.view.files.values(), key=lambda each: (each.is_test, each.path))
    viewers = {
        (family_of(x.language), x.path.rpartition("/")[0].partition("/")[0]): x for x in reversed(files)
    }
    usable = [each for (family, _), each in viewers.items() if family in INSTALLATIONS and each.id > 0]
    known = len(units.missing)
    for each in usable[-_MOST_FILES:]:
        for start, end in cuts:
            members = _SEPARATOR.split(written[end:])
            module: AccessPath = ModuleRef(written[:start])
            yield units.at(each.path), reduce(Member, members, module)
    del units.missing[known:]  # These were guesses, not the project's imports.


def _places(units: InstalledUnits, values: Values) -> Iterator[tuple[str, tuple[int, ...]]]:
    for value in values:
        if type(value) is Module and any(
            value.path in each.packages for each in units.installations.values()
        ):
            if value.path in units.view.files:
                yield value.path, ()
        elif type(value) is Named:
            decls = [each for each in value.decls if units.is_installed(each)]
            for path in dict.fromkeys(each.unit.path for each in decls):
                if ordinals := [_symbol_ordinal(units, each) for each in decls if each.unit.path == path]:
                    yield path, tuple(dict.fromkeys(each for each in ordinals if each >= 0))


def _symbol_ordinal(units: InstalledUnits, decl: Decl) -> int:
    """A field that is only assigned is no symbol, so its type stands for it."""
    return decl.ordinal if Flag.SYNTHETIC not in decl.flags else decl.parent


def _definition(units: InstalledUnits, path: str, ordinals: Sequence[int]) -> Definition:
    package = units.installations[family_of(units.view.files[path].language)].package_of(path)
    siblings = units.symbols_in(path)
    symbols = [siblings[each] for each in ordinals if each < len(siblings)]
    return Definition(package, path, units.text(path), symbols, siblings)


def _why_not_found(units: InstalledUnits) -> str:
    for installation in units.installations.values():
        if opened := [path for path in installation.packages if units.has_read(path)]:
            package = installation.package_of(opened[-1])
            return f"{package} has no readable definition of it. It may be compiled, or made at run time."
    if not units.missing:
        return ""
    module, family = units.missing[0]
    return f"It comes from {module}, which is not installed or has no source. Searched: {INSTALLATIONS[family].advice}."


class LibraryCaller(NamedTuple):
    """A library that would stop finding a member if it were renamed."""

    package: Package
    path: str
    line: int
    overrides: bool  # The member overrides what is there. Otherwise that line calls it by its name.


def library_caller(relations: Relations, member: Symbol) -> LibraryCaller | None:
    with relations.resolving() as resolver, suppress(OverBudget):
        units = InstalledUnits(resolver.units, MAX_PARSED_BYTES)
        decl = units.decl_of(member)
        if decl is None or decl.unit.family not in INSTALLATIONS:
            return None
        uppers = overridden(Resolver(units), decl) if relations.has_external_ancestor(member) else ()
        for upper in filter(units.is_installed, uppers):
            found = _definition(units, upper.unit.path, [_symbol_ordinal(units, upper)])
            return LibraryCaller(
                found.package, found.path, found.symbols[0].line if found.symbols else 1, True
            )
        installation = units.installations[decl.unit.family]
        if not installation.has_libraries(f"{installation.root}/{member.path}"):
            return None
        # The libraries that may be handed it are those of its own file, and of the files that need that one.
        near = [member.file, *(each for each in relations.dependents(member.file) if not each.is_test)]
        return _caller_by_name(units, decl, [units.at(each.path) for each in near[:_MOST_NEAR_FILES]])
    return None


def _caller_by_name(units: InstalledUnits, decl: Decl, near: Sequence[Unit]) -> LibraryCaller | None:
    """A library calls `self.hook.name(…)`, and the project sets a member named `hook`. Or it asks for `"name"`."""
    installation, name = units.installations[decl.unit.family], re.escape(decl.name.encode())
    call = re.compile(rb"""\.(\w+)\.%b\(|\b(?:has|get)attr\([\w.]+, ['"]%b['"]""" % (name, name))
    imported = dict.fromkeys(path for unit in near for path in _imported_paths(unit))
    tops = {installation.top_of(path): path for path in imported if path in installation.packages}
    is_hook = cache(lambda hook: _is_set(near, hook) or _is_handed_over(units, decl, hook))
    room = MAX_SCANNED_BYTES
    for path in tops.values():
        for source in installation.sources_of(path) if not installation.is_standard(path) else ():
            room -= len(text := bytes_of(source))
            if room < 0:
                return None
            for found in call.finditer(text) if decl.name.encode() in text else ():
                if is_hook(found[1].decode()) if found[1] else decl.container is not None:
                    line = text.count(b"\n", 0, found.start()) + 1
                    return LibraryCaller(installation.package_of(source), source, line, False)
    return None


def _imported_paths(unit: Unit) -> Iterator[str]:
    for each in unit.occurrences.imports():
        if type(root := each.path.root) is ModuleRef:
            yield from unit.modules.find(root.spelling, unit.path).paths[:1]


def _is_set(units: Sequence[Unit], member: str) -> bool:
    """By an assignment, or as a field of a type with a base."""
    if any(each.role is Role.WRITE for unit in units for each in unit.occurrences.named(member)):
        return True
    subtypes = ((unit, each) for unit in units for each in unit.interface.declarations() if each.bases)
    return any(
        not field.is_callable for unit, each in subtypes for field in unit.members(each.ordinal, member)
    )


def _is_handed_over(units: InstalledUnits, decl: Decl, hook: str) -> bool:
    """Whether a line of any file sets `hook` to what has this member, as `request.json_module = app.json` does."""
    target = Target(Resolver(units), decl)
    files = (each for each in units.view.files_using(hook) if family_of(each.language) == decl.unit.family)
    for unit in (units.at(each.path) for each in islice(files, _MOST_NEAR_FILES)):
        writes = (each for each in unit.occurrences.named(hook) if each.role is Role.WRITE)
        for line in {unit.layout.locate(at).line for each in writes for at in each.offsets}:
            for value in unit.occurrences.all(span=unit.layout.span(range(line, line + 1))):
                verdict = target.judge(unit, Member(value.path, decl.name))
                if verdict and verdict.reason is not Reason.UNKNOWN_RECEIVER:
                    return True
    return False
