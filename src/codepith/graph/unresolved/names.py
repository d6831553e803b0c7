"""Bare names that nothing defines, and members that their module or type does not have."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import islice

from codepith.cancellation import checkpoint
from codepith.facts.paths import FILE_SCOPE, AccessPath, Member, ModuleRef, Name, Overloads
from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT, Occurrence, Role
from codepith.graph.infer.blocks import blocks_of
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Unit
from codepith.graph.unresolved.revision import (
    Fault,
    Revision,
    Unresolved,
    is_imported,
    places_of,
    unread_in,
)
from codepith.graph.values import Absent, ExternalName, Instance, Module, Named, Value
from codepith.model import Kind

MAX_WITNESSES = 30  # Other files that are asked how they come by a name.


def unresolved_names(revision: Revision, changed: Set[str]) -> Iterator[Unresolved]:
    """`changed` has the paths of the whole change. Those files may share a mistake, so they prove nothing."""
    bare: defaultdict[str, list[Occurrence]] = defaultdict(list)
    for occurrence in revision.occurrences:
        checkpoint()
        if _is_undeclared(revision.resolver, revision.unit, occurrence):
            bare[occurrence.name].append(occurrence)
        elif found := _absent_member(revision, occurrence, changed):
            yield found
    yield from filter(None, (_undefined(revision, *each, changed) for each in bare.items()))


def _plain(occurrence: Occurrence) -> AccessPath:
    return occurrence.path.base if type(occurrence.path) is Overloads else occurrence.path


def _is_bare(occurrence: Occurrence) -> bool:
    return type(path := _plain(occurrence)) is Name and path.name == occurrence.name


def _is_undeclared(resolver: Resolver, unit: Unit, occurrence: Occurrence) -> bool:
    """Whether it is a bare name that no declaration or import accounts for."""
    if not _is_bare(occurrence) or unit.members(FILE_SCOPE, name := occurrence.name):
        return False
    values = resolver.resolve(unit, _plain(occurrence))
    return values in ((ExternalName(name),), (ExternalName(f"{unit.namespace}.{name}"),))


def _undefined(
    revision: Revision, name: str, occurrences: Sequence[Occurrence], changed: Set[str]
) -> Unresolved | None:
    resolver, unit, rules = revision.resolver, revision.unit, revision.unit.spec.checks
    lost_import = name in revision.rebound
    is_judged = bool(re.fullmatch(rules.judged_names, name))
    if not (is_judged or lost_import) or re.fullmatch(rules.builtins, name):
        return None
    if any(each.role is Role.WRITE for each in occurrences):
        return None  # An assignment can make a global.
    roots = [root for each in occurrences if type(root := each.path.root) is Name]
    if any(_is_open(resolver, unit, each) for each in roots) or _is_ambient(resolver, unit, name):
        return None
    old = revision.old
    was_free = not old.members(FILE_SCOPE, name) and any(map(_is_bare, old.occurrences.named(name)))
    if was_free and not revision.lost_globs:
        return None
    witnesses = (each for each in resolver.units.using(name, unit.family) if each.path not in changed)
    importers, free = [], 0
    for other in islice(witnesses, MAX_WITNESSES):
        importers += [other] * is_imported(other, name)
        free += any(_is_undeclared(resolver, other, each) for each in other.occurrences.named(name))
    # What most files use without an import is a global. One such file may only have the same mistake.
    if free > max(len(importers), rules.no_other_globals):
        return None
    hint = _home_of(resolver, unit, name, importers)
    certain = is_judged and (rules.no_other_globals or lost_import or bool(importers)) and not free
    if not (certain or lost_import) and any(_may_be_inherited(resolver, unit, each) for each in roots):
        return None
    if unit.spec.modules.folder_is_package and _has_unread_code(resolver, unit.path):
        certain = False
    offsets = (offset for each in occurrences for offset in each.offsets)
    return Unresolved(name, Fault.UNDEFINED, certain, places_of(unit, offsets), hint)


def _is_open(resolver: Resolver, unit: Unit, name: Name) -> bool:
    """Whether a glob import may supply a bare name."""
    sources = [each.source for each in unit.interface.glob_imports]
    sources += [source for block in blocks_of(unit, name) for source in block.sources]
    values = (value for source in sources for value in resolver.resolve(unit, source))
    return not all(_lacks(resolver, unit, each, name.name) for each in values)


def _may_be_inherited(resolver: Resolver, unit: Unit, name: Name) -> bool:
    """Whether a type around a bare name derives from a library's, which may have it as a nested type."""
    around = unit.decl(name.scope) if name.scope >= 0 and unit.spec.scopes.members_in_scope == "all" else None
    while around is not None:
        if (owner := resolver.hierarchy.type_at(around)) and resolver.hierarchy.mro(owner).external:
            return True
        around = around.container
    return False


