"""The entry point: puts each changed file to the checks of names and imports."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from codepith.facts.paths import FILE_SCOPE, ModuleRef
from codepith.graph.relations import Relations
from codepith.graph.unresolved import bindings, cycles, imports, members, names, variables
from codepith.graph.unresolved.revision import Edited, Fault, Place, Revision, Unresolved


class Findings(NamedTuple):
    unresolved: list[Unresolved]  # By position.
    are_names_judged: bool  # In every changed file of code.


def unresolved_in(relations: Relations, change: Sequence[Edited]) -> Findings:
    """What the change left unresolved or unused. Its new versions must be those that the index holds."""
    changed, is_judged = {each.new.path for each in change}, True
    found: list[Unresolved] = []
    with relations.resolving() as resolver:
        files = resolver.units.view.files
        for edited in (each for each in change if each.new.path in files and each.new.spec.is_code):
            revision = Revision(resolver, edited)
            is_judged &= not edited.new.language or names.are_names_judged(revision)
            if not revision.unit.interface.is_empty:
                found += _in_file(revision, changed)
        if gone := [each.old.file for each in change if each.old.path not in files]:
            found += imports.orphaned_imports(resolver, gone)
    return Findings(_merged(found), is_judged)


def _in_file(revision: Revision, changed: Set[str]) -> Iterator[Unresolved]:
    own = [*names.undefined_names(revision, changed), *imports.unused_imports(revision)]
    for each in _without_misnamed_packages(revision, own):
        # What the grammar rejects may define or use any name.
        if not revision.edited.new.has_errors:
            yield each
        elif each.fault is not Fault.UNUSED:
            yield each._replace(certain=False)
    yield from members.absent_members(revision, changed)
    yield from bindings.second_imports(revision)
    yield from bindings.calls_of_types_only(revision)
    yield from imports.missing_modules(revision)
    yield from imports.withdrawn_names(revision)
    yield from imports.withdrawn_exports(revision)
    yield from cycles.closed_cycles(revision)
    yield from variables.unused_variables(revision)


def _merged(found: Sequence[Unresolved]) -> list[Unresolved]:
    """One for each name and fault, with all its places."""
    groups: dict[Unresolved, list[Place]] = {}
    for each in found:
        groups.setdefault(each._replace(places=()), []).extend(each.places)
    merged = [each._replace(places=_in_order(places)) for each, places in groups.items()]
    return sorted(merged, key=lambda each: _position(each.places[0]))


def _in_order(places: Sequence[Place]) -> list[Place]:
    return sorted(set(places), key=_position)


def _position(place: Place) -> tuple[str, int, int]:
    file, line, column = place.location
    return file.path, line, column


def _without_misnamed_packages(revision: Revision, found: Sequence[Unresolved]) -> Iterator[Unresolved]:
    """A library's package need not be named as its path ends.

    With `import "k8s.io/api/core/v1"`, `core` seems unused and `v1` undefined. Such a pair is no fault, and with
    any other unused library the undefined names are only guesses.
    """
    unit, libraries = revision.unit, {}
    for each in found if unit.spec.modules.folder_is_package else ():
        path = unit.members(FILE_SCOPE, each.name)[0].value if each.fault is Fault.UNUSED else None
        spelling = path.spelling if type(path) is ModuleRef else ""
        if "." in spelling.partition("/")[0] and not unit.modules.find(spelling, unit.path).paths:
            libraries[each.name] = spelling.replace("-", "").lower()
    undefined = [each.name for each in found if each.fault is Fault.UNDEFINED]
    pairs = {
        name
        for library, path in libraries.items()
        for used in undefined
        if used in path
        for name in (library, used)
    }
    for each in (each for each in found if each.name not in pairs):
        is_doubtful = undefined and libraries.keys() - pairs and each.name in (*undefined, *libraries)
        yield each._replace(certain=False) if is_doubtful else each
