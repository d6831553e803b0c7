"""Name resolution: a bare name is sought outwards from where it is written, through types, namespaces and imports."""

import re
from collections.abc import Sequence
from itertools import chain, takewhile
from typing import TYPE_CHECKING

from codepith.facts import paths
from codepith.facts.paths import FILE_SCOPE, AccessPath, Space
from codepith.facts.records import Flag
from codepith.graph.infer.overloads import inherited_overloads
from codepith.graph.modules.lookup import shared_folders
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    ExternalInstance,
    ExternalMember,
    ExternalName,
    Instance,
    Named,
    Value,
    Values,
    merged,
)
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

_INTERFACE_NAME = re.compile("I[A-Z]")  # An interface gives no properties to bare names.


class Names:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units, self._hierarchy = resolver, resolver.units, resolver.hierarchy
        self._namespaces, self._exports = resolver.namespaces, resolver.exports
        self._shared: dict[str, list[Unit]] = {}  # By family, the files with shared imports.

    def bare(self, unit: Unit, root: paths.Name) -> Values:
        name, space, spec = root.name, root.space, unit.spec
        inherited: Value | None = None  # What it is if nothing in the project declares it.
        around = unit.decl(root.scope) if root.scope >= 0 else None
        while around is not None:
            if around.is_module and (found := self._in_scope(unit, around, space, name)):
                return found
            if (not around.is_module or spec.calls.bare_calls) and (around.owner or not around.is_callable):
                owner = self._hierarchy.type_at(around)
                if owner is not None and (found := self._in_type(unit, owner, around, space, name)):
                    return found + self._imported_overloads(unit, space, name)
                if not around.is_module and (found := self._through_imports(unit, around, space, name)):
                    return found
                inherited = inherited or _inherited_external_member(self._resolver, unit, owner, space, name)
            around = around.container
        found = self._in_scope(unit, None, space, name)
        if spec.scopes.implicit_receivers and any(map(self._needs_receiver, found)):
            return (*found, UNKNOWN)
        return found or self._undeclared(unit, root, inherited)

    def _needs_receiver(self, value: Value) -> bool:
        """An extension of a type that is not around the name: only a lambda's receiver can be of that type."""
        return type(value) is Named and all(
            each.owner and self._hierarchy.owner_of(each) for each in value.decls
        )

    def _undeclared(self, unit: Unit, root: paths.Name, inherited: Value | None) -> Values:
        """For a name that nothing around it declares."""
        name, space, spec = root.name, root.space, unit.spec
        if spec.modules.namespaces and (package := self._namespaces.imported_packages(unit).get(name)):
            return self._exports.values_of(package)
        if spec.calls.bare_calls and not spec.types.static and inherited is None and not name[:1].isupper():
            return UNRESOLVED  # A method of whatever object runs this code.
        if spec.modules.relative_namespaces and inherited is None:
            prefix = unit.decl(root.scope).full_name if root.scope >= 0 else unit.namespace
            return (ExternalName(f"{prefix}.{name}" if prefix else name),)
        if spec.modules.shared_import_word and (found := self._through_shared_imports(unit, name)):
            return found
        if found := self._exports.values_of(unit.modules.ambient(name, unit.path)):
            return found
        if spec.scopes.global_macros and (macros := self._namespaces.macros(unit, name)):
            return self.named(macros)
        if not spec.modules.namespaces and self._exports.may_offer(
            unit, _glob_imports(unit, FILE_SCOPE, name), name
        ):
            return UNRESOLVED
        if spec.scopes.implicit_names and space is Space.VALUE and re.match(spec.scopes.implicit_names, name):
            return UNRESOLVED
        may_be_member = spec.scopes.implicit_receivers and name[:1].islower() and space is not Space.TYPE
        if may_be_member and any(kind != Kind.MODULE for _, _, kind in self._units.named(name, unit.family)):
            return UNRESOLVED
        return (inherited or ExternalName(name),)

    def _through_shared_imports(self, viewer: Unit, name: str) -> Values:
        """Each program of a tree has its own, so the nearest count first."""
        if not self._units.named(name, viewer.family):
            return ()
        if viewer.family not in self._shared:
            using = self._units.using(viewer.spec.modules.shared_import_word, viewer.family)
            self._shared[viewer.family] = [unit for unit in using if unit.interface.shared_imports]
        for unit in sorted(
            self._shared[viewer.family], key=lambda each: -shared_folders(viewer.path, each.path)
        ):
            if found := self._exports.through_globs(unit, unit.interface.shared_imports, name):
                return found
        return ()

    def _in_type(self, unit: Unit, owner: Decl, around: Decl, space: Space, name: str) -> Values:
        if unit.spec.scopes.members_in_scope != "all":
            return ()
        members = self._resolver.members.lookup(owner, name, space is Space.CALLED)
        if found := _in_space(members, space, unit):
            return self.named(found, Instance(owner, is_self=True))
        is_apart = around.owner and not unit.spec.scopes.implicit_receivers
        return self._around_type(unit, owner, around, space, name) if is_apart else ()

    def _around_type(self, unit: Unit, owner: Decl, member: Decl, space: Space, name: str) -> Values:
        """A member defined outside its type sees what surrounds the type, as its own file sees that."""
        shared = member.container.full_name if member.container else ""
        outer = owner.container
        while outer is not None and outer.full_name != shared:
            if outer.is_module:
                found = self._in_namespace(unit, outer.full_name, space, name)
            else:
                found = self._in_type(unit, self._hierarchy.canonical(outer), outer, space, name)
            if found:
                return found
            outer = outer.container
        return ()

    def _imported_overloads(self, unit: Unit, space: Space, name: str) -> Values:
        """Where arguments choose between a method and an imported function, the call may be of either."""
        if space is not Space.CALLED or not unit.spec.scopes.implicit_receivers:
            return ()
        imported = self.named([each for each in unit.members(FILE_SCOPE, name) if each.is_import])
        # An extension is imported to be called on its own type, which need not be this one.
        return tuple(each for each in imported if type(each) is Named and not each.decls[0].owner)

    def _in_scope(self, unit: Unit, module: Decl | None, space: Space, name: str) -> Values:
        """At the top of the file, or of a namespace or module that it declares."""
        spec = unit.spec
        if found := _in_space(unit.members(module.ordinal if module else FILE_SCOPE, name), space, unit):
            return self.named(found)
        namespace = module.full_name if module else unit.namespace
        if spec.modules.namespaces:
            outermost = (module.namespace or "") if module else ""
            while True:
                if found := _in_space(self._namespaces.member(unit, namespace, name), space, unit):
                    return self.named(found)
                namespace = namespace.rpartition(".")[0]
                if not spec.modules.outer_namespaces or len(namespace) <= len(outermost):
                    break
        if values := self._through_imports(unit, module, space, name):
            return values
        if spec.modules.namespaces and module is None and unit.namespace:
            return self._in_namespace(unit, "", space, name)
        return ()

    def _in_namespace(self, unit: Unit, namespace: str, space: Space, name: str) -> Values:
        return self.named(_in_space(self._namespaces.member(unit, namespace, name), space, unit))

    def _through_imports(self, unit: Unit, scope: Decl | None, space: Space, name: str) -> Values:
        globs = _glob_imports(unit, scope.ordinal if scope else FILE_SCOPE, name)
        return self._exports.through_globs(unit, globs, name, space is Space.CALLED) if globs else ()

    def named(self, decls: Sequence[Decl], receiver: Instance | None = None) -> Values:
        """Declarations as values. An import gives what it imports."""
        if len(decls) == 1 and not (receiver and decls[0].unit.spec.methods.overloads == "inherit"):
            return self._imported(decls[0]) if decls[0].is_import else (Named((decls[0],), receiver),)
        own = tuple([each for each in decls if not each.is_import])
        found: list[Value] = [Named(own, receiver)] if own else []
        if own and receiver and own[0].unit.spec.methods.overloads == "inherit" and own[0].is_callable:
            inherited = inherited_overloads(self._resolver, own, receiver.decl)
            found += [Named(each, receiver) for each in inherited]
        if len(own) == len(decls):
            return tuple(found)
        imported = (value for each in decls if each.is_import for value in self._imported(each))
        return merged([*found, *imported])

    def _imported(self, decl: Decl) -> Values:
        return self._resolver.resolve(decl.unit, decl.value or paths.UNKNOWN)

    def injected(self, unit: Unit, asker: Decl, name: str) -> Values:
        """The provider of a parameter: in the class, in the file, then in the files that serve its folder."""
        owner = self._hierarchy.owner_of(asker)
        in_class = self.named(self._resolver.members.lookup(owner, name, False)) if owner else ()
        units = map(self._units.at, (unit.path, *unit.modules.providers(unit.path)))
        exported = (value for each in units for value in self._resolver.resolve(each, paths.ExportRef(name)))
        for value in chain(in_class, exported):
            if type(value) is Named and asker not in value.decls and Flag.PROVIDER in value.decls[0].flags:
                return (value,)
        return UNRESOLVED


