"""What a bare name refers to: sought outwards from where it is written, through types, namespaces and imports."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.infer.exports import values_of
from codepith.graph.infer.overloads import inherited_overloads
from codepith.graph.infer.unseen import unseen_member
from codepith.graph.modules import shared_folders
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Instance,
    Named,
    Outside,
    Value,
    Values,
    merged,
)
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


class Names:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units, self._hierarchy = resolver, resolver.units, resolver.hierarchy
        self._namespaces, self._exports = resolver.namespaces, resolver.exports
        self._shared: dict[str, dict[Unit, list[str]]] = {}  # By family: the terms of each file.

    def bare(self, unit: Unit, space: str, context: str, name: str) -> Values:
        inherited: Value | None = None  # What it is if nothing in the project declares it.
        around = unit.decl(int(context)) if context else None
        while around is not None:
            if around.is_module and (found := self._in_scope(unit, around, space, name)):
                return found
            if (not around.is_module or unit.rules.bare_calls) and (around.owner or not around.is_callable):
                owner = self._hierarchy.type_at(around)
                if owner is not None and (found := self._in_type(unit, owner, around, space, name)):
                    return found + self._imported_overloads(unit, space, name)
                if not around.is_module and (found := self._through_imports(unit, around, space, name)):
                    return found
                inherited = inherited or unseen_member(self._resolver, unit, owner, space, name)
            around = around.container
        found = self._in_scope(unit, None, space, name)
        if unit.rules.hidden_receivers and any(map(self._needs_receiver, found)):
            return (*found, UNKNOWN)
        return found or self._undeclared(unit, space, context, name, inherited)

    def _needs_receiver(self, value: Value) -> bool:
        """An extension of a type that is not around the name: only a lambda's receiver can be of that type."""
        return type(value) is Named and all(
            each.owner and self._hierarchy.owner_of(each) for each in value.decls
        )

    def _undeclared(self, unit: Unit, space: str, context: str, name: str, inherited: Value | None) -> Values:
        """For a name that nothing around it declares."""
        rules = unit.rules
        if rules.namespaces and (namespace := self._namespaces.imported_packages(unit).get(name)):
            return (Outside(namespace),)
        if rules.bare_calls and not rules.static and inherited is None and not name[:1].isupper():
            return UNRESOLVED  # A method of whatever object runs this code.
        if rules.relative_namespaces and inherited is None:
            prefix = unit.decl(int(context)).full_name if context else unit.namespace
            return (Outside(f"{prefix}.{name}" if prefix else name),)
        if rules.shared_imports and (found := self._through_shared_imports(unit, name)):
            return found
        if found := values_of(unit.modules.ambient(name, unit.path)):
            return found
        if rules.global_macros and (macros := self._namespaces.macros(unit, name)):
            return self.named(macros)
        if rules.implicit_names and space == terms.VALUE_NAME and re.match(rules.implicit_names, name):
            return UNRESOLVED
        may_be_member = rules.hidden_receivers and name[:1].islower() and space != terms.TYPE_NAME
        if may_be_member and any(kind != Kind.MODULE for _, _, kind in self._units.named(name, unit.family)):
            return UNRESOLVED
        return (inherited or Outside(name),)

    def _through_shared_imports(self, viewer: Unit, name: str) -> Values:
        """Each program of a tree has its own, so the nearest count first."""
        if not self._units.named(name, viewer.family):
            return ()
        if viewer.family not in self._shared:
            using = self._units.using(viewer.rules.shared_imports, viewer.family)
            rows = ((unit, unit.head.extras.rows(blob.SHARED_IMPORT_KEY)) for unit in using)
            self._shared[viewer.family] = {unit: [row[0] for row in found] for unit, found in rows if found}
        shared = self._shared[viewer.family]
        for unit in sorted(shared, key=lambda each: -shared_folders(viewer.path, each.path)):
            if found := self._exports.through_stars(unit, shared[unit], name):
                return found
        return ()

    def _in_type(self, unit: Unit, owner: Decl, around: Decl, space: str, name: str) -> Values:
        if unit.rules.bare_members != "all":
            return ()
        found = _fitting(
            list(self._resolver.declared.member(owner, name, space == terms.CALLED_NAME)), space, unit
        )
        if found:
            return self.named(found, Instance(owner, is_self=True))
        is_apart = around.owner and not unit.rules.hidden_receivers
        return self._around_type(unit, owner, around, space, name) if is_apart else ()

    def _around_type(self, unit: Unit, owner: Decl, member: Decl, space: str, name: str) -> Values:
        """A member defined outside its type sees what surrounds the type, as its own file sees that."""
        shared = member.container.full_name if member.container else ""
        outer = owner.container
        while outer is not None and outer.full_name != shared:
            if outer.is_module:
                found = self.named(
                    _fitting(self._namespaces.member(unit, outer.full_name, name), space, unit)
                )
            else:
                found = self._in_type(unit, self._hierarchy.canonical(outer), outer, space, name)
            if found:
                return found
            outer = outer.container
        return ()

    def _imported_overloads(self, unit: Unit, space: str, name: str) -> Values:
        """Where arguments choose between a method and an imported function, the call may be of either."""
        if space != terms.CALLED_NAME or not unit.rules.hidden_receivers:
            return ()
        imported = self.named([each for each in unit.members(-1, name) if each.kind == blob.IMPORT_KIND])
        # An extension is imported to be called on its own type, which need not be this one.
        return tuple(each for each in imported if type(each) is Named and not each.decls[0].owner)

    def _in_scope(self, unit: Unit, module: Decl | None, space: str, name: str) -> Values:
        """At the top of the file, or of a namespace or module that it declares."""
        rules = unit.rules
        if found := _fitting(unit.members(module.ordinal if module else -1, name), space, unit):
            return self.named(found)
        namespace = module.full_name if module else unit.namespace
        if rules.namespaces:
            outermost = (module.namespace or "") if module else ""
            while True:
                if found := _fitting(self._namespaces.member(unit, namespace, name), space, unit):
                    return self.named(found)
                namespace = namespace.rpartition(".")[0]
                if not rules.outer_namespaces or len(namespace) <= len(outermost):
                    break
        if values := self._through_imports(unit, module, space, name):
            return values
        if rules.namespaces and module is None and unit.namespace:
            return self.named(_fitting(self._namespaces.member(unit, "", name), space, unit))
        return ()

    def _through_imports(self, unit: Unit, scope: Decl | None, space: str, name: str) -> Values:
        stars = _star_imports(unit, str(scope.ordinal) if scope else "", name)
        return self._exports.through_stars(unit, stars, name, space == terms.CALLED_NAME)

    def named(self, decls: Sequence[Decl], receiver: Instance | None = None) -> Values:
        """Imports are seen through."""
        if len(decls) == 1 and not (receiver and decls[0].unit.rules.inherits_overloads):
            [only] = decls
            is_import = only.kind == blob.IMPORT_KIND
            return self._resolver.denote(only.unit, only.holds) if is_import else (Named((only,), receiver),)
        own = tuple(each for each in decls if each.kind != blob.IMPORT_KIND)
        found: list[Value] = [Named(own, receiver)] if own else []
        if own and receiver and own[0].unit.rules.inherits_overloads and own[0].is_callable:
            inherited = inherited_overloads(self._resolver, own, receiver.decl)
            found += [Named(each, receiver) for each in inherited]
        if len(own) == len(decls):
            return tuple(found)
        for each in decls:
            if each.kind == blob.IMPORT_KIND:
                found += self._resolver.denote(each.unit, each.holds)
        return merged(found)

    def injected(self, unit: Unit, asker: Decl, name: str) -> Values:
        """The provider of a parameter: in the class, in the file, then in the files that serve its folder."""
        owner = self._hierarchy.owner_of(asker)
        candidates = [self.named(self._resolver.declared.member(owner, name, False))] if owner else []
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


def _star_imports(unit: Unit, context: str, name: str) -> list[str]:
    """The imports of a scope through which a name can be found."""
    stars = [term for term, where in unit.head.extras.rows(blob.STAR_IMPORT_KEY) if where == context]
    if not unit.rules.namespaces:
        return stars
    # An import's first name is sought only through earlier ones, or each would try every order of the rest.
    return list(takewhile(lambda star: terms.last_name(star.partition(terms.STEP)[0]) != name, stars))


def _fitting(decls: list[Decl], space: str, viewer: Unit) -> list[Decl]:
    if not decls:
        return decls
    decls = [each for each in decls if each.kind != Kind.EXTENSION]
    if space == terms.TYPE_NAME and viewer.rules.separate_types:
        types = [each for each in decls if each.is_type or each.kind in (Kind.MODULE, blob.IMPORT_KIND)]
        return types if viewer.rules.static else decls
    return decls
