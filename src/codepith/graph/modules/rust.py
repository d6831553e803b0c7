"""Rust: a module is a file, found by `mod` from the crate's root. A crate is named in its `Cargo.toml`."""

import posixpath
import re
from functools import cached_property

from codepith.graph.modules.lookup import Found, ModuleLookup, ancestors, joined, nearest

_ROOT_FILES = ("lib.rs", "main.rs")
# Each file in one of these folders is a crate of its own, unless the manifest turns this switch off.
_TARGET_FOLDERS = {
    "tests": "autotests",
    "examples": "autoexamples",
    "benches": "autobenches",
    "src/bin": "autobins",
}
_TARGET_PATH = re.compile(r"""(?m)^path\s*=\s*["']([^"']+\.rs)["']""")


class Lookup(ModuleLookup):
    def viewpoint(self, importer: str) -> str:
        return importer

    def search(self, spelling: str, importer: str) -> Found:
        name = spelling.removeprefix("self::")
        path = self._root(importer) if name == "crate" else self.submodule(importer, name, is_declared=True)
        return Found((path,)) if path else self.ambient(name, importer)

    def submodule(self, module: str, name: str, is_declared: bool = False) -> str | None:
        """A child counts only where `mod` declares it, since its parent may use the name for something else."""
        if name == "super":
            return self._parent(module)
        if not is_declared:
            return None
        folder = posixpath.dirname(module) if self._owns_folder(module) else module.removesuffix(".rs")
        return self._first(joined(folder, f"{name}.rs"), joined(folder, f"{name}/mod.rs"))

    def ambient(self, name: str, importer: str) -> Found:
        roots = self._crates.get(name)
        return Found((nearest(roots, importer),)) if roots else Found()

    def _first(self, *paths: str) -> str | None:
        return next((path for path in paths if path in self.tree), None)

    def _is_root(self, path: str) -> bool:
        folder, filename = posixpath.split(path)
        if filename in _ROOT_FILES or joined(folder, "Cargo.toml") in self.tree:
            return True
        if path in self._declared_roots:
            return True
        for ending, switch in _TARGET_FOLDERS.items():
            manifest = f"{folder.removesuffix(ending)}Cargo.toml"
            if f"/{folder}".endswith(f"/{ending}") and manifest in self.tree:
                return not re.search(rf"(?m)^{switch}\s*=\s*false", self.tree.read(manifest))
        return False

    @cached_property
    def _declared_roots(self) -> list[str]:
        """The files that a manifest gives as a target's `path`."""
        return [
            joined(posixpath.dirname(manifest), path)
            for manifest in self.tree.named("Cargo.toml")
            for path in _TARGET_PATH.findall(self.tree.read(manifest))
        ]

    def _roots_in(self, folder: str) -> list[str]:
        declared = [path for path in self._declared_roots if posixpath.dirname(path) == folder]
        return [*(joined(folder, name) for name in _ROOT_FILES), *declared]

    def _owns_folder(self, path: str) -> bool:
        return posixpath.basename(path) == "mod.rs" or self._is_root(path)

    def _parent(self, path: str) -> str | None:
        if self._is_root(path):
            return None
        own = posixpath.dirname(path) if self._owns_folder(path) else path
        folder = posixpath.dirname(own)
        return self._first(joined(folder, "mod.rs"), *self._roots_in(folder), f"{folder}.rs")

    def _root(self, path: str) -> str | None:
        if self._is_root(path):
            return path
        return self._first(*(root for folder in ancestors(path) for root in self._roots_in(folder)))

    @cached_property
    def _crates(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for manifest in self.tree.named("Cargo.toml"):
            text = self.tree.read(manifest)
            name = _setting(text, "lib", "name") or _setting(text, "package", "name")
            root = joined(posixpath.dirname(manifest), _setting(text, "lib", "path") or "src/lib.rs")
            if name and root in self.tree:
                found.setdefault(name.replace("-", "_"), []).append(root)
        return found


def _setting(manifest: str, table: str, key: str) -> str:
    """Read with a pattern, so that a manifest that is being edited still names its crate."""
    match = re.search(rf"""(?m)^\[{table}\].*\n(?:(?!\[).*\n)*?{key}\s*=\s*["']([^"']+)""", manifest)
    return match[1] if match else ""
