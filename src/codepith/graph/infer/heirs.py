"""What a type's subtypes add to its reach: the other types that they mix it with."""

from typing import TYPE_CHECKING, NamedTuple

from codepith.cancellation import checkpoint
from codepith.graph.units import Decl
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

MAX_FILES = 60  # Searched for one type's subtypes.


class Heirs(NamedTuple):
    mixed: list[tuple[Decl, ...]]  # The lineage of each subtype that has several bases.
    has_foreign: bool  # An extension gives it to a library's type, or to a type parameter.


def heirs_of(resolver: "Resolver", ancestor: Decl) -> Heirs:
    if ancestor not in resolver.heirs:
        resolver.heirs[ancestor] = _search(resolver, ancestor)
    return resolver.heirs[ancestor]


def _search(resolver: "Resolver", ancestor: Decl) -> Heirs:
    hierarchy, units = resolver.hierarchy, resolver.units
    found, has_foreign = [ancestor], False
    mixed: list[tuple[Decl, ...]] = []
    searched: set[str] = set()
    for decl in found:
        for file in units.view.files_using(decl.name) if decl.name else ():
            if len(searched) == MAX_FILES and file.path not in searched:
                return Heirs(mixed, has_foreign)
            checkpoint()
            searched.add(file.path)
            for block in units.at(file.path).deriving_from(decl.name):
                heir = hierarchy.type_at(block)
                if heir is None or heir in found or ancestor not in (types := hierarchy.lineage(heir).types):
                    continue
                found.append(heir)
                has_foreign |= heir.kind == Kind.EXTENSION
                if len(hierarchy.bases(heir)) > 1:
                    mixed.append(types)
    return Heirs(mixed, has_foreign)
