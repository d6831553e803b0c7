"""Python: a virtual environment's `site-packages`, and the standard library of the interpreter that made it."""

import glob
import os
import posixpath
import re
import sys
import sysconfig
from functools import cache

from codepith.graph.installed.installation import Installation, Package, entries, folders_above, real, text_of
from codepith.graph.modules.lookup import Found, Tree

_ENDINGS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")
_USUAL_NAMES = (".venv", "venv", "env", ".env")
_SITES = ("lib/python*/site-packages", "Lib/site-packages")
_SETTING = r"(?m)^{}\s*=\s*(.*\S)"
# Modules that are made at run time, with the file behind each.
_ALIASES = {"os.path": os.path.__name__}


class Python(Installation):
    advice = "a virtual environment beside the code or above it, or named by VIRTUAL_ENV or CONDA_PREFIX"
    suffixes = (".py", ".pyi")

    def __init__(self, project: Tree) -> None:
        super().__init__(project)
        self._search_path = cache(self._search_path_of)
        self._last_path: list[Package] = []  # A library's own imports are sought where the library was.

    def find(self, spelling: str, importer: str) -> Found | None:
        name = _ALIASES.get(spelling, spelling).lstrip(".").replace(".", "/")
        if importer not in self.packages:
            self._last_path = self._search_path(posixpath.dirname(importer))
        if dots := len(spelling) - len(spelling.lstrip(".")):
            base = posixpath.normpath(f"{importer}/{'../' * dots}{name}")
            return self._module(self.packages[importer], base) if importer in self.packages else None
        modules = (self._module(place, f"{place.folder}/{name}") for place in self._last_path)
        return next(filter(None, modules), None)

    def has_libraries(self, importer: str) -> bool:
        return not all(each.is_standard for each in self._search_path(posixpath.dirname(importer)))

    def submodule(self, module: str, name: str) -> Found | None:
        folder, filename = posixpath.split(module)
        if filename == "os.py" and name == "path":
            return self.find("os.path", module)
        if module.endswith(self.suffixes) and not filename.startswith("__init__."):
            return None
        base = folder if filename.startswith("__init__.") else module
        return self._module(self.packages[module], f"{base}/{name}") or self._imported_late(module, name)

    def _imported_late(self, module: str, name: str) -> Found | None:
        """A name that a package's `__getattr__` imports when it is first asked for."""
        hook = text_of(module).partition("\ndef __getattr__(")[2]
        source = re.search(rf"(?m)^ +from (\.[\w.]+) import {re.escape(name)}\b", hook)
        found = self.find(source[1], module) if source else None
        return found and found._replace(inside=(name,))

    def _module(self, place: Package, base: str) -> Found | None:
        if found := self.first_of(place, (base + ending for ending in _ENDINGS)):
            return found
        if not (os.path.isdir(base) and real(base).startswith(f"{place.folder}/")):
            return None
        self.packages[base] = place  # A namespace package.
        return Found((base,))

    def top_of(self, path: str) -> str:
        folder = self.packages[path].folder
        return f"{folder}/{path[len(folder) + 1 :].partition('/')[0]}"

    def package_of(self, path: str) -> Package:
        """The distribution whose record lists the file. Its name need not be the module's."""
        place = self.packages[path]
        if place.name:
            return place
        listed = path[len(place.folder) + 1 :]
        top = re.split(r"[/.]", listed)[0]
        records = [each for each in entries(place.folder) if each.endswith(".dist-info")]
        for record in sorted(records, key=lambda each: top.lower() not in each.lower()):
            if f"\n{listed}," in "\n" + text_of(f"{place.folder}/{record}/RECORD"):
                name, _, version = record.removesuffix(".dist-info").rpartition("-")
                return Package(name, version, place.folder)
        return Package(top, "", place.folder)

    def _search_path_of(self, folder: str) -> list[Package]:
        inside = [each for each in folders_above(f"{folder}/_") if f"{each}/".startswith(f"{self.root}/")]
        beside = (
            f"{each}/{name}" for each in inside for name in dict.fromkeys([*_USUAL_NAMES, *entries(each)])
        )
        own = next((each for each in beside if os.path.isfile(f"{each}/pyvenv.cfg")), "")
        environment = own or self.environ.get("VIRTUAL_ENV") or self.environ.get("CONDA_PREFIX") or ""
        sites = _matching(environment, _SITES) if environment else []
        sites = [each for each in sites if each.endswith("/site-packages")]
        return [_standard_library(environment), *(Package("", "", each) for each in sites)]


def _standard_library(environment: str) -> Package:
    """That of the environment's interpreter, else that of this one."""
    settings = text_of(f"{environment}/pyvenv.cfg") if environment else ""
    home = re.search(_SETTING.format("home"), settings)
    version = re.search(_SETTING.format("version(?:_info)?"), settings)
    minor = ".".join(version[1].split(".")[:2]) if version else "3.*"
    places = (f"../lib/python{minor}", f"lib/python{minor}", "Lib")
    for folder in _matching(home[1] if home else environment, places) if environment else ():
        if re.search(r"/(?:lib\w*/python[\d.]+t?|Lib)$", folder) and os.path.isfile(f"{folder}/os.py"):
            return Package("Python", version[1] if version else folder.rpartition("python")[2], folder, True)
    return Package("Python", sys.version.split()[0], real(sysconfig.get_path("stdlib")), True)


def _matching(folder: str, patterns: tuple[str, ...]) -> list[str]:
    return [
        real(each) for pattern in patterns for each in sorted(glob.glob(f"{glob.escape(folder)}/{pattern}"))
    ]