def _lacks(resolver: Resolver, unit: Unit, source: Value, name: str) -> bool:
    """Whether the source of a glob import is the project's, and is known to have no such name."""
    if type(source) is not Module:
        return type(source) is Named and source.decls[0].is_type
    return all(type(each) is Absent for each in resolver.exports.member(unit, source, name))


def _is_ambient(resolver: Resolver, unit: Unit, name: str) -> bool:
    """Whether a script that is no module declares it, or a block such as `declare global`."""
    if not unit.spec.modules.explicit_exports:
        return False
    return any(
        each.container.is_module if each.container else not _is_module(each.unit)
        for each in resolver.units.decls_named(name, unit.family)
    )


def _is_module(unit: Unit) -> bool:
    return unit.interface.has_exports or bool(unit.interface.includes)


def _home_of(resolver: Resolver, unit: Unit, name: str, importers: Sequence[Unit]) -> str:
    """Where other files get the name, or else where the project defines it. Empty unless there is one answer."""
    homes = set()
    for other in importers:
        path = other.members(FILE_SCOPE, name)[0].value or ModuleRef("")
        values = resolver.resolve(other, path)
        if values and type(values[0]) is Named:
            homes.add(f"{values[0].decls[0].unit.path} has one")
        elif type(path) is ModuleRef:
            homes.add(f"other files import {path.spelling}")
        elif type(path) is Member and (source := ".".join(_spelling(other, path.base))):
            homes.add(f"other files import it from {source}")
    for decl in resolver.units.decls_named(name, unit.family) if not importers else ():
        if decl.parent == FILE_SCOPE and decl.kind != Kind.METHOD:
            homes.add(f"{decl.unit.path} has one")
    return homes.pop() if len(homes) == 1 else ""


def _has_unread_code(resolver: Resolver, path: str) -> bool:
    """Whether the index lacks a file of the same kind in the same folder, such as a generated one."""
    extension = posixpath.splitext(path)[1]
    return any(each.endswith(extension) for each in unread_in(resolver, posixpath.dirname(path)))


def _absent_member(revision: Revision, occurrence: Occurrence, changed: Set[str]) -> Unresolved | None:
    resolver, unit, path = revision.resolver, revision.unit, _plain(occurrence)
    rules = unit.spec.checks
    if (
        not rules.judged_names
        or occurrence.is_indirect
        or re.fullmatch(rules.builtin_members, occurrence.name)
    ):
        return None
    if type(path) is not Member and not (_is_bare(occurrence) and is_imported(unit, occurrence.name)):
        return None
    if len(values := resolver.resolve(unit, path)) != 1:
        return None
    value, places, spelling = values[0], places_of(unit, occurrence.offsets), _spelling(unit, path)
    if type(value) is Absent and type(value.of) is Instance and type(path) is Member:
        is_new = _is_unheard_of(resolver, unit, value.of, occurrence, changed)
        if is_new and not revision.old.occurrences.named(occurrence.name):
            return Unresolved(occurrence.name, Fault.NO_MEMBER, False, places)
        return None
    if type(value) is Absent and type(value.of) is Module:
        certain = None if occurrence.role is Role.WRITE else _module_lacks(resolver, value.of, spelling[-1])
    else:
        certain = _package_lacks(resolver, unit, value)
    if certain is None:
        return None
    earlier = () if revision.is_moved else revision.old.occurrences.named(occurrence.name)
    if any(_spelling(revision.old, _plain(each)) == spelling for each in earlier):
        return None
    return Unresolved(occurrence.name, Fault.NO_EXPORT, certain, places)


