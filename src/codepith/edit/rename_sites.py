"""Finds every place that a rename has to reach, and those that it might."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from codepith.edit import words
from codepith.edit.habits import habits_of
from codepith.edit.version import version_of
from codepith.errors import UserError
from codepith.graph.relations import Relations
from codepith.graph.results import Role
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.search.pattern import Pattern
from codepith.search.text import TextSearch
from codepith.syntax.parsing import spec_of
from codepith.syntax.uses.rules import rules_of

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


def find_sites(view: IndexView, relations: Relations, search: TextSearch, symbol: Symbol) -> Sites:
    _check_renamable(view, symbol)
    family = _family(view, relations, symbol)
    certain = {Site(each.file, each.line, each.column) for each in family}
    possible: set[Site] = set()
    aliased: set[Site] = set()
    is_embedded = False
    for member in family:
        for use in relations.references(member):
            is_embedded |= use.role is Role.BASE and rules_of(use.file.language).embedding
            if use.name == symbol.name and (use.certain or not use.indirect):
                found = aliased if use.indirect else certain if use.certain else possible
                found.add(Site(use.file, use.line, use.column))
    for twin in _structural_twins(view, family):
        uses = (use for use in relations.references(twin) if use.name == twin.name and not use.indirect)
        possible.update([Site(twin.file, twin.line, twin.column), *(Site(*use[:3]) for use in uses)])
    possible -= certain
    aliased -= certain
    naming_files = {site.file for site in certain}

    @cache
    def judged(file: File) -> set[Site]:
        """The words that are proved to mean something, and so something else."""
        return {Site(file, use.line, use.column) for _, use in relations.links(file)}

    strings, elsewhere, unread = [], 0, 0
    others = _other_matches(view, search, symbol.name, certain | possible | aliased)
    for position, (file, sites) in enumerate(others.items()):
        if not file.language or not spec_of(file.language).is_code:
            elsewhere += len(sites)
            continue
        version = version_of(view.text(file), file.language, file.is_test)
        is_kin = version.spec.family == spec_of(symbol.file.language).family
        # Where the language's uses are not resolved, any word in its code could be one.
        is_unresolved = is_kin and not relations.is_resolved(file)
        if position >= _MOST_PARSED_FILES and not is_unresolved:
            unread += 1
            continue
        is_unresolved |= is_kin and _may_import(relations, file, sites, symbol)
        for site in sites:
            offset = version.offset_of(site.line, site.column)
            node = version.node_at(offset, offset + 1)
            string = version.string_at(offset)
            if version.comment_at(offset) or (string and version.is_docstring(string)):
                elsewhere += 1
            elif is_unresolved and not string:
                possible.add(site)
            elif string and node and "identifier" not in node.type:
                if is_kin and symbol.parent < 0 and words.is_exported(version, offset):
                    if file in naming_files:
                        certain.add(site)
                    elif b"import *" in version.text:
                        possible.add(site)
                elif is_kin and words.is_interpolated(version, offset, symbol.name):
                    possible.add(site)
                else:
                    strings.append(site)
            elif words.is_own_alias(version, offset, symbol.name):
                if site._replace(column=site.column - len(f"{symbol.name} as ")) in certain:
                    certain.add(site)
            elif is_kin and (
                words.is_unparsed(version, offset)
                or words.may_match_member(version, offset, symbol)
                or (
                    is_embedded
                    and node
                    and (node.type == "field_identifier" or words.is_label(version, offset))
                )
                or (symbol.kind in words.MEMBER_KINDS and words.is_short_for_member(version, offset, symbol))
                or (
                    symbol.kind == Kind.FIELD and words.is_label(version, offset) and site not in judged(file)
                )
            ):
                possible.add(site)
    is_unused = len(certain) == len(family) and not possible
    outside = next((each for each in family if _overrides_outside(view, relations, each, is_unused)), None)
    return Sites(
        family, _ordered(certain), _ordered(possible), strings, len(aliased), elsewhere, unread, outside
    )


def _structural_twins(view: IndexView, family: Sequence[Symbol]) -> list[Symbol]:
    """A class can fit a Python protocol or a TypeScript interface without naming it."""
    symbol = family[0]
    owners = (view.symbol(each.file, each.parent) for each in family if each.parent >= 0)
    pattern = habits_of(symbol.file.language).structural_type
    if (
        symbol.kind != Kind.METHOD
        or not pattern
        or not any(re.search(pattern, each.signature) for each in owners)
    ):
        return []
    kin = spec_of(symbol.file.language).family
    methods = (each for each in view.symbols_named(symbol.name) if each.kind == Kind.METHOD)
    return [each for each in methods if each not in family and spec_of(each.file.language).family == kin]


def _may_import(relations: Relations, file: File, sites: Sequence[Site], symbol: Symbol) -> bool:
    """It takes the name from a module that was not found, and that is called as the symbol's file is."""
    stem, lines = PurePosixPath(symbol.path).stem, {site.line for site in sites}
    lost = (each for each in relations.imports(file) if not each.files and each.line in lines)
    return symbol.parent < 0 and any(stem in re.split(r"[./]", each.module)[-1:] for each in lost)


