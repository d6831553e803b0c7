"""Bare names that nothing defines or imports."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import islice

from codepith.cancellation import checkpoint
from codepith.facts.paths import FILE_SCOPE, Member, ModuleRef, Name, Space
from codepith.facts.records import Occurrence, Role
from codepith.graph.infer.blocks import blocks_of
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Unit
from codepith.graph.unresolved.revision import (
    MAX_WITNESSES,
    Fault,
    Place,
    Revision,
    Unresolved,
    has_unread_code,
    is_bare,
    is_imported,
    matches,
    path_of,
    places_of,
    spelling_of,
)
from codepith.graph.usages.target import is_global
from codepith.graph.values import Absent, ExternalName, Module, Named, Value
from codepith.model import Kind


def undefined_names(revision: Revision, changed: Set[str]) -> Iterator[Unresolved]:
    """`changed` has the paths of the whole change. Those files may share a mistake, so they prove nothing."""
    bare: defaultdict[str, list[Occurrence]] = defaultdict(list)
    for occurrence in revision.occurrences:
        checkpoint()
        if _is_undeclared(revision.resolver, revision.unit, occurrence):
            # A string in a type may be data, as in `Literal["fast"]`, so it counts only if its import was lost.
            is_lost, text_map = occurrence.name in revision.rebound, revision.unit.facts.text_map
            if offsets := [at for at in occurrence.offsets if is_lost or text_map.region_at(at) is None]:
                bare[occurrence.name].append(occurrence._replace(offsets=offsets))
    return filter(None, (_undefined(revision, *each, changed) for each in bare.items()))


def are_names_judged(revision: Revision) -> bool:
    """Not in a file that may have any name, as under a glob import from a library."""
    unit = revision.unit
    is_open = _is_open(revision.resolver, unit, Name("?", Space.VALUE)) or _makes_up_names(revision)
    return bool(unit.spec.checks.judged_names) and not is_open


def _is_undeclared(resolver: Resolver, unit: Unit, occurrence: Occurrence) -> bool:
    """Whether it is a bare name that no declaration or import accounts for."""
    if not is_bare(occurrence) or unit.members(FILE_SCOPE, name := occurrence.name):
        return False
    values = resolver.resolve(unit, path_of(occurrence))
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
    was_free = not old.members(FILE_SCOPE, name) and any(map(is_bare, old.occurrences.named(name)))
    if was_free and not revision.sees_less:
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
    is_known = lost_import or bool(importers) or _was_local(revision, name)
    certain = is_judged and (rules.no_other_globals or is_known) and not free
    places = places_of(unit, (offset for each in occurrences for offset in each.offsets))
    if not (lost_import or importers or (certain and unit.spec.types.static)):
        is_inherited = any(_may_be_inherited(resolver, unit, each) for each in roots)
        if is_inherited or _may_be_bound(revision, name, places) or _makes_up_names(revision):
            return None
    if unit.spec.modules.folder_is_package and has_unread_code(resolver, unit.path):
        certain = False
    return Unresolved(name, Fault.UNDEFINED, certain, places, hint)


def _was_local(revision: Revision, name: str) -> bool:
    found = re.finditer(rf"\b{re.escape(name)}\b", revision.edited.old.text.decode(errors="replace"))
    return any(revision.old.facts.text_map.is_local(each.start()) for each in found)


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
    return not spec.modules.explicit_exports and matches(spec.checks.open_module, text)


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
        each.container.is_module if each.container else is_global(resolver.units, each)
        for each in resolver.units.decls_named(name, unit.family)
    )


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
        elif type(path) is Member and (source := ".".join(spelling_of(other, path.base))):
            homes.add(f"other files import it from {source}")
    for decl in resolver.units.decls_named(name, unit.family) if not importers else ():
        if decl.parent == FILE_SCOPE and decl.kind != Kind.METHOD:
            homes.add(f"{decl.unit.path} has one")
    return homes.pop() if len(homes) == 1 else ""
