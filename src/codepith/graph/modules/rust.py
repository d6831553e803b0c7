"""Rust: a module is a file, found by `mod` from the crate's root. A crate is named in its `Cargo.toml`.

The spelling of `mod inner;` has the blocks around it, as in `outer::inner`. Under `#[path]`, it ends in that path.
"""

import posixpath
import tomllib
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from codepith.facts.records import module_key
from codepith.graph.modules.lookup import (
    LIBRARY,
    UNFOUND,
    Found,
    ModuleLookup,
    Tree,
    ancestors,
    joined,
    nearest,
    table,
)

_MANIFEST = "Cargo.toml"
_ROOT_FILES = ("lib.rs", "main.rs")
_TARGET_KINDS = ("lib", "bin", "test", "example", "bench")
# Each file in one of these folders is a crate of its own, unless the manifest turns this switch off.
_TARGET_FOLDERS = {
    "tests": "autotests",
    "examples": "autoexamples",
    "benches": "autobenches",
    "src/bin": "autobins",
}
_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies")


class _Parent(NamedTuple):
    path: str
    blocks: tuple[str, ...] = ()  # The inline modules around the `mod`.


class Lookup(ModuleLookup):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._manifests: dict[str, dict[str, Any]] = {}
        self._parents: dict[str, list[_Parent]] = {}
        self._dependencies: dict[str, dict[str, Found]] = {}

    def viewpoint(self, spelling: str, importer: str) -> str:
        return importer

    def search(self, spelling: str, importer: str) -> Found:
        name = spelling.removeprefix("self::")
        if name == "super":
            return self._super(importer)
        if name == "crate":
            return Found(roots) if (roots := self._roots(importer)) else UNFOUND
        if path := self._child(importer, name):
            return Found((path,))
        return self.ambient(name, importer) if name.isidentifier() else UNFOUND

    def submodule(self, module: str, name: str) -> Found | None:
        """A child counts only where `mod` declares it, since its parent may use the name for something else."""
        return self._super(module) if name == "super" else None

    # Modules.

    def _child(self, parent: str, spelling: str) -> str | None:
        *blocks, name = spelling.split("::")
        is_path = name.endswith(".rs")
        if is_path and not blocks:
            is_beside = True
        else:
            is_beside = self._owns_folder(parent) or (not is_path and parent in self._placed)
        base = "/".join([*blocks, name])
        base = joined(posixpath.dirname(parent) if is_beside else parent.removesuffix(".rs"), base)
        paths = [base] if is_path else [f"{base}.rs", f"{base}/mod.rs"]
        return next((path for path in paths if path in self.tree), None)

    def _owns_folder(self, path: str) -> bool:
        return posixpath.basename(path) == "mod.rs" or self._is_root(path)

    @cached_property
    def _placed(self) -> dict[str, list[_Parent]]:
        """The files that a `#[path]` names, with the modules that do."""
        found: dict[str, list[_Parent]] = {}
        for file in self.tree.view.files_using(module_key("rs")):
            for spelling in self.tree.imports(file.path) if file.path.endswith(".rs") else ():
                if spelling.endswith(".rs") and (path := self._child(file.path, spelling)):
                    found.setdefault(path, []).append(_Parent(file.path, tuple(spelling.split("::")[:-1])))
        return found

    def _parents_of(self, path: str) -> list[_Parent]:
        if path not in self._parents:
            declaring = [*self._placed.get(path, ()), *self._declaring(path)]
            self._parents[path] = list(dict.fromkeys(declaring)) or self._by_position(path)
        return self._parents[path]

    def _declaring(self, path: str) -> Iterator[_Parent]:
        name = posixpath.basename(path.removesuffix("/mod.rs").removesuffix(".rs"))
        above = set(ancestors(path))
        for file in self.tree.view.files_using(module_key(name)):
            if posixpath.dirname(file.path) in above and file.path.endswith(".rs") and file.path != path:
                for spelling in self.tree.imports(file.path):
                    *blocks, last = spelling.split("::")
                    if last == name and self._child(file.path, spelling) == path:
                        yield _Parent(file.path, tuple(blocks))

    def _by_position(self, path: str) -> list[_Parent]:
        """For a `mod` that is written in a macro's input, and so is not seen."""
        if self._is_root(path):
            return []
        folder = posixpath.dirname(path.removesuffix("/mod.rs"))
        roots = [each for each in self._declared_roots if posixpath.dirname(each) == folder]
        paths = [*(joined(folder, name) for name in ("mod.rs", *_ROOT_FILES)), *roots, f"{folder}.rs"]
        return [_Parent(each) for each in dict.fromkeys(paths) if each in self.tree and each != path]

    def _super(self, path: str) -> Found:
        parents = self._parents_of(path)
        alike = [each.path for each in parents if each.blocks == parents[0].blocks]
        return Found(alike, None, len(alike) == len(parents), parents[0].blocks) if parents else UNFOUND

    def _roots(self, path: str) -> list[str]:
        """A file that both `lib.rs` and `main.rs` declare is in two crates."""
        reached = [path]
        for each in reached:
            reached += {parent.path: None for parent in self._parents_of(each) if parent.path not in reached}
        return [each for each in reached if self._is_root(each) and not self._parents_of(each)]

    def _is_root(self, path: str) -> bool:
        folder, filename = posixpath.split(path)
        if filename in _ROOT_FILES or joined(folder, _MANIFEST) in self.tree or path in self._declared_roots:
            return True
        for ending, switch in _TARGET_FOLDERS.items():
            manifest = f"{folder.removesuffix(ending)}{_MANIFEST}"
            if f"/{folder}".endswith(f"/{ending}") and manifest in self.tree:
                return table(self._toml(manifest).get("package")).get(switch) is not False
        return False

    @cached_property
    def _declared_roots(self) -> list[str]:
        """The files that a manifest gives as a target's `path`."""
        found = []
        for manifest in self.tree.named(_MANIFEST):
            for targets in map(self._toml(manifest).get, _TARGET_KINDS):
                paths = (
                    _text(each, "path") for each in (targets if isinstance(targets, list) else [targets])
                )
                found += [joined(manifest, f"../{path}") for path in paths if path]
        return found

    # Crates.

    def ambient(self, name: str, importer: str) -> Found:
        above = [each for folder in ancestors(importer) if (each := joined(folder, _MANIFEST)) in self.tree]
        if above and above[0] not in self._dependencies:
            self._dependencies[above[0]] = self._crates_seen_by(above[0])
        if above and name in self._dependencies[above[0]]:
            return self._dependencies[above[0]][name]
        namesakes = self._by_name.get(name)
        return self._library(nearest(namesakes, importer))._replace(is_proved=False) if namesakes else LIBRARY

    def _crates_seen_by(self, manifest: str) -> dict[str, Found]:
        """Its dependencies and its own library, by the names that code has for them."""
        toml = self._toml(manifest)
        above = (joined(folder, _MANIFEST) for folder in ancestors(manifest))
        top = next(
            (each for each in above if each in self.tree and "workspace" in self._toml(each)), manifest
        )
        shared = table(table(self._toml(top).get("workspace")).get("dependencies"))
        patches = {
            k: v for each in table(self._toml(top).get("patch")).values() for k, v in table(each).items()
        }
        own = self._library(manifest)
        found = {self._name_of(manifest): own} if own.paths else {}
        for holder in (toml, *map(table, table(toml.get("target")).values())):
            for key, entry in (item for name in _SECTIONS for item in table(holder.get(name)).items()):
                home, entry = (top, shared.get(key)) if table(entry).get("workspace") else (manifest, entry)
                renamed, path = _text(entry, "package"), _text(entry, "path")
                if not path:
                    home, path = top, _text(patches.get(renamed or key), "path")
                other = joined(home, f"../{path}/{_MANIFEST}") if path else ""
                name = self._name_of(other) if other in self.tree and not renamed else key.replace("-", "_")
                found.setdefault(name, self._library(other) if other else LIBRARY)
        return found

    def _library(self, manifest: str) -> Found:
        if manifest not in self.tree:
            return UNFOUND
        root = joined(manifest, "../" + (_text(self._toml(manifest).get("lib"), "path") or "src/lib.rs"))
        return Found((root,)) if root in self.tree else UNFOUND

    def _name_of(self, manifest: str) -> str:
        """A manifest that is half written goes by its folder."""
        toml, folder = self._toml(manifest), posixpath.basename(posixpath.dirname(manifest))
        return (_text(toml.get("lib"), "name") or _text(toml.get("package"), "name") or folder).replace(
            "-", "_"
        )

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for manifest in self.tree.named(_MANIFEST):
            if self._library(manifest).paths:
                found.setdefault(self._name_of(manifest), []).append(manifest)
        return found

    def _toml(self, path: str) -> dict[str, Any]:
        if path not in self._manifests:
            try:
                self._manifests[path] = tomllib.loads(self.tree.read(path))
            except (tomllib.TOMLDecodeError, RecursionError):
                self._manifests[path] = {}
        return self._manifests[path]


def _text(setting: object, key: str) -> str:
    value = table(setting).get(key)
    return value if isinstance(value, str) else ""
