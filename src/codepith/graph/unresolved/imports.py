"""Imports of a module that is not there, of a name that its module no longer passes on, and of what is not used."""

import copy
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from codepith.cancellation import checkpoint
from codepith.facts.paths import FILE_SCOPE, DeclarationRef, Member, ModuleRef
from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT, Occurrence, module_key
from codepith.graph.infer.resolver import Resolver
from codepith.graph.modules import lookup_for
from codepith.graph.modules.lookup import Tree, joined
from codepith.graph.units import Unit, family_of
from codepith.graph.unresolved.revision import (
    Fault,
    Revision,
    Unresolved,
    is_imported,
    places_of,
    unread_in,
)
from codepith.graph.usages.imports import possible_dependents
from codepith.graph.values import Absent, Module
from codepith.model import File

# Any other is a bundler's or a framework's: `./$types`, `a.svg?raw`.
_PLAIN_SPELLING = re.compile(r"[\w./@-]+")


def _modules(unit: Unit) -> dict[str, int]:
    """The spelling of each module that a file imports, and where it first stands."""
    roots = ((path.root, offset) for path, offset in reversed(unit.occurrences.imports()))
    exact = ((path, offset) for path, offset in reversed(unit.occurrences.imports()))
    return {path.spelling: offset for path, offset in (*roots, *exact) if type(path) is ModuleRef}


def missing_modules(revision: Revision) -> Iterator[Unresolved]:
    """Those that a new import, or any import of a file that moved, seeks in the project in vain."""
    unit = revision.unit
    for spelling, offset in _modules(unit).items() if unit.spec.checks.judged_names else ():
        if unit.modules.find(spelling, unit.path).paths or not _PLAIN_SPELLING.fullmatch(spelling):
            continue
        target = _expected_path(unit, spelling)
        if target is None or target.startswith("..") or _is_on_disk(revision.resolver, target):
            continue
        if revision.is_moved or spelling not in _modules(revision.old):
            # A package's other entry points may be built, or be mapped by settings.
            certain = spelling.startswith(".") or not unit.spec.modules.explicit_exports
            yield Unresolved(spelling, Fault.NO_MODULE, certain, places_of(unit, [offset]))


def _expected_path(unit: Unit, spelling: str) -> str | None:
    """About where the module would be, or None if it may be a library."""
    separator = unit.spec.checks.module_separator
    if spelling.startswith("."):
        dots = len(spelling) - len(spelling.lstrip("."))
        relative = spelling if separator == "/" else "../" * (dots - 1) + spelling[dots:].replace(".", "/")
        return joined(unit.path, f"../{relative}")
    if not separator:
        return None
    parts = spelling.split(separator)
    for length in range(len(parts) - 1, 0, -1):
        for path in unit.modules.find(separator.join(parts[:length]), unit.path).paths[:1]:
            if path in unit.modules.tree:  # A library can add to a folder that is no package.
                return joined(path, "/".join(["..", *parts[length:]]))
    return _like_its_neighbours(unit, spelling) if separator == "/" else None


def _like_its_neighbours(unit: Unit, spelling: str) -> str | None:
    """The file's other imports show how the project's folders are spelt: `@/ui/x` puts `@/ui/y` beside it."""
    folder, name = posixpath.split(spelling)
    for other in _modules(unit):
        for path in unit.modules.find(other, unit.path).paths[:1]:
            if unit.spec.modules.folder_is_package:
                prefix = other.removesuffix(posixpath.dirname(path))
                if prefix not in ("", other) and spelling.startswith(prefix):
                    return spelling.removeprefix(prefix)
            elif folder and f"{folder}/{posixpath.basename(path)}".startswith(f"{other}."):
                return joined(path, f"../{name}")
    return None


def _is_on_disk(resolver: Resolver, target: str) -> bool:
    """Whether it may be a file that is no code, or lie in what the index leaves out."""
    parts, files = target.split("/"), resolver.units.tree
    for depth, part in enumerate(parts):
        folder, stem = "/".join(parts[:depth]), part.rpartition(".")[0] or part
        unread, is_last = unread_in(resolver, folder), depth == len(parts) - 1
        if part in unread or (is_last and any(each.startswith(f"{stem}.") for each in unread)):
            return True
    others = (path for path in files.in_folder(posixpath.dirname(target)) if path.startswith(f"{target}."))
    return bool(unread_in(resolver, target)) or any(others)


