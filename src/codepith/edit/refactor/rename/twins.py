"""Twins: places that the resolver keeps apart from a symbol, and that the language ties to it by its name.

A rename lists them and asks. It does not rewrite them, since each may have uses of its own.
"""

import re
from collections.abc import Iterator, Sequence

from codepith.edit.refactor.rename.family import shares_runtime
from codepith.graph.edges import Location
from codepith.graph.relations import Relations
from codepith.graph.usages.account import Account
from codepith.index.text.pattern import Pattern
from codepith.index.text.search import TextSearch
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, Symbol
from codepith.syntax.spec import spec_of

_MOST_MATCHES = 5_000
_BLOCK_LINES = 200  # A declaration is at most so far below the start of its block.
_LINKED = re.compile(r"\b(?:extern|friend)\b[^;{}()=]*\Z")
_TYPE_BEFORE = re.compile(r"(?:\A|[;{])\s*(?!return\b|else\b|do\b|throw\b)(?:\w+[ *&]+)+\Z")
# An open `extern "C" {` or `declare module "./a" {`, after any whole blocks inside it.
_FOREIGN_BLOCK = re.compile(
    r"""\b(?:extern|declare\s+module)\s*(?:["'][^"'\n]*["']\s*)?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\Z"""
)
_PROPERTY = re.compile(r"\b(?:public|protected|private|readonly)\s+\Z")


def twins_at(
    view: IndexView, relations: Relations, search: TextSearch, family: Sequence[Symbol], account: Account
) -> Iterator[Location]:
    symbol = family[0]
    others = [
        each
        for each in account.others
        if each.file.path in view.files and shares_runtime(each.file, symbol.file)
    ]
    owners = [view.symbol(each.file, each.parent) for each in family if each.parent >= 0]
    if owners := [each for each in owners if each.kind in TYPE_KINDS]:
        yield from _parameter_properties(view, relations, owners, others)
        yield from _accessor_parts(view, family, others)
    elif not symbol.is_local:
        yield from (each for each in others if _declares_it_again(view, symbol, each))
    yield from _other_cases(view, search, symbol)


def _before(view: IndexView, place: Location, lines: int = 0) -> str:
    above = view.lines(place.file)[max(0, place.line - 1 - lines) : place.line]
    return "\n".join([*above[:-1], above[-1][: place.column - 1]])


def _declares_it_again(view: IndexView, symbol: Symbol, place: Location) -> bool:
    """As a friend, an `extern`, a prototype inside a function, or in a block that adds to a module."""
    namesakes = (each for each in view.symbols_in(place.file) if each.name == symbol.name)
    other = next((each for each in namesakes if (each.line, each.column) == place[1:]), None)
    if not spec_of(place.file.language).edits.preprocessed:
        return other is not None and _FOREIGN_BLOCK.search(_before(view, place, _BLOCK_LINES)) is not None
    before = _before(view, place)
    after = view.lines(place.file)[place.line - 1][len(before) + len(symbol.name) :]
    is_prototype = other is None and symbol.kind in CALLABLE_KINDS and after.lstrip().startswith("(")
    return bool(_LINKED.search(before) or (is_prototype and _TYPE_BEFORE.search(before)))


def _parameter_properties(
    view: IndexView, relations: Relations, owners: Sequence[Symbol], others: Sequence[Location]
) -> list[Location]:
    """TypeScript's `constructor(public size: number)` in a subtype, which implements or overrides the member."""
    found = [each for each in others if _PROPERTY.search(_before(view, each))]
    heirs = [each for owner in owners for each in relations.descendants(owner)] if found else []
    return [
        each
        for each in found
        if any(heir.file == each.file and heir.start_line <= each.line <= heir.end_line for heir in heirs)
    ]


def _accessor_parts(
    view: IndexView, family: Sequence[Symbol], others: Sequence[Location]
) -> Iterator[Location]:
    """In Ruby, `a.total += 1` needs both `total` and `total=`, and `attr_reader :total` reads `@total`."""
    if not (prefix := spec_of(family[0].file.language).types.field_prefix):
        return
    name = family[0].name
    owners = {each.qualified.removesuffix(name) for each in family}
    for each in view.symbols_named(name.removesuffix("=") if name.endswith("=") else f"{name}="):
        if each.qualified.removesuffix(each.name) in owners:
            yield Location(each.file, each.line, each.column)
    files = {each.file for each in family if not each.signature.startswith("def ")}
    yield from (each for each in others if each.file in files and _before(view, each).endswith(prefix))


def _other_cases(view: IndexView, search: TextSearch, symbol: Symbol) -> Iterator[Location]:
    """PHP ignores the case of functions and classes, though not of variables."""
    if symbol.file.language != "php" or symbol.kind not in CALLABLE_KINDS | TYPE_KINDS:
        return
    pattern = Pattern(rf"\b{re.escape(symbol.name)}(?:\(|::)", regex=True, ignore_case=True)
    found = search.search(view, pattern, lambda path: view.files[path].language == "php", 0, _MOST_MATCHES)
    for match in found.matches:
        place = Location(view.files[match.path], match.line, match.column)
        before = _before(view, place)
        text = view.lines(place.file)[match.line - 1][len(before) :]
        is_type = before.endswith("new ") or text.startswith("::", len(symbol.name))
        if not (text.startswith(symbol.name) or before.endswith("$")) and is_type == (
            symbol.kind in TYPE_KINDS
        ):
            yield place
