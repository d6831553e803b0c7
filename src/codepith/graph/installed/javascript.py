"""JavaScript and TypeScript: `node_modules`, read for its declarations as the compiler would, or for its source."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from codepith.graph.installed.installation import (
    Installation,
    Package,
    folders_above,
    is_above,
    real,
    text_of,
)
from codepith.graph.modules.javascript.packages import split_specifier
from codepith.graph.modules.javascript.settings import JsonFiles, best_pattern, exported, parse_json, strings
from codepith.graph.modules.lookup import Found, table

_MOST_GLOBAL_FILES = 300
_REFERENCE = re.compile(r"""(?m)^/// *<reference (path|types)=["']([^"']+)""")
_MODULE_BLOCK = re.compile(r"""(?m)^declare module ["']([^"']+)""")
_CONFIG = re.compile(r"(?:^|/)[tj]sconfig[^/]*\.json$")
_SCRIPT_ENDING = re.compile(r"(?:\.d)?\.([cm]?)[jt]sx?$")


class JavaScript(Installation):
    """Finds declarations, and falls back on source for a package that has none."""

    advice = "node_modules, beside the code or above it"
    suffixes = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")

    def find(self, spelling: str, importer: str) -> Found | None:
        if self.wants_source:
            return self._find(spelling, importer, declared=False)
        return (
            self._find(spelling, importer, declared=True)
            or self._find(spelling, importer, declared=False)
            or self._block_for(spelling, importer)
        )

    def has_libraries(self, importer: str) -> bool:
        return is_above(importer, "node_modules")

    def files_extending(self, path: str) -> list[str]:
        """Those that it names by `/// <reference`."""
        return self._referenced(text_of(path), path)

    def _referenced(self, text: str, path: str) -> list[str]:
        spellings = (f"./{name}" if kind == "path" else name for kind, name in _REFERENCE.findall(text))
        return self._declarations(spellings, path)

    def _declarations(self, spellings: Iterable[str], importer: str) -> list[str]:
        modules = (self._find(each, importer, declared=True) for each in spellings)
        return [found.paths[0] for found in modules if found]

    def _block_for(self, spelling: str, importer: str) -> Found | None:
        """The `declare module "*.svg" {…}` or `declare module "virtual:pwa" {…}` that stands for what is no script."""
        if importer in self.packages or not self.has_libraries(importer):
            return None
        pattern = best_pattern(self._global_blocks, spelling)
        return self._global_blocks[pattern] if pattern else None

    @cached_property
    def _global_blocks(self) -> dict[str, Found]:
        """By name, those of the libraries that the project's configs and declaration files bring in."""
        view, configs, paths = self.project.view, JsonFiles(self.project), []
        for path, file in view.files.items():
            if path.endswith(".d.ts"):
                paths += self._referenced(view.text(file).decode(), f"{self.root}/{path}")
            elif path.endswith(".json") and _CONFIG.search(path):
                names = strings(table(configs[path].get("compilerOptions")).get("types"))
                paths += self._declarations(names, f"{self.root}/{path}")
        blocks: dict[str, Found] = {}
        paths = list(dict.fromkeys(paths))
        for path in islice(paths, _MOST_GLOBAL_FILES):  # The list grows as it is read.
            text = text_of(path)
            paths += [each for each in self._referenced(text, path) if each not in paths]
            for name in _MODULE_BLOCK.findall(text):
                if not name.startswith("."):  # That adds to a module.
                    blocks.setdefault(name, Found((path,), inside=(name,)))
        return blocks

    def _find(self, spelling: str, importer: str, declared: bool) -> Found | None:
        if spelling.startswith("."):
            base = posixpath.normpath(f"{importer}/../{spelling}")
            package = self.packages.get(importer)
            return package and self.first_of(package, _files_for(base, declared))
        name, subpath = split_specifier(spelling.removeprefix("node:"))
        types = "@types/" + name.lstrip("@").replace("/", "__")
        for each in (name, types) if declared else (name,):
            if installed := self._installed(each, importer):
                package, manifest = installed
                bases = (f"{package.folder}/{entry}" for entry in _entries(manifest, subpath, declared))
                if found := self.first_of(package, (path for x in bases for path in _files_for(x, declared))):
                    return found
        if declared and (installed := self._installed("@types/node", importer)):
            module = spelling.removeprefix("node:")
            if found := self.first_of(installed[0], [f"{installed[0].folder}/{module}.d.ts"]):
                # Such a file declares the module in a block, under one of its two names.
                block = _MODULE_BLOCK.search(text_of(found.paths[0]))
                return found._replace(inside=[block[1]] if block else [])
        return None

    def _installed(self, name: str, importer: str) -> tuple[Package, dict[str, Any]] | None:
        for above in folders_above(importer):
            folder = real(f"{above}/node_modules/{name}")
            # A link to anywhere else is a workspace's own package, or no installer's doing.
            if "/node_modules/" in folder and (text := text_of(f"{folder}/package.json")):
                manifest = parse_json(text)
                return Package(name, "".join(strings(manifest.get("version"))), folder), manifest
        return None


def _entries(manifest: dict[str, Any], subpath: str, declared: bool) -> Iterator[str]:
    conditions = (
        ("types", "import", "node", "default", "require") if declared else ("import", "default", "require")
    )
    yield from exported(manifest, subpath, conditions)
    if subpath == ".":
        keys = ("types", "typings", "main", "module") if declared else ("module", "main")
        yield from strings([manifest.get(key) for key in keys])
    yield subpath


def _files_for(base: str, declared: bool) -> Iterator[str]:
    """An import names the compiled file, a folder, or a file without its ending."""
    ending = _SCRIPT_ENDING.search(base)
    stem, kind = (base[: ending.start()], ending[1]) if ending else (base, "")
    endings = (f".d.{kind}ts", f".{kind}ts", ".tsx") if declared else (f".{kind}js", ".mjs", ".cjs", ".jsx")
    for each in (stem, base, f"{base}/index"):
        yield from (each + ending for ending in endings)
