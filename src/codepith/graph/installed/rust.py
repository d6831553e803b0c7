"""Rust: `vendor` and Cargo's registry, at the versions in `Cargo.lock`."""

import os
import posixpath
import re
from collections.abc import Iterator

from codepith.graph.installed.installation import (
    Installation,
    Package,
    bytes_of,
    entries,
    folders_above,
    is_above,
    real,
    text_of,
)
from codepith.graph.modules.lookup import Found, Tree

_LOCKED = re.compile(r'(?m)^name = "([\w-]+)"\r?\nversion = "([\w.+-]+)"\r?\nsource = ')
_LIBRARY_PATH = re.compile(r'(?m)^\[lib\][^\[]*?^path = "([^"]+)"')


class Rust(Installation):
    advice = (
        "vendor, and Cargo's registry (CARGO_HOME) at the version in Cargo.lock, but not the standard library"
    )
    suffixes = (".rs",)

    def __init__(self, project: Tree) -> None:
        super().__init__(project)
        self._home = ""  # Of the project's `Cargo.lock`.
        self._registries = real(
            f"{self.environ.get('CARGO_HOME') or os.path.expanduser('~/.cargo')}/registry/src"
        )
        self._roots: dict[Package, str] = {}
        self._parents: dict[str, str] = {}

    def find(self, spelling: str, importer: str) -> Found | None:
        name = spelling.removeprefix("self::")
        if importer not in self.packages:
            return self.ambient(name, importer)
        package = self.packages[importer]
        if name == "crate":
            return Found((self._roots[package],))
        if name == "super":
            return self.submodule(importer, name)
        owns_folder = importer == self._roots[package] or importer.endswith("/mod.rs") or name.endswith(".rs")
        base = f"{posixpath.dirname(importer) if owns_folder else importer[:-3]}/{name.replace('::', '/')}"
        if found := self.first_of(package, [f"{base}.rs", f"{base}/mod.rs", base]):
            self._parents[found.paths[0]] = importer
        return found or self.ambient(name, importer)

    def has_libraries(self, importer: str) -> bool:
        return os.path.isdir(self._registries) or is_above(importer, "vendor")

    def submodule(self, module: str, name: str) -> Found | None:
        if name != "super":
            return None
        folder = posixpath.dirname(module.removesuffix("/mod.rs"))
        above = [self._parents.get(module, ""), f"{folder}.rs", f"{folder}/mod.rs", f"{folder}/lib.rs"]
        return self.first_of(self.packages[module], filter(None, above))

    def ambient(self, name: str, importer: str) -> Found | None:
        if importer not in self.packages:
            self._home = next((x for x in folders_above(importer) if os.path.isfile(f"{x}/Cargo.lock")), "")
        # Cargo lists a crate's versions in rising order, and a project seldom asks for an old one itself.
        for crate, version in reversed(self._locked(name)):
            for folder in self._folders(crate, version):
                package, named = (
                    Package(crate, version, folder),
                    _LIBRARY_PATH.search(text_of(f"{folder}/Cargo.toml")),
                )
                if found := self.first_of(package, [f"{folder}/{named[1] if named else 'src/lib.rs'}"]):
                    self._roots[package] = found.paths[0]
                    return found
        return None

    def is_library(self, name: str) -> bool:
        return name in ("std", "core", "alloc") or bool(self._locked(name))

    def _locked(self, name: str) -> list[tuple[str, str]]:
        """Each crate of this name that comes from elsewhere, with its version."""
        locked = _LOCKED.findall(text_of(f"{self._home}/Cargo.lock")) if self._home else []
        return [each for each in locked if each[0].replace("-", "_") == name]

    def _folders(self, crate: str, version: str) -> Iterator[str]:
        """`admitted` resolves links, so a `vendor` that is a link to elsewhere gives no file."""
        yield from (f"{real(self._home)}/vendor/{name}" for name in (f"{crate}-{version}", crate))
        yield from (f"{self._registries}/{each}/{crate}-{version}" for each in entries(self._registries))

    def files_declaring(self, name: str) -> Iterator[str]:
        declares = re.compile(
            rb"\b(?:(?:fn|const|type|macro_rules!) |impl\b[^{;]*\b)%b\b" % re.escape(name.encode())
        )
        for root in list(self._roots.values()):
            yield from (path for path in self.sources_of(root) if declares.search(bytes_of(path)))
