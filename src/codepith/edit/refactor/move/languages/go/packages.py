"""The package that code leaves and the one that it joins: their files, names, imports and build constraints."""

import posixpath
import re
from collections.abc import Sequence
from functools import cache, cached_property

from codepith.edit.refactor.move.cycles import routes_from
from codepith.edit.refactor.move.mover import Mover, Spelling, refusal
from codepith.graph.modules.lookup import ancestors, joined
from codepith.index.view import IndexView
from codepith.model import Symbol
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import Binding, Import, NameUse

_SYSTEMS = (
    "aix|android|darwin|dragonfly|(?:free|net|open)bsd|illumos|ios|js|linux|plan9|solaris|wasip1|windows|zos"
)
_PROCESSORS = (
    "386|amd64|arm|arm64|loong64|mips|mipsle|mips64|mips64le|ppc64|ppc64le|riscv64|s390x|sparc64|wasm"
)
_SUFFIX = re.compile(rf"(?:_(?:{_SYSTEMS}))?(?:_(?:{_PROCESSORS}))?(?:_test)?\.go$")
_CONSTRAINT = re.compile(rb"(?m)^// ?(?:go:|\+)build .*\n")
PACKAGE = re.compile(rb"(?m)^package +(\w+)")


class Packages(Mover):
    def package_of(self, path: str) -> str:
        match = PACKAGE.search(self.view.text(self.view.files[path]))
        return match[1].decode() if match else ""

    def _package_in(self, folder: str) -> str:
        """The one that an import of the folder gives. A generator's `main` may lie beside it."""
        names = [self.package_of(path).removesuffix("_test") for path in self.files_in(folder)]
        return max(names, key=lambda name: (name != "main", names.count(name)), default="")

    @cached_property
    def old_package(self) -> str:
        return self.package_of(self.origin)

    @cached_property
    def new_package(self) -> str:
        if not self.is_new:
            return self.package_of(self.target)
        if not self.changes_folder:
            return self.old_package
        folder = posixpath.dirname(self.target)
        is_program = self.old_package == "main" and "main" in {each.name for each in self.moved_symbols}
        name = self._package_in(folder) or (
            "main" if is_program else re.sub(r"\W", "", posixpath.basename(folder))
        )
        if not name.isidentifier():
            raise refusal(f"The folder {folder or '.'} gives no name for a package", "Choose another path")
        return name + "_test" * self.old_package.endswith("_test")

    @property
    def crosses(self) -> bool:
        return self.changes_folder or self.old_package != self.new_package

    def fellows(self, path: str, package: str) -> list[str]:
        return [each for each in self.files_in(posixpath.dirname(path)) if self.package_of(each) == package]

    @cached_property
    def old_files(self) -> list[str]:
        return self.fellows(self.origin, self.old_package)

    @cached_property
    def new_files(self) -> list[str]:
        return self.fellows(self.target, self.new_package)

    def symbols_of(self, paths: Sequence[str]) -> list[Symbol]:
        return [each for path in paths for each in self.view.symbols_in(self.view.files[path])]

    def names_in(self, paths: Sequence[str]) -> set[str]:
        return {each.name for each in self.symbols_of(paths) if each.parent < 0 and "." not in each.qualified}

    @cached_property
    def old_names(self) -> set[str]:
        return self.names_in(self.old_files)

    @cached_property
    def new_names(self) -> set[str]:
        return self.names_in(self.new_files)

    @property
    def moved_symbols(self) -> Sequence[Symbol]:
        return self.symbols or self.symbols_of([self.origin])

    # Imports.

    def import_path(self, path: str) -> str:
        folder = posixpath.dirname(path)
        for home in ancestors(path):
            if match := re.search(
                r'(?m)^\s*module\s+"?([^\s"]+)', self.before.tree.read(joined(home, "go.mod"))
            ):
                return posixpath.join(match[1], folder.removeprefix(home).strip("/")).rstrip("/")
        raise refusal(f"No go.mod gives {folder or '.'} an import path", "Move it within its folder")

    def folder_of(self, module: str) -> str | None:
        """None for a library."""
        namespace = (
            self.after.find(module, self.origin).namespace or self.before.find(module, self.origin).namespace
        )
        return namespace[1:] if namespace else None

    def name_of(self, binding: Binding) -> str:
        """A library's package is taken to be named as goimports assumes."""
        folder = self.folder_of(binding.module)
        if binding.alias or folder is not None:
            return binding.alias or self._package_in(folder or "") or self.new_package
        last = re.sub(r"/v\d+$", "", binding.module).rpartition("/")[2]
        return re.split(r"\W", last.removeprefix("go-"))[0]

    def imports_by_name(self, outline: Outline) -> dict[str, Import]:
        return {self.name_of(each.binding): each for each in outline.imports if each.binding.binds}

    def written(self, bindings: Sequence[Binding], outline: Outline) -> str:
        return f'import {bindings[0].alias} "{bindings[0].module}"'.replace("  ", " ")

    def unused(self, outline: Outline) -> list[Import]:
        return [
            found
            for name, found in self.imports_by_name(outline).items()
            if not self.qualified_uses(outline, name)
        ]

    def qualified_uses(self, outline: Outline, name: str) -> list[NameUse]:
        return [use for use in outline.uses_named(name) if outline.members_after(use.end)]

    def header(self) -> bytes:
        constraints = b"".join(_CONSTRAINT.findall(self.outline(self.origin).text))
        return (
            super().header()
            + constraints
            + b"\n" * bool(constraints)
            + f"package {self.new_package}\n".encode()
        )

    def tidied(self, outline: Outline) -> bytes:
        return re.sub(rb"\n+import \(\s*\)(?=\n)", b"", outline.text, count=1)

    def spellings(self) -> list[Spelling]:
        """As in a linker's `-X` flag."""
        if not self.crosses or self.old_package == "main":
            return [Spelling(f"main.{name}") for name in self.names if self.crosses and name != "main"]
        old, new = self.import_path(self.origin), self.import_path(self.target)
        return [Spelling(f"{old}.{name}", f"{new}.{name}") for name in sorted(self.names)]

    # What Go forbids.

    def check_constraints(self) -> None:
        def conditions(path: str) -> tuple[list[str], list[bytes]]:
            text = self.outline(path if path in self.view.files else self.origin).text
            return _SUFFIX.findall(path), _CONSTRAINT.findall(text)[:1]

        if conditions(self.origin) != conditions(self.target) or posixpath.basename(self.target)[0] in "_.":
            raise refusal(
                f"{self.origin} and {self.target} are not built under the same conditions",
                "Choose a file with the same build constraints, and the same ending, such as _test.go",
            )

    def check_internal(self, importer: str, module: str) -> None:
        folder = self.folder_of(module) or ""
        owner, mark, _ = f"/{folder}/".rpartition("/internal/")
        if mark and not f"/{importer}".startswith(f"{owner}/"):
            raise refusal(
                f"{importer} would have to import {module}, which is internal", "Choose another file"
            )

    def check(self, results: dict[str, Outline], planned: IndexView) -> None:
        outlines = {self.path_after(path): outline for path, outline in results.items()}

        def folders(outline: Outline) -> set[str]:
            match = PACKAGE.search(outline.text)
            imports = outline.imports if match and not match[1].endswith(b"_test") else ()
            return {folder for each in imports if (folder := self.folder_of(each.binding.module)) is not None}

        @cache
        def imported_by(folder: str) -> set[str]:
            paths = [
                each for each in self.after.tree.in_folder(folder) if each in outlines or self.is_code(each)
            ]
            return {each for path in paths for each in folders(outlines.get(path) or self.outline(path))}

        for path, outline in outlines.items() if self.crosses else ():
            home = posixpath.dirname(path)
            for folder in sorted(
                folders(outline) - (folders(self.outline(path)) if path in self.view.files else set())
            ):
                if cycle := routes_from(folder, imported_by).get(home):
                    packages = " -> ".join(each or "." for each in [home, *cycle])
                    raise refusal(
                        f"The move would close an import cycle, {packages}",
                        "Move what it needs too, or choose another package",
                    )