class _TreeBefore(Tree):
    """The project's paths, with those that a change took away."""

    def __init__(self, now: Tree, gone: Collection[File]) -> None:
        super().__init__(copy.copy(now.view), now.imports)
        self._gone = {each.path: each for each in gone}
        self.view.files = {**now.view.files, **self._gone}

    def read(self, path: str) -> str:
        return "" if path in self._gone else super().read(path)


def orphaned_imports(resolver: Resolver, gone: Collection[File]) -> Iterator[Unresolved]:
    """The imports, in any file, that led to a file which was removed or moved, and now lead nowhere."""
    view, before = resolver.units.view, _TreeBefore(resolver.units.tree, gone)
    paths = {each.path for each in gone}
    # The index lists an importer under the last word of the spelling: a folder, a name or an extension.
    words = {word for path in paths for word in re.findall(r"[\w-]+", "/".join(path.split("/")[-2:]))}
    words |= {"js"} if any(re.search(r"\.[cm]?tsx?$", path) for path in paths) else set()
    importers = {file for word in words for file in view.files_using(module_key(word))}
    lookups = {
        family: lookup_for(family)(before) for family in {family_of(each.language) for each in importers}
    }
    for unit in (resolver.units.at(path) for path in sorted(each.path for each in importers)):
        checkpoint()
        for spelling, offset in _modules(unit).items():
            now = unit.modules.find(spelling, unit.path)
            if now.paths and now.is_proved:
                continue
            then = lookups[unit.family].find(spelling, unit.path)
            if not paths.isdisjoint(then.paths):
                is_certain = then.is_proved and paths.issuperset(then.paths)
                yield Unresolved(spelling, Fault.NO_MODULE, is_certain, places_of(unit, [offset]))


def withdrawn_names(revision: Revision) -> Iterator[Unresolved]:
    """What other files take from this one, which it used to import or export and does no more."""
    resolver, unit = revision.resolver, revision.unit
    if not revision.edited.changed_outside or revision.is_moved or unit.spec.modules.namespaces:
        return
    old, is_explicit = revision.old, unit.spec.modules.explicit_exports
    names = set(revision.edited.words)
    for glob in set(old.interface.glob_exports) - set(unit.interface.glob_exports):
        for each in resolver.resolve(unit, glob) if type(glob) is ModuleRef else ():
            file = resolver.units.view.files.get(each.path) if type(each) is Module else None
            names.update(symbol.name for symbol in (resolver.units.view.symbols_in(file) if file else ()))
    for name in sorted(names - {DEFAULT_EXPORT}):
        was_offered = old.interface.exported(name) if is_explicit else is_imported(old, name)
        if not was_offered and name in revision.edited.words:
            continue
        if resolver.exports.member(unit, Module(unit.path), name) == (Absent(Module(unit.path)),):
            takers = list(_takers(resolver, unit, name))
            if places := [place for other, each in takers for place in places_of(other, each.offsets)]:
                yield Unresolved(name, Fault.NO_EXPORT, True, places, f"{unit.path} no longer offers it")


def withdrawn_exports(revision: Revision) -> Iterator[Unresolved]:
    """The imports of a default export that is gone, or of a key that `module.exports = {…}` has lost."""
    resolver, unit, words = revision.resolver, revision.unit, revision.edited.words
    if not unit.spec.modules.explicit_exports or revision.is_moved:
        return
    has_whole = bool(unit.interface.exported(WHOLE_EXPORT))
    names = sorted(words) if has_whole and revision.edited.changed_outside else []
    names = [name for name in names if name in _keys_of_whole(revision.old) - _keys_of_whole(unit)]
    if DEFAULT_EXPORT in words and not (has_whole or unit.interface.exported(DEFAULT_EXPORT)):
        names += [DEFAULT_EXPORT] * bool(revision.old.interface.exported(DEFAULT_EXPORT))
    importers = {each.path for each in possible_dependents(resolver, unit)} if names else set()
    for name, other in product(names, map(resolver.units.at, sorted(importers))):
        offsets = [
            offset
            for path, offset in other.occurrences.imports()
            if type(path) is Member
            and path.name == name
            and Module(unit.path) in resolver.resolve(other, path.base)
        ]
        if offsets:
            hint = f"{unit.path} no longer offers it"
            # An object can get the key in another way, as by a spread.
            yield Unresolved(name, Fault.NO_EXPORT, name == DEFAULT_EXPORT, places_of(other, offsets), hint)


