"""The occurrences of a name: those that a rename must reach, those that it might, and those that it leaves."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from codepith.edit.refactor.rename.family import (
    check_renamable,
    family_of,
    overrides_external,
    shares_runtime,
    structural_namesakes,
)
from codepith.graph.edges import EdgeKind, Location
from codepith.graph.relations import Relations
from codepith.index.text.pattern import Pattern
from codepith.index.text.search import TextSearch
from codepith.index.view import IndexView
from codepith.model import VALUE_KINDS, File, Kind, Symbol
from codepith.syntax.questions.words import Named, Word, string_at
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of

_MOST_MATCHES = 50_000
_MOST_PARSED_FILES = 300


class Occurrences(NamedTuple):
    family: Sequence[Symbol]
    certain: Sequence[Location]  # The family's own names too.
    possible: Sequence[Location]
    strings: Sequence[Location]
    aliased: int  # Uses that keep the old name, because an alias or an exported key does.
    prose: int  # Mentions in comments and in files that hold no code.
    unread_files: int  # Files whose mentions were not looked at.
    external_override: Symbol | None  # A method of the family that seems to override a library's.


class _Verdict(Enum):
    CERTAIN = auto()
    POSSIBLE = auto()
    STRING = auto()
    PROSE = auto()
    OTHER = auto()  # The name of something else.


def find_occurrences(
    view: IndexView, relations: Relations, search: TextSearch, symbol: Symbol
) -> Occurrences:
    family = family_of(view, relations, symbol)
    check_renamable(view, family)
    uses = _uses(view, relations, family)
    others = _other_matches(view, search, symbol.name, uses.certain | uses.possible | uses.aliased)
    mentions = _Mentions(view, relations, symbol, uses)
    by_verdict: defaultdict[_Verdict, list[Location]] = defaultdict(list)
    unread = 0
    for position, (file, places) in enumerate(others.items()):
        if position >= _MOST_PARSED_FILES and _is_code(file) and not mentions.is_unresolved(file):
            unread += 1
            continue
        for place, verdict in mentions.judged(file, places):
            by_verdict[verdict].append(place)
    certain = uses.certain.union(by_verdict[_Verdict.CERTAIN])
    possible = uses.possible.union(by_verdict[_Verdict.POSSIBLE])
    is_unused = len(certain) == len(family) and not possible
    overrides = (each for each in family if overrides_external(view, relations, each, is_unused))
    return Occurrences(
        family=family,
        certain=_ordered(certain),
        possible=_ordered(possible),
        strings=by_verdict[_Verdict.STRING],
        aliased=len(uses.aliased),
        prose=len(by_verdict[_Verdict.PROSE]),
        unread_files=unread,
        external_override=next(overrides, None),
    )


class _Uses(NamedTuple):
    """The occurrences that the graph knows."""

    certain: set[Location]
    possible: set[Location]
    aliased: set[Location]
    is_embedded: bool  # A Go struct embeds the type, and so has a field of its name.


def _uses(view: IndexView, relations: Relations, family: Sequence[Symbol]) -> _Uses:
    symbol = family[0]
    certain = {Location(each.file, each.line, each.column) for each in family}
    possible: set[Location] = set()
    aliased: set[Location] = set()
    is_embedded = False
    for edge in (edge for member in family for edge in relations.incoming(member)):
        is_embedded |= edge.kind is EdgeKind.BASE and spec_of(edge.file.language).types.embedding
        if edge.name == symbol.name and (edge.certain or not edge.indirect):
            (aliased if edge.indirect else certain if edge.certain else possible).add(edge.location)
    for other in structural_namesakes(view, family):
        edges = (edge for edge in relations.incoming(other) if edge.name == other.name and not edge.indirect)
        possible.update([Location(other.file, other.line, other.column), *(edge.location for edge in edges)])
    if symbol.kind == Kind.FUNCTION and spec_of(symbol.file.language).edits.macro_input:
        loose = {
            place for place in _ordered(certain) if _is_loose_in_macro(_word_at(view, place), symbol.name)
        }
        certain -= loose
        possible |= loose
    return _Uses(certain, possible - certain, aliased - certain, is_embedded)


def _word_at(view: IndexView, place: Location) -> Word:
    file = place.file
    source = SourceFile.of(file.path, file.language, view.text(file), file.is_test)
    return Word(source, source.offset_of(place.line, place.column))


def _is_loose_in_macro(word: Word, name: str) -> bool:
    """A word of a macro's input that is neither called nor part of a path. The macro can make it mean anything."""
    text = word.source.text
    is_used = text.startswith((b"(", b"::", b"!"), word.start + len(name.encode()))
    return word.is_macro_input and not is_used and not text.endswith((b"::", b"."), 0, word.start)


