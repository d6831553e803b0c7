"""The places of a rename, read from the account of the name: what it rewrites, asks about and leaves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codepith.edit.refactor.rename.built_names import built_at, printed_at
from codepith.edit.refactor.rename.family import (
    check_renamable,
    external_override,
    family_of,
    is_defined_elsewhere,
    structural_namesakes,
)
from codepith.edit.refactor.rename.route_names import named_at, routed_at
from codepith.edit.refactor.rename.stand_ins import stand_ins
from codepith.edit.refactor.rename.twins import twins_at
from codepith.graph.edges import USES, Edge, EdgeKind, Location, Reason
from codepith.graph.relations import Relations
from codepith.index.text.search import TextSearch
from codepith.index.view import IndexView
from codepith.model import Kind, Symbol
from codepith.syntax.questions.words import Word
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of


class Place(NamedTuple):
    location: Location
    word: str  # The name, or another spelling of it: `getTotal`.
    kind: EdgeKind | None  # None for a declaration.

    @classmethod
    def of(cls, edge: Edge) -> "Place":
        return cls(edge.location, edge.name.removeprefix("~"), edge.kind)

    @classmethod
    def declaring(cls, symbol: Symbol) -> "Place":
        return cls(Location(symbol.file, symbol.line, symbol.column), symbol.name.removeprefix("~"), None)


class Places(NamedTuple):
    family: Sequence[Symbol]
    certain: Sequence[Place]  # The family's own names too.
    possible: Sequence[Place]  # `possible=include` rewrites these. The likeliest come first.
    data: Sequence[Place]  # Strings, settings and skipped files. They are never rewritten.
    unread: Sequence[str]  # The files that could not be searched.
    aliased: int  # Uses that keep the old name, because an alias or an exported key does.
    prose: Sequence[Location]
    external_override: Symbol | None  # A method of the family that seems to override a library's.
    is_defined_elsewhere: bool

    @property
    def has_doubt(self) -> bool:
        return bool(self.possible or self.data or self.external_override or self.is_defined_elsewhere)


def places_of(view: IndexView, relations: Relations, search: TextSearch, symbol: Symbol) -> Places:
    family = family_of(view, relations, symbol)
    check_renamable(view, family)
    account = relations.account(*family)
    uses = [edge for edge in account.uses if _must_change(edge, symbol)]
    proved, doubts = list[Edge](), list[Edge]()
    for edge in uses:
        (proved if edge.certain and not _is_for_a_macro(view, edge) else doubts).append(edge)
    certain = [*map(Place.declaring, family), *map(Place.of, proved)]
    possible = [Place.of(edge) for edge in doubts if not edge.reason.may_be_data]
    possible += _of_relatives(view, relations, family, doubts)
    printed = dict.fromkeys(printed_at(view, relations, symbol, account.prose))
    built = [*built_at(view, relations, search, family), *printed, *named_at(view, account.uses, symbol.name)]
    built += (place for each in family for place in routed_at(view, relations, each))
    built += twins_at(view, relations, search, family, account)
    data = [Place(each, "", EdgeKind.MENTION) for each in built]
    data += [Place.of(edge) for edge in doubts if edge.reason.may_be_data]
    is_unused = len(certain) == len(family) and not possible
    kept = {
        edge.location for edge in account.uses if edge.certain and edge.indirect and edge.name == symbol.name
    }
    return Places(
        family=family,
        certain=sorted(_distinct(certain), key=lambda each: _order(each.location)),
        possible=_distinct(possible, certain),
        data=_distinct(data),
        unread=account.unread,
        aliased=len(kept - {each.location for each in certain}),
        prose=[each for each in account.prose if each not in printed],
        external_override=external_override(view, relations, family, is_unused),
        is_defined_elsewhere=is_defined_elsewhere(view, family),
    )


def respelt(symbol: Symbol, word: str, new_name: str) -> str:
    """What a spelling of the symbol becomes: `getAmount` for `getTotal`. Empty if the new name has none such."""
    if word == symbol.name:
        return new_name
    rules = spec_of(symbol.file.language).scopes.spellings
    return next((r.of(new_name, symbol.kind) for r in rules if r.of(symbol.name, symbol.kind) == word), "")


def _must_change(edge: Edge, symbol: Symbol) -> bool:
    """An alias keeps its name. A spelling that is made from the name does not."""
    if edge.name.removeprefix("~") == symbol.name:
        return not edge.indirect
    return not edge.certain and bool(respelt(symbol, edge.name, symbol.name))


def _is_for_a_macro(view: IndexView, edge: Edge) -> bool:
    """A function's bare name among a macro's input may become a field's or a method's."""
    file = edge.file
    if edge.target.kind != Kind.FUNCTION or not spec_of(file.language).edits.macro_input:
        return False
    source = SourceFile.of(file.path, file.language, view.text(file), file.is_test)
    return Word(source, source.offset_of(*edge.location[1:])).is_loose_in_macro


def _of_relatives(
    view: IndexView, relations: Relations, family: Sequence[Symbol], doubts: Sequence[Edge]
) -> list[Place]:
    """The places of the namesakes that share a use with the family. That use needs all renamed, or none."""
    name, seen, places = family[0].name, set(family), []
    pending = [*structural_namesakes(view, family), *stand_ins(view, relations, family)]
    pending += _also_meant(view, relations, name, doubts)
    for namesake in pending:
        if namesake not in seen:
            relatives = [each for each in family_of(view, relations, namesake) if each not in seen]
            seen.update(relatives)
            uses = [edge for edge in relations.edges_to(relatives, USES) if _must_change(edge, namesake)]
            places += [*map(Place.declaring, relatives), *map(Place.of, uses)]
            pending += _also_meant(view, relations, name, uses)
    return places


def _also_meant(view: IndexView, relations: Relations, name: str, edges: Sequence[Edge]) -> list[Symbol]:
    shared = {edge.location for edge in edges if edge.reason in (Reason.DISPATCH, Reason.AMBIGUOUS)}
    files = {each.file for each in shared}
    referents = (
        each for file in files for each in relations.referents(file, [name]) if each.location in shared
    )
    nodes = sorted({node for each in referents for node in each.targets if node.ordinal >= 0})
    symbols = (view.symbol(view.file_by_id(file_id), ordinal) for file_id, ordinal in nodes)
    return [each for each in symbols if each.name == name]


def _distinct(places: Iterable[Place], without: Iterable[Place] = ()) -> list[Place]:
    taken, first = {each.location for each in without}, dict[Location, Place]()
    for place in places:
        first.setdefault(place.location, place)
    return [each for each in first.values() if each.location not in taken]


def _order(place: Location) -> tuple[bool, str, int, int]:
    return place.file.is_test, place.file.path, place.line, place.column
