"""JavaScript and TypeScript: relative paths, `tsconfig.json` paths, and the packages of a workspace."""

import json
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from codepith.graph.modules.lookup import Found, ModuleLookup, Tree, ancestors, joined, nearest

_EXTENSIONS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".vue", ".svelte")
_COMPILED = re.compile(r"(?:\.d)?\.[cm]?[jt]sx?$")
_BUILD_FOLDER = re.compile(r"^(?:\./)?(?:dist|build|lib|out|es|esm|cjs)/(?:(?:esm?|cjs|types|src)/)?")
_JSON_EXTRAS = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_TRAILING_COMMA = re.compile(r'("(?:\\.|[^"\\])*")|,(?=\s*[}\]])')
MAX_CONFIGS = 12  # In one chain of `extends` and `references`.


class Lookup(ModuleLookup):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._parsed: dict[str, dict[str, Any]] = {}

    def search(self, spelling: str, importer: str) -> Found:
        for candidate in self._candidates(spelling.partition("?")[0], importer):
            if path := self._file(candidate):
                return Found((path,))
        return Found()

    def _candidates(self, spelling: str, importer: str) -> Iterator[str]:
        if spelling.startswith("."):
            base = joined(importer, f"../{spelling}")
            if not spelling.endswith(("/", ".")):
                yield base
            if (manifest := joined(base, "package.json")) in self.tree:
                yield from self._entries(manifest, ".")
            yield joined(base, "index")
            return
        yield from self._mapped(spelling, importer)
        manifests = [
            path for folder in ancestors(importer) if (path := joined(folder, "package.json")) in self.tree
        ]
        home = posixpath.dirname(manifests[0]) if manifests else ""
        if spelling.startswith("#") and manifests:
            yield from (
                joined(home, each) for each in _matches(self._json(manifests[0]).get("imports"), spelling)
            )
        steps = spelling.split("/")
        length = 2 if spelling.startswith("@") else 1
        if packages := self._packages.get("/".join(steps[:length])):
            yield from self._entries(nearest(packages, importer), "/".join([".", *steps[length:]]))
        if steps[0] in ("@", "~"):
            # Bundlers set these aliases in code, which is never run here.
            yield from (joined(home, "/".join([top, *steps[1:]])) for top in ("src", "."))

    def _file(self, base: str) -> str | None:
        stem = _COMPILED.sub("", base)
        # An import names the compiled file, so the source beside it comes first.
        sources = [
            stem + each for each in _EXTENSIONS if stem != base and each in (".ts", ".tsx", ".mts", ".cts")
        ]
        if base.endswith(".js") and base in self.tree:
            sources = []
        indexes = [joined(base, "index" + each) for each in _EXTENSIONS]
        candidates = [*sources, base, *(stem + each for each in _EXTENSIONS), *indexes]
        return next((path for path in candidates if path in self.tree), None)

    def _mapped(self, spelling: str, importer: str) -> Iterator[str]:
        names = ("tsconfig.json", "jsconfig.json")
        configs = [
            path
            for folder in ancestors(importer)
            for name in names
            if (path := joined(folder, name)) in self.tree
        ]
        chain = self._chain(configs[0]) if configs else []
        options = [
            (posixpath.dirname(path), _table(self._json(path).get("compilerOptions"))) for path in chain
        ]
        bases = [
            joined(folder, each["baseUrl"])
            for folder, each in options
            if isinstance(each.get("baseUrl"), str)
        ]
        for folder, each in options:
            yield from (
                joined(bases[0] if bases else folder, path) for path in _matches(each.get("paths"), spelling)
            )
        yield from (joined(base, spelling) for base in bases[:1])

    def _chain(self, config: str) -> list[str]:
        chain = [config]
        for path in chain:
            settings = self._json(path)
            for other in (*_strings(settings.get("extends")), *_strings(settings.get("references"))):
                base = joined(path, f"../{other}")
                steps = other.split("/")
                length = 2 if other.startswith("@") else 1
                for manifest in self._packages.get("/".join(steps[:length]), ())[:1]:
                    base = joined(manifest, "/".join(["..", *steps[length:]]))
                candidates = (base, f"{base}.json", joined(base, "tsconfig.json"))
                found = next((each for each in candidates if each in self.tree), None)
                if found and found not in chain and len(chain) < MAX_CONFIGS:
                    chain.append(found)
        return chain

    def _entries(self, manifest: str, subpath: str) -> Iterator[str]:
        """Where a package's entry point may be. What it publishes is often built, so sources are tried too."""
        settings, folder = self._json(manifest), posixpath.dirname(manifest)
        exports = settings.get("exports")
        if not any(key.startswith(".") for key in _table(exports)):
            exports = {".": exports}
        targets = list(_matches(exports, subpath))
        if subpath == ".":
            targets += _strings([settings.get(key) for key in ("source", "module", "main", "types")])
        targets.append(subpath if subpath != "." else "index")
        # Declarations say less than the code that they describe.
        targets.sort(key=lambda each: bool(re.search(r"\.d\.[cm]?ts$", each)))
        for target in targets:
            yield joined(folder, target)
            yield joined(folder, "src/" + _BUILD_FOLDER.sub("", target))

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        # Projects that generate stub manifests ignore them all, the real one too.
        likely = [joined(path, "../package.json") for path in self.tree.named("tsconfig.json")]
        for path in dict.fromkeys([*self.tree.named("package.json"), *likely]):
            if isinstance(name := self._json(path).get("name"), str):
                found.setdefault(name, []).append(path)
        return found

    def _json(self, path: str) -> dict[str, Any]:
        if path not in self._parsed:
            text = _TRAILING_COMMA.sub(_string, _JSON_EXTRAS.sub(_string, self.tree.read(path)))
            try:
                self._parsed[path] = _table(json.loads(text))
            except (ValueError, RecursionError):
                self._parsed[path] = {}  # Half written, so it maps nothing yet.
        return self._parsed[path]


def _string(match: re.Match[str]) -> str:
    return match[1] or ""


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _strings(value: object) -> list[str]:
    """Every string in a setting, however it nests conditions and fallbacks."""
    if isinstance(value, str):
        return [value]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [each for item in items for each in _strings(item)]


def _matches(mapping: object, key: str) -> Iterator[str]:
    """The targets of each pattern that fits, the most exact pattern first."""
    table = _table(mapping)
    for pattern in sorted(table, key=lambda each: ("*" in each, -each.find("*"))):
        before, star, after = pattern.partition("*")
        if pattern == key or (star and key.startswith(before) and key[len(before) :].endswith(after)):
            middle = key[len(before) : len(key) - len(after)]
            yield from (each.replace("*", middle) for each in _strings(table[pattern]))
