"""Two versions of one file, the record of what is wrong in the new one, and what its checks share."""

import os
import posixpath
import re
from collections.abc import Iterable, Sequence, Set
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from codepith.facts.paths import FILE_SCOPE, AccessPath, ModuleRef, Name, Overloads
from codepith.facts.records import IMPORT_KIND, Occurrence
from codepith.graph.edges import Location
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import StoredFacts, Unit
from codepith.syntax.extract import extract
from codepith.syntax.source_file import SourceFile

MAX_WITNESSES = 30  # Other files that are asked how they come by a name.


class Fault(StrEnum):
    """In the words that replies use."""

    UNDEFINED = "nothing defines or imports it"
    NO_MODULE = "no such module"
    NO_EXPORT = "not in its module"
    NO_MEMBER = "its type has no such member"
    IMPORTED_TWICE = "imported twice, as different things"
    TYPE_ONLY = "imported only as a type, and called"
    UNUSED = "imported and not used"
    UNUSED_VARIABLE = "declared and not used"
    CYCLE = "it closes an import cycle"


class Place(NamedTuple):
    location: Location
    enclosing: int  # An ordinal, or `FILE_SCOPE`.


class Unresolved(NamedTuple):
    name: str
    fault: Fault
    certain: bool
    places: Sequence[Place]
    hint: str = ""  # Where the name can be had.


class Edited(NamedTuple):
    """A changed file. One that was created or removed has an empty version."""

    old: SourceFile
    new: SourceFile
    words: Set[str]  # Those of the lines that differ, in either version.
    changed_outside: bool  # Something that belongs to no symbol differs, as an import does.


class Revision:
    """The facts of both versions. The old ones cost a parse, so most edits to a body never ask for them."""

    def __init__(self, resolver: Resolver, edited: Edited) -> None:
        self.resolver, self.edited = resolver, edited
        self.unit = resolver.units.at(edited.new.path)
        self.is_moved = edited.old.path != edited.new.path

    @cached_property
    def old(self) -> Unit:
        """Its paths can be read, but not resolved."""
        source = self.edited.old
        facts = extract(source.text, source.language, is_test=source.file.is_test, path=source.path)
        return Unit(source.file, StoredFacts(facts.uses), self.unit.modules)

    @cached_property
    def rebound(self) -> set[str]:
        """The names whose import came, went, or means something else now."""
        if not self.edited.changed_outside and not self.is_moved:
            return set()
        old = set() if self.is_moved else _imports(self.old)
        return {name for name, _ in old ^ _imports(self.unit)}

    @cached_property
    def sees_less(self) -> bool:
        """Whether any bare name may have lost its meaning: a glob import went, or the file left its package."""
        folders = {posixpath.dirname(each.path) for each in self.edited[:2]}
        if len(folders) > 1 and self.unit.spec.modules.folder_is_package:
            return True
        if not self.edited.changed_outside:
            return False
        old, new = ({each.source for each in unit.interface.glob_imports} for unit in (self.old, self.unit))
        return bool(old - new)

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        """Those whose meaning the change can have touched."""
        stored, words = self.unit.occurrences, self.edited.words
        found = [each for word in sorted(words) for each in stored.named(word)]
        for each in stored.all() if self.rebound or self.sees_less else ():
            root = each.path.root
            if (
                each.name not in words
                and type(root) is Name
                and (self.sees_less or root.name in self.rebound)
            ):
                found.append(each)
        return found


def _imports(unit: Unit) -> set[tuple[str, AccessPath | None]]:
    declared = unit.interface.declarations(IMPORT_KIND)
    return {(each.name, each.value) for each in declared if each.parent == FILE_SCOPE}


def is_imported(unit: Unit, name: str) -> bool:
    return any(each.is_import for each in unit.members(FILE_SCOPE, name))


def places_of(unit: Unit, offsets: Iterable[int]) -> list[Place]:
    positions = map(unit.layout.locate, sorted(set(offsets)))
    return [Place(Location(unit.file, line, column), enclosing) for line, column, enclosing in positions]


def unread_in(resolver: Resolver, folder: str) -> list[str]:
    """The entries of a folder that can define what the index knows nothing of: ignored, skipped or unparsed."""
    units = resolver.units
    try:
        entries = os.listdir(units.view.workspace.root / folder) if not folder.startswith("..") else []
    except OSError:
        return []  # There is no such folder.
    paths = {posixpath.join(folder, entry): entry for entry in entries}
    return [
        entry
        for path, entry in paths.items()
        if path in units.view.problems or not (path in units.tree or path in units.tree.folders)
    ]


def has_unread_code(resolver: Resolver, path: str) -> bool:
    """Whether the index lacks a file of the same kind in the same folder, such as a generated one."""
    extension = posixpath.splitext(path)[1]
    return any(each.endswith(extension) for each in unread_in(resolver, posixpath.dirname(path)))


def path_of(occurrence: Occurrence) -> AccessPath:
    return occurrence.path.base if type(occurrence.path) is Overloads else occurrence.path


def is_bare(occurrence: Occurrence) -> bool:
    return type(path := path_of(occurrence)) is Name and path.name == occurrence.name


def spelling_of(unit: Unit, path: AccessPath) -> list[str]:
    """A path as a dotted name that starts at what is imported, so that two versions of a file can be compared."""
    root = path.root
    imports = [each.value for each in unit.members(FILE_SCOPE, root.last_name) if each.is_import]
    path = path.with_root(imports[0]) if imports and imports[0] else path
    root = path.root
    first = root.spelling if type(root) is ModuleRef else root.last_name
    return [first, *(each.last_name for each in path.steps)]


def matches(pattern: str, text: str) -> bool:
    return bool(pattern and re.search(pattern, text))
