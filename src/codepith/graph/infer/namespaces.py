"""Namespaces: what a package that spans files declares, and which of several namesakes a file means."""

from codepith.facts.records import Flag
from codepith.graph.modules.lookup import Found, shared_folders
from codepith.graph.units import Decl, Unit, Units
from codepith.graph.values import UNKNOWN, ExternalName, Named, Value
from codepith.model import Kind

_NEVER_IN_NAMESPACES = frozenset({Kind.FIELD, Kind.EXTENSION})
_MACRO_KINDS = frozenset({Kind.MACRO, Kind.CONSTANT})


class Namespaces:
    def __init__(self, units: Units) -> None:
        self._units = units
        self._namespaces: dict[tuple[str, str], dict[str, list[Decl]]] = {}
        self._included: dict[Unit, set[str]] = {}
        self._packages: dict[Unit, dict[str, Found]] = {}

    def member(self, viewer: Unit, namespace: str, name: str) -> list[Decl]:
        found = self._by_namespace(viewer, name).get(namespace, [])
        if not found or (len(found) == 1 and not found[0].flags):
            return found
        found = [each for each in found if Flag.PRIVATE not in each.flags or self._sees(viewer, each)]
        return self._nearest(viewer, found) if len({each.unit for each in found}) > 1 else found

    def nearby_member(self, viewer: Unit, namespace: str, name: str) -> list[Decl]:
        """In `a.b`, the namespace `c` may also be `a.b.c` or `a.c`."""
        found = self.member(viewer, namespace, name)
        if found or not viewer.spec.modules.outer_namespaces or not self._by_namespace(viewer, name):
            return found
        for around in viewer.namespaces_around:
            if found := self.member(viewer, f"{around}.{namespace}", name):
                break
        return found

    def nested(self, outer: Decl, name: str) -> list[Decl]:
        """The types and modules declared inside any block that has the full name of `outer`."""
        found = self._units.decls_named(name, outer.unit.family)
        full_name = f"{outer.full_name}.{name}"
        return [each for each in found if (each.is_type or each.is_module) and each.full_name == full_name]

    def everywhere(self, decl: Decl) -> list[Decl]:
        """Every declaration with the same full name."""
        return self._by_namespace(decl.unit, decl.name).get(decl.namespace or "", [])

    def macros(self, viewer: Unit, name: str) -> list[Decl]:
        found = self._units.decls_named(name, viewer.family, _MACRO_KINDS)
        found = [each for each in found if each.kind == Kind.MACRO or Flag.MACRO in each.flags]
        return self._nearest(viewer, found) if found else []

    def imported_packages(self, unit: Unit) -> dict[str, Found]:
        """A package is bound by the name that it declares, which need not end its path."""
        if unit not in self._packages:
            self._packages[unit] = {}
            for found in unit.imported_modules():
                if found.namespace is not None and found.paths:
                    self._packages[unit][self._units.at(found.paths[0]).package] = found
        return self._packages[unit]

    def _by_namespace(self, viewer: Unit, name: str) -> dict[str, list[Decl]]:
        key = (viewer.family, name)
        if key not in self._namespaces:
            table: dict[str, list[Decl]] = {}
            for path, ordinal, kind in self._units.named(name, viewer.family):
                if kind not in _NEVER_IN_NAMESPACES and (kind != Kind.METHOD or viewer.spec.calls.bare_calls):
                    decl = self._units.at(path).decl(ordinal)
                    # An extension function is imported by name.
                    is_free = not decl.owner or kind == Kind.FUNCTION
                    if is_free and Flag.LOCAL not in decl.flags and decl.namespace is not None:
                        table.setdefault(decl.namespace, []).append(decl)
            self._namespaces[key] = table
        return self._namespaces[key]

    def _sees(self, viewer: Unit, decl: Decl) -> bool:
        if decl.unit is viewer:
            return True
        return not viewer.spec.modules.explicit_exports and decl.unit.path in self._includes(viewer)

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
                for path in pending.pop().included_paths():
                    if path not in seen and path in self._units.view.files:
                        seen.add(path)
                        pending.append(self._units.at(path))
            self._included[unit] = seen
        return self._included[unit]


def inner_namespace(outer: Value, name: str) -> Value:
    if type(outer) is Named:
        return ExternalName(f"{outer.decls[0].full_name}.{name}")
    return ExternalName(f"{outer.name}.{name}".lstrip(".")) if type(outer) is ExternalName else UNKNOWN
