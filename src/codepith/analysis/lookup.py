"""Finds the symbols that a written name fits, and suggests names when none does.

`total`, `Cart.total`, `Cart::total`, `total()`, `shop/cart.py:Cart.total` and `shop.cart.Cart.total` all fit
the same method. `choice` picks among several matches.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codepith.index import names
from codepith.index.view import IndexView
from codepith.model import OUTLINE_KINDS, VALUE_KINDS, File, Kind, Symbol
from codepith.syntax.source_file import SourceFile

_SEPARATOR = re.compile(r"::|->|[.#:\\]")
_PATH_END = re.compile(r"(?<!:):(?!:)|(?<=\.py)::")
_ROUTE = re.compile(r"(?:[A-Za-z]+ +)?(?:https?://|/)\S*")
_MOST_PARTS = 8
_SUGGESTIONS = 5
_SUGGESTIONS_FOR_A_SIGNATURE = 3


class _Parse(NamedTuple):
    """One way to split a written name: `cart.py:Cart.total` into `cart.py`, `Cart.total` and `total`."""

    path: str
    qualified: str
    name: str

    def fits(self, symbol: Symbol) -> bool:
        if symbol.name != self.name or not f"/{symbol.path}".endswith(f"/{self.path}" if self.path else ""):
            return False
        return self.qualified == self.name or f".{symbol.qualified}".endswith(f".{self.qualified}")

    def fits_with_module(self, symbol: Symbol) -> bool:
        """Reads `auth.hashers.check_password` and `gin.Context.Get` as their languages would."""
        folders, _, filename = symbol.path.rpartition("/")
        homes = (folders, f"{folders}/{filename.partition('.')[0]}")
        wanted = f".{self.qualified}"
        return symbol.name == self.name and any(
            f".{home.replace('/', '.')}.{symbol.qualified}".endswith(wanted) for home in homes
        )


def _parses(written: str) -> list[_Parse]:
    """Every way to split the name, since a title, a selector or an operator may itself hold a separator."""
    written = written.strip()
    splits = [("", written)]
    if end := _PATH_END.search(written, 2):
        path = written[: end.start()].replace("\\", "/").removeprefix("./")
        splits.append((path, written[end.end() :]))
    if written.endswith("()"):
        splits += [(path, rest[:-2]) for path, rest in splits]
    parses = []
    for path, rest in splits:
        parses.append(_Parse(path, rest, rest))
        for separator in list(_SEPARATOR.finditer(rest))[-8:]:
            owner, name = _SEPARATOR.sub(".", rest[: separator.start()]), rest[separator.end() :]
            parses.append(_Parse(path, f"{owner}.{name}" if owner else name, name))
    return parses


def is_route(written: str) -> bool:
    """Whether it is written as a route or a URL is: `GET /books/{id}`, `/books/7`, `http://localhost/books`."""
    return bool(_ROUTE.fullmatch(written.strip()))


def matching(symbols: Sequence[Symbol], written: str) -> list[Symbol]:
    """Those of `symbols` that the name fits, under the first parse that fits any."""
    parses = _parses(written)
    for parse in parses:
        if found := [symbol for symbol in symbols if parse.fits(symbol)]:
            found = [symbol for symbol in found if symbol.path == parse.path] or found
            # `a.py:total` is the way to name a function that shares its name with a method.
            exact = [symbol for symbol in found if symbol.qualified == parse.qualified]
            is_pinned = parse.path or parse.qualified != parse.name
            return exact if exact and is_pinned else found
    for parse in parses:
        if not parse.path and (found := [symbol for symbol in symbols if parse.fits_with_module(symbol)]):
            return found
    return []


def definitions(view: IndexView, written: str, *, kind: str | None = None, under: str = "") -> list[Symbol]:
    """Every symbol of that name, the likeliest first."""
    written = written.strip().removeprefix(f"{view.workspace.root}/")
    inside = view.workspace.prefix(under)
    candidates = [
        symbol
        for name in dict.fromkeys(parse.name for parse in _parses(written))
        for symbol in view.symbols_named(name)
        if inside(symbol.path) and (kind is None or symbol.kind == kind)
    ]
    found = matching(candidates, written)
    if not found and kind in (None, Kind.KEY):
        found = [
            key
            for file in _key_holders(view, written)
            if inside(file.path)
            for key in nested_keys(file, view.text(file), view.symbols_in(file), written)
        ]
    return sorted(found, key=likelihood)


def _key_holders(view: IndexView, written: str) -> list[File]:
    """The data files that have a top-level key, or a table, with which the name starts."""
    dotted = {parse.qualified for parse in _parses(written)}
    starts = {name[: dot.start()] for name in dotted for dot in list(re.finditer(r"\.", name))[:_MOST_PARTS]}
    keys = (each for start in sorted(starts) for each in view.symbols_named(start) if each.kind == Kind.KEY)
    return list(dict.fromkeys(each.file for each in keys))


def nested_keys(file: File, text: bytes, indexed: Sequence[Symbol], written: str) -> list[Symbol]:
    """The keys below the top level that the name fits, as `scripts.build` does in a package.json.

    They would swamp the index, so the file is parsed now. Each takes the ordinal of the indexed key around it.
    """
    if not indexed or indexed[0].kind != Kind.KEY or _parses(written)[-1].name.encode() not in text:
        return []
    found = matching(SourceFile.of(file.path, file.language, text, file.is_test, True).symbols, written)
    outer = [bisect_right(indexed, each.start, key=lambda key: key.start) - 1 for each in found]
    return [each._replace(file=file, ordinal=at, parent=at) for each, at in zip(found, outer, strict=True)]


def likelihood(symbol: Symbol) -> tuple[bool, bool, bool, str, int]:
    """A sort key: code before headings and keys, source before tests, functions and types before values."""
    is_minor = symbol.kind in VALUE_KINDS or symbol.kind == Kind.EXTENSION or bool(symbol.is_local)
    return symbol.kind in OUTLINE_KINDS, symbol.is_test, is_minor, symbol.path, symbol.ordinal


def at_line(symbols: Iterable[Symbol], line: int) -> list[Symbol]:
    """The symbols declared on that line, else the innermost that holds it."""
    around = [symbol for symbol in symbols if symbol.doc_line <= line <= symbol.end_line]
    declared = [symbol for symbol in around if symbol.line == line and symbol.kind != Kind.COMPONENT]
    if declared:
        return [symbol for symbol in declared if symbol.parent == declared[0].parent]
    return around[-1:]


def suggestions(view: IndexView, written: str) -> list[str]:
    """Names to try in place of one that fits nothing: a pasted signature's, another class's, or a typo's."""
    bare = re.sub(r"(?<=\w)[(<].*|[`'\"]", "", written).strip().rpartition(" ")[2]  # Of `def total(self)`.
    if bare != written and (found := definitions(view, bare)):
        return _full_names(found[:_SUGGESTIONS_FOR_A_SIGNATURE])
    name = _parses(written)[-1].name
    if not name:
        return []
    elsewhere = sorted(view.symbols_named(name), key=likelihood)
    return _full_names(elsewhere[:_SUGGESTIONS]) or closest(name, names.typo_candidates(view, name))


def _full_names(symbols: Iterable[Symbol]) -> list[str]:
    return [f"{symbol.path}:{symbol.qualified}" for symbol in symbols]


def closest(name: str, known: Iterable[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    choices = sorted(set(known))
    found = process.extract(
        name, choices, scorer=fuzz.ratio, processor=str.lower, limit=_SUGGESTIONS, score_cutoff=72
    )
    return [match[0] for match in found]
