"""The files that a file imports, or whose names it uses without an import."""

from typing import NamedTuple

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.edges import REFERENCES
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit, family_of
from codepith.graph.usages.outgoing import links_in
from codepith.graph.values import Module, Named, Outside, Value
from codepith.model import File


class Import(NamedTuple):
    line: int
    module: str  # As written.
    files: tuple[File, ...]  # Empty for a library.


def imports_of(resolver: Resolver, unit: Unit) -> list[Import]:
    files = resolver.units.view.files
    found: dict[tuple[int, str], dict[str, None]] = {}
    for term, offset in unit.body.extras.rows(blob.IMPORT_KEY):
        root, *steps = term.split(terms.STEP)
        if root[0] == terms.MODULE:
            written = root[1:]
            paths = list(unit.modules.find(written, unit.path).paths)
            if steps:
                paths += [each.path for each in resolver.denote(unit, term) if type(each) is Module]
        else:
            words = [root.partition(":")[2], *(step[1:] for step in steps)]
            written = ".".join(filter(None, words))
            paths = [path for each in resolver.denote(unit, term) for path in _homes(resolver, unit, each)]
        line = unit.places.locate(int(offset))[0]
        if root[0] == terms.MODULE and steps:
            # The names of one statement can run over many lines.
            line = max((at for at, other in found if other == written and at <= line), default=line)
        if set(paths) == {unit.path}:
            continue  # Names from elsewhere in this file, such as an enum's variants.
        known = found.setdefault((line, written), {})
        known.update(dict.fromkeys(path for path in paths if path in files and path != unit.path))
    return [
        Import(line, written, tuple(files[path] for path in paths))
        for (line, written), paths in found.items()
    ]


def _homes(resolver: Resolver, unit: Unit, value: Value) -> list[str]:
    if type(value) is Module:
        return [value.path]
    if type(value) is Named:
        return [each.unit.path for each in value.decls]
    if type(value) is Outside and unit.rules.namespaces:
        # Of a whole namespace, the files that this one uses.
        used = {
            decl.unit.path for decl, _ in links_in(resolver, unit, REFERENCES) if decl.namespace == value.name
        }
        return sorted(used)
    return []


def dependencies_of(resolver: Resolver, unit: Unit) -> list[str]:
    rules = unit.rules
    if rules.namespaces:
        paths = unit.included_paths()
    else:
        paths = [file.path for each in imports_of(resolver, unit) for file in each.files]
    if rules.namespaces or rules.static:
        # A full name needs no import.
        used = {decl for decl, row in links_in(resolver, unit, REFERENCES) if not row[3]}
        paths += [decl.unit.path for decl in used if not _is_reopened(resolver, decl)]
    return sorted(path for path in set(paths) if path != unit.path and path in resolver.units.view.files)


def possible_dependents(resolver: Resolver, unit: Unit) -> set[File]:
    """The files that may depend on this one, by the names that they use."""
    view, names = resolver.units.view, unit.modules.importing_names(unit.path)
    if names is None:
        found = list(view.files.values())
    else:
        declared = [each.name for each in view.symbols_in(unit.file)] if unit.rules.namespaces else []
        found = [each for name in {*names, *declared} for each in view.files_using(name)]
    return {each for each in found if family_of(each.language) == unit.family}


def _is_reopened(resolver: Resolver, decl: Decl) -> bool:
    """A namespace that many files add to has no home among them."""
    return decl.is_module and len(resolver.hierarchy.parts(decl)) > 1
