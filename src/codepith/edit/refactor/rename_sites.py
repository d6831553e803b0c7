"""Finds every place that a rename has to reach, and those that it might."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from codepith.edit.refactor import words
from codepith.edit.refactor.rename_family import (
    check_renamable,
    family_of,
    overrides_outside,
    structural_twins,
)
from codepith.edit.version import Version, version_of
from codepith.graph.relations import Relations
from codepith.graph.results import Role
from codepith.index.text.pattern import Pattern
from codepith.index.text.search import TextSearch
from codepith.index.view import IndexView
from codepith.model import File, Kind, Symbol
from codepith.syntax.habits import habits_of
from codepith.syntax.parsing import spec_of
from codepith.syntax.rules import rules_of

_MOST_MATCHES = 50_000
_MOST_PARSED_FILES = 300


class Site(NamedTuple):
    file: File
    line: int
    column: int


class Sites(NamedTuple):
    family: Sequence[Symbol]  # The definitions that are renamed together.
    certain: Sequence[Site]  # Their own names too.
    possible: Sequence[Site]
    strings: Sequence[Site]
    aliased: int  # Uses that keep the old name, because an alias or an exported key does.
    elsewhere: int  # Mentions in comments and in files that hold no code.
    unread_files: int  # Files whose mentions were not looked at.
    outside_override: Symbol | None  # A method of the family that seems to override a library's.


class _Verdict(Enum):
    CERTAIN = auto()
    POSSIBLE = auto()
    STRING = auto()
    PROSE = auto()
    OTHER = auto()  # The name of something else.


def find_sites(view: IndexView, relations: Relations, search: TextSearch, symbol: Symbol) -> Sites:
    family = family_of(view, relations, symbol)
    check_renamable(view, family)
    certain, possible, aliased, is_embedded = _uses(view, relations, family)
    others = _other_matches(view, search, symbol.name, certain | possible | aliased)
    mentions = _Mentions(view, relations, symbol, certain, is_embedded)
    by_verdict: defaultdict[_Verdict, list[Site]] = defaultdict(list)
    unread = 0
    for position, (file, sites) in enumerate(others.items()):
        if position >= _MOST_PARSED_FILES and _is_code(file) and not mentions.is_unresolved(file):
            unread += 1
            continue
        for site, verdict in mentions.judged(file, sites):
            by_verdict[verdict].append(site)
    certain.update(by_verdict[_Verdict.CERTAIN])
    possible.update(by_verdict[_Verdict.POSSIBLE])
    is_unused = len(certain) == len(family) and not possible
    return Sites(
        family=family,
        certain=_ordered(certain),
        possible=_ordered(possible),
        strings=by_verdict[_Verdict.STRING],
        aliased=len(aliased),
        elsewhere=len(by_verdict[_Verdict.PROSE]),
        unread_files=unread,
        outside_override=next(
            (each for each in family if overrides_outside(view, relations, each, is_unused)), None
        ),
    )


def _uses(
    view: IndexView, relations: Relations, family: Sequence[Symbol]
) -> tuple[set[Site], set[Site], set[Site], bool]:
    """What the graph knows: certain, possible and aliased sites, and whether a field is named after it."""
    certain = {Site(each.file, each.line, each.column) for each in family}
    possible: set[Site] = set()
    aliased: set[Site] = set()
    is_embedded = False
    for member in family:
        for use in relations.references(member):
            is_embedded |= use.role is Role.BASE and rules_of(use.file.language).embedding
            if use.name == family[0].name and (use.certain or not use.indirect):
                found = aliased if use.indirect else certain if use.certain else possible
                found.add(Site(*use[:3]))
    for twin in structural_twins(view, family):
        uses = (use for use in relations.references(twin) if use.name == twin.name and not use.indirect)
        possible.update([Site(twin.file, twin.line, twin.column), *(Site(*use[:3]) for use in uses)])
    if family[0].kind == Kind.FUNCTION and habits_of(family[0].file.language).macro_input:
        loose = {site for site in _ordered(certain) if _is_loose_in_macro(view, site, family[0].name)}
        certain -= loose
        possible |= loose
    return certain, possible - certain, aliased - certain, is_embedded


def _is_loose_in_macro(view: IndexView, site: Site, name: str) -> bool:
    version = version_of(view.text(site.file), site.file.language, site.file.is_test)
    return words.is_loose_in_macro(version, version.offset_of(site.line, site.column), name)


class _Mentions:
    """Judges the places that spell the name and that the graph does not count as its uses."""

    def __init__(
        self, view: IndexView, relations: Relations, symbol: Symbol, certain: set[Site], is_embedded: bool
    ) -> None:
        self._view, self._relations, self._symbol = view, relations, symbol
        self._certain, self._is_embedded = certain, is_embedded
        self._naming_files = {site.file for site in certain}
        self._proved: dict[File, set[Site]] = {}

    def is_unresolved(self, file: File) -> bool:
        """Where the language's uses are not resolved, any word in its code could be one."""
        return self._is_kin(file) and not self._relations.is_resolved(file)

    def judged(self, file: File, sites: Sequence[Site]) -> Iterator[tuple[Site, _Verdict]]:
        if not _is_code(file):
            yield from ((site, _Verdict.PROSE) for site in sites)
            return
        version = version_of(self._view.text(file), file.language, file.is_test)
        is_kin, name = self._is_kin(file), self._symbol.name
        is_open = self.is_unresolved(file) or (
            is_kin and _may_import(self._view, self._relations, file, sites, self._symbol)
        )
        for site in sites:
            offset = version.offset_of(site.line, site.column)
            node, string = version.node_at(offset, offset + 1), version.string_at(offset)
            if version.comment_at(offset) or (string and version.is_docstring(string)):
                yield site, _Verdict.PROSE
            elif is_open and not string:
                yield site, _Verdict.POSSIBLE
            elif string and node and "identifier" not in node.type:
                yield site, self._in_string(file, version, offset) if is_kin else _Verdict.STRING
            elif words.is_own_alias(version, offset, name):
                if site._replace(column=site.column - len(f"{name} as ")) in self._certain:
                    yield site, _Verdict.CERTAIN
            elif is_kin and self._may_mean_it(site, version, offset):
                yield site, _Verdict.POSSIBLE

    def _is_kin(self, file: File) -> bool:
        return spec_of(file.language).family == spec_of(self._symbol.file.language).family

    def _in_string(self, file: File, version: Version, offset: int) -> _Verdict:
        if self._symbol.parent < 0 and words.is_exported(version, offset):
            if file in self._naming_files:
                return _Verdict.CERTAIN
            return _Verdict.POSSIBLE if b"import *" in version.text else _Verdict.OTHER
        return (
            _Verdict.POSSIBLE
            if words.is_interpolated(version, offset, self._symbol.name)
            else _Verdict.STRING
        )

    def _may_mean_it(self, site: Site, version: Version, offset: int) -> bool:
        symbol, node = self._symbol, version.node_at(offset, offset + 1)
        if words.is_unparsed(version, offset) or words.may_match_member(version, offset, symbol):
            return True
        if symbol.kind in words.MEMBER_KINDS and words.is_short_for_member(version, offset, symbol):
            return True
        if self._is_embedded:
            return (node is not None and node.type == "field_identifier") or words.is_label(version, offset)
        return symbol.kind == Kind.FIELD and words.is_label(version, offset) and not self._means_another(site)

    def _means_another(self, site: Site) -> bool:
        if site.file not in self._proved:
            self._proved[site.file] = {Site(*use[:3]) for _, use in self._relations.links(site.file)}
        return site in self._proved[site.file]


