"""The type hierarchy, looking down: which types can stand for another, by descent or by having its members."""

from typing import TYPE_CHECKING, NamedTuple

from codepith.cancellation import checkpoint
from codepith.facts import paths
from codepith.facts.records import Flag
from codepith.graph.units import Decl

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

MAX_FILES = 60  # Searched for one type's subtypes.


class Mixtures(NamedTuple):
    """The other types that a type's subtypes mix it with. `class C(A, B)` lets a call on `self` in `A` reach `B`."""

    types: list[Decl]  # The type itself, then its subtypes.
    mixed: list[tuple[Decl, ...]]  # The method resolution order of each subtype that has several bases.
    has_external: bool  # An extension gives the type to a library's type, or to a type parameter.


class Subtypes:
    def __init__(self, resolver: "Resolver") -> None:
        self._units, self._hierarchy, self._members = resolver.units, resolver.hierarchy, resolver.members
        self._mixtures: dict[Decl, Mixtures] = {}

    def is_subtype(self, decl: Decl, ancestor: Decl) -> bool:
        """Whether a value declared as `ancestor` can be a `decl`."""
        if decl is ancestor:
            return True
        spec = decl.unit.spec
        is_interface = self._hierarchy.is_interface(ancestor)
        if ancestor in self._hierarchy.mro(decl).types and (not spec.types.embedding or is_interface):
            return True
        if spec.library.structural_bases and ancestor.bases:
            names = {each.before(paths.Index).last_name for each in ancestor.bases}
            return not names.isdisjoint(spec.library.structural_bases) and self._conforms(decl, ancestor)
        return spec.types.structural and is_interface and self._conforms(decl, ancestor)

    def _conforms(self, decl: Decl, interface: Decl) -> bool:
        mro, names = self._hierarchy.mro(decl), self.required_members(interface)
        missing = [name for name in names if not self._members.lookup(decl, name, True)]
        # A library's type, embedded, may supply the rest.
        return len(missing) < len(names) and (not missing or bool(mro.external))

    def required_members(self, interface: Decl) -> list[str]:
        types = self._hierarchy.mro(interface).types
        return [each.name for decl in types for each in decl.children if Flag.OPTIONAL not in each.flags]

    def of(self, ancestor: Decl) -> Mixtures:
        if ancestor not in self._mixtures:
            self._mixtures[ancestor] = self._search(ancestor)
        return self._mixtures[ancestor]

    def _search(self, ancestor: Decl) -> Mixtures:
        hierarchy, units = self._hierarchy, self._units
        found, seen, has_external = [ancestor], {ancestor}, False
        mixed: list[tuple[Decl, ...]] = []
        searched: set[str] = set()
        for decl in found:
            for file in units.view.files_using(decl.name) if decl.name else ():
                if len(searched) == MAX_FILES and file.path not in searched:
                    return Mixtures(found, mixed, has_external)
                checkpoint()
                searched.add(file.path)
                for block in units.at(file.path).deriving_from(decl.name):
                    subtype = hierarchy.type_at(block)
                    if subtype is None or subtype in seen or ancestor not in hierarchy.mro(subtype).types:
                        continue
                    found.append(subtype)
                    seen.add(subtype)
                    has_external |= subtype.is_extension
                    if len(hierarchy.bases(subtype)) > 1:
                        mixed.append(hierarchy.mro(subtype).types)
        return Mixtures(found, mixed, has_external)
