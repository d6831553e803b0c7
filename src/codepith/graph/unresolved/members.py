"""Members that their module, package or type does not have."""

import posixpath
import re
from collections.abc import Iterator, Set
from itertools import islice

from codepith.cancellation import checkpoint
from codepith.facts.paths import FILE_SCOPE, Member
from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT, Occurrence, Role
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Unit
from codepith.graph.unresolved.revision import (
    MAX_WITNESSES,
    Fault,
    Revision,
    Unresolved,
    has_unread_code,
    is_bare,
    is_imported,
    matches,
    path_of,
    places_of,
    spelling_of,
    unread_in,
)
from codepith.graph.values import Absent, ExternalMember, ExternalName, Instance, Module, Value

_OF_A_PROMISE = (
    "then",
    "catch",
    "finally",
)  # `import("./a")` resolves to its module, and is a promise of it.


def absent_members(revision: Revision, changed: Set[str]) -> Iterator[Unresolved]:
    for occurrence in revision.occurrences:
        checkpoint()
        if found := _absent_member(revision, occurrence, changed):
            yield found


def _absent_member(revision: Revision, occurrence: Occurrence, changed: Set[str]) -> Unresolved | None:
    resolver, unit, path = revision.resolver, revision.unit, path_of(occurrence)
    rules = unit.spec.checks
    if (
        not rules.judged_names
        or occurrence.is_indirect
        or re.fullmatch(rules.builtin_members, occurrence.name)
    ):
        return None
    if type(path) is not Member and not (is_bare(occurrence) and is_imported(unit, occurrence.name)):
        return None
    if len(values := resolver.resolve(unit, path)) != 1:
        return None
    value, places, spelling = values[0], places_of(unit, occurrence.offsets), spelling_of(unit, path)
    receiver = (
        value.of if type(value) is Absent else value.receiver if type(value) is ExternalMember else None
    )
    if type(receiver) is Instance and type(path) is Member:
        if not _is_unheard_of(resolver, unit, receiver, occurrence, changed):
            return None
        is_new = type(value) is Absent and not revision.old.occurrences.named(occurrence.name)
        is_lacking = _was_own_member(revision, occurrence.name) or (
            is_new and not _is_open(resolver, unit, receiver)
        )
        return Unresolved(occurrence.name, Fault.NO_MEMBER, False, places) if is_lacking else None
    if type(value) is Absent and type(value.of) is Module:
        # A default export that is not understood resolves to its module.
        is_judged = DEFAULT_EXPORT not in spelling and not _is_assigned(resolver, unit, occurrence)
        is_judged &= not (unit.spec.modules.explicit_exports and occurrence.name in _OF_A_PROMISE)
        certain = _module_lacks(resolver, value.of, spelling[-1]) if is_judged else None
    else:
        certain = _package_lacks(resolver, unit, value)
    if certain is None:
        return None
    earlier = () if revision.is_moved else revision.old.occurrences.named(occurrence.name)
    if any(spelling_of(revision.old, path_of(each)) == spelling for each in earlier):
        return None
    return Unresolved(occurrence.name, Fault.NO_EXPORT, certain, places)


def _was_own_member(revision: Revision, name: str) -> bool:
    """Whether a type that the file no longer has declared it. One that called its base's was a library's too."""
    old, new, *_ = revision.edited
    members = [each for each in old.symbols if each.name == name and each.parent >= 0]
    kept = {each.qualified for each in new.symbols}
    upward = rb"\b[Oo]verride\b|\bsuper\b[^.\n]*\.%b\b" % re.escape(name.encode())
    return any(old.symbols[each.parent].qualified not in kept for each in members) and not any(
        re.search(upward, old.text[each.start : each.end]) for each in members
    )


def _is_assigned(resolver: Resolver, unit: Unit, member: Occurrence) -> bool:
    """Whether some file sets a member of this name, which gives it to a module or an object that had none."""
    if member.role is Role.IMPORT or is_bare(member) or unit.spec.types.static:
        return False
    units = [unit, *islice(resolver.units.using(member.name, unit.family), MAX_WITNESSES)]
    return any(each.role is Role.WRITE for other in units for each in other.occurrences.named(member.name))


def _module_lacks(resolver: Resolver, module: Module, name: str) -> bool | None:
    """How surely a module that declares no such name has none. None if it may well have."""
    view = resolver.units.view
    if module.path not in view.files or module.path in view.problems:
        return None  # A library can add to a folder that is no package, or be what is meant.
    if any(each.partition(".")[0] == name for each in unread_in(resolver, posixpath.dirname(module.path))):
        return None
    home, text = resolver.units.at(module.path), view.text(view.files[module.path]).decode()
    if matches(home.spec.checks.open_module, text) or home.interface.exported(WHOLE_EXPORT):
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
            return not has_unread_code(resolver, found.paths[0])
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
    is_new = all(each.path in changed for each in units.view.files_using(name))
    return is_new and not _is_assigned(resolver, unit, occurrence)


def _is_open(resolver: Resolver, unit: Unit, receiver: Instance) -> bool:
    """Whether its type may get members that nothing declares, as from `__getattr__`."""
    owners = resolver.hierarchy.mro(receiver.decl).types
    texts = (resolver.units.view.text(each.unit.file).decode() for each in owners)
    return any(matches(unit.spec.checks.open_type, text) for text in texts)
