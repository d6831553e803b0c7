"""Settings, merged from the environment, codepith.toml and the predecessors' files."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from codepith.workspace import notebooks
from codepith.workspace.encodings import DEFAULT_ENCODINGS, codec_named
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import NotText, decode

DEFAULT_MAX_FILE_BYTES = 2_000_000
_MAX_SETTINGS_BYTES = 1_000_000
_PREDECESSOR_FILES = (".slimdex.json", ".codesearchrc.json", ".codesearchignore")


class Settings(NamedTuple):
    profile: str = "lean"
    watch: bool = True
    pretty: bool = False
    dedupe: bool = True
    model: str = ""  # A hub name, a folder or "none". Empty for the default model.
    store: str = ""
    fact_cache_bytes: int = 1_000_000_000  # 0 turns that cache off.
    max_file_bytes: int = DEFAULT_MAX_FILE_BYTES
    max_cards: int = 200_000
    batch_size: int = 64
    languages: Mapping[str, str] = MappingProxyType({})  # ".ext" -> a language's name.
    search_suffixes: tuple[str, ...] = ()  # Lower-case name endings that every kind of search covers.
    only_suffixes: tuple[str, ...] = ()  # If any, no other file is indexed, but for `search_suffixes`.
    exclude: tuple[str, ...] = ()  # In gitignore syntax.
    exclude_parts: tuple[str, ...] = ()  # A path that holds one of these is left out.
    encodings: tuple[str, ...] = DEFAULT_ENCODINGS  # What a file may be in, if it is not valid UTF-8.
    sources: tuple[str, ...] = ()  # One line for each place that set something.
    warnings: tuple[str, ...] = ()

    def size_limit(self, path: str) -> int:
        """The most bytes that this file may have, and be indexed."""
        return self.max_file_bytes * (notebooks.SIZE_FACTOR if notebooks.is_notebook(path) else 1)


class _Invalid(Exception):
    """Says what a value should have been."""


def _switch(value: object) -> bool:
    word = str(value).lower()
    if word not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise _Invalid("true or false (1 or 0)")
    return word in ("1", "true", "yes", "on")


def _opposite(value: object) -> bool:
    return not _switch(value)


def _profile(value: object) -> str:
    if str(value).lower() not in ("core", "lean", "full"):
        raise _Invalid("core, lean or full")
    return str(value).lower()


def _count(value: object, unit: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 1 <= value * unit < 2**62:
        raise _Invalid("a positive number")
    return int(value * unit)


def _megabytes(value: object) -> int:
    if not (str(value).isascii() and str(value).isdigit() and len(str(value)) < 10):
        raise _Invalid("a whole number of megabytes, or 0")
    return int(str(value)) * 1_000_000


def _strings(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise _Invalid("a list of strings")
    return tuple(item for item in value if item.strip())


def _suffixes(value: object) -> tuple[str, ...]:
    return tuple(item.strip().lower().lstrip("*") for item in _strings(value))


def _extensions(value: object) -> tuple[str, ...]:
    return tuple("." + item.lstrip(".") for item in _suffixes(value))


def _path_parts(value: object) -> tuple[str, ...]:
    return tuple(item.replace("\\", "/").removeprefix("./") for item in _strings(value) if item != "./")


def _folder_patterns(value: object) -> tuple[str, ...]:
    """A bare name matches at any depth and a path from the root, just as in a .gitignore."""
    paths = (item.strip("/") for item in _path_parts(value))
    return tuple("".join("\\" + c if c in "*?[!# " else c for c in path) + "/" for path in paths if path)


def _languages(value: object) -> dict[str, str]:
    if not isinstance(value, dict) or not all(isinstance(name, str) for name in value.values()):
        raise _Invalid('a table such as { ".inc" = "php" }')
    return {"." + extension.lower().lstrip("*."): name.lower() for extension, name in value.items()}


def _encodings(value: object) -> tuple[str, ...]:
    codecs = tuple(dict.fromkeys(map(codec_named, _strings([value] if isinstance(value, str) else value))))
    if not codecs or not all(codecs):
        raise _Invalid('a list of encodings that extend ASCII, such as ["shift_jis", "windows-1252"]')
    return codecs


_Key = tuple[str, Callable[[Any], Any]]  # The field that a key sets, and the reader of its value.

# Later sources win.
_FILES: dict[str, dict[str, _Key]] = {
    ".codesearchrc.json": {
        "maxFileSizeKb": ("max_file_bytes", lambda value: _count(value, unit=1024)),
        "batchSize": ("batch_size", _count),
        "customExcludes": ("exclude", _strings),
        "supportedExtensions": ("only_suffixes", _extensions),
    },
    ".slimdex.json": {
        "ignoreDirs": ("exclude", _folder_patterns),
        "extensions": ("search_suffixes", _extensions),
        "suffixes": ("search_suffixes", _suffixes),
        "exclude": ("exclude_parts", _path_parts),
        "maxFileBytes": ("max_file_bytes", _count),
    },
    "codepith.toml": {
        "profile": ("profile", _profile),
        "watch": ("watch", _switch),
        "pretty": ("pretty", _switch),
        "dedupe": ("dedupe", _switch),
        "exclude": ("exclude", _strings),
        "only_extensions": ("only_suffixes", _extensions),
        "search_suffixes": ("search_suffixes", _suffixes),
        "max_file_bytes": ("max_file_bytes", _count),
        "max_cards": ("max_cards", _count),
        "batch_size": ("batch_size", _count),
        "languages": ("languages", _languages),
        "encodings": ("encodings", _encodings),
    },
}
SETTINGS_FILES = tuple(_FILES)

_SHARED_VARIABLES: dict[str, _Key] = {
    "WATCH": ("watch", _switch),
    "PROFILE": ("profile", _profile),
    "TERSE": ("pretty", _opposite),
    "PRETTY": ("pretty", _switch),
    "NO_DEDUPE": ("dedupe", _opposite),
    "ROOT": ("", str),  # Read where the root is found.
    "PARSER": ("", str),  # Accepted. tree-sitter is always used.
}
_VARIABLES: dict[str, _Key] = {
    **{
        f"{prefix}_{name}": key
        for prefix in ("SLIMDEX", "CODEPITH")
        for name, key in _SHARED_VARIABLES.items()
    },
    "CODEPITH_MODEL": ("model", str),
    "CODEPITH_STORE": ("store", str),
    "CODEPITH_FACT_CACHE_MB": ("fact_cache_bytes", _megabytes),
    "CODEPITH_CACHE_DIR": ("", str),
    "CODEPITH_DATA_DIR": ("", str),
}
_USER_ONLY_KEYS = ("model", "store", "root", "cache_dir", "data_dir", "fact_cache_mb")


def load_settings(root: Path, environ: Mapping[str, str]) -> Settings:
    """Never fails: whatever cannot be used becomes a warning."""
    merger = _Merger()
    variables = {name: value.strip() for name in _VARIABLES if (value := environ.get(name, "")).strip()}
    if any(name.startswith("SLIMDEX_") for name in variables) or any(
        os.path.lexists(root / name) for name in _PREDECESSOR_FILES
    ):
        merger.values["profile"] = "full"  # Their users expect to see every tool.
    for name, keys in _FILES.items():
        if os.path.lexists(root / name):
            try:
                merger.add(name, _read_table(root, name), keys)
            except (OSError, ValueError, RecursionError, NotText) as error:
                reason = error.strerror if isinstance(error, OSError) else error
                merger.warnings.append(f"{name} was not used: {reason}")
    if variables:
        merger.add("environment", variables, _VARIABLES)
    return Settings(**merger.values, sources=tuple(merger.sources), warnings=tuple(merger.warnings))


def _read_table(root: Path, name: str) -> dict[str, object]:
    target = Path(os.path.realpath(root / name))
    if not target.is_relative_to(root):
        raise ValueError("it links to a file outside the root")
    text = decode(read_regular(target, _MAX_SETTINGS_BYTES)).text.decode()
    language = "TOML" if name.endswith(".toml") else "JSON"
    try:
        if language == "TOML":
            import tomllib

            return tomllib.loads(text)
        import json

        table = json.loads(text)
    except ValueError as error:
        raise ValueError(f"invalid {language}: {error}") from None
    if not isinstance(table, dict):
        raise ValueError("it must hold one JSON object")
    return table


class _Merger:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.sources: list[str] = []
        self.warnings: list[str] = []

    def add(self, source: str, table: Mapping[str, object], keys: Mapping[str, _Key]) -> None:
        used = []
        for key, value in table.items():
            if key in keys:
                field, read = keys[key]
                try:
                    self._merge(field, read(value))
                    used.append(key)
                except _Invalid as expected:
                    self.warnings.append(f"{source}: {key} must be {expected}, not {value!r:.60}; ignored")
            elif key.lower() in _USER_ONLY_KEYS:
                advice = f"set CODEPITH_{key.upper()} instead"
                self.warnings.append(f"{source}: a repository's files cannot set {key}; {advice}")
            elif key != "$schema":
                self.warnings.append(f"{source}: unknown key {key!r:.60}; the keys are {', '.join(keys)}")
        self.sources.append(f"{source}: {', '.join(used) or 'nothing set'}")

    def _merge(self, field: str, value: Any) -> None:
        if field == "max_file_bytes":
            value = min(value, self.values.get(field, value))
        elif isinstance(value, tuple):
            value = self.values.get(field, ()) + value
        if field:
            self.values[field] = value
