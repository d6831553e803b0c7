"""The base of each language's installation: a module lookup over what an installer has put on disk."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from codepith.graph.modules.lookup import Found, Tree
from codepith.workspace.stamps import read_regular

MAX_FILE_BYTES = 4_000_000


class Package(NamedTuple):
    name: str
    version: str
    folder: str
    is_standard: bool = False  # It comes with the language.

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip()


class Installation:
    """Every path here is absolute, with links resolved and `/` between its parts."""

    advice = ""  # Where it looks, for one whose library was not found.
    suffixes: tuple[str, ...] = ()  # Of the only files that it may give.
    wants_source = False  # Where a library ships declarations beside its source, the latter.
    only_inside_root = False

    def __init__(self, project: Tree) -> None:
        self.project, workspace = project, project.view.workspace
        self.root, self.environ = workspace.root.as_posix(), workspace.environ
        self.packages: dict[str, Package] = {}  # By each path that it has given.

    def find(self, spelling: str, importer: str) -> Found | None:
        """The module that an import means, in a project's file or a library's."""
        raise NotImplementedError

    def has_libraries(self, importer: str) -> bool:
        """Whether anything beyond the standard library may be installed for a file of the project."""
        raise NotImplementedError

    def submodule(self, module: str, name: str) -> Found | None:
        return None

    def ambient(self, name: str, importer: str) -> Found | None:
        return None

    def is_library(self, name: str) -> bool:
        """Whether a name that `ambient` did not find is a library's all the same."""
        return False

    def files_declaring(self, name: str) -> Iterable[str]:
        """Where a name spans files: those that may declare it, of the packages found so far."""
        return ()

    def files_extending(self, path: str) -> Iterable[str]:
        """The files that may add members to the types of this one."""
        return ()

    def package_of(self, path: str) -> Package:
        return self.packages[path]

    def is_standard(self, path: str) -> bool:
        return self.packages[path].is_standard

    def admitted(self, package: Package, paths: Iterable[str]) -> list[str]:
        """The paths that are source files of the package. A link or a `..` cannot lead out of it."""
        if self.only_inside_root and not package.folder.startswith(f"{self.root}/"):
            return []
        found = [path for path in map(real, paths) if path.endswith(self.suffixes) and os.path.isfile(path)]
        found = [path for path in found if path.startswith(f"{package.folder}/")]
        self.packages.update(dict.fromkeys(found, package))
        return found

    def first_of(self, package: Package, paths: Iterable[str]) -> Found | None:
        return next((Found(found) for path in paths if (found := self.admitted(package, [path]))), None)

    def sources_of(self, path: str) -> list[str]:
        """The source files of the package that a file belongs to."""
        package = self.packages[path]
        return self.admitted(package, files_under(self.top_of(path), self.suffixes))

    def top_of(self, path: str) -> str:
        return self.packages[path].folder


def real(path: str) -> str:
    return Path(os.path.realpath(path)).as_posix()


def folders_above(path: str) -> list[str]:
    """Nearest first, as far as the top of the disk."""
    return [folder.as_posix().rstrip("/") for folder in Path(path).parents]


def is_above(path: str, name: str) -> bool:
    """Whether a folder of this name is beside the path or above it."""
    return any(os.path.isdir(f"{each}/{name}") for each in folders_above(path))


def entries(folder: str) -> Sequence[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return ()


def files_under(top: str, suffixes: tuple[str, ...]) -> Iterable[str]:
    """Without tests and nested dependencies."""
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if name not in ("node_modules", "tests", "__pycache__"))
        yield from (f"{folder}/{name}" for name in sorted(names) if name.endswith(suffixes))


def bytes_of(path: str) -> bytes:
    """Empty if it is missing, unreadable or too large."""
    try:
        return read_regular(real(path), MAX_FILE_BYTES)
    except OSError:
        return b""


def text_of(path: str) -> str:
    """For an installer's own records, which are UTF-8."""
    return bytes_of(path).decode("utf-8-sig", errors="replace")
