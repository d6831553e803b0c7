"""Which languages exist, and which one a file is written in. Loads no grammar."""

import re
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from codepith.syntax.schema import bytes_pattern
from codepith.syntax.spec import LanguageSpec, language_names, spec_of

SNIFFED_BYTES = 65536
# `tests`, `__tests__`, `Shop.Tests` and `androidTest`, but not `contest`.
_TEST_FOLDER = r"(?:^|/)(?:[Tt]ests?|__tests__|__mocks__|testdata|e2e|[^/]*[a-z._-]Tests?|[^/]*[_-]tests?)/"
_SHEBANG = rb"#![ \t]*(?:\S*/)?(?:env[ \t]+(?:-\S+[ \t]+|\w+=\S*[ \t]+)*)?([A-Za-z-]+)"


@cache
def all_languages() -> tuple[LanguageSpec, ...]:
    return tuple(map(spec_of, language_names()))


def language_named(name: str) -> LanguageSpec | None:
    """The language with this name, alias or extension, in any case."""
    if name in language_names():
        return spec_of(name)
    if not name:
        return None
    name = name.lower()
    for language in all_languages():
        if name == language.name or name in language.aliases:
            return language
    by_extension = _claims().get("." + name.removeprefix("."))
    return spec_of(by_extension) if by_extension else None


@cache
def _claims() -> dict[str, str]:
    """Extensions and whole file names, each with its language."""
    return {key: each.name for each in all_languages() for key in (*each.extensions, *each.filenames)}


@cache
def _sniffers(extension: str) -> list[tuple[re.Pattern[bytes], str]]:
    claims = [(each.sniff[extension], each.name) for each in all_languages() if extension in each.sniff]
    claims.sort(key=lambda claim: claim[0].order)
    return [(bytes_pattern(sniff.pattern), name) for sniff, name in claims]


def detect_language(path: str, text: bytes, overrides: Mapping[str, str] = MappingProxyType({})) -> str:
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
    own = spec_of(language).tests.files
    return re.compile(f"{_TEST_FOLDER}|{own}" if own else _TEST_FOLDER)
