"""Turns a tool's result into plain values: what `--json` prints and `Result.data` holds."""

import dataclasses
from collections.abc import Mapping, Set
from enum import Enum
from pathlib import PurePath
from typing import Any

from codepith.model import File, Symbol

_SYMBOL_FIELDS = (
    "path",
    "name",
    "qualified",
    "kind",
    "line",
    "column",
    "start_line",
    "end_line",
    "signature",
)


def plain(value: Any) -> Any:
    """Fields whose names start with `_` are for rendering alone, and are left out."""
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name.lower()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Symbol):
        return {name: getattr(value, name) for name in _SYMBOL_FIELDS}
    if isinstance(value, File):
        return value.path
    if isinstance(value, PurePath):
        return str(value)
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return {name: plain(getattr(value, name)) for name in names if not name.startswith("_")}
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, Set):
        return sorted(map(plain, value))
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    raise TypeError(f"A tool's result holds a {type(value).__name__}, which has no plain form.")
