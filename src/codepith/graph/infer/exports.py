"""What a module offers to other files: its exports, its submodules, and what it passes on."""

from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.modules import Found
from codepith.graph.units import Decl, Unit
from codepith.graph.values import UNRESOLVED, Absent, Module, Named, Outside, Value, Values, merged
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


class Exports:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units = resolver, resolver.units

    def module(self, unit: Unit, spelling: str) -> Values:
        return values_of(unit.modules.find(spelling, unit.path)) or (Outside(spelling),)

    def member(self, viewer: Unit, module: Module, name: str) -> Values:
        if module.path not in self._units.view.files:
            path = viewer.modules.submodule(module.path, name)
            return (Module(path),) if path is not None else (Absent(module),)
        unit = self._units.at(module.path)
        # Going through `denote` remembers the answer, and ends cycles of imports.
        return (
            self._resolver.denote(unit, terms.EXPORTED + name) if unit.family == viewer.family else UNRESOLVED
        )

    def default(self, viewer: Unit, module: Module) -> Values:
        """What the module stands for when it is called, or used as a type."""
        return self.member(viewer, module, blob.DEFAULT_EXPORT)

    def exported(self, unit: Unit, name: str) -> Values:
        resolver, extras = self._resolver, unit.head.extras
        if rows := extras.rows(blob.EXPORT_KEY + name):
            return _joined([value for (term,) in rows for value in resolver.denote(unit, term)])
        whole = extras.first(blob.EXPORT_KEY + blob.WHOLE_EXPORT)
        stars = [term for term, _ in extras.rows(blob.STAR_EXPORT_KEY)]
        if name == blob.DEFAULT_EXPORT and unit.rules.explicit_exports:
            return resolver.denote(unit, whole) if whole else (Module(unit.path),)
        submodule = unit.modules.submodule(unit.path, name)
        if not unit.rules.explicit_exports or not (stars or extras.has_prefix(blob.EXPORT_KEY)):
            decls = [each for each in unit.members(-1, name) if each.kind != Kind.EXTENSION]
            if submodule is not None:
                decls = [each for each in decls if not self._imports_own(each)]
            if decls:
                return resolver.names.named(decls)
        if submodule is not None:
            return (Module(submodule),)
        if found := self.through_stars(unit, stars, name):
            return found
        if whole:
            return resolver.denote(unit, whole + terms.STEP + terms.MEMBER + name)
        if any(type(each) is Outside for star in stars for each in resolver.denote(unit, star)):
            return (Outside(name),)
        return (Absent(Module(unit.path)),)

    def through_stars(self, unit: Unit, stars: list[str], name: str, called: bool = False) -> Values:
        step = terms.STEP + (terms.CALLED_MEMBER if called else terms.MEMBER) + name
        found: list[Value] = []
        for star in reversed(stars):
            # What is imported may itself be found through these imports.
            if unit.memo.get(star, ()) is None or self._is_type_without(unit, star, name):
                continue
            values = self._resolver.denote(unit, star + step)
            found += [each for each in values if type(each) in (Named, Module)]
            if found and not (unit.rules.unordered_globs or unit.rules.weak_globs):
                break
        return merged(found)

    def _is_type_without(self, unit: Unit, star: str, name: str) -> bool:
        """Asking the type itself would climb its bases, whose names are sought through this same import."""
        sources = self._resolver.denote(unit, star)
        if len(sources) != 1 or type(sources[0]) is not Named or not sources[0].decls[0].is_type:
            return False
        if unit.rules.bare_members == "all":
            return not self._units.named(name, unit.family)  # Inherited members are imported too.
        return all(each.name != name for each in sources[0].decls[0].children)

    def _imports_own(self, decl: Decl) -> bool:
        """A package that imports its own submodule."""
        source, _, _ = decl.holds.rpartition(terms.STEP)
        if decl.kind != blob.IMPORT_KIND or not source:
            return False
        return Module(decl.unit.path) in self._resolver.denote(decl.unit, source)


def values_of(found: Found) -> Values:
    return (Outside(found.namespace),) if found.namespace is not None else tuple(map(Module, found.paths))


def _joined(values: list[Value]) -> Values:
    """Exports of one name from one file, such as overloads, are one thing."""
    named = [each for each in values if type(each) is Named]
    if len(named) > 1 and len({(each.decls[0].unit, each.decls[0].name) for each in named}) == 1:
        decls = tuple(dict.fromkeys(decl for each in named for decl in each.decls))
        return (Named(decls), *(each for each in values if type(each) is not Named))
    return merged(values)
