"""Finds symbols by name: exactly, by part of a name, and despite a typo."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.index.schema import ORDINAL_BITS, ORDINAL_MASK
from codepith.index.view import IndexView
from codepith.model import OUTLINE_KINDS, VALUE_KINDS, Kind, Symbol

_SEPARATOR = re.compile(r"::|->|[.#:\\]")
_PATH_END = re.compile(r"(?<!:):(?!:)|(?<=\.py)::")
_ALL_NAMES_UP_TO_FILES = 20_000
_NEAR_NAMES = 5


class Reading(NamedTuple):
    """One way to understand a written name."""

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


def _readings(written: str) -> list[Reading]:
    """Titles, selectors and operators may hold separators, so every place to split is a candidate."""
    written = written.strip()
    splits = [("", written)]
    if end := _PATH_END.search(written, 2):
        path = written[: end.start()].replace("\\", "/").removeprefix("./")
        splits.append((path, written[end.end() :]))
    if written.endswith("()"):
        splits += [(path, rest[:-2]) for path, rest in splits]
    readings = []
    for path, rest in splits:
        readings.append(Reading(path, rest, rest))
        for separator in list(_SEPARATOR.finditer(rest))[-8:]:
            owner, name = _SEPARATOR.sub(".", rest[: separator.start()]), rest[separator.end() :]
            readings.append(Reading(path, f"{owner}.{name}" if owner else name, name))
    return readings


def matching(symbols: Sequence[Symbol], written: str) -> list[Symbol]:
    readings = _readings(written)
    for reading in readings:
        if found := [symbol for symbol in symbols if reading.fits(symbol)]:
            found = [symbol for symbol in found if symbol.path == reading.path] or found
            # `a.py:total` is the way to name a function that shares its name with a method.
            exact = [symbol for symbol in found if symbol.qualified == reading.qualified]
            is_pinned = reading.path or reading.qualified != reading.name
            return exact if exact and is_pinned else found
    for reading in readings:
        if not reading.path and (found := [symbol for symbol in symbols if reading.fits_with_module(symbol)]):
            return found
    return []


def definitions(view: IndexView, written: str, *, kind: str | None = None, under: str = "") -> list[Symbol]:
    """Every symbol of that name, the likeliest first."""
    written = written.strip().removeprefix(f"{view.workspace.root}/")
    inside = view.workspace.prefix(under)
    candidates = [
        symbol
        for name in dict.fromkeys(reading.name for reading in _readings(written))
        for symbol in view.symbols_named(name)
        if inside(symbol.path) and (kind is None or symbol.kind == kind)
    ]
    return sorted(matching(candidates, written), key=likelihood)


def likelihood(symbol: Symbol) -> tuple[bool, bool, bool, str, int]:
    """Code before headings and keys, source before tests, functions and types before values."""
    is_minor = symbol.kind in VALUE_KINDS or symbol.kind == Kind.EXTENSION
    return symbol.kind in OUTLINE_KINDS, symbol.is_test, is_minor, symbol.path, symbol.ordinal


def at_line(symbols: Iterable[Symbol], line: int) -> list[Symbol]:
    """The symbols declared on that line, else the innermost that holds it."""
    around = [symbol for symbol in symbols if symbol.doc_line <= line <= symbol.end_line]
    declared = [symbol for symbol in around if symbol.line == line]
    if declared:
        return [symbol for symbol in declared if symbol.parent == declared[0].parent]
    return around[-1:]


def near(view: IndexView, written: str, *, under: str = "") -> list[str]:
    name = _readings(written)[-1].name
    if not name:
        return []
    if elsewhere := sorted(view.symbols_named(name), key=likelihood):
        return [f"{symbol.path}:{symbol.qualified}" for symbol in elsewhere[:_NEAR_NAMES]]
    # In a huge tree, the first letter has to be right.
    start = "" if len(view.files) < _ALL_NAMES_UP_TO_FILES else name[0]
    rows = view.db.execute(
        "SELECT DISTINCT name FROM symbols WHERE name >= ?1 AND name < ?1 || char(1114111) "
        "AND length(name) BETWEEN ?2 * 0.6 AND ?2 * 1.6",
        (start, len(name)),
    )
    return closest(name, [found for (found,) in rows])


def closest(name: str, names: Iterable[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    choices = sorted(set(names))
    found = process.extract(
        name, choices, scorer=fuzz.ratio, processor=str.lower, limit=_NEAR_NAMES, score_cutoff=72
    )
    return [match[0] for match in found]


def resembling(
    view: IndexView, query: str, *, kind: str | None = None, under: str = ""
) -> list[tuple[int, int]]:
    """The file id and ordinal of each name that holds the query: exact, prefix, substring, then subsequence."""
    inside = view.workspace.prefix(under)
    wanted = query.lower()
    pattern = "*" + "*".join(map(_glob_character, query)) + "*"
    rows = view.db.execute(
        "SELECT name, kind, id FROM symbols INDEXED BY symbols_by_name WHERE name GLOB ?", (pattern,)
    )
    ranked = []
    for name, its_kind, symbol_id in rows:
        file = view.files_by_id[symbol_id >> ORDINAL_BITS]
        if (kind is None or its_kind == kind) and inside(file.path):
            lowered = name.lower()
            fit = (lowered != wanted) + (not lowered.startswith(wanted)) + (wanted not in lowered)
            standing = (its_kind in OUTLINE_KINDS, file.is_test, name != query, len(name))
            ranked.append((fit, standing, name, file.path, symbol_id))
    checkpoint()
    return [(entry[-1] >> ORDINAL_BITS, entry[-1] & ORDINAL_MASK) for entry in sorted(ranked)]


def _glob_character(character: str) -> str:
    cases = {case for case in (character, character.lower(), character.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 or character in "*?[" else character
