"""Finds what still uses a name that its file no longer defines."""

import posixpath
import re

from codepith.cancellation import checkpoint
from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.edges import Edge, Reason
from codepith.graph.infer.globs import blocks_of
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Unit, family_of
from codepith.graph.usages.occurrences import distinct, edges_of
from codepith.graph.values import UNKNOWN, Absent, ForeignMember, Instance, Module, Outside, Value
from codepith.model import Symbol
from codepith.syntax.registry import detect_language


def dangling_edges(resolver: Resolver, symbol: Symbol) -> list[Edge]:
    path, qualified = symbol.path, symbol.qualified
    units = resolver.units
    file = units.view.files.get(path)
    family = family_of(file.language if file else detect_language(path, b""))
    owner, _, name = qualified.rpartition(".")
    found: list[Edge] = []
    for unit in units.using(name, family):
        checkpoint()
        for marked, offsets in unit.body.rows(name):
            values = resolver.denote(unit, marked[1:]) or (UNKNOWN,)
            reasons = [_reason(resolver, unit, marked[1:], each, path, owner) for each in values]
            if known := [each for each in reasons if each is not None]:
                reason = known[0] if len(known) == len(reasons) else Reason.AMBIGUOUS
                found += edges_of(symbol, unit, name, marked[0], offsets, reason, False)
    return distinct(found)


def _reason(resolver: Resolver, unit: Unit, term: str, value: Value, path: str, owner: str) -> Reason | None:
    """None if the use never meant the missing name."""
    receiver = value.of if type(value) is Absent else value.receiver if type(value) is ForeignMember else None
    if type(value) is Module:
        # A default import, under the name that the default export had.
        is_default = unit.rules.explicit_exports and _is_default_import(unit, term)
        return Reason.NONE if is_default and value.path == path and not owner else None
    if type(receiver) is Instance and not receiver.decl.name and not owner:
        # The object that a module stands for, as in `module.exports = { total }`.
        home = receiver.decl.unit
        whole = home.head.extras.first(blob.EXPORT_KEY + blob.WHOLE_EXPORT)
        is_module = whole.partition(terms.STEP)[0] == f"{terms.DECLARED}{receiver.decl.ordinal}"
        return Reason.NONE if is_module and home.path == path else None
    if type(receiver) is Instance:
        for decl in resolver.hierarchy.lineage(receiver.decl).types:
            if owner and decl.name == owner.rpartition(".")[2] and _is_home(decl.unit, path):
                return Reason.NONE
        return None
    if type(receiver) is Module:
        return Reason.NONE if not owner and _exports(resolver, receiver.path, path, set()) else None
    if type(value) is Outside:
        return Reason.NONE if _is_orphan(resolver, unit, term, value, path, owner) else None
    return Reason.UNKNOWN_RECEIVER if value is UNKNOWN and owner else None


def _is_default_import(unit: Unit, term: str) -> bool:
    name = terms.last_name(term)
    imported = [term, *(each.holds for each in unit.members(-1, name) if each.kind == blob.IMPORT_KIND)]
    return any(terms.last_name(each) == blob.DEFAULT_EXPORT for each in imported)


def _is_home(unit: Unit, path: str) -> bool:
    """Whether a type of `unit` can have had a member in `path`."""
    reach = unit.rules.open_types
    is_beside = posixpath.dirname(unit.path) == posixpath.dirname(path)
    return unit.path == path or reach == "project" or (reach == "package" and is_beside)


def _exports(resolver: Resolver, module: str, path: str, seen: set[str]) -> bool:
    """Whether `module` is `path`, or passes on all its names."""
    if module == path:
        return True
    if module in seen or module not in resolver.units.view.files:
        return False
    seen.add(module)
    unit = resolver.units.at(module)
    sources = [
        each
        for term, _ in unit.head.extras.rows(blob.STAR_EXPORT_KEY)
        for each in resolver.denote(unit, term)
    ]
    return any(type(each) is Module and _exports(resolver, each.path, path, seen) for each in sources)


def _is_orphan(resolver: Resolver, unit: Unit, term: str, value: Outside, path: str, owner: str) -> bool:
    """A name that now looks like a library's."""
    units = resolver.units
    prefix = value.name.rpartition(".")[0]
    home = units.at(path) if path in units.view.files else None
    if not prefix:
        if owner:
            return _is_inside(resolver, unit, term, path, owner)
        if not unit.rules.namespaces:
            return _exports(resolver, unit.path, path, set())
        sources = [star for star, _ in unit.head.extras.rows(blob.STAR_IMPORT_KEY)]
        sources += [star for block in blocks_of(unit, _context(term)) for star in block.sources]
        stars = [each for star in sources for each in resolver.denote(unit, star)]
        if home is None:
            return posixpath.dirname(unit.path) == posixpath.dirname(path) or not unit.namespace
        return home.namespace in ("", unit.namespace) or Outside(home.namespace) in stars
    if home is not None:
        return unit.rules.namespaces and prefix == ".".join(filter(None, (home.namespace, owner)))
    # The whole file is gone, so only the spelling of the import is left to go by.
    words, steps = re.findall(r"\w+", prefix.removesuffix(f".{owner}")), re.findall(r"\w+", path)
    stem, folder = steps[:-1], re.findall(r"\w+", posixpath.dirname(path))
    if unit.rules.embedding and folder and words[-len(folder) :] == folder:
        return True  # An import path starts with the name of the whole module.
    return bool(words) and any(each[-len(words) :] == words for each in (steps, stem, folder))


def _context(term: str) -> str:
    """Where the name that starts a term is written, if a name does."""
    root = term.partition(terms.STEP)[0]
    return root[1:].partition(":")[0] if terms.last_name(root) else ""


def _is_inside(resolver: Resolver, unit: Unit, term: str, path: str, owner: str) -> bool:
    """Whether a bare name is written inside the type or namespace that lost it, or inside a subtype."""
    context = _context(term).partition(terms.BLOCK)[0]
    around = unit.decl(int(context)) if context.isdigit() and terms.MEMBER not in term else None
    while around is not None:
        decl = resolver.hierarchy.type_at(around)
        for each in resolver.hierarchy.lineage(decl).types if decl else ():
            if each.name == owner.rpartition(".")[2] and _is_home(each.unit, path):
                return True
        around = around.container
    return False
