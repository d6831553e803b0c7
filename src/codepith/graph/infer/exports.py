"""Exports: what a module offers to other files. That is its own names, its submodules, and what it passes on."""

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.facts.paths import FILE_SCOPE, AccessPath
from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT
from codepith.graph.modules.lookup import Found
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    ExternalName,
    Module,
    Named,
    Value,
    Values,
    merged,
)

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


class Exports:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units = resolver, resolver.units

    def module(self, unit: Unit, spelling: str) -> Values:
        return self.values_of(unit.modules.find(spelling, unit.path)) or (ExternalName(spelling),)

    def values_of(self, found: Found) -> Values:
        """Empty for a library."""
        values: Values = tuple(map(Module, found.paths))
        if found.namespace is not None:
            values = (ExternalName(found.namespace),)
        elif found.inside:
            values = tuple(value for path in found.paths for value in self._block(path, found.inside))
        return values if found.is_proved else (*values, UNKNOWN)

    def _block(self, path: str, names: Sequence[str]) -> Values:
        """A module that is a block of a file, which need not export it."""
        unit = self._units.at(path)
        own = [each for each in unit.members(FILE_SCOPE, names[0]) if each.is_module]
        if own and len(names) == 1:
            return self._resolver.names.named(own)
        module: AccessPath = paths.OWN_MODULE
        return self._resolver.resolve(unit, reduce(paths.Member, names, module))

    def member(self, viewer: Unit, module: Module, name: str) -> Values:
        if module.path not in self._units.view.files:
            found = viewer.modules.submodule(module.path, name)
            return self.values_of(found) if found else (Absent(module),)
        unit = self._units.at(module.path)
        if unit.family != viewer.family:
            return UNRESOLVED
        # Going through `resolve` remembers the answer, and ends cycles of imports.
        return self._resolver.resolve(unit, paths.ExportRef(name))

    def default(self, viewer: Unit, module: Module) -> Values:
        """What the module stands for when it is called, or used as a type."""
        return self.member(viewer, module, DEFAULT_EXPORT)

    def exported(self, unit: Unit, name: str) -> Values:
        resolver, interface = self._resolver, unit.interface
        if exported := interface.exported(name):
            return _joined([value for path in exported for value in resolver.resolve(unit, path)])
        whole, globs = next(iter(interface.exported(WHOLE_EXPORT)), None), interface.glob_exports
        if name == DEFAULT_EXPORT and unit.spec.modules.explicit_exports:
            return resolver.resolve(unit, whole) if whole else (Module(unit.path),)
        submodule = unit.modules.submodule(unit.path, name)
        if not unit.spec.modules.explicit_exports or not (globs or interface.has_exports):
            decls = [each for each in unit.members(FILE_SCOPE, name) if not each.is_extension]
            if submodule is not None:
                decls = [each for each in decls if not self._imports_own(each)]
            if decls:
                return resolver.names.named(decls)
        if submodule is not None:
            return self.values_of(submodule)
        if found := self.through_globs(unit, globs, name):
            return found
        if whole:
            return resolver.resolve(unit, paths.Member(whole, name))
        if unit.spec.scopes.global_macros and (macros := resolver.namespaces.macros(unit, name)):
            return resolver.names.named(macros)  # A crate offers its macros, whichever file defines them.
        if self.may_offer(unit, globs, name):
            return UNRESOLVED
        if any(type(each) is ExternalName for glob in globs for each in resolver.resolve(unit, glob)):
            return (ExternalName(name),)
        return (Absent(Module(unit.path)),)

    def through_globs(self, unit: Unit, globs: list[AccessPath], name: str, called: bool = False) -> Values:
        found: list[Value] = []
        for glob in reversed(globs):
            # What is imported may itself be found through these imports.
            if self._resolver.is_resolving(unit, glob) or self._is_type_without(unit, glob, name):
                continue
            values = self._resolver.resolve(unit, paths.Member(glob, name, called))
            known = [each for each in values if type(each) in (Named, Module)]
            found += [*known, UNKNOWN] if known and UNKNOWN in values else known
            if found and unit.spec.modules.glob_imports == "ordered":
                break
        return merged(found)

    def may_offer(self, unit: Unit, globs: list[AccessPath], name: str) -> bool:
        """Whether a glob of an unknown module may give one of the project's names that the others do not."""
        sources = (glob for glob in globs if type(glob.root) is paths.ModuleRef)
        is_open = any(UNKNOWN in self._resolver.resolve(unit, paths.Member(each, name)) for each in sources)
        return is_open and bool(self._units.named(name, unit.family))

    def _is_type_without(self, unit: Unit, glob: AccessPath, name: str) -> bool:
        """Asking the type itself would climb its bases, whose names are sought through this same import."""
        sources = self._resolver.resolve(unit, glob)
        if len(sources) != 1 or type(sources[0]) is not Named or not sources[0].decls[0].is_type:
            return False
        if unit.spec.scopes.members_in_scope == "all":
            return not self._units.named(name, unit.family)  # Inherited members are imported too.
        return all(each.name != name for each in sources[0].decls[0].children)

    def _imports_own(self, decl: Decl) -> bool:
        """A package that imports its own submodule."""
        if not decl.is_import or not isinstance(decl.value, paths.Step):
            return False
        return Module(decl.unit.path) in self._resolver.resolve(decl.unit, decl.value.base)


def _joined(values: list[Value]) -> Values:
    """Exports of one name from one file, such as overloads, are one thing."""
    named = [each for each in values if type(each) is Named]
    if len(named) > 1 and len({(each.decls[0].unit, each.decls[0].name) for each in named}) == 1:
        decls = tuple(dict.fromkeys(decl for each in named for decl in each.decls))
        return (Named(decls), *(each for each in values if type(each) is not Named))
    return merged(values)
