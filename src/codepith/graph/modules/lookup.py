"""The base of every module lookup, and the view of the project that it searches."""

import os
import posixpath
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from codepith.errors import UserError
from codepith.workspace.stamps import Stamp, read_regular, settled_stamp_at, stamp_at
from codepith.workspace.text import NotText, decode

if TYPE_CHECKING:
    from codepith.index.view import IndexView

MAX_SETTINGS_BYTES = 1_000_000


class Found(NamedTuple):
    """The answer of a lookup. Several paths are alternatives, unless they make up a namespace."""

    paths: Sequence[str] = ()
    namespace: str | None = None  # Set if the module is a package whose files share their names.
    is_proved: bool = True  # If not, the paths are a guess, and the module may be any other.
    inside: Sequence[str] = ()  # The names that lead from the file to a module that is a block of it.


LIBRARY = Found()
UNFOUND = Found(is_proved=False)


class Tree:
    """The project's paths, and its settings files. It notes which were read, since answers depend on them."""

    def __init__(self, view: "IndexView", imports: Callable[[str], Sequence[str]]) -> None:
        self.view = view
        self.imports = imports  # The spelling of each module that a file imports outside its functions.
        self._read: dict[str, int] = {}
        self._unindexed: dict[str, str] = {}
        self._left_out: dict[str, set[str]] = {}
        self._stamps: dict[str, Stamp] = {}  # Of each of those folders, when it was last listed.

    def __contains__(self, path: str) -> bool:
        return path in self.view.files

    def named(self, filename: str) -> Sequence[str]:
        return self._by_name.get(filename, ())

    def in_folder(self, folder: str) -> Sequence[str]:
        return self._by_folder.get(folder, ())

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return self._grouped(2)

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        return self._grouped(0)

    def _grouped(self, part: int) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for path in sorted(self.view.files):
            groups.setdefault(path.rpartition("/")[part], []).append(path)
        return groups

    @cached_property
    def folders(self) -> set[str]:
        found = {""}
        for folder in {path.rpartition("/")[0] for path in self.view.files}:
            while folder not in found:
                found.add(folder)
                folder = folder.rpartition("/")[0]
        return found

    def read(self, path: str) -> str:
        """The text of a settings file, or "" if there is none. An ignored one counts, as it does for a compiler."""
        file = self.view.files.get(path)
        if file is None:
            return self._unindexed.setdefault(path, _read_unindexed(self.view, path))
        self._read[path] = file.id
        return self.view.text(file).decode()

    def left_out(self, folder: str) -> set[str]:
        """The names, without endings, of what a folder holds and the index does not: links and ignored files."""
        if folder not in self._left_out:
            self._left_out[folder] = self._list_left_out(folder)
        return self._left_out[folder]

    def _list_left_out(self, folder: str) -> set[str]:
        self._stamps[folder] = settled_stamp_at(f"{self.view.workspace.root}/{folder}")
        try:
            names = os.listdir(f"{self.view.workspace.root}/{folder}")
        except OSError:
            return set()
        prefix = f"{folder}/" if folder else ""
        unknown = (each for each in names if prefix + each not in self and prefix + each not in self.folders)
        return {each.partition(".")[0] for each in unknown} - {""}

    def has_same_settings(self, view: "IndexView") -> bool:
        if view is self.view:  # A request asks many times, and the disk is looked at once.
            return True
        for folder, names in self._left_out.items():
            is_touched = stamp_at(f"{view.workspace.root}/{folder}") != self._stamps[folder]
            if is_touched and self._list_left_out(folder) != names:
                return False
        if any(_read_unindexed(view, path) != text for path, text in self._unindexed.items()):
            return False
        return all(path in view.files and view.files[path].id == known for path, known in self._read.items())


def _read_unindexed(view: "IndexView", path: str) -> str:
    workspace = view.workspace
    if not os.path.lexists(f"{workspace.root}/{path}"):
        return ""
    try:
        return decode(
            read_regular(str(workspace.absolute(workspace.relative(path))), MAX_SETTINGS_BYTES)
        ).text.decode()
    except (OSError, UserError, NotText):
        return ""  # Unreadable, or a link that leaves the root: it maps nothing.


class ModuleLookup:
    """One object serves a family until the set of paths, or a settings file that it read, changes."""

    suffixes: Sequence[str] = ("",)  # Tried after a path, in order.

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._found: dict[tuple[str, Hashable], Found] = {}

    def find(self, spelling: str, importer: str) -> Found:
        key = (spelling, self.viewpoint(spelling, importer))
        found = self._found.get(key)
        if found is None:
            found = self._found[key] = self.search(spelling, importer)
        return found

    def viewpoint(self, spelling: str, importer: str) -> Hashable:
        """Importers that agree on this get the same answer."""
        return importer.rpartition("/")[0]

    def search(self, spelling: str, importer: str) -> Found:
        """A path from the importer's folder, else the nearest file whose path ends so."""
        folder = posixpath.dirname(importer)
        for suffix in self.suffixes:
            if (path := joined(folder, spelling + suffix)) in self.tree:
                return Found((path,))
        for suffix in self.suffixes:
            ending = "/" + posixpath.normpath(spelling + suffix).lstrip("./")
            paths = [
                path for path in self.tree.named(posixpath.basename(ending)) if f"/{path}".endswith(ending)
            ]
            if paths:
                return Found((nearest(paths, importer),), is_proved=len(paths) == 1)
        return LIBRARY

    def submodule(self, module: str, name: str) -> Found | None:
        """A module that is reached as a member of another."""
        return None

    def ambient(self, name: str, importer: str) -> Found:
        """A module that can be named with no import."""
        return LIBRARY

    def namespace_of(self, path: str, package: str) -> str:
        """The namespace of a file's top-level names, given the package that it declares."""
        return package

    def providers(self, path: str) -> Sequence[str]:
        """The files whose `@provider` functions serve this one, nearest first."""
        return ()

    def importing_names(self, path: str) -> Collection[str] | None:
        """Every importer of the file has one of these among its names. None if there is no telling."""
        return None


def table(setting: object) -> dict[str, Any]:
    """A setting that should be a table, or an empty one if it is anything else."""
    return setting if isinstance(setting, dict) else {}


def joined(folder: str, relative: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, relative))
    return "" if path == "." else path


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first. The last is the root, ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def nearest(paths: Sequence[str], importer: str) -> str:
    """The path that shares the most folders with the importer, then the shallowest."""
    if len(paths) == 1:
        return paths[0]
    return min(paths, key=lambda path: (-shared_folders(importer, path), path.count("/"), path))


def shared_folders(one: str, other: str) -> int:
    pairs = zip(one.split("/")[:-1], other.split("/")[:-1], strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
