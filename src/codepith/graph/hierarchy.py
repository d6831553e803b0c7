"""Types: their parts, their bases and their members."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from codepith.graph.units import Decl
from codepith.graph.values import Foreign, Instance, Named, Outside, Value
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, VALUE_KINDS, Kind
from codepith.syntax.uses import blob, terms

if TYPE_CHECKING:
    from codepith.graph.resolver import Resolver

MAX_ANCESTRY = 40
_INTERFACES = frozenset({Kind.INTERFACE, Kind.TRAIT})
_MERGING_KINDS = TYPE_KINDS | {Kind.MODULE}


class Lineage(NamedTuple):
    types: tuple[Decl, ...]  # The type itself, then its ancestors in the order that members are sought.
    foreign: tuple[Foreign, ...]  # Ancestors from libraries.
    is_open: bool  # Some ancestor is unknown.


class Hierarchy:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver, self._units = resolver, resolver.units
        self._parts: dict[Decl, tuple[Decl, ...]] = {}
        self._lineages: dict[Decl, Lineage] = {}
        self._members: dict[tuple[Decl, str, bool, bool], tuple[Decl, ...]] = {}
        self._own: dict[tuple[Decl, str], list[Decl]] = {}
        self._climbing: set[Decl] = set()

    def owner_of(self, decl: Decl) -> Decl | None:
        """The type or object of which `decl` is a member."""
        if decl.owner and decl.kind != Kind.EXTENSION:
            return self._named_owner(decl, decl.owner)
        container = decl.container
        if container is None or container.is_callable or decl.kind == Kind.EXTENSION:
            return None
        if container.kind == Kind.MODULE and decl.kind != Kind.METHOD:
            return None
        return self.type_at(container)

    def type_at(self, decl: Decl) -> Decl | None:
        """The type that `this` has inside `decl`."""
        if decl.kind == Kind.EXTENSION:
            context = decl.parent if decl.parent >= 0 else ""
            return self._named_owner(decl, decl.owner or f"{terms.TYPE_NAME}{context}:{decl.name}") or decl
        if decl.owner:
            return self._named_owner(decl, decl.owner)
        return self.canonical(decl)

    def _named_owner(self, decl: Decl, term: str) -> Decl | None:
        for value in self._resolver.denote(decl.unit, term):
            if type(value) is Named:
                found = next((each for each in value.decls if each.is_type), value.decls[0])
                return self.canonical(found)
        return None

    def foreign_owner(self, decl: Decl) -> str | None:
        """The name of the library's type that `decl` is added to, if it is."""
        holder = decl if decl.owner else decl.container
        if holder is None or not (holder.owner or holder.kind == Kind.EXTENSION):
            return None
        if self.type_at(holder) not in (None, holder):
            return None
        values = self._resolver.denote(holder.unit, holder.owner) if holder.owner else ()
        return values[0].last if values and type(values[0]) is Outside else holder.name

    def canonical(self, decl: Decl) -> Decl:
        """The one declaration that stands for a type written in several places."""
        return self._twins(decl)[0] if decl.unit.rules.merged_types else decl

    def _twins(self, decl: Decl) -> list[Decl]:
        if decl.kind not in _MERGING_KINDS or not decl.name:
            return [decl]
        unit = decl.unit
        if not unit.rules.namespaces:
            found = [each for each in unit.keyed(f"{decl.parent}.{decl.name}") if each.kind in _MERGING_KINDS]
            return found if decl in found else [decl]
        if decl not in self._parts:
            rows = self._units.named(decl.name, unit.family)
            others = [
                self._units.at(path).decl(ordinal) for path, ordinal, kind in rows if kind in _MERGING_KINDS
            ]
            twins = tuple(each for each in others if each.full_name == decl.full_name) or (decl,)
            self._parts.update(dict.fromkeys(twins, twins))
        return list(self._parts[decl])

    def parts(self, decl: Decl) -> list[Decl]:
        """The blocks that hold a type's members."""
        unit = decl.unit
        parts = self._twins(decl) if unit.rules.merged_types else [decl]
        if unit.rules.open_types == "project" and decl.name:
            for path, ordinal, kind in self._units.named(decl.name, unit.family):
                if kind == Kind.EXTENSION:
                    extension = self._units.at(path).decl(ordinal)
                    owner = self.type_at(extension)
                    if extension is not decl and (owner is decl or (owner is extension and not decl.is_type)):
                        parts.append(extension)
        elif decl.is_callable:
            parts += [
                each for each in unit.keyed(f"{decl.parent}.{decl.name}") if each.kind == Kind.EXTENSION
            ]
        return parts

    def bases(self, decl: Decl) -> list[Value]:
        found: list[Value] = []
        for part in self.parts(decl):
            for term in part.bases.split(terms.ITEM) if part.bases else ():
                for value in self._resolver.denote(part.unit, term + terms.STEP + terms.INSTANCE):
                    if not (type(value) is Foreign and value.name in part.unit.rules.empty_bases):
                        found.append(value)
        return found

    def lineage(self, decl: Decl) -> Lineage:
        lineage = self._lineages.get(decl)
        if lineage is not None:
            return lineage
        resolver = self._resolver
        if decl in self._climbing or len(self._climbing) > MAX_ANCESTRY:
            resolver.cuts += 1
            return Lineage((decl,), (), False)
        cuts = resolver.cuts
        self._climbing.add(decl)
        try:
            lineage = self._climb(decl)
        finally:
            self._climbing.discard(decl)
        if resolver.cuts == cuts:
            self._lineages[decl] = lineage
        return lineage

    def _climb(self, decl: Decl) -> Lineage:
        types: list[Decl] = []
        foreign: list[Foreign] = []
        is_open = False
        for base in self.bases(decl):
            if type(base) is Instance:
                above = self.lineage(base.decl)
                types += above.types
                foreign += above.foreign
                is_open |= above.is_open
            elif type(base) is Foreign:
                foreign.append(base)
            else:
                is_open = True
        # Keeping the last of each puts a shared ancestor after all that derive from it.
        ordered = [each for each in reversed(dict.fromkeys(reversed(types))) if each is not decl]
        return Lineage((decl, *ordered), tuple(foreign), is_open)

    def own(self, decl: Decl, name: str) -> list[Decl]:
        """The members of this name that the type itself declares."""
        found = self._own.get((decl, name))
        if found is None:
            cuts = self._resolver.cuts
            found = [each for part in self.parts(decl) for each in part.unit.keyed(f"{part.ordinal}.{name}")]
            if decl.unit.rules.ignores_case and name != blob.CONSTRUCTOR:
                members = decl.unit.children(decl.ordinal)
                found = [
                    each
                    for each in members
                    if each.name.lower() == name.lower() and blob.CONSTRUCTS not in each.flags
                ]
            for each in self._owned(decl, name):
                if (each.unit is decl.unit and each.parent == decl.ordinal) or self.owner_of(each) is decl:
                    found.append(each)
            if self._resolver.cuts == cuts:
                self._own[decl, name] = found
        return found

    def _owned(self, decl: Decl, name: str) -> list[Decl]:
        unit, reach = decl.unit, decl.unit.rules.open_types
        if not reach:
            return unit.keyed(blob.OWNED_KEY + name) if unit.has_owned else []
        folder = unit.path[: unit.path.rfind("/") + 1] if reach == "package" else ""
        rows = self._units.named(decl.name if name == blob.CONSTRUCTOR else name, unit.family)
        paths = dict.fromkeys(
            path for path, _, kind in rows if path.startswith(folder) and kind in CALLABLE_KINDS | VALUE_KINDS
        )
        return [each for path in paths for each in self._units.at(path).keyed(blob.OWNED_KEY + name)]

    def added_to_foreign(self, type_name: str, name: str, family: str) -> tuple[Decl, ...]:
        """Members that the project adds to a library's type."""
        decls = [self._units.at(path).decl(ordinal) for path, ordinal, _ in self._units.named(name, family)]
        return tuple(each for each in decls if self.foreign_owner(each) == type_name)

    def member(self, decl: Decl, name: str, called: bool, inherited_only: bool = False) -> tuple[Decl, ...]:
        key = (decl, name, called, inherited_only)
        found = self._members.get(key)
        if found is None:
            cuts = self._resolver.cuts
            found = self._seek(self.lineage(decl).types[inherited_only:], name, called)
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
            if any(not _is_only_assigned(member) for member in own):
                break
        if not found and types and types[0].unit.rules.separate_calls:
            # A method reference, an import, or a record's field read as a call.
            found = next((own for each in types if (own := self.own(each, name))), [])
        return tuple(found)

    def inherited_overloads(self, nearest: tuple[Decl, ...], receiver: Decl) -> list[tuple[Decl, ...]]:
        """For each ancestor, the namesakes of a method that nothing nearer replaces."""
        if blob.CONSTRUCTS in nearest[0].flags:
            return []
        types, owner = self.lineage(receiver).types, self.owner_of(nearest[0])
        found, seen = [], list(nearest)
        for ancestor in types[types.index(owner) + 1 :] if owner in types else ():
            needs_no_word = self.is_interface(ancestor) or not ancestor.unit.rules.overriding
            replaced = {
                _parameter_count(each)
                for each in seen
                if needs_no_word or blob.OVERRIDING in each.flags or not each.unit.rules.overriding
            }
            inherited = tuple(
                each
                for each in self.own(ancestor, nearest[0].name)
                if each.is_callable
                and blob.PRIVATE not in each.flags
                and _parameter_count(each) not in replaced
            )
            seen += inherited
            found += [inherited] if inherited else []
        return found

    def constructors(self, decl: Decl) -> list[Decl]:
        found = list(self.own(decl, blob.CONSTRUCTOR))
        return found + [
            each for name in decl.unit.rules.constructors for each in self.member(decl, name, True)
        ]

    def is_interface(self, decl: Decl) -> bool:
        if decl.kind in _INTERFACES:
            return True
        if decl.unit.rules.structural:
            return not decl.name or (decl.kind == Kind.TYPE and not decl.unit.rules.embedding)
        return False

    def is_enumerated(self, decl: Decl) -> bool:
        """Whether a variable of a class is one of its instances."""
        bases, container = decl.unit.rules.enum_bases, decl.container
        if not bases or container is None or not container.bases or decl.is_callable:
            return False
        if blob.IMPLIED in decl.flags or blob.TYPED in decl.flags or decl.name.startswith("_"):
            return False
        return any(each.name in bases for each in self.lineage(container).foreign)

    def is_subtype(self, decl: Decl, ancestor: Decl) -> bool:
        """Whether a value declared as `ancestor` can be a `decl`."""
        rules = decl.unit.rules
        if decl is ancestor:
            return True
        if ancestor in self.lineage(decl).types and (not rules.embedding or self.is_interface(ancestor)):
            return True
        if rules.structural_bases and ancestor.bases:
            names = {
                terms.last_name(each.partition(terms.STEP + terms.INDEX)[0])
                for each in ancestor.bases.split(terms.ITEM)
            }
            return not names.isdisjoint(rules.structural_bases) and self._conforms(decl, ancestor)
        return rules.structural and self.is_interface(ancestor) and self._conforms(decl, ancestor)

    def _conforms(self, decl: Decl, interface: Decl) -> bool:
        lineage = self.lineage(decl)
        required = list(self.required(interface))
        missing = [name for name in required if not self.member(decl, name, True)]
        # A library's type, embedded, may supply the rest.
        return len(missing) < len(required) and (not missing or bool(lineage.foreign))

    def required(self, interface: Decl) -> Iterator[str]:
        for each in self.lineage(interface).types:
            for member in each.unit.children(each.ordinal):
                if blob.OPTIONAL not in member.flags:
                    yield member.name


def _parameter_count(method: Decl) -> int:
    return method.parameters.count(terms.ITEM) + bool(method.parameters)


def _is_only_assigned(member: Decl) -> bool:
    return blob.IMPLIED in member.flags and member.kind == Kind.FIELD and blob.TYPED not in member.flags
