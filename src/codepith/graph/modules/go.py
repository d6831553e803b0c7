"""Go: a package is a folder, and `go.mod` gives folders their import paths."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from codepith.graph.modules.lookup import (
    LIBRARY,
    UNFOUND,
    Found,
    ModuleLookup,
    Tree,
    ancestors,
    joined,
    nearest,
)

_MODULE = re.compile(r'(?m)^\s*module\s+"?([^\s"]+)')
_REPLACEMENT = re.compile(
    r'(?m)^\s*(?:replace\s+)?"?([^\s"/][^\s"]*)"?(?:[ \t]+v\S+)?[ \t]*=>[ \t]*"?([^\s"]+)'
    r'"?(?:[ \t]+(v[^\s/]+))?'
)
_USE = re.compile(r'(?m)^\s*(?:use\s+)?"?([\w.][^\s"]*)"?[ \t]*(?://.*)?$')


class Replacement(NamedTuple):
    module: str
    target: str  # Another module, or a folder.
    version: str  # Empty for a folder.


def replacements(manifest: str) -> list[Replacement]:
    """The `replace` directives of a `go.mod` or `go.work`."""
    return [Replacement(*each) for each in _REPLACEMENT.findall(manifest)]


class Lookup(ModuleLookup):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._links: dict[tuple[str, str], dict[str, str]] = {}

    def search(self, spelling: str, importer: str) -> Found:
        if spelling.startswith("."):
            return self._package(joined(importer, f"../{spelling}"))
        steps, linked = spelling.split("/"), self._linked(importer)
        prefixes = [("/".join(steps[:end]), "/".join(steps[end:])) for end in range(len(steps), 0, -1)]
        for module, rest in prefixes:
            if module in linked:
                return self._package(joined(linked[module], rest))
            if manifests := self._modules.get(module):
                # Nothing links it, so the build takes a published version, which may differ.
                return self._package(joined(nearest(manifests, importer), f"../{rest}"), is_proved=False)
        if linked or len(steps) == 1:
            return LIBRARY
        # With no go.mod, the longest ending that is a folder.
        endings = ("/".join(steps[start:]) for start in range(1 if "." in steps[0] else 0, len(steps)))
        folder = next((each for each in endings if each in self.tree.folders), None)
        return LIBRARY if folder is None else self._package(folder, is_proved=False)

    def _package(self, folder: str, is_proved: bool = True) -> Found:
        paths = [each for each in self.tree.in_folder(folder) if each.endswith(".go")]
        paths = [each for each in paths if not each.endswith("_test.go")]
        return Found(paths, f"/{folder}", is_proved) if paths else UNFOUND

    def _linked(self, importer: str) -> dict[str, str]:
        """By module path, the folders that a build of this file uses: its own, its workspace's, and replacements."""
        own, work = (self._nearest_named(name, importer) for name in ("go.mod", "go.work"))
        if (own, work) not in self._links:
            used = (
                [joined(work, f"../{each}/go.mod") for each in _USE.findall(self.tree.read(work))]
                if work
                else []
            )
            manifests = used if own in used else [own] if own else []
            found = self._links[own, work] = {}
            for path in (*manifests, work) if own in used else manifests:
                for module, target, _ in replacements(self.tree.read(path)):
                    if target.startswith("."):
                        found[module] = joined(path, f"../{target}")
            for module, paths in self._modules.items():
                found.update((module, joined(path, "..")) for path in paths if path in manifests)
        return self._links[own, work]

    def _nearest_named(self, filename: str, importer: str) -> str:
        paths = (joined(folder, filename) for folder in ancestors(importer))
        return next((path for path in paths if path in self.tree), "")

    @cached_property
    def _modules(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.tree.named("go.mod"):
            if match := _MODULE.search(self.tree.read(path)):
                found.setdefault(match[1], []).append(path)
        return found

    def namespace_of(self, path: str, package: str) -> str:
        is_external_test = package.endswith("_test") and path.endswith("_test.go")
        return "/" + path.rpartition("/")[0] + (" test" if is_external_test else "")

    def importing_names(self, path: str) -> Collection[str]:
        """A file depends on the files whose names it uses, not on their whole package."""
        return ()