def _glob_imports(unit: Unit, scope: int, name: str) -> list[AccessPath]:
    """The imports of a scope through which a name can be found."""
    globs = [each.source for each in unit.interface.glob_imports if each.scope == scope]
    if not globs or not unit.spec.modules.namespaces:
        return globs
    # An import's first name is sought only through earlier ones, or each would try every order of the rest.
    return list(takewhile(lambda glob: glob.root.last_name != name, globs))


def _in_space(decls: Sequence[Decl], space: Space, viewer: Unit) -> Sequence[Decl]:
    """The declarations that a name of this space can mean."""
    if not decls or (len(decls) == 1 and (decls[0].is_type or decls[0].is_import)):
        return decls
    decls = [each for each in decls if not each.is_extension]
    if space is Space.TYPE and viewer.spec.scopes.separate_types:
        types = [each for each in decls if each.is_type or each.is_module or each.is_import]
        return types if viewer.spec.types.static else decls
    return decls


def _inherited_external_member(
    resolver: "Resolver", unit: Unit, owner: Decl | None, space: Space, name: str
) -> Value | None:
    """A member inherited from a library class, or None if the name cannot be one.

    In `class Page extends Component { void f() { repaint(); } }`, the project does not declare `repaint`,
    so it resolves to an external member of `Component`.
    """
    spec = unit.spec
    if spec.scopes.members_in_scope != "all" or space is Space.TYPE:
        return None
    if space is Space.CALLED and (found := _inherited_method(resolver, owner, name)):
        return found
    may_be_member = spec.types.static and owner and _may_hold_own_types(resolver, owner, space, name)
    return UNKNOWN if may_be_member else None