class _Mentions:
    """Judges the places that spell the name and that the graph does not count as its uses."""

    def __init__(self, view: IndexView, relations: Relations, symbol: Symbol, uses: _Uses) -> None:
        self._view, self._relations, self._symbol, self._uses = view, relations, symbol, uses
        self._naming_files = {place.file for place in uses.certain}
        self._resolved: dict[File, set[Location]] = {}

    def is_unresolved(self, file: File) -> bool:
        """Where the language's uses are not resolved, any word in its code could be one."""
        return shares_runtime(file, self._symbol.file) and not self._relations.is_resolved(file)

    def judged(self, file: File, places: Sequence[Location]) -> Iterator[tuple[Location, _Verdict]]:
        if not _is_code(file):
            yield from ((place, _Verdict.PROSE) for place in places)
            return
        can_use, alias = shares_runtime(file, self._symbol.file), f"{self._symbol.name} as "
        is_open = self.is_unresolved(file) or (
            can_use and _may_import(self._view, self._relations, file, places, self._symbol)
        )
        for place in places:
            word = _word_at(self._view, place)
            source, string = word.source, string_at(word.source, word.start)
            if source.comment_at(word.start) or (string and string.is_docstring):
                yield place, _Verdict.PROSE
            elif is_open and not string:
                yield place, _Verdict.POSSIBLE
            elif string and not word.is_identifier:
                yield place, self._in_string(file, word) if can_use else _Verdict.STRING
            elif source.text.endswith(f" {alias}".encode(), 0, word.start):
                # The graph takes the second word of `export { total as total }` for the first.
                if place._replace(column=place.column - len(alias)) in self._uses.certain:
                    yield place, _Verdict.CERTAIN
            elif can_use and self._may_mean_it(place, word):
                yield place, _Verdict.POSSIBLE

    def _in_string(self, file: File, word: Word) -> _Verdict:
        text = word.source.text
        if self._symbol.parent < 0 and word.is_in_export_list:  # As much a use as an import is.
            if file in self._naming_files:
                return _Verdict.CERTAIN
            return _Verdict.POSSIBLE if b"import *" in text else _Verdict.OTHER
        pattern = spec_of(file.language).edits.interpolation.replace("NAME", re.escape(self._symbol.name))
        is_interpolated = pattern and re.compile(pattern.encode()).match(text, word.start - 1)
        return _Verdict.POSSIBLE if is_interpolated else _Verdict.STRING

    def _may_mean_it(self, place: Location, word: Word) -> bool:
        symbol = self._symbol
        if word.is_unparsed:
            return True
        is_member = symbol.kind in (Kind.METHOD, Kind.FIELD)
        if is_member and (_may_declare(word, symbol) or _is_short_for(word, symbol)):
            return True
        if self._uses.is_embedded:
            return word.is_field_name or word.is_label
        return symbol.kind == Kind.FIELD and word.is_label and not self._means_another(place)

    def _means_another(self, place: Location) -> bool:
        if place.file not in self._resolved:
            self._resolved[place.file] = {e.location for e in self._relations.certain_edges_in(place.file)}
        return place in self._resolved[place.file]


def _may_declare(word: Word, member: Symbol) -> bool:
    """A declaration that is no symbol and no use: a local class's override, a literal's key, a named argument."""
    if word.names not in (Named.PROPERTY, Named.ARGUMENT if member.kind == Kind.FIELD else Named.FUNCTION):
        return False
    source, line = word.source, word.source.line_of(word.start)
    known = next((each for each in source.symbols if (each.line, each.name) == (line, member.name)), None)
    if known is None or word.is_in_object_literal:
        return True
    owner = source.parent_of(known)
    return owner is not None and owner.kind in VALUE_KINDS  # Otherwise the graph has judged it by its class.


def _is_short_for(word: Word, member: Symbol) -> bool:
    """`{ total }`, or the variable `@total` behind an accessor. The graph sees only the variable."""
    mark = word.source.spec.types.field_prefix.encode()
    if mark and word.source.text.endswith(mark, 0, word.start):
        return not member.signature.startswith("def ")
    return word.is_shorthand


def _is_code(file: File) -> bool:
    return bool(file.language) and spec_of(file.language).is_code


def _may_import(
    view: IndexView, relations: Relations, file: File, places: Sequence[Location], symbol: Symbol
) -> bool:
    """It takes the name from a module that was not found: one called as the symbol's file is, or a link to that."""
    if symbol.parent >= 0:
        return False
    home, lines = view.workspace.absolute(symbol.path), {place.line for place in places}
    lost = (each for each in relations.imports(file) if not each.files and each.line in lines)
    stems = {re.split(r"[./]", each.module.removesuffix(home.suffix))[-1] for each in lost}
    folders = (home.parent, view.workspace.absolute(file.path).parent)
    links = (os.path.join(folder, stem + home.suffix) for stem in stems for folder in folders)
    return home.stem in stems or any(os.path.realpath(link) == os.path.realpath(home) for link in links)


def _other_matches(
    view: IndexView, search: TextSearch, name: str, known: set[Location]
) -> dict[File, list[Location]]:
    is_plain = re.fullmatch(r"\w+", name, re.ASCII) is not None
    pattern = Pattern(rf"\b{name}\b" if is_plain else name, regex=is_plain, ignore_case=False)
    others: dict[File, list[Location]] = {}
    for match in search.search(view, pattern, lambda path: True, 0, _MOST_MATCHES).matches:
        place = Location(view.files[match.path], match.line, match.column)
        start = match.column - 1
        beside = match.text[max(0, start - 1) : start] + match.text[start + len(name) :][:1]
        if place not in known and not re.search(r"\w", beside):
            others.setdefault(place.file, []).append(place)
    return others


def _ordered(places: set[Location]) -> list[Location]:
    return sorted(places, key=lambda place: (place.file.is_test, place.file.path, place.line, place.column))
