"""Python: packages, relative imports, `src/` layouts, and pytest's `conftest.py`."""

import posixpath
import re
import sys
from collections.abc import Collection, Sequence
from functools import cached_property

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
    shared_folders,
)

_ENDINGS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")
_SETTINGS_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "pytest.ini")
_PROJECT_FILES = (*_SETTINGS_FILES, "manage.py")
_PATH_SETTING = re.compile(r"""(?:\b(?:where|from|pythonpath|python-source|package.dir)|"") *[=:](.*)""")
_LAYOUTS = ("src", "lib")
_SAMPLE_FOLDER = re.compile(r"(?:^|/)(?:tests?|testdata|fixtures)(?:/|$)")
_OWN_NAME = re.compile(r"\bname *=.*")
# Running a script, or collecting a test, puts its folder on the path.
_SCRIPT_NAME = re.compile(r"(?:test_.*|.*_test|conftest|__main__)\.py")
_SCRIPT_TEXT = re.compile(r"\A#!|^if __name__ ==", re.MULTILINE)


class Lookup(ModuleLookup):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._modules: dict[str, str | None] = {}
        self._providers: dict[str, list[str]] = {}
        self._has_script: dict[str, bool] = {}

    def search(self, spelling: str, importer: str) -> Found:
        relative = spelling.lstrip(".").replace(".", "/")
        if dots := len(spelling) - len(spelling.lstrip(".")):
            return self._in_portions(joined(importer, "../" * dots + relative)) or UNFOUND
        first = relative.partition("/")[0]
        above = [each for each in ancestors(importer) if not self._is_package(each)]
        if first in sys.stdlib_module_names:
            # A namesake beside a script hides the standard library's, unless that is built in or already loaded.
            path = self._file_at(_under(above[0], relative))
            return Found((path,), is_proved=False) if path else LIBRARY
        others = [each for each in self._roots if self._module_at(_under(each, first)) is not None]
        roots = [*above, *sorted(others, key=lambda each: -shared_folders(importer, f"{each}/"))]
        for root in roots:
            if path := self._file_at(_under(root, relative)):
                if root in above or _project_of(root) in ancestors(importer):
                    return Found((path,), is_proved=self._is_on_path(root, first))
                return Found((path,), is_proved=self._is_installed(root, relative, others))
        if found := self._anywhere(relative, importer):
            return found
        for root in roots:
            # A plain folder is a namespace package, which gives way to a library of its name.
            if _under(root, relative) in self.tree.folders and not self._is_required(first, importer):
                return Found((_under(root, relative),))
        # A link or a generated module is not indexed, and may pass on any of the project's names.
        own_roots = {*roots, *(each for each in self._roots if _project_of(each) in above)}
        is_ours = any(
            self._file_at(_under(each, first)) or first in self.tree.left_out(each) for each in own_roots
        )
        return UNFOUND if is_ours else LIBRARY

    def _is_on_path(self, root: str, first: str) -> bool:
        """Whether a folder above the importer is searched. If it is not, `import click` there is the library."""
        if root in self._roots or self._is_named_in_settings(root):
            return True
        if self._is_package(_under(root, first)):
            return not any(map(self._is_package, ancestors(root)))
        return self._holds_script(root)

    def _is_installed(self, root: str, relative: str, roots: list[str]) -> bool:
        """Whether another project's module is the one meant: it is in a package, has no rival, and is no sample."""
        is_loose = self._file_at(_under(root, relative)) == _under(root, relative.partition("/")[0] + ".py")
        has_rival = any(self._file_at(_under(each, relative)) for each in roots if each != root)
        return not (is_loose or has_rival or _SAMPLE_FOLDER.search(root))

    def _holds_script(self, folder: str) -> bool:
        if folder not in self._has_script:
            paths = [path for path in self.tree.in_folder(folder) if path.endswith(".py")]
            is_named = any(_SCRIPT_NAME.fullmatch(posixpath.basename(path)) for path in paths)
            self._has_script[folder] = is_named or any(_SCRIPT_TEXT.search(self.tree.read(x)) for x in paths)
        return self._has_script[folder]

    def _is_named_in_settings(self, root: str) -> bool:
        """As by `where = ["python"]` or `package_dir={"": "python"}`."""
        for folder in ancestors(root):
            lines = _PATH_SETTING.findall(self._settings_in(folder))
            named = {joined(folder, word) for line in lines for word in re.findall(r"[\w./-]+", line)}
            if root in named:
                return True
        return False

    def _is_required(self, name: str, importer: str) -> bool:
        """Whether a project around the importer depends on a library of this name."""
        requirement = re.compile(rf"""(?im)(?:^|["']){re.escape(name)}(?:$|["'\[]| ?[<>=~!])""")
        texts = (_OWN_NAME.sub("", self._settings_in(folder)) for folder in ancestors(importer))
        return any(map(requirement.search, texts))

    def _settings_in(self, folder: str) -> str:
        paths = (_under(folder, name) for name in _SETTINGS_FILES)
        return "\n".join(self.tree.read(path) for path in paths if path in self.tree)

    def _anywhere(self, relative: str, importer: str) -> Found | None:
        """A module in a folder that something may put on the path: one that is no package, or is near the importer."""
        first = relative.partition("/")[0]
        roots = self._outside_packages.get(first, [])
        near = (_under(folder, layout) for folder in ancestors(importer) for layout in ("", *_LAYOUTS))
        near_roots = [each for each in near if self._module_at(_under(each, first))]
        if near_roots and not self._is_required(first, importer):
            roots = [*near_roots, *roots]
        by_path = {path: root for root in roots if (path := self._file_at(_under(root, relative)))}
        if not by_path:
            return None
        path = nearest(list(by_path), importer)
        return Found((path,), is_proved=self._is_named_in_settings(by_path[path]))

    @cached_property
    def _outside_packages(self) -> dict[str, list[str]]:
        """By the name of each module or package that no package holds, its folders."""
        found: dict[str, list[str]] = {}
        for folder in sorted(self.tree.folders):
            if self._is_package(folder):
                modules = [] if self._is_package(posixpath.dirname(folder)) else [folder]
            else:
                modules = [each[:-3] for each in self.tree.in_folder(folder) if each.endswith(".py")]
            for root, name in map(posixpath.split, modules):
                found.setdefault(name, []).append(root)
        return found

    def _module_at(self, base: str) -> str | None:
        """Its file, or its folder if it is a namespace package."""
        if base not in self._modules:
            files = (path for ending in _ENDINGS if (path := (base + ending).lstrip("/")) in self.tree)
            self._modules[base] = next(files, base if base in self.tree.folders else None)
        return self._modules[base]

    def _file_at(self, base: str) -> str | None:
        path = self._module_at(base)
        return path if path and path in self.tree else None

    def _in_portions(self, base: str) -> Found | None:
        """The module at a path. A namespace package has a portion under each root, and any of them may hold it."""
        path = self._module_at(base)
        if path is None and not self._is_package(posixpath.dirname(base)):
            own = next((root for root in ancestors(base) if root in self._roots), "")
            dotted = base[len(own) :].lstrip("/")
            others = (self._module_at(_under(root, dotted)) for root in self._roots if "/" in dotted)
            path = next(filter(None, others), None)
        return None if path is None else Found((path,))

    def _is_package(self, folder: str) -> bool:
        return bool(folder) and f"{folder}/__init__.py" in self.tree

    @cached_property
    def _roots(self) -> dict[str, None]:
        """Where installed projects keep their packages."""
        manifests = [path for name in _PROJECT_FILES for path in self.tree.named(name)]
        projects = {"", *map(posixpath.dirname, manifests)}
        roots = {_under(project, layout) for project in projects for layout in ("lib", "")}
        roots.update(each for each in self.tree.folders if posixpath.basename(each) == "src")
        return dict.fromkeys(sorted(each for each in roots & self.tree.folders if not self._is_package(each)))

    def submodule(self, module: str, name: str) -> Found | None:
        folder, _, filename = module.rpartition("/")
        if filename.startswith("__init__."):
            return self._in_portions(_under(folder, name))
        return None if module in self.tree else self._in_portions(_under(module, name))

    def providers(self, path: str) -> Sequence[str]:
        if path not in self._providers:
            candidates = [_under(folder, "conftest.py") for folder in ancestors(path)]
            self._providers[path] = [each for each in candidates if each in self.tree and each != path]
        return self._providers[path]

    def importing_names(self, path: str) -> Collection[str]:
        *folders, filename = path.split("/")
        name = filename.rpartition(".")[0]
        if name != "__init__":
            return (name, module_key(name))
        package = folders[-1] if folders else ""
        return (package, module_key(package), module_key(""))


def _project_of(root: str) -> str:
    folder, name = posixpath.split(root)
    return folder if name in _LAYOUTS else root


def _under(folder: str, relative: str) -> str:
    return f"{folder}/{relative}" if folder and relative else folder or relative
