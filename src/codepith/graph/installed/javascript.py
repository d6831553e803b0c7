"""JavaScript and TypeScript: `node_modules`, read for its declarations as the compiler would, or for its source."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from codepith.graph.installed.installation import Installation, Package, folders_above, real, text_of
from codepith.graph.modules.javascript.packages import split_specifier
from codepith.graph.modules.javascript.settings import strings
from codepith.graph.modules.lookup import Found, table

_SCRIPT_ENDING = re.compile(r"(?:\.d)?\.([cm]?)[jt]sx?$")


class JavaScript(Installation):
    """Finds declarations, and falls back on source for a package that has none."""

    advice = "node_modules, beside the code or above it"
    suffixes = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")

    def find(self, spelling: str, importer: str) -> Found | None:
        kinds = (False,) if self.wants_source else (True, False)
        return next(filter(None, (self._find(spelling, importer, declared) for declared in kinds)), None)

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
                block = re.search(r"declare module ['\"]([^'\"]+)", text_of(found.paths[0]))
                return found._replace(inside=[block[1]] if block else [])
        return None

    def _installed(self, name: str, importer: str) -> tuple[Package, dict[str, Any]] | None:
        for above in folders_above(importer):
            folder = real(f"{above}/node_modules/{name}")
            # A link to anywhere else is a workspace's own package, or no installer's doing.
            if "/node_modules/" in folder and (text := text_of(f"{folder}/package.json")):
                try:
                    manifest = table(json.loads(text))
                except (ValueError, RecursionError):
                    manifest = {}
                return Package(name, "".join(strings(manifest.get("version"))), folder), manifest
        return None


def _entries(manifest: dict[str, Any], subpath: str, declared: bool) -> Iterator[str]:
    exports = manifest.get("exports")
    by_subpath = exports if any(key.startswith(".") for key in table(exports)) else {".": exports}
    conditions = (
        ("types", "import", "require", "node", "default") if declared else ("import", "require", "default")
    )
    for pattern, target in sorted(
        table(by_subpath).items(), key=lambda item: ("*" in item[0], -len(item[0]))
    ):
        if fit := re.fullmatch(re.escape(pattern).replace(r"\*", "(.*)", 1), subpath):
            yield from (each.replace("*", "".join(fit.groups())) for each in _allowed(target, conditions))
    if subpath == ".":
        keys = ("types", "typings", "main", "module") if declared else ("module", "main")
        yield from strings([manifest.get(key) for key in keys])
    yield subpath


def _allowed(target: object, conditions: tuple[str, ...]) -> list[str]:
    if isinstance(target, dict):
        return [each for key in conditions for each in _allowed(target.get(key), conditions)]
    return strings(target)


def _files_for(base: str, declared: bool) -> Iterator[str]:
    """An import names the compiled file, a folder, or a file without its ending."""
    ending = _SCRIPT_ENDING.search(base)
    stem, kind = (base[: ending.start()], ending[1]) if ending else (base, "")
    endings = (f".d.{kind}ts", f".{kind}ts", ".tsx") if declared else (f".{kind}js", ".mjs", ".cjs", ".jsx")
    for each in (stem, base, f"{base}/index"):
        yield from (each + ending for ending in endings)