def _keys_of_whole(unit: Unit) -> set[str]:
    roots = (each.root for each in unit.interface.exported(WHOLE_EXPORT))
    literals = (each.ordinal for each in roots if type(each) is DeclarationRef)
    return {member.name for ordinal in literals for member in unit.children(ordinal)}


def _takers(resolver: Resolver, home: Unit, name: str) -> Iterator[tuple[Unit, Occurrence]]:
    """Where other files seek a name in this module."""
    view, keys = resolver.units.view, home.modules.importing_names(home.path)
    files = set(view.files_using(name))
    if keys is not None:
        files &= {file for key in keys for file in view.files_using(key)}
    for unit in (
        resolver.units.at(path) for path in sorted(each.path for each in files) if path != home.path
    ):
        checkpoint()
        for each in unit.occurrences.named(name):
            if type(each.path) is Member:
                is_taken = Module(home.path) in resolver.resolve(unit, each.path.base)
            else:
                is_taken = resolver.resolve(unit, each.path) == (Absent(Module(home.path)),)
            if is_taken:
                yield unit, each


def unused_imports(revision: Revision) -> Iterator[Unresolved]:
    unit, old_source, source = revision.unit, revision.edited.old, revision.edited.new
    rules = unit.spec.checks
    for name in sorted(revision.edited.words) if rules.unused_imports != "ignored" else ():
        if not (offsets := _unused_at(revision.resolver, unit, source.lines, name)):
            continue
        if _unused_at(revision.resolver, revision.old, old_source.lines, name):
            continue
        is_passed_on = not unit.spec.modules.explicit_exports and not unit.spec.modules.namespaces
        if not (is_passed_on and any(_takers(revision.resolver, unit, name))):
            yield Unresolved(name, Fault.UNUSED, True, places_of(unit, offsets[-1:]))


def _unused_at(resolver: Resolver, unit: Unit, lines: Sequence[str], name: str) -> list[int]:
    """The offsets of the import of a name, if there is one and nothing uses it."""
    declared = unit.members(FILE_SCOPE, name)
    if not declared or not all(each.is_import for each in declared):
        return []
    rules, names, root = unit.spec.checks, {name}, (declared[0].value or ModuleRef("")).root
    if unit.spec.modules.namespaces and type(root) is ModuleRef:
        # A package is bound by the name that it declares, which need not end its path.
        names.update(
            resolver.units.at(path).package for path in unit.modules.find(root.spelling, unit.path).paths[:1]
        )
    if any(each.path.root.last_name in names for word in names for each in unit.occurrences.named(word)):
        return []
    # After a dot it is another thing's member, unless extensions are imported.
    word = re.compile(rf"(?<![\w{'.' * (not unit.spec.scopes.implicit_receivers)}]){re.escape(name)}\b")
    imports = [(path, offset, unit.layout.locate(offset).line) for path, offset in unit.occurrences.imports()]
    own = [(offset, line) for path, offset, line in imports if path == declared[0].value]
    own = [(offset, line) for offset, line in own if name in lines[line - 1]]
    if rules.unused_imports == "warning":
        # A string, a doc comment or a template can use it too.
        import_lines = {line for _, _, line in imports}
        if any(word.search(text) for number, text in enumerate(lines, 1) if number not in import_lines):
            return []
    texts = (f"{unit.path}: {lines[line - 1]}" for _, line in own)
    if rules.implicit_imports and any(re.search(rules.implicit_imports, text) for text in texts):
        return []
    return [offset for offset, _ in own]
