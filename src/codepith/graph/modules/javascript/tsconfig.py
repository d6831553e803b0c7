"""TypeScript projects: which `tsconfig.json` a file belongs to, and what that maps an import to."""

import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple

from codepith.graph.modules.javascript.packages import Packages, split_specifier
from codepith.graph.modules.javascript.settings import JsonFiles, matches_any, strings, targets
from codepith.graph.modules.lookup import Tree, ancestors, joined, table

MAX_CONFIGS = 200  # That one config extends, or refers to.
_NAMES = ("tsconfig.json", "jsconfig.json")
_FILE_KEYS = ("files", "include", "exclude")
_OWN_FOLDER = "${configDir}"


class _Setting(NamedTuple):
    value: Any
    folder: str  # Of the file that has it. Its relative paths start there.


class Config:
    """One config, laid over those that it extends."""

    def __init__(self, path: str, settings: dict[str, _Setting]) -> None:
        self.folder, self._settings = posixpath.dirname(path), settings

    def has(self, option: str) -> bool:
        """Whether a compiler option is turned on."""
        return option in self._settings and self._settings[option].value is True

    def includes(self, path: str) -> bool:
        if path in self._paths("files"):
            return True
        is_listed = "files" in self._settings or "include" in self._settings
        included, places = self._paths("include") if is_listed else [self.folder], [path, *ancestors(path)]
        return matches_any(included, places) and not matches_any(self._paths("exclude"), places)

    def mapped(self, specifier: str) -> list[str]:
        """The candidates that `paths` gives, or else `baseUrl`."""
        bases, paths = self._paths("baseUrl"), self._settings.get("paths")
        if paths and (found := targets(paths.value, specifier)):
            return [self._located(each, bases[0] if bases else paths.folder) for each in found]
        return [joined(base, specifier) for base in bases]

    def merged_with(self, path: str) -> Iterator[str]:
        """The same place in each folder that `rootDirs` treats as one with the path's."""
        roots = self._paths("rootDirs")
        for own in roots:
            if (rest := _below(own, path)) is not None:
                yield from (joined(root, rest) for root in roots)

    def sources_of(self, built: str) -> Iterator[str]:
        """Where the source of a compiled file may be: `src/cart.js` for `dist/cart.js`."""
        for output in (*self._paths("outDir"), *self._paths("declarationDir")):
            if (rest := _below(output, built)) is not None:
                roots = self._paths("rootDir") or [joined(self.folder, "src"), self.folder]
                yield from (joined(root, rest) for root in roots)

    def _paths(self, key: str) -> list[str]:
        setting = self._settings.get(key)
        return [self._located(each, setting.folder) for each in strings(setting.value)] if setting else []

    def _located(self, path: str, folder: str) -> str:
        if path.startswith(_OWN_FOLDER):
            return joined(self.folder, f".{path.removeprefix(_OWN_FOLDER)}")
        return joined(folder, path)


class Configs:
    def __init__(self, tree: Tree, json: JsonFiles, packages: Packages) -> None:
        self._tree, self._json, self._packages = tree, json, packages
        self._projects: dict[str, list[Config]] = {}
        self._of_file: dict[str, tuple[Config, ...]] = {}

    def of(self, path: str) -> tuple[Config, ...]:
        """The config that includes the file. For one that none does, as is usual for tests, all the nearest."""
        if path not in self._of_file:
            levels = list(filter(None, map(self.in_folder, ancestors(path))))
            including = (each for level in levels for each in level if each.includes(path))
            own = next(including, None)
            self._of_file[path] = (own,) if own else tuple(levels[0]) if levels else ()
        return self._of_file[path]

    def in_folder(self, folder: str) -> list[Config]:
        """The projects that the folder's config refers to, which claim a file first, then that config."""
        if folder not in self._projects:
            paths = [path for name in _NAMES if (path := joined(folder, name)) in self._tree][:1]
            for path in paths:
                for reference in strings(self._json[path].get("references")):
                    other = joined(path, f"../{reference}")
                    other = other if other.endswith(".json") else joined(other, _NAMES[0])
                    if other not in paths and len(paths) < MAX_CONFIGS and self._json[other]:
                        paths.append(other)
            ordered = [*paths[1:], *paths[:1]]
            self._projects[folder] = [Config(path, self._settings(path)) for path in ordered]
        return self._projects[folder]

    def _settings(self, config: str) -> dict[str, _Setting]:
        """A config's own keys win, then those of the last that it extends."""
        found: dict[str, _Setting] = {}
        pending, seen = [config], set[str]()
        while pending and len(seen) < MAX_CONFIGS:
            if (path := pending.pop()) in seen:
                continue
            seen.add(path)
            json = self._json[path]
            own = table(json.get("compilerOptions")) | {key: json[key] for key in _FILE_KEYS if key in json}
            for key, value in own.items():
                found.setdefault(key, _Setting(value, posixpath.dirname(path)))
            pending += filter(None, (self._extended(each, path) for each in strings(json.get("extends"))))
        return found

    def _extended(self, specifier: str, config: str) -> str | None:
        if specifier.startswith("."):
            bases = [joined(config, f"../{specifier}")]
        else:
            name, subpath = split_specifier(specifier)
            bases = [joined(each, f"../{subpath}") for each in self._packages.named(name, config).paths]
        paths = (path for base in bases for path in (base, f"{base}.json", joined(base, _NAMES[0])))
        return next((path for path in paths if path.endswith(".json") and self._json[path]), None)


def _below(folder: str, path: str) -> str | None:
    """The path as seen from a folder that holds it."""
    if not folder:
        return path
    return path[len(folder) + 1 :] if f"{path}/".startswith(f"{folder}/") else None