def _spelling(unit: Unit, path: AccessPath) -> list[str]:
    """A path as a dotted name that starts at what is imported, so that two versions of a file can be compared."""
    root = path.root
    imports = [each.value for each in unit.members(FILE_SCOPE, root.last_name) if each.is_import]
    path = path.with_root(imports[0]) if imports and imports[0] else path
    root = path.root
    first = root.spelling if type(root) is ModuleRef else root.last_name
    return [first, *(each.last_name for each in path.steps)]


def _module_lacks(resolver: Resolver, module: Module, name: str) -> bool | None:
    """How surely a module that declares no such name has none. None if it may well have."""
    view = resolver.units.view
    is_file = module.path in view.files
    unread = unread_in(resolver, posixpath.dirname(module.path) if is_file else module.path)
    if any(each.partition(".")[0] == name for each in unread) or module.path in view.problems:
        return None
    if not is_file:
        return False  # A library can add to a folder that is no package.
    home, text = resolver.units.at(module.path), view.text(view.files[module.path]).decode()
    if re.search(home.spec.checks.open_module or "(?!)", text) or home.interface.exported(WHOLE_EXPORT):
        return None
    if home.spec.modules.explicit_exports and (home.members(FILE_SCOPE, name) or name == DEFAULT_EXPORT):
        return True if home.interface.has_exports else None
    # A name that it spells outside what the resolver reads may be defined in a way that is not understood.
    is_spelt = re.search(rf"(?<![\w.]){re.escape(name)}\b", text) is not None
    return not is_spelt if home.interface.has_exports or not home.spec.modules.explicit_exports else None


def _package_lacks(resolver: Resolver, unit: Unit, value: Value) -> bool | None:
    """The same for a dotted name in a package of the project, whose files share their names."""
    if type(value) is not ExternalName or not unit.spec.modules.folder_is_package:
        return None
    namespace, _, name = value.name.rpartition(".")
    for found in unit.imported_modules():
        if found.namespace == namespace and found.paths:
            return not _has_unread_code(resolver, found.paths[0])
    # A type that is imported by its full name, from a package that is a folder here. A build may add to it.
    if unit.spec.modules.file_named_after_type and name[:1].isupper() and is_imported(unit, name):
        ending = "/" + namespace.replace(".", "/")
        folders = [each for each in resolver.units.tree.folders if f"/{each}".endswith(ending)]
        if any(map(resolver.units.tree.in_folder, folders)):
            return False
    return None


def _is_unheard_of(
    resolver: Resolver, unit: Unit, receiver: Instance, occurrence: Occurrence, changed: Set[str]
) -> bool:
    """Whether no type has this member, and no other file uses one. A subtype or a cast explains any other."""
    spec, name, units = unit.spec, occurrence.name, resolver.units
    if spec.types.undeclared_members or not receiver.decl.name or units.named(name, unit.family):
        return False
    if occurrence.role is not Role.CALL and not (spec.types.static and spec.checks.no_other_globals):
        return False
    owners = resolver.hierarchy.mro(receiver.decl).types
    texts = (units.view.text(each.unit.file).decode() for each in owners)
    if any(re.search(spec.checks.open_type or "(?!)", text) for text in texts):
        return False
    is_assigned = any(each.role is Role.WRITE for each in unit.occurrences.named(name))
    if is_assigned and not spec.types.static:
        return False
    return all(each.path in changed for each in units.view.files_using(name))