def _inherited_method(resolver: "Resolver", owner: Decl | None, name: str) -> Value | None:
    if owner is None:
        return UNKNOWN
    mro = resolver.hierarchy.mro(owner)
    is_capital = name[:1].isupper()
    if is_capital and (mro.external or owner.is_extension) and _is_added(resolver, owner, name):
        return UNKNOWN
    if is_capital and not owner.unit.spec.modules.outer_namespaces:
        return None
    if mro.is_open:
        return UNKNOWN
    if mro.external and not is_capital:
        return ExternalMember(name, ExternalInstance(mro.external[0].name), Instance(owner))
    return None if owner.unit.spec.types.static or is_capital else Absent(Instance(owner))


def _is_added(resolver: "Resolver", viewer: Decl, name: str) -> bool:
    """Whether the project adds a member of this name to a library's type."""
    if not viewer.unit.spec.types.blanket_impls:
        return False
    methods = resolver.units.decls_named(name, viewer.unit.family, [Kind.METHOD])
    return any(map(resolver.hierarchy.external_owner, methods))


def _may_hold_own_types(resolver: "Resolver", owner: Decl, space: Space, name: str) -> bool:
    """A library's generic type, as a base or extended, can have members that hold the project's types."""
    generic = [each.name for each in resolver.hierarchy.mro(owner).external if each.arguments]
    if space is Space.VALUE and name == owner.unit.namespace.partition(".")[0]:
        return False  # A package.
    if space is Space.VALUE and name[:1].isupper():
        return owner.unit.spec.types.capitalised_members and not all(map(_INTERFACE_NAME.match, generic))
    return bool(generic) or owner.is_extension
