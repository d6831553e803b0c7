"""The project's units with its installed libraries in sight."""

import copy
from collections import ChainMap
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.graph.installed.declarations import DECLARATION_ENDINGS, DeclarationFile
from codepith.graph.installed.go import Go
from codepith.graph.installed.installation import Installation, bytes_of
from codepith.graph.installed.javascript import JavaScript
from codepith.graph.installed.python import Python
from codepith.graph.installed.rust import Rust
from codepith.graph.modules.lookup import LIBRARY, Found, ModuleLookup
from codepith.graph.units import Decl, StoredFacts, Unit, Units, family_of
from codepith.index.dependencies import dependency_facts
from codepith.model import NOT_INDEXED, File, Origin, Symbol
from codepith.syntax.registry import detect_language
from codepith.syntax.spec import spec_of
from codepith.workspace.text import NotText, decode, is_minified

INSTALLATIONS: dict[str, type[Installation]] = {
    "python": Python,
    "javascript": JavaScript,
    "go": Go,
    "rust": Rust,
}


class Missing(NamedTuple):
    """An import of the project's that led to no library."""

    module: str
    family: str


class OverBudget(Exception):
    """A question needs more of the libraries' text than it may read."""


class InstalledUnits(Units):
    """It serves one question, so that it never outlives an install or an upgrade."""

    def __init__(
        self, project: Units, budget: int, *, wants_source: bool = False, only_inside_root: bool = False
    ) -> None:
        """`budget` is in bytes. A file counts even if it is remembered, so that answers do not depend on order."""
        self._files: dict[str, File] = {}
        view = copy.copy(project.view)
        view.files = ChainMap(self._files, view.files)  # type: ignore[arg-type]
        super().__init__(view)
        self._project, self._budget = project, budget
        self._texts: dict[str, bytes] = {}
        self.installations = {family: make(project.tree) for family, make in INSTALLATIONS.items()}
        for each in self.installations.values():
            each.wants_source, each.only_inside_root = wants_source, only_inside_root
        self.missing: list[Missing] = []

    def is_installed(self, decl: Decl) -> bool:
        return decl.unit.path in self._files

    def has_read(self, path: str) -> bool:
        return path in self._texts

    def text(self, path: str) -> bytes:
        """Empty if it is no text, or is minified: such code has no lines to show, and takes long to parse."""
        if path not in self._texts:
            checkpoint()
            raw = bytes_of(path)
            self._budget -= len(raw)
            if self._budget < 0:
                raise OverBudget
            try:
                text = decode(raw).text
            except NotText:
                text = b""
            self._texts[path] = b"" if is_minified(text) else text
        return self._texts[path]

    def admit(self, paths: Iterable[str]) -> None:
        for path in paths:
            if language := detect_language(path, b""):  # A folder of modules has none.
                self._files[path] = File(NOT_INDEXED, path, language, origin=Origin.DEPENDENCY)

    def symbols_in(self, path: str) -> list[Symbol]:
        return list(_symbols(self._files[path], self.text(path)))

    def _open(self, file: File) -> Unit:
        if file.origin is not Origin.DEPENDENCY:
            return super()._open(file)
        try:
            facts = dependency_facts(self.view.workspace, file, self.text(file.path))
        except UserError as error:  # The parser ran out of time.
            raise OverBudget from error
        installation = self.installations[family_of(file.language)]
        modules = _LibraryLookup(self._project._modules(file.language), installation, self)
        if file.path.endswith(DECLARATION_ENDINGS):
            return DeclarationFile(file, StoredFacts(facts), modules, partial(self._extending, file))
        return Unit(file, StoredFacts(facts), modules)

    def _extending(self, file: File, name: str) -> list[Unit]:
        """The units that may add a member of this name to the file's types."""
        paths = self.installations[family_of(file.language)].files_extending(file.path)
        paths = [each for each in paths if name.encode() in bytes_of(each)]
        self.admit(paths)
        return [self.at(each) for each in paths]

    def _modules(self, language: str) -> ModuleLookup:
        family, own = family_of(language), self._project._modules(language)
        if family not in self._lookups:
            installation = self.installations.get(family)
            self._lookups[family] = _ProjectLookup(own, installation, self) if installation else own
        return self._lookups[family]

    def named(self, name: str, family: str) -> list[tuple[str, int, str]]:
        installation = self.installations.get(family)
        paths = list(installation.files_declaring(name)) if installation else []
        self.admit(paths)
        symbols = (each for path in paths for each in self.symbols_in(path) if each.name == name)
        return [*self._project.named(name, family), *((x.path, x.ordinal, x.kind) for x in symbols)]


@lru_cache(maxsize=64)
def _symbols(file: File, text: bytes) -> tuple[Symbol, ...]:
    from codepith.syntax.extract import extract_symbols

    return extract_symbols(file, text)


def _is_code(file: File) -> bool:
    return bool(file.language) and spec_of(file.language).is_code


class _LibraryLookup(ModuleLookup):
    """For a library's file, whose imports lead only to what is installed."""

    def __init__(self, own: ModuleLookup, installation: Installation, units: InstalledUnits) -> None:
        super().__init__(own.tree)
        self._own, self._installation, self._units = own, installation, units

    def search(self, spelling: str, importer: str) -> Found:
        return self._admitted(self._installation.find(spelling, importer)) or LIBRARY

    def submodule(self, module: str, name: str) -> Found | None:
        return self._admitted(self._installation.submodule(module, name))

    def ambient(self, name: str, importer: str) -> Found:
        return self._admitted(self._installation.ambient(name, importer)) or LIBRARY

    def namespace_of(self, path: str, package: str) -> str:
        return self._own.namespace_of(path, package)

    def _admitted(self, found: Found | None) -> Found | None:
        self._units.admit(found.paths if found else ())
        return found


class _ProjectLookup(ModuleLookup):
    """For a project's file: its own lookup first, and then the libraries'."""

    def __init__(self, own: ModuleLookup, installation: Installation, units: InstalledUnits) -> None:
        super().__init__(own.tree)
        self._own, self._libraries = own, _LibraryLookup(own, installation, units)
        self._installation, self._missing = installation, units.missing

    def viewpoint(self, spelling: str, importer: str) -> str:
        return importer

    def search(self, spelling: str, importer: str) -> Found:
        own, files = self._own.find(spelling, importer), self.tree.view.files
        # A library may declare what an import of an image or a style sheet gives.
        is_asset = all(each in files and not _is_code(files[each]) for each in own.paths)
        if own.is_proved and not is_asset:
            return own
        found = self._libraries.search(spelling, f"{self._installation.root}/{importer}")
        if not (found.paths or own.paths or spelling.startswith(".")):
            self._missing.append(Missing(spelling, family_of(files[importer].language)))
        return found if found.paths else own

    def submodule(self, module: str, name: str) -> Found | None:
        return (self._libraries if module in self._installation.packages else self._own).submodule(
            module, name
        )

    def ambient(self, name: str, importer: str) -> Found:
        own = self._own.ambient(name, importer)
        found = own if own.paths else self._libraries.ambient(name, f"{self._installation.root}/{importer}")
        if not found.paths and self._installation.is_library(name):
            self._missing.append(Missing(name, family_of(self.tree.view.files[importer].language)))
        return found if found.paths else own

    def namespace_of(self, path: str, package: str) -> str:
        return self._own.namespace_of(path, package)

    def providers(self, path: str) -> Sequence[str]:
        return self._own.providers(path)

    def importing_names(self, path: str) -> Collection[str] | None:
        return self._own.importing_names(path)