def _overrides_outside(view: IndexView, relations: Relations, method: Symbol, is_unused: bool) -> bool:
    """It says that it overrides, yet nothing here is overridden; or only a library's base class could call it."""
    if method.kind != Kind.METHOD or relations.overridden(method):
        return False
    code = view.text(method.file)[method.start : method.end].decode()
    head = code.partition(method.name)[0]
    upward_call = rf"\b(?:super|base|parent)(?:\([^()]*\))?(?:\.|::){re.escape(method.name)}\b"
    if re.search(r"\b[Oo]verride\b", head) or re.search(upward_call, code):
        return True
    return is_unused and relations.has_outside_ancestor(method)


def _check_renamable(view: IndexView, symbol: Symbol) -> None:
    if symbol.kind in OUTLINE_KINDS:
        raise UserError(
            f"{symbol.qualified} is a {symbol.kind}, whose uses are not tracked. Use replace_symbol."
        )
    owner = view.symbol(symbol.file, symbol.parent) if symbol.parent >= 0 else None
    if owner and owner.kind in TYPE_KINDS and owner.name == symbol.name and symbol.kind in CALLABLE_KINDS:
        raise UserError(f"{symbol.qualified} is a constructor. Rename its class, at line {owner.line}.")
    is_constructor = symbol.name in rules_of(symbol.file.language).constructors
    if owner and (is_constructor or re.fullmatch(r"__\w+__", symbol.name)):
        raise UserError(
            f"The language calls {symbol.qualified} by that name, so a rename would break its uses."
        )


def _family(view: IndexView, relations: Relations, symbol: Symbol) -> list[Symbol]:
    """Overloads and the whole line of overrides; for a type, its constructors and extension blocks."""
    family, pending = {symbol: None}, [symbol]
    while pending:
        member = pending.pop()
        kin = [*relations.declarations(member), *relations.overridden(member), *relations.overrides(member)]
        kin += _stubs(view, member)
        for other in kin:
            if other not in family and other.name == symbol.name:
                family[other] = None
                pending.append(other)
    for member in list(family):
        if member.kind in TYPE_KINDS or member.kind == Kind.EXTENSION:
            own = (each for each in view.symbols_in(member.file) if each.parent == member.ordinal)
            for constructor in (each for each in own if each.name.removeprefix("~") == symbol.name):
                family |= dict.fromkeys([constructor, *relations.declarations(constructor)])
    return [each for each in family if each.name == symbol.name or each.kind in CALLABLE_KINDS]


def _stubs(view: IndexView, symbol: Symbol) -> Iterator[Symbol]:
    """Its twin in `a.pyi` beside `a.py`, or in `a.d.ts` beside `a.js`, and the other way round."""
    for other in view.symbols_named(symbol.name):
        if other.qualified == symbol.qualified and (
            _is_stub_of(other.file, symbol.file) or _is_stub_of(symbol.file, other.file)
        ):
            yield other


def _is_stub_of(stub: File, source: File) -> bool:
    stem, ending = os.path.splitext(source.path)
    return ending in (endings := habits_of(source.language).stub) and stub.path == stem + endings[ending]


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
