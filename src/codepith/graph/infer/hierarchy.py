"""The type hierarchy, looking up: what owns a member, the blocks that make up a type, and its ancestors.

A type can be written in several *parts*: partial or reopened classes, platform variants, extensions. One of its
declarations, the *canonical* one, stands for them all.
"""

from typing import TYPE_CHECKING, NamedTuple

from codepith.facts import paths
from codepith.facts.paths import AccessPath, Space
from codepith.facts.records import Flag
from codepith.graph.units import Decl
from codepith.graph.values import ExternalInstance, ExternalName, Instance, Named, Value
from codepith.model import TYPE_KINDS, Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

MAX_ANCESTRY = 40
_INTERFACES = frozenset({Kind.INTERFACE, Kind.TRAIT})
_MERGING_KINDS = TYPE_KINDS | {Kind.MODULE}


class Mro(NamedTuple):
    """A method resolution order."""

    types: tuple[Decl, ...]  # The type itself, then its ancestors in the order that members are sought.
    external: tuple[ExternalInstance, ...]  # Ancestors from libraries.
    is_open: bool  # Some ancestor is unknown.


class Hierarchy:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units = resolver, resolver.units
        self._parts: dict[Decl, tuple[Decl, ...]] = {}
        self._canonical: dict[Decl, Decl] = {}
        self._mros: dict[Decl, Mro] = {}
        self._climbing: set[Decl] = set()

    def owner_of(self, decl: Decl) -> Decl | None:
        """The type or object of which `decl` is a member."""
        if decl.is_extension:
            return None
        if decl.owner:
            return self._named_owner(decl, decl.owner)
        container = decl.container
        if container is None or container.is_callable or (container.is_module and decl.kind != Kind.METHOD):
            return None
        return self.type_at(container)

    def type_at(self, decl: Decl) -> Decl | None:
        """The type that `this` has inside `decl`."""
        if decl.is_extension:
            extended = decl.owner or paths.Name(decl.name, Space.TYPE, decl.parent)
            return self._named_owner(decl, extended) or decl
        if decl.owner:
            return self._named_owner(decl, decl.owner)
        return self.canonical(decl)

    def _named_owner(self, decl: Decl, path: AccessPath) -> Decl | None:
        for value in self._resolver.resolve(decl.unit, path):
            if type(value) is Named:
                found = next((each for each in value.decls if each.is_type), value.decls[0])
                return self._aliased(found) or self.canonical(found)
            if type(value) is Instance and decl.unit.spec.types.static:
                return value.decl  # The bound of a type parameter.
        return None

    def _aliased(self, alias: Decl) -> Decl | None:
        """The project's type that an alias stands for, where adding a member to one adds it to the other."""
        if alias.kind != Kind.TYPE or not alias.value or alias.unit.spec.types.extensible != "project":
            return None
        values = self._resolver.resolve(alias.unit, alias.value)
        return values[0].decl if len(values) == 1 and type(values[0]) is Instance else None

    def external_owner(self, decl: Decl) -> str | None:
        """The name of the library's type that `decl` is added to, if it is."""
        holder = decl if decl.owner else decl.container
        if holder is None or not (holder.owner or holder.is_extension):
            return None
        if self.type_at(holder) not in (None, holder):
            return None
        values = self._resolver.resolve(holder.unit, holder.owner) if holder.owner else ()
        return values[0].last if values and type(values[0]) is ExternalName else holder.name

    def canonical(self, decl: Decl) -> Decl:
        """The one declaration that stands for a type written in several places."""
        if decl not in self._canonical:
            self._canonical[decl] = self._variants(decl)[0]
        return self._canonical[decl]

    def _variants(self, decl: Decl) -> list[Decl]:
        if decl.kind not in _MERGING_KINDS or not decl.name or not decl.is_merged:
            return [decl]
        unit = decl.unit
        if not unit.spec.modules.namespaces:
            found = [each for each in unit.members(decl.parent, decl.name) if each.kind in _MERGING_KINDS]
            return found if decl in found else [decl]
        if decl not in self._parts:
            namesakes = self._units.decls_named(decl.name, unit.family, _MERGING_KINDS)
            merging = tuple(each for each in namesakes if each.is_merged and each.full_name == decl.full_name)
            variants = merging or (decl,)
            self._parts.update(dict.fromkeys(variants, variants))
        return list(self._parts[decl])

    def parts(self, decl: Decl) -> list[Decl]:
        """The blocks that hold a type's members."""
        unit = decl.unit
        parts = self._variants(decl)
        if unit.spec.types.extensible == "project" and decl.name:
            for extension in self._units.decls_named(decl.name, unit.family, [Kind.EXTENSION]):
                owner = self.type_at(extension)
                if extension is not decl and (owner is decl or (owner is extension and not decl.is_type)):
                    parts.append(extension)
        elif decl.is_callable:
            parts += [each for each in unit.members(decl.parent, decl.name) if each.is_extension]
        return parts

    def bases(self, decl: Decl) -> list[Value]:
        found: list[Value] = []
        for part in self.parts(decl):
            for base in part.bases:
                for value in self._resolver.resolve(part.unit, paths.InstanceOf(base)):
                    if type(value) is not ExternalInstance:
                        found.append(value)
                    elif value.name not in part.unit.spec.library.empty_bases:
                        found.append(self._nested_base(part, base) or value)
        return found

    def _nested_base(self, part: Decl, base: AccessPath) -> Instance | None:
        """A mixin that another file declares inside the type itself, as `Cart::Totals` for `include Totals`."""
        if not part.unit.spec.calls.bare_calls or isinstance(base, paths.Step):
            return None
        inside = self._resolver.namespaces.nested(part, base.last_name)
        return Instance(self.canonical(inside[0])) if inside else None

    def mro(self, decl: Decl) -> Mro:
        mro = self._mros.get(decl)
        if mro is not None:
            return mro
        resolver = self._resolver
        if decl in self._climbing or len(self._climbing) > MAX_ANCESTRY:
            resolver.cuts += 1
            return Mro((decl,), (), False)
        cuts = resolver.cuts
        self._climbing.add(decl)
        try:
            mro = self._climb(decl)
        finally:
            self._climbing.discard(decl)
        if resolver.cuts == cuts:
            self._mros[decl] = mro
        return mro

    def _climb(self, decl: Decl) -> Mro:
        types: list[Decl] = []
        external: list[ExternalInstance] = []
        is_open = False
        for base in self.bases(decl):
            if type(base) is Instance:
                if base.decl is decl:
                    continue  # One part of a merged type names another: `Rule<T> : Rule`.
                above = self.mro(base.decl)
                types += above.types
                external += above.external
                is_open |= above.is_open
            elif type(base) is ExternalInstance:
                external.append(base)
            else:
                is_open = True
        # Keeping the last of each puts a shared ancestor after all that derive from it.
        ordered = [each for each in reversed(dict.fromkeys(reversed(types))) if each is not decl]
        return Mro((decl, *ordered), tuple(external), is_open)

    def is_interface(self, decl: Decl) -> bool:
        if decl.kind in _INTERFACES:
            return True
        if decl.unit.spec.types.structural:
            return not decl.name or (decl.kind == Kind.TYPE and not decl.unit.spec.types.embedding)
        return False

    def is_enumerated(self, decl: Decl) -> bool:
        """Whether a variable of a class is one of its instances."""
        bases, container = decl.unit.spec.library.enum_bases, decl.container
        if not bases or container is None or not container.bases or decl.is_callable:
            return False
        if Flag.SYNTHETIC in decl.flags or Flag.TYPED in decl.flags or decl.name.startswith("_"):
            return False
        return any(each.name in bases for each in self.mro(container).external)
