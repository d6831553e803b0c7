"""Go: `vendor`, the module cache at the versions that `go.mod` requires, and the standard library."""

import os
import platform
import posixpath
import re
import shutil
import sys
from collections.abc import Iterator
from functools import cached_property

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
from codepith.graph.modules.go import replacements
from codepith.graph.modules.lookup import Found, Tree

_REQUIREMENT = re.compile(r'(?m)^\s*(?:require\s+)?"?([^\s"]+)"?[ \t]+(v[^\s/]+)[ \t]*(?://.*)?$')
_PLATFORM_ENDING = re.compile(
    r"_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos"
    r"|386|amd64|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)(?=_|\.go$)"
)
_IGNORED = re.compile(rb"(?m)^//go:build ignore\b")
_GO_NAMES = {"win32": "windows", "x86_64": "amd64", "aarch64": "arm64"}


class Go(Installation):
    advice = "vendor, the module cache (GOMODCACHE or GOPATH) at the version in go.mod, and GOROOT"
    suffixes = (".go",)

    def __init__(self, project: Tree) -> None:
        super().__init__(project)
        self._module = ""  # The project's, whose requirements also serve its libraries.

    def find(self, spelling: str, importer: str) -> Found | None:
        if importer not in self.packages:
            self._module = next((x for x in folders_above(importer) if os.path.isfile(f"{x}/go.mod")), "")
        for package, folder in self._places(spelling):
            names = (name for name in entries(folder) if _is_built_here(name))
            if paths := self.admitted(package, (f"{folder}/{name}" for name in names)):
                # The first file gives the package its name, so it must not be a generator's `main`.
                while len(paths) > 1 and _IGNORED.search(bytes_of(paths[0])):
                    del paths[0]
                return Found(paths, f"/{posixpath.dirname(paths[0])}")
        return None

    def has_libraries(self, importer: str) -> bool:
        return os.path.isdir(self._cache) or is_above(importer, "vendor")

    def files_declaring(self, name: str) -> Iterator[str]:
        declares = re.compile(
            rb"(?m)^(?:func (?:\(.*?\) )?|type |var |const |\t(?:\w+, )*)%b\b" % re.escape(name.encode())
        )
        for path in list(self.packages):
            if declares.search(text := bytes_of(path)) and not _IGNORED.search(text):
                yield path

    def top_of(self, path: str) -> str:
        return posixpath.dirname(path)

    def _places(self, spelling: str) -> Iterator[tuple[Package, str]]:
        if "." not in spelling.partition("/")[0]:
            if standard := self._standard_library:
                yield standard, f"{standard.folder}/{spelling}"
            return
        manifest = text_of(f"{self._module}/go.mod")
        required = {module: (module, version) for module, version in _REQUIREMENT.findall(manifest)}
        required |= {module: (other, version) for module, other, version in replacements(manifest) if version}
        for module in sorted(required, key=len, reverse=True):
            if f"{spelling}/".startswith(f"{module}/"):
                source, version = required[module]
                escaped = re.sub("[A-Z]", lambda letter: f"!{letter[0].lower()}", f"{source}@{version}")
                for home, inside in ((f"{real(self._module)}/vendor", module), (self._cache, escaped)):
                    if (folder := real(f"{home}/{inside}")).startswith(f"{home}/"):
                        yield Package(source, version, folder), folder + spelling[len(module) :]

    @cached_property
    def _cache(self) -> str:
        workspace = self.environ.get("GOPATH", "").partition(os.pathsep)[0] or os.path.expanduser("~/go")
        return real(self.environ.get("GOMODCACHE") or f"{workspace}/pkg/mod")

    @cached_property
    def _standard_library(self) -> Package | None:
        command = shutil.which("go", path=self.environ.get("PATH"))
        home = self.environ.get("GOROOT") or (command and posixpath.dirname(posixpath.dirname(real(command))))
        version = text_of(f"{home}/VERSION").partition("\n")[0].removeprefix("go")
        return Package("Go", version, real(f"{home}/src"), True) if home else None


def _is_built_here(filename: str) -> bool:
    """Going by its name: it is no test, and not for another system or processor."""
    here = {_GO_NAMES.get(each, each) for each in (sys.platform, platform.machine().lower())}
    return not filename.endswith("_test.go") and here.issuperset(_PLATFORM_ENDING.findall(filename))
