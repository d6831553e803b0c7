"""The members that a type declares or inherits, by name."""

from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.units import Decl
from codepith.model import CALLABLE_KINDS, VALUE_KINDS, Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

_OWNABLE_KINDS = CALLABLE_KINDS | VALUE_KINDS


class Declared:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units, self._hierarchy = resolver, resolver.units, resolver.hierarchy
        self._members: dict[tuple[Decl, str, bool, bool], tuple[Decl, ...]] = {}
        self._own: dict[tuple[Decl, str], list[Decl]] = {}

    def own(self, decl: Decl, name: str) -> list[Decl]:
        """The members of this name that the type itself declares."""
        found = self._own.get((decl, name))
        if found is None:
            cuts = self._resolver.cuts
            found, parts = [], self._hierarchy.parts(decl)
            for part in parts:
                found += part.unit.members(part.ordinal, name)
            if decl.unit.rules.ignores_case and name != blob.CONSTRUCTOR:
                members = decl.children
                found = [
                    each
                    for each in members
                    if each.name.lower() == name.lower() and blob.CONSTRUCTS not in each.flags
                ]
            for each in self._owned(decl, name):
                # An extension is also a member of the type that it is written in.
                if each.container in parts or self._hierarchy.owner_of(each) is decl:
                    found.append(each)
            if self._resolver.cuts == cuts:
                self._own[decl, name] = found
        return found

    def _owned(self, decl: Decl, name: str) -> list[Decl]:
        unit, reach = decl.unit, decl.unit.rules.open_types
        if not reach:
            return unit.owned_named(name)
        folder = unit.path[: unit.path.rfind("/") + 1] if reach == "package" else ""
        rows = self._units.named(decl.name if name == blob.CONSTRUCTOR else name, unit.family)
        paths = dict.fromkeys(
            path for path, _, kind in rows if path.startswith(folder) and kind in _OWNABLE_KINDS
        )
        return [each for path in paths for each in self._units.at(path).owned_named(name)]

    def added_to_foreign(self, type_name: str, name: str, family: str) -> tuple[Decl, ...]:
        """Members that the project adds to a library's type."""
        decls = [self._units.at(path).decl(ordinal) for path, ordinal, _ in self._units.named(name, family)]
        # Resolving the owner of every namesake would lead back here, again and again.
        likely = (each for each in decls if _is_added_to(each, type_name))
        return tuple(each for each in likely if self._hierarchy.foreign_owner(each) == type_name)

    def member(self, decl: Decl, name: str, called: bool, inherited_only: bool = False) -> tuple[Decl, ...]:
        key = (decl, name, called, inherited_only)
        found = self._members.get(key)
        if found is None:
            cuts = self._resolver.cuts
            own = () if inherited_only or decl.unit.rules.separate_calls else self.own(decl, name)
            if not all(map(_is_only_assigned, own)):
                found = tuple(own)  # Its bases need not be resolved.
            else:
                found = self._seek(self._hierarchy.lineage(decl).types[inherited_only:], name, called)
            if self._resolver.cuts == cuts:
                self._members[key] = found
        return found

    def _seek(self, types: tuple[Decl, ...], name: str, called: bool) -> tuple[Decl, ...]:
        found: list[Decl] = []
        for each in types:
            own = self.own(each, name)
            if not own:
                continue
            if each.unit.rules.separate_calls:
                own = [member for member in own if member.is_type or member.is_callable == called]
            found += own
            # A field that is only assigned may be declared further up.
            if not all(map(_is_only_assigned, own)):
                break
        if not found and types and types[0].unit.rules.separate_calls:
            # A method reference, an import, or a record's field read as a call.
            found = next((own for each in types if (own := self.own(each, name))), [])
        return tuple(found)

    def constructors(self, decl: Decl) -> list[Decl]:
        found = list(self.own(decl, blob.CONSTRUCTOR))
        return found + [
            each for name in decl.unit.rules.constructors for each in self.member(decl, name, True)
        ]


def _is_added_to(member: Decl, type_name: str) -> bool:
    """Going by the spelling alone."""
    holder = member if member.owner else member.container
    if holder is None or member.kind == Kind.EXTENSION:
        return False
    written = holder.owner.partition(terms.STEP + terms.APPLY)[0]
    return type_name in (holder.name, written and terms.last_name(written))


def _is_only_assigned(member: Decl) -> bool:
    return blob.IMPLIED in member.flags and member.kind == Kind.FIELD and blob.TYPED not in member.flags
