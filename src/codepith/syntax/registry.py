"""Which languages exist, and which one a file is written in. Loads no grammar."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

LANGUAGES_FOLDER = os.path.join(os.path.dirname(__file__), "languages")
SNIFFED_BYTES = 65536
# No declaration that people write lies deeper, and a query's cost grows with the square of the depth.
MAX_DEPTH = 150
_NOTHING: Mapping[str, Any] = MappingProxyType({})
# What a spec does not take from the one that it extends.
_IDENTITY = frozenset(
    {"name", "aliases", "includes", "extensions", "filenames", "interpreters", "sniff", "sniff_order"}
)
# `tests`, `__tests__`, `Shop.Tests` and `androidTest`, but not `contest`.
_TEST_FOLDER = r"(?:^|/)(?:[Tt]ests?|__tests__|__mocks__|testdata|e2e|[^/]*[a-z._-]Tests?|[^/]*[_-]tests?)/"
# The tables that end a spec. Detecting a file's language reads every spec, and needs none of these.
_LATE_TABLES = ("uses", "edits", "calls")
_SHEBANG = rb"#![ \t]*(?:\S*/)?(?:env[ \t]+(?:-\S+[ \t]+|\w+=\S*[ \t]+)*)?([A-Za-z-]+)"


class Language(NamedTuple):
    """The contents of a `spec.toml`. docs/languages.md explains each key."""

    name: str
    family: str
    grammar: str = ""
    is_code: bool = True
    aliases: Sequence[str] = ()
    includes: Sequence[str] = ()  # Dialects that a filter by this language takes in.
    extensions: Sequence[str] = ()
    filenames: Sequence[str] = ()
    interpreters: Sequence[str] = ()
    sniff: Mapping[str, str] = _NOTHING
    sniff_order: int = 0
    line_comments: Sequence[str] = ()
    block_comments: Sequence[Sequence[str]] = ()
    wrappers: Sequence[str] = ()
    terminators: str = ""
    constant_names: str = ""
    first_value_only: bool = False
    test_files: str = ""
    test_names: str = ""
    test_attributes: str = ""
    masks: Sequence[Mapping[str, str]] = ()
    embedded: Sequence[Mapping[str, Any]] = ()
    headings: str = ""
    heading_rules: str = ""
    heading_ends: str = ""
    depth: int = MAX_DEPTH
    step_depth: int = 0
    preamble: str = ""
    filler: str = ""
    openings: Mapping[str, str] = _NOTHING
    extends: str = ""

    @property
    def folder(self) -> str:
        return os.path.join(LANGUAGES_FOLDER, self.name)

    @property
    def uses(self) -> Mapping[str, Any]:
        return table_of(self.name, "uses")


@cache
def _folder_names() -> tuple[str, ...]:
    names = sorted(os.listdir(LANGUAGES_FOLDER))
    return tuple(name for name in names if os.path.isfile(os.path.join(LANGUAGES_FOLDER, name, "spec.toml")))


@cache
def _halves(name: str) -> tuple[str, str]:
    """A spec's text, cut before its first late table."""
    with open(os.path.join(LANGUAGES_FOLDER, name, "spec.toml"), encoding="utf-8") as file:
        text = file.read()
    starts = (text.find(f"\n[{table}") for table in _LATE_TABLES)
    cut = min((start for start in starts if start >= 0), default=len(text))
    return text[:cut], text[cut:]


@cache
def _load(name: str) -> Language:
    import tomllib

    spec = tomllib.loads(_halves(name)[0])
    inherited: dict[str, Any] = {"family": name}
    if base := spec.get("extends"):
        inherited = {key: value for key, value in _load(base)._asdict().items() if key not in _IDENTITY}
        spec["embedded"] = [*inherited["embedded"], *spec.get("embedded", ())]
    return Language(name=name, **(inherited | spec))


@cache
def _late_tables(name: str) -> dict[str, Any]:
    import tomllib

    tables = tomllib.loads(_halves(name)[1])
    if misplaced := tables.keys() - set(_LATE_TABLES):
        raise ValueError(f"In {name}/spec.toml, {sorted(misplaced)} must come before {_LATE_TABLES}.")
    base = _load(name).extends
    return (_late_tables(base) if base else {}) | tables


def table_of(language: str, table: str) -> Mapping[str, Any]:
    """A late table of a spec, or else of the one that it extends. Only the package that asks knows its keys."""
    tables = _late_tables(language) if language in _folder_names() else _NOTHING
    found: Mapping[str, Any] = tables.get(table, _NOTHING)
    return found


@cache
def all_languages() -> tuple[Language, ...]:
    return tuple(map(_load, _folder_names()))


def language_named(name: str) -> Language | None:
    """The language with this name, alias or extension, in any case."""
    if name in _folder_names():
        return _load(name)
    if not name:
        return None
    name = name.lower()
    for language in all_languages():
        if name == language.name or name in language.aliases:
            return language
    by_extension = _claims().get("." + name.removeprefix("."))
    return _load(by_extension) if by_extension else None


@cache
def _claims() -> dict[str, str]:
    """Extensions and whole file names, each with its language."""
    return {key: each.name for each in all_languages() for key in (*each.extensions, *each.filenames)}


@cache
def _sniffers(extension: str) -> list[tuple[re.Pattern[bytes], str]]:
    ordered = sorted(all_languages(), key=lambda each: each.sniff_order)
    return [(bytes_pattern(each.sniff[extension]), each.name) for each in ordered if extension in each.sniff]


@cache
def bytes_pattern(source: str) -> re.Pattern[bytes]:
    """A spec's regex over a file's text. `^` and `$` match at each line."""
    return re.compile(source.encode(), re.MULTILINE)


def detect_language(path: str, text: bytes, overrides: Mapping[str, str] = _NOTHING) -> str:
    """The name of a file's language, or "" for plain text. `overrides` maps ".ext" to a name."""
    filename = path.rpartition("/")[2]
    lowered = filename.lower()
    if endings := [ending for ending in overrides if lowered.endswith(ending.lower())]:
        language = language_named(overrides[max(endings, key=len)])
        return language.name if language else ""
    extension = lowered[lowered.rfind(".") :] if "." in lowered else ""
    claims = _claims()
    if filename in claims:
        return claims[filename]
    for pattern, name in _sniffers(extension):
        if pattern.search(text, 0, SNIFFED_BYTES):
            return name
    return claims.get(extension) or _by_shebang(text)


def _by_shebang(text: bytes) -> str:
    if text.startswith(b"#!") and (match := re.match(_SHEBANG, text)):
        interpreter = match[1].decode()
        return next((each.name for each in all_languages() if interpreter in each.interpreters), "")
    return ""


def is_test_path(path: str, language: str) -> bool:
    """Whether the file lies in a folder of tests, or is named as its language names tests."""
    return _test_paths(language).search(path) is not None


@cache
def _test_paths(language: str) -> re.Pattern[str]:
    spec = language_named(language)
    return re.compile(f"{_TEST_FOLDER}|{spec.test_files}" if spec and spec.test_files else _TEST_FOLDER)
