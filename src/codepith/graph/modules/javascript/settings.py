"""The JSON of `tsconfig.json` and `package.json`, read loosely: any value may be missing or of the wrong type."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from codepith.graph.modules.lookup import Tree, table
from codepith.workspace.patterns import Patterns

_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_TRAILING_COMMA = re.compile(r'("(?:\\.|[^"\\])*")|,(?=\s*[}\]])')


class JsonFiles(dict[str, dict[str, Any]]):
    """By path, each parsed on first use. One that is missing or half written is empty."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def __missing__(self, path: str) -> dict[str, Any]:
        self[path] = parse_json(self._tree.read(path))
        return self[path]


def parse_json(text: str) -> dict[str, Any]:
    """With comments and trailing commas. Empty if it is no table."""
    try:
        return table(json.loads(_TRAILING_COMMA.sub(_string, _COMMENT.sub(_string, text))))
    except (ValueError, RecursionError):
        return {}


def _string(match: re.Match[str]) -> str:
    return match[1] or ""


def strings(value: object, conditions: Sequence[str] = ()) -> list[str]:
    """Every string in a setting, however it nests conditions and fallbacks. Or those of some conditions, in turn."""
    if isinstance(value, str):
        return [value]
    if conditions and isinstance(value, dict):
        value = [value.get(each) for each in conditions]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [each for item in items for each in strings(item, conditions)]


def targets(mapping: object, key: str, conditions: Sequence[str] = ()) -> list[str]:
    """What the most exact pattern that fits maps the key to: `@/*` to `src/*` gives `src/cart` for `@/cart`."""
    patterns = table(mapping)
    if not (pattern := best_pattern(patterns, key)):
        return []
    before, _, after = pattern.partition("*")
    middle = key[len(before) : len(key) - len(after)]
    return [each.replace("*", middle) for each in strings(patterns[pattern], conditions)]


def best_pattern(patterns: Iterable[str], key: str) -> str:
    """The most exact that fits, or "". A pattern may hold one `*`."""
    for pattern in sorted(patterns, key=lambda each: ("*" in each, -each.find("*"), -len(each))):
        before, star, after = pattern.partition("*")
        if pattern == key or (star and key.startswith(before) and key[len(before) :].endswith(after)):
            return pattern
    return ""


def exported(manifest: dict[str, Any], subpath: str, conditions: Sequence[str] = ()) -> list[str]:
    """The files that a package's `exports` gives for a subpath, such as `.` or `./cart`."""
    exports = manifest.get("exports")
    has_subpaths = any(key.startswith(".") for key in table(exports))
    return targets(exports if has_subpaths else {".": exports}, subpath, conditions)


def matches_any(globs: Iterable[str], paths: Iterable[str]) -> bool:
    """Both start at the project's root."""
    patterns = _compiled(tuple(globs))
    return any(patterns.match(path, "", is_folder=False) for path in paths)


@lru_cache(1024)
def _compiled(globs: tuple[str, ...]) -> Patterns:
    return Patterns("\n".join(f"/{each or '**'}" for each in globs), ignore_case=False)
