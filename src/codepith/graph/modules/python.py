"""Python: packages, relative imports, `src/` layouts, and pytest's `conftest.py`."""

import sys
from collections.abc import Collection, Sequence
from functools import cached_property

from codepith.facts.records import module_key
from codepith.graph.modules.lookup import Found, ModuleLookup, Tree, ancestors, joined, nearest

_ENDINGS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


class Lookup(ModuleLookup):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._above: dict[str, tuple[str, ...]] = {}
        self._modules: dict[str, str | None] = {}
        self._providers: dict[str, list[str]] = {}

    def search(self, spelling: str, importer: str) -> Found:
        relative = spelling.lstrip(".").replace(".", "/")
        if dots := len(spelling) - len(spelling.lstrip(".")):
            base = joined(importer, "../" * dots + relative)
            path = self._module_at(base)
            return Found((path,)) if path is not None else Found()
        first = relative.partition("/")[0]
        roots = self._roots_above(importer)
        # The standard library wins over a stray file of its name, unless that is beside the importer's package.
        if first in sys.stdlib_module_names:
            roots = roots[:1]
        elif others := [each for each in self._roots if self._module_at(_under(each, first)) is not None]:
            roots = (*roots, nearest([each + "/" for each in others], importer).rstrip("/"))
        found = [path for root in roots if (path := self._module_at(_under(root, relative))) is not None]
        files = [path for path in found if path in self.tree]
        if not files and first not in sys.stdlib_module_names:
            files = self._anywhere(relative, importer)
        if first in sys.stdlib_module_names:
            found = []
        return Found((files or found)[:1])

    def _roots_above(self, importer: str) -> tuple[str, ...]:
        folder = importer.rpartition("/")[0]
        if folder not in self._above:
            self._above[folder] = tuple(each for each in ancestors(importer) if not self._is_package(each))
        return self._above[folder]

    def _module_at(self, base: str) -> str | None:
        if base not in self._modules:
            files = (path for ending in _ENDINGS if (path := (base + ending).lstrip("/")) in self.tree)
            self._modules[base] = next(files, base if base in self.tree.folders else None)
        return self._modules[base]

    def _is_package(self, folder: str) -> bool:
        return bool(folder) and f"{folder}/__init__.py" in self.tree

    @cached_property
    def _roots(self) -> list[str]:
        """Where installed projects keep their packages."""
        manifests = [path for name in _PROJECT_FILES for path in self.tree.named(name)]
        projects = {"", *(path.rpartition("/")[0] for path in manifests)}
        roots = {_under(project, layout) for project in projects for layout in ("src", "lib", "")}
        return sorted(roots & self.tree.folders)

    def _anywhere(self, relative: str, importer: str) -> list[str]:
        """A top-level package in a folder that something puts on the path."""
        roots = self._package_roots.get(relative.partition("/")[0], ())
        paths = [
            path for root in roots if (path := self._module_at(_under(root, relative))) and path in self.tree
        ]
        return [nearest(paths, importer)] if paths else []

    @cached_property
    def _package_roots(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self.tree.named("__init__.py"):
            root, _, name = path.rpartition("/")[0].rpartition("/")
            if name and not any(map(self._is_package, ancestors(f"{root}/{name}"))):
                found.setdefault(name, []).append(root)
        return found

    def submodule(self, module: str, name: str) -> str | None:
        folder, _, filename = module.rpartition("/")
        if filename.startswith("__init__."):
            return self._module_at(_under(folder, name))
        return None if module in self.tree else self._module_at(_under(module, name))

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


def _under(folder: str, relative: str) -> str:
    return f"{folder}/{relative}" if folder and relative else folder or relative
