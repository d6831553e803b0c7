"""Finds what a bare name, a module's member or a namespace's member refers to."""

import re
from typing import TYPE_CHECKING

from codepith.graph.modules import shared_folders
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    Foreign,
    ForeignMember,
    Instance,
    Module,
    Named,
    Outside,
    Value,
    Values,
    merged,
)
from codepith.model import Kind
from codepith.syntax.uses import blob, terms

if TYPE_CHECKING:
    from codepith.graph.resolver import Resolver

_NEVER_IN_NAMESPACES = frozenset({Kind.FIELD, Kind.EXTENSION})


class Names:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units = resolver, resolver.units
        self._namespaces: dict[tuple[str, str], dict[str, list[Decl]]] = {}
        self._included: dict[Unit, set[str]] = {}
        self._packages: dict[Unit, dict[str, str]] = {}

    def bare(self, unit: Unit, space: str, context: str, name: str) -> Values:
        rules, hierarchy = unit.rules, self._resolver.hierarchy
        fallback: Value = Outside(name)
        around = unit.decl(int(context)) if context else None
        while around is not None:
            if around.kind == Kind.MODULE and (found := self._in_scope(unit, around, space, name)):
                return found
            if (around.kind != Kind.MODULE or rules.bare_calls) and (around.owner or not around.is_callable):
                owner = hierarchy.type_at(around)
                if owner is not None and (found := self._in_type(unit, owner, around, space, name)):
                    return found
                if space == terms.CALLED_NAME and rules.bare_members == "all" and type(fallback) is Outside:
                    fallback = self._inherited_from_outside(owner, name) or fallback
                if (
                    owner is not None
                    and type(fallback) is Outside
                    and self._may_be_inherited(owner, space, name)
                ):
                    fallback = UNKNOWN
            around = around.container
        if found := self._in_scope(unit, None, space, name):
            return found
        if rules.namespaces and (namespace := self._imported_packages(unit).get(name)):
            return (Outside(namespace),)
        if rules.bare_calls and not rules.static and type(fallback) is Outside and not name[:1].isupper():
            return UNRESOLVED  # A method of whatever object runs this code.
        if rules.relative_namespaces and type(fallback) is Outside:
            prefix = unit.decl(int(context)).full_name if context else unit.namespace
            return (Outside(f"{prefix}.{name}" if prefix else name),)
        if rules.shared_imports and (found := self._through_shared_imports(unit, name)):
            return found
        if path := unit.modules.ambient(name, unit.path):
            return (Module(path),)
        if rules.global_macros and (macros := self._macros(unit, name)):
            return self.named(macros)
        if rules.implicit_names and space == terms.VALUE_NAME and re.match(rules.implicit_names, name):
            return UNRESOLVED
        if rules.hidden_receivers and name[:1].islower() and space != terms.TYPE_NAME:
            kinds = {kind for _, _, kind in self._units.named(name, unit.family)}
            return UNRESOLVED if kinds - {Kind.MODULE} else (fallback,)
        return (fallback,)

    def _through_shared_imports(self, viewer: Unit, name: str) -> Values:
        if self._units.named(name, viewer.family):
            for unit in self._units.using(viewer.rules.shared_imports, viewer.family):
                stars = [term for term, where in unit.head.rows(blob.STAR_IMPORT_KEY) if not where]
                if found := self._through_stars(unit, stars, name):
                    return found
        return ()

    def _macros(self, viewer: Unit, name: str) -> list[Decl]:
        rows = self._units.named(name, viewer.family)
        found = [self._units.at(path).decl(ordinal) for path, ordinal, kind in rows if kind == Kind.MACRO]
        return self._nearest(viewer, found) if found else []

    def _in_type(self, unit: Unit, owner: Decl, around: Decl, space: str, name: str) -> Values:
        if unit.rules.bare_members != "all":
            return ()
        found = _fitting(
            list(self._resolver.hierarchy.member(owner, name, space == terms.CALLED_NAME)), space, unit
        )
        if found:
            return self.named(found, Instance(owner, is_self=True))
        # A member that is defined outside its type sees what the type sees.
        if around.owner and owner.parent >= 0 and owner.container is not around.container:
            values = self._resolver.denote(owner.unit, f"{space}{owner.parent}:{name}")
            return tuple(each for each in values if type(each) is Named)
        return ()

    def _may_be_inherited(self, owner: Decl, space: str, name: str) -> bool:
        """A library's generic base can have members that hold the project's types."""
        unit = owner.unit
        if not (unit.rules.static and unit.rules.bare_members == "all") or space == terms.TYPE_NAME:
            return False
        if space == terms.VALUE_NAME and (name[:1].isupper() or name == unit.namespace.partition(".")[0]):
            return False  # A type or a package.
        return any(each.arguments for each in self._resolver.hierarchy.lineage(owner).foreign)

    def _inherited_from_outside(self, owner: Decl | None, name: str) -> Value | None:
        if owner is None:
            return UNKNOWN
        lineage = self._resolver.hierarchy.lineage(owner)
        if name[:1].isupper() and not owner.unit.rules.outer_namespaces:
            return None
        if lineage.is_open:
            return UNKNOWN
        if lineage.foreign and not name[:1].isupper():
            return ForeignMember(name, Foreign(lineage.foreign[0].name), Instance(owner))
        return None if owner.unit.rules.static or name[:1].isupper() else Absent(Instance(owner))

    def _in_scope(self, unit: Unit, module: Decl | None, space: str, name: str) -> Values:
        """At the top of the file, or of a namespace or module that it declares."""
        rules = unit.rules
        if found := _fitting(unit.keyed(f"{module.ordinal if module else -1}.{name}"), space, unit):
            return self.named(found)
        namespace = module.full_name if module else unit.namespace
        if rules.namespaces:
            outermost = (module.namespace or "") if module else ""
            while True:
                if found := _fitting(self.in_namespace(unit, namespace, name), space, unit):
                    return self.named(found)
                namespace = namespace.rpartition(".")[0]
                if not rules.outer_namespaces or len(namespace) <= len(outermost):
                    break
        context = str(module.ordinal) if module else ""
        stars = [term for term, where in unit.head.rows(blob.STAR_IMPORT_KEY) if where == context]
        if values := self._through_stars(unit, stars, name, space == terms.CALLED_NAME):
            return values
        if rules.namespaces and module is None and unit.namespace:
            return self.named(_fitting(self.in_namespace(unit, "", name), space, unit))
        return ()

    def _through_stars(self, unit: Unit, stars: list[str], name: str, called: bool = False) -> Values:
        step = terms.STEP + (terms.CALLED_MEMBER if called else terms.MEMBER) + name
        for star in reversed(stars):
            # What is imported may itself be found through these imports.
            if unit.memo.get(star, ()) is None:
                continue
            found = [
                each for each in self._resolver.denote(unit, star + step) if type(each) in (Named, Module)
            ]
            if found:
                return tuple(found)
        return ()

    def named(self, decls: list[Decl], receiver: Instance | None = None) -> Values:
        """Imports are seen through."""
        own = tuple(each for each in decls if each.kind != blob.IMPORT_KIND)
        found: list[Value] = [Named(own, receiver)] if own else []
        if own and receiver and own[0].unit.rules.inherits_overloads and own[0].is_callable:
            inherited = self._resolver.hierarchy.inherited_overloads(own, receiver.decl)
            found += [Named(each, receiver) for each in inherited]
        if len(own) == len(decls):
            return tuple(found)
        for each in decls:
            if each.kind == blob.IMPORT_KIND:
                found += self._resolver.denote(each.unit, each.holds)
        return merged(found)

    def everywhere(self, decl: Decl) -> list[Decl]:
        """Every declaration with the same full name."""
        return self._by_namespace(decl.unit, decl.name).get(decl.namespace or "", [])

    def _by_namespace(self, viewer: Unit, name: str) -> dict[str, list[Decl]]:
        key = (viewer.family, name)
        if key not in self._namespaces:
            table: dict[str, list[Decl]] = {}
            for path, ordinal, kind in self._units.named(name, viewer.family):
                if kind not in _NEVER_IN_NAMESPACES and (kind != Kind.METHOD or viewer.rules.bare_calls):
                    decl = self._units.at(path).decl(ordinal)
                    # An extension function is imported by name.
                    is_free = not decl.owner or kind == Kind.FUNCTION
                    if is_free and blob.LOCAL not in decl.flags and decl.namespace is not None:
                        table.setdefault(decl.namespace, []).append(decl)
            self._namespaces[key] = table
        return self._namespaces[key]

    def in_namespace(self, viewer: Unit, namespace: str, name: str) -> list[Decl]:
        found = self._by_namespace(viewer, name).get(namespace, [])
        found = [each for each in found if blob.PRIVATE not in each.flags or self._sees(viewer, each)]
        return self._nearest(viewer, found) if len({each.unit for each in found}) > 1 else found

    def in_nearby_namespace(self, viewer: Unit, namespace: str, name: str) -> list[Decl]:
        """In `a.b`, the namespace `c` may also be `a.b.c` or `a.c`."""
        around = viewer.namespace if viewer.rules.outer_namespaces else ""
        found = self.in_namespace(viewer, namespace, name)
        while around and not found:
            found = self.in_namespace(viewer, f"{around}.{namespace}", name)
            around = around.rpartition(".")[0]
        return found

    def _sees(self, viewer: Unit, decl: Decl) -> bool:
        if decl.unit is viewer:
            return True
        return not viewer.rules.explicit_exports and decl.unit.path in self._includes(viewer)

    def _nearest(self, viewer: Unit, decls: list[Decl]) -> list[Decl]:
        """One full name can be declared by several programs in one tree."""
        if included := [each for each in decls if self._sees(viewer, each)]:
            return included
        shared = [shared_folders(viewer.path, each.unit.path) for each in decls]
        return [each for each, depth in zip(decls, shared, strict=True) if depth == max(shared)]

    def _includes(self, unit: Unit) -> set[str]:
        if unit not in self._included:
            seen, pending = set(), [unit]
            while pending:
                current = pending.pop()
                for (term,) in current.head.rows(blob.INCLUDE_KEY):
                    found = current.modules.find(term[1:], current.path)
                    for path in found.paths if found.namespace is None else ():
                        if path not in seen and path in self._units.view.files:
                            seen.add(path)
                            pending.append(self._units.at(path))
            self._included[unit] = seen
        return self._included[unit]

    def _imported_packages(self, unit: Unit) -> dict[str, str]:
        """A package is bound by the name that it declares, which need not end its path."""
        if unit not in self._packages:
            self._packages[unit] = {}
            for (term,) in unit.head.rows(blob.INCLUDE_KEY):
                found = unit.modules.find(term[1:], unit.path)
                if found.namespace is not None and found.paths:
                    self._packages[unit][self._units.at(found.paths[0]).package] = found.namespace
        return self._packages[unit]

    def module(self, unit: Unit, spelling: str) -> Values:
        found = unit.modules.find(spelling, unit.path)
        if found.namespace is not None:
            return (Outside(found.namespace),)
        return tuple(Module(path) for path in found.paths) or (Outside(spelling),)

    def in_module(self, viewer: Unit, module: Module, name: str) -> Values:
        if module.path not in self._units.view.files:
            path = viewer.modules.submodule(module.path, name)
            return (Module(path),) if path is not None else (Absent(module),)
        unit = self._units.at(module.path)
        # Going through `denote` remembers the answer, and ends cycles of imports.
        return (
            self._resolver.denote(unit, terms.EXPORTED + name) if unit.family == viewer.family else UNRESOLVED
        )

    def exported(self, unit: Unit, name: str) -> Values:
        resolver, head = self._resolver, unit.head
        if rows := head.rows(blob.EXPORT_KEY + name):
            return _joined([value for (term,) in rows for value in resolver.denote(unit, term)])
        whole = head.first(blob.EXPORT_KEY + blob.WHOLE_EXPORT)
        stars = [term for term, _ in head.rows(blob.STAR_EXPORT_KEY)]
        if name == blob.DEFAULT_EXPORT and unit.rules.explicit_exports:
            return resolver.denote(unit, whole) if whole else (Module(unit.path),)
        submodule = unit.modules.submodule(unit.path, name)
        if not unit.rules.explicit_exports or not (stars or head.has_prefix(blob.EXPORT_KEY)):
            decls = [each for each in unit.keyed(f"-1.{name}") if each.kind != Kind.EXTENSION]
            if submodule is not None:
                decls = [each for each in decls if not self._imports_own(each)]
            if decls:
                return self.named(decls)
        if submodule is not None:
            return (Module(submodule),)
        if found := self._through_stars(unit, stars, name):
            return found
        if whole:
            return resolver.denote(unit, whole + terms.STEP + terms.MEMBER + name)
        if any(type(each) is Outside for star in stars for each in resolver.denote(unit, star)):
            return (Outside(name),)
        return (Absent(Module(unit.path)),)

    def _imports_own(self, decl: Decl) -> bool:
        """A package that imports its own submodule."""
        source, _, _ = decl.holds.rpartition(terms.STEP)
        if decl.kind != blob.IMPORT_KIND or not source:
            return False
        return Module(decl.unit.path) in self._resolver.denote(decl.unit, source)

    def injected(self, unit: Unit, asker: Decl, name: str) -> Values:
        """The provider of a parameter: in the class, in the file, then in the files that serve its folder."""
        owner = self._resolver.hierarchy.owner_of(asker)
        candidates = [self.named(list(self._resolver.hierarchy.member(owner, name, False)))] if owner else []
        for path in (unit.path, *unit.modules.providers(unit.path)):
            candidates.append(self._resolver.denote(self._units.at(path), terms.EXPORTED + name))
        for values in candidates:
            for value in values:
                if (
                    type(value) is Named
                    and asker not in value.decls
                    and blob.PROVIDER in value.decls[0].flags
                ):
                    return (value,)
        return UNRESOLVED


def _joined(values: list[Value]) -> Values:
    """Exports of one name from one file, such as overloads, are one thing."""
    named = [each for each in values if type(each) is Named]
    if len(named) > 1 and len({(each.decls[0].unit, each.decls[0].name) for each in named}) == 1:
        decls = tuple(dict.fromkeys(decl for each in named for decl in each.decls))
        return (Named(decls), *(each for each in values if type(each) is not Named))
    return merged(values)


def _fitting(decls: list[Decl], space: str, viewer: Unit) -> list[Decl]:
    if not decls:
        return decls
    decls = [each for each in decls if each.kind != Kind.EXTENSION]
    if space == terms.TYPE_NAME and viewer.rules.separate_types:
        types = [each for each in decls if each.is_type or each.kind in (Kind.MODULE, blob.IMPORT_KIND)]
        return types if viewer.rules.static else decls
    return decls