def _is_code(file: File) -> bool:
    return bool(file.language) and spec_of(file.language).is_code


def _may_import(
    view: IndexView, relations: Relations, file: File, sites: Sequence[Site], symbol: Symbol
) -> bool:
    """It takes the name from a module that was not found: one called as the symbol's file is, or a link to that."""
    if symbol.parent >= 0:
        return False
    home, lines = view.workspace.absolute(symbol.path), {site.line for site in sites}
    lost = (each for each in relations.imports(file) if not each.files and each.line in lines)
    stems = {re.split(r"[./]", each.module.removesuffix(home.suffix))[-1] for each in lost}
    folders = (home.parent, view.workspace.absolute(file.path).parent)
    links = (os.path.join(folder, stem + home.suffix) for stem in stems for folder in folders)
    return home.stem in stems or any(os.path.realpath(link) == os.path.realpath(home) for link in links)


def _other_matches(
    view: IndexView, search: TextSearch, name: str, known: set[Site]
) -> dict[File, list[Site]]:
    is_plain = re.fullmatch(r"\w+", name, re.ASCII) is not None
    pattern = Pattern(rf"\b{name}\b" if is_plain else name, regex=is_plain, ignore_case=False)
    others: dict[File, list[Site]] = {}
    for match in search.search(view, pattern, lambda path: True, 0, _MOST_MATCHES).matches:
        site = Site(view.files[match.path], match.line, match.column)
        start = match.column - 1
        beside = match.text[max(0, start - 1) : start] + match.text[start + len(name) :][:1]
        if site not in known and not re.search(r"\w", beside):
            others.setdefault(site.file, []).append(site)
    return others


def _ordered(sites: set[Site]) -> list[Site]:
    return sorted(sites, key=lambda site: (site.file.is_test, site.file.path, site.line, site.column))
