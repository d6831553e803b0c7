"""Imports: the files that a file imports, or whose names it uses without an import."""

from typing import NamedTuple

from codepith.facts.paths import InnerNamespace, Member, ModuleRef, Name
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit, family_of
from codepith.graph.usages.outgoing import resolved_in
from codepith.graph.values import ExternalName, Module, Named, Value
from codepith.model import File


class Import(NamedTuple):
    line: int
    module: str  # As written.
    files: tuple[File, ...]  # Empty for a library.


def imports_of(resolver: Resolver, unit: Unit) -> list[Import]:
    files = resolver.units.view.files
    found: dict[tuple[int, str], dict[File, None]] = {}
    for imported, offset in unit.occurrences.imports():
        root, line = imported.root, unit.layout.locate(offset).line
        if type(root) is ModuleRef:
            written, paths = root.spelling, list(unit.modules.find(root.spelling, unit.path).paths)
            if imported.steps:
                paths += [each.path for each in resolver.resolve(unit, imported) if type(each) is Module]
                # The names of one statement can run over many lines.
                line = max((at for at, other in found if other == written and at <= line), default=line)
        else:
            parts = (root, *imported.steps)
            written = ".".join(
                each.name for each in parts if isinstance(each, Name | Member | InnerNamespace)
            )
            paths = [
                path for each in resolver.resolve(unit, imported) for path in _homes(resolver, unit, each)
            ]
        if set(paths) != {
            unit.path
        }:  # Or it names something elsewhere in this file, such as an enum's variants.
            known = found.setdefault((line, written), {})
            known.update((files[path], None) for path in paths if path in files and path != unit.path)
    return [Import(line, written, tuple(known)) for (line, written), known in found.items()]


def _homes(resolver: Resolver, unit: Unit, value: Value) -> list[str]:
    if type(value) is Module:
        return [value.path]
    if type(value) is Named:
        return [each.unit.path for each in value.decls]
    if type(value) is ExternalName and unit.spec.modules.namespaces:
        # Of a whole namespace, the files that this one uses.
        return sorted(
            {decl.unit.path for decl, _, _ in resolved_in(resolver, unit) if decl.namespace == value.name}
        )
    return []


def dependencies_of(resolver: Resolver, unit: Unit) -> list[str]:
    if unit.spec.modules.namespaces:
        paths = unit.included_paths()
    else:
        paths = [file.path for each in imports_of(resolver, unit) for file in each.files]
    if unit.spec.modules.namespaces or unit.spec.types.static:
        # A full name needs no import.
        used = {decl for decl, _, verdict in resolved_in(resolver, unit) if not verdict.reason}
        paths += [decl.unit.path for decl in used if not _is_reopened(resolver, decl)]
    return sorted(path for path in set(paths) if path != unit.path and path in resolver.units.view.files)


def is_guessed(unit: Unit, path: str) -> bool:
    """Whether only imports that are not proved lead from the unit to this file."""
    leading = [each for each in unit.imported_modules() if path in each.paths]
    return bool(leading) and not any(each.is_proved for each in leading)


def possible_dependents(resolver: Resolver, unit: Unit) -> set[File]:
    """The files that may depend on this one, by the names that they use."""
    view, names = resolver.units.view, unit.modules.importing_names(unit.path)
    if names is None:
        found = list(view.files.values())
    else:
        declared = [each.name for each in view.symbols_in(unit.file)] if unit.spec.modules.namespaces else []
        found = [each for name in {*names, *declared} for each in view.files_using(name)]
    return {each for each in found if family_of(each.language) == unit.family}


def _is_reopened(resolver: Resolver, decl: Decl) -> bool:
    """A namespace that many files add to has no home among them."""
    return decl.is_module and len(resolver.hierarchy.parts(decl)) > 1
