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
    Place,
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
    places = places_of(unit, (offset for each in occurrences for offset in each.offsets))
    if not (lost_import or importers or (certain and unit.spec.types.static)):
        is_inherited = any(_may_be_inherited(resolver, unit, each) for each in roots)
        if is_inherited or _may_be_bound(revision, name, places) or _makes_up_names(revision):
            return None
    if unit.spec.modules.folder_is_package and _has_unread_code(resolver, unit.path):
        certain = False
    return Unresolved(name, Fault.UNDEFINED, certain, places, hint)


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


def _may_be_bound(revision: Revision, name: str, places: Sequence[Place]) -> bool:
    """Whether the symbol around a name binds it too, where scopes are not followed: `infer T`, a late `:=`."""
    unit, source, (location, enclosing) = revision.unit, revision.edited.new, places[0]
    around = source.symbols[enclosing] if enclosing >= 0 else None
    first, last = (around.start_line, around.end_line) if around else (location.line, location.line)
    span, text_map = unit.layout.span(range(first, last + 1)), unit.facts.text_map
    used = {offset for each in unit.occurrences.named(name) for offset in each.offsets}
    # A key or a label, as in `name=` and `name:`, binds nothing.
    word = re.compile(rf"(?<![\w.$]){re.escape(name)}(?![\w$]|[=:](?!=))")
    offsets = (each.start() for each in word.finditer(source.text.decode(), span.start, span.stop))
    return any(offset not in used and text_map.region_at(offset) is None for offset in offsets)


def _makes_up_names(revision: Revision) -> bool:
    """Whether the file can define a name without declaring it, as by a macro. An export defines none."""
    spec, text = revision.unit.spec, revision.edited.new.text.decode()
    return not spec.modules.explicit_exports and _matches(spec.checks.open_module, text)


def _matches(pattern: str, text: str) -> bool:
    return bool(pattern and re.search(pattern, text))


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
        # A default export that is not understood resolves to its module.
        is_judged = DEFAULT_EXPORT not in spelling and not _is_assigned(resolver, unit, occurrence)
        certain = _module_lacks(resolver, value.of, spelling[-1]) if is_judged else None
    else:
        certain = _package_lacks(resolver, unit, value)
    if certain is None:
        return None
    earlier = () if revision.is_moved else revision.old.occurrences.named(occurrence.name)
    if any(_spelling(revision.old, _plain(each)) == spelling for each in earlier):
        return None
    return Unresolved(occurrence.name, Fault.NO_EXPORT, certain, places)


def _is_assigned(resolver: Resolver, unit: Unit, member: Occurrence) -> bool:
    """Whether some file sets a member of this name, which gives it to a module or an object that had none."""
    if member.role is Role.IMPORT or _is_bare(member) or unit.spec.types.static:
        return False
    units = [unit, *islice(resolver.units.using(member.name, unit.family), MAX_WITNESSES)]
    return any(each.role is Role.WRITE for other in units for each in other.occurrences.named(member.name))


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
    if module.path not in view.files or module.path in view.problems:
        return None  # A library can add to a folder that is no package, or be what is meant.
    if any(each.partition(".")[0] == name for each in unread_in(resolver, posixpath.dirname(module.path))):
        return None
    home, text = resolver.units.at(module.path), view.text(view.files[module.path]).decode()
    if _matches(home.spec.checks.open_module, text) or home.interface.exported(WHOLE_EXPORT):
        return None
    if home.spec.modules.explicit_exports and home.members(FILE_SCOPE, name):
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
    if any(_matches(spec.checks.open_type, text) for text in texts):
        return False
    is_new = all(each.path in changed for each in units.view.files_using(name))
    return is_new and not _is_assigned(resolver, unit, occurrence)
