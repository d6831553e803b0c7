"""Moves Java's types and files."""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property

from codepith.edit.refactor.move import mover
from codepith.edit.refactor.move.languages.java.access import Access
from codepith.edit.refactor.move.mover import Spelling, clash, refusal
from codepith.edit.refactor.move.parcel import cut_out
from codepith.edit.source_change import Move
from codepith.graph.modules.lookup import ancestors
from codepith.model import TYPE_KINDS, Symbol
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Form, Import
from codepith.syntax.questions.words import string_at

_PACKAGE = re.compile(rb"(?m)^[ \t]*package\s+([\w.]+)\s*;")
_IMPORT = re.compile(rb"(?m)^import .*")
_SERVICES = "/META-INF/services"


class Mover(mover.Mover):
    def plan(self) -> None:
        types = self._types_in([self.origin])
        if self.is_new and self.names == {each.name for each in types}:
            self.symbols = ()
        if not types:
            raise refusal(f"{self.origin} declares no type", "Move it with an ordinary edit")
        self.names = {each.name for each in self.symbols or types}
        for each in self.symbols or types:
            if self._access.is_public(each) and posixpath.basename(self.target) != f"{each.name}.java":
                raise refusal(
                    f"The public type {each.name} must be in {each.name}.java",
                    "Keep that file name, or use rename_symbol",
                )
        if self.symbols:
            cut_out(self, self.symbols)
            self._carry_imports()
        if self._old != self._new:
            self._change_package()

    @cached_property
    def _access(self) -> Access:
        return Access(self)

    # Packages.

    def _package_of(self, path: str) -> str:
        match = _PACKAGE.search(self.view.text(self.view.files[path]))
        return match[1].decode() if match else ""

    @cached_property
    def _old(self) -> str:
        return self._package_of(self.origin)

    @cached_property
    def _new(self) -> str:
        """By the nearest file whose package agrees with its folder."""
        folder = posixpath.dirname(self.target)
        if neighbours := [each for each in self.files_in(folder) if not each.endswith("module-info.java")]:
            return self._package_of(self.target if self.target in neighbours else neighbours[0])
        paths = list(filter(self.is_code, self.view.files))
        for holder in ancestors(self.target):
            for path in (each for each in paths if each.startswith(f"{holder}/".lstrip("/"))):
                home, package = posixpath.dirname(path), self._package_of(path).replace(".", "/")
                root = home.removesuffix(package)
                if package and home.endswith(package) and folder.startswith(root):
                    name = folder.removeprefix(root).replace("/", ".")
                    if all(part.isidentifier() for part in name.split(".")):
                        return name
        raise refusal(
            f"No package fits the folder {folder or '.'}", "Choose a path beside or below other packages"
        )

    def _files_of(self, package: str) -> list[str]:
        """Tests and sources share a package from different roots."""
        folders = [
            each for each in self.before.tree.folders if f"/{each}".endswith("/" + package.replace(".", "/"))
        ]
        folders += map(posixpath.dirname, (self.origin, self.target))
        return [
            path
            for each in sorted(set(folders))
            for path in self.files_in(each)
            if self._package_of(path) == package
        ]

    def _types_in(self, paths: Sequence[str]) -> list[Symbol]:
        symbols = (each for path in paths for each in self.view.symbols_in(self.view.files[path]))
        return [each for each in symbols if each.parent < 0 and each.kind in TYPE_KINDS]

    def header(self) -> bytes:
        return super().header() + f"package {self._new};\n".encode() * bool(self._new)

    def written(self, bindings: Sequence[Binding], outline: Outline) -> str:
        module, name, _, form, _ = bindings[0]
        return f"import {'static ' * (form is Form.STATIC)}{module}.{name};"

    def unused(self, outline: Outline) -> list[Import]:
        """A name in a doc comment needs its import too."""
        words = set(re.findall(r"[\w$]+", _IMPORT.sub(b"", outline.text).decode()))
        return [each for each in outline.imports if each.binding.binds and each.binding.name not in words]

    def spellings(self) -> list[Spelling]:
        names = sorted(self.names) if self._old != self._new else []
        return [
            Spelling(f"{self._old}.{name}".replace(".", mark), f"{self._new}.{name}".replace(".", mark))
            for name in names
            for mark in "./"
        ]

    # The code that moves.

    def _bare_names(self, path: str, *, leaving: bool) -> dict[str, int]:
        """The words of code and doc links that may name a type, each with its first place."""
        outline, found = self.outline(path), dict[str, int]()
        links = re.finditer(rb"(?:\{@link(?:plain)?|\{@value|@see|@throws)\s+([\w$]+)", outline.text)
        words = [(use.name, use.start) for use in outline.uses] + [(m[1].decode(), m.start(1)) for m in links]
        for name, start in words:
            if self.leaves(path, start) == leaving and not outline.imports_of(name):
                found.setdefault(name, start)
        return found

    def _carry_imports(self) -> None:
        origin, target = self.draft(self.origin), self.draft(self.target)
        words = {
            word
            for span in origin.cuts
            for word in re.findall(r"[\w$]+", origin.outline.text[slice(*span)].decode())
        }
        for binding in (each.binding for each in origin.outline.imports):
            if (binding.name in words or binding.name == GLOB) and binding.module != self._new:
                present = [each.binding for each in target.outline.imports_of(binding.name)]
                is_other = binding.name in target.outline.declared or binding.name in self._bare_names(
                    self.target, leaving=False
                )
                if binding.form is Form.IMPORT and binding not in present and (present or is_other):
                    raise clash(binding.name, self.target)
                target.add(binding)
        for name in self._bare_names(self.origin, leaving=True).keys() - self.names:
            if any(each.binding.module != self._old for each in target.outline.imports_of(name)):
                raise clash(name, self.target)

    def _change_package(self) -> None:
        if not self._old or not self._new:
            raise refusal(
                "No import can name a type that is outside every package",
                "Choose a path in a package, for a type in one",
            )
        old_files, new_files = self._files_of(self._old), self._files_of(self._new)
        old_types = {each.name: each for each in self._types_in(old_files)}
        new_types = {each.name for each in self._types_in(new_files)}
        needs = self._bare_names(self.origin, leaving=True)
        for name in sorted(new_types & (self.names | (needs.keys() - old_types.keys()))):
            raise clash(name, f"the package {self._new}")
        self._access.settle(self._old, old_files)
        self._move_services()
        draft = self.draft(self.origin)
        if not self.symbols:
            match = _PACKAGE.search(draft.outline.text)
            assert match
            draft.replace(*match.span(1), self._new)
            draft.dropped += [
                each
                for each in draft.outline.imports
                if each.binding.module == self._new and each.binding.form is Form.IMPORT
            ]
        for name in sorted(needs.keys() & old_types.keys() - self.names):
            if self._access.is_public(old_types[name]):
                self.draft(self.receiver).add(Binding(self._old, name))
        holders = {each.file.path for name in self.names for each in self.words.find(self.view, name).matches}
        for path in sorted(filter(self.is_code, holders)):
            self._mend_user(path, old_types, len(old_types) == len(self.names))
        if re.search(rb"getResource(?:AsStream)?\(\s*\"[^/]", draft.outline.text):
            self.warnings.append("getResource in the moved code now looks in the new package")
        if not new_files and self.before.tree.named("module-info.java"):
            self.warnings.append(f"module-info.java does not export the new package {self._new}")

    def _mend_user(self, path: str, old_types: dict[str, Symbol], is_emptied: bool) -> None:
        outline, package = self.outline(path), self._package_of(path)
        imports = [each for each in outline.imports if each.binding.module == self._old]
        dropped = [each for each in imports if each.binding.name in self.names and package == self._new]
        globs = [each for each in imports if each.binding.name == GLOB]
        dropped += globs if is_emptied else []
        if dropped:
            self.draft(path).dropped += dropped
        full_name = rb"(?<![\w.$])(%b)\.(?:%b)\b" % (
            re.escape(self._old.encode()),
            "|".join(map(re.escape, self.names)).encode(),
        )
        for match in re.finditer(full_name, outline.text):
            is_dropped = any(each.statement.start <= match.start() < each.statement.end for each in dropped)
            if not is_dropped and not string_at(outline.source, match.start()):
                self.draft(path).replace(*match.span(1), self._new)
        for name, start in self._bare_names(path, leaving=False).items():
            if name not in self.names or (name in outline.declared and path != self.origin):
                continue
            is_ours = package == self._old or bool(globs)
            if is_ours and package != self._new and self._access.is_public(old_types[name]):
                self.draft(path).add(Binding(self._new, name))
            elif not is_ours and package == self._new and outline.is_identifier(start):
                raise clash(name, self.place(path, start))

    def _move_services(self) -> None:
        """A file in META-INF/services has the full name of a service, and lists those of its providers."""
        names = "|".join(map(re.escape, self.names))
        full_name = rf"(?m)^[ \t]*({re.escape(self._old)})\.(?:{names})(?:\$[\w$]+)?[ \t]*(?:#|$)"
        for path in self.view.files:
            folder, name = posixpath.split(path)
            if not f"/{folder}".endswith(_SERVICES):
                continue
            for match in re.finditer(full_name.encode(), self.outline(path).text):
                self.draft(path).replace(*match.span(1), self._new)
            if re.fullmatch(full_name, name):
                self.followers.append(Move(path, f"{folder}/{self._new}{name.removeprefix(self._old)}"))
