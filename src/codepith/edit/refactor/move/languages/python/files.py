"""Moves a Python module."""

import posixpath
from collections.abc import Sequence
from itertools import groupby

from codepith.edit.refactor.move.languages.python.modules import INIT, Modules, split_spelling, stem_of
from codepith.edit.refactor.move.modules import Meaning, submodule_of
from codepith.edit.refactor.move.mover import Spelling, refusal
from codepith.syntax.questions.imports.records import Binding, Import

_FOUND_BY_NAME = (INIT, "__main__.py", "conftest.py")


class Mover(Modules):
    def plan(self) -> None:
        self.prepare_target()
        self.doubt_own_folder()
        for name in (posixpath.basename(self.origin), posixpath.basename(self.target)):
            if name in _FOUND_BY_NAME:
                raise refusal(
                    f"Python gives {name} its meaning by its name and place", "Move its symbols instead"
                )
        if (stub := f"{self.origin}i") in self.view.files:
            self.warnings.append(f"{stub} stays where it is")
        old_name = self._name
        for path in sorted({self.origin, *self.importers, *self.files_naming(old_name)}):
            self._mend_imports(path)
            self._mend_dotted_names(path)
        if self.is_code(package := posixpath.join(posixpath.dirname(self.origin), INIT)):
            outline = self.outline(package)
            places = [each.span.start for each in self.listed_in(package) if each.binding.name == old_name]
            places += [use.start for use in outline.uses_named(old_name)]
            for start in (
                places if not outline.imports_of(old_name) and old_name not in outline.declared else ()
            ):
                self.doubt(
                    package, start
                )  # A package has its submodules as names, once any code imports them.

    @property
    def _name(self) -> str:
        return posixpath.basename(stem_of(self.origin))

    def _mend_imports(self, path: str) -> None:
        importer = self.path_after(path)
        for _, names in groupby(self.outline(path).imports, key=lambda each: each.statement):
            statement = list(names)
            whole = [each for each in statement if self._is_origin(path, each.binding)]
            for found in whole:
                self._import_whole(path, statement, found)
            for found in statement:
                module = self.module_of(path, found.binding)
                if found not in whole and found.binding.module and self.origin in (path, module):
                    self.respell(
                        path, found, self.respelt(found.binding, importer, self.path_after(module), path)
                    )

    def _is_origin(self, path: str, binding: Binding) -> bool:
        """Whether it imports the moved module itself, by its own name."""
        module = self.module_of(path, binding)
        if not binding.name:
            return module == self.origin
        is_submodule = bool(module) and submodule_of(self.before, module, binding.name) == self.origin
        return is_submodule and self.meaning_of(path, binding) == Meaning(self.origin)

    def _import_whole(self, path: str, statement: Sequence[Import], found: Import) -> None:
        old, outline, importer = found.binding, self.outline(path), self.path_after(path)
        if not old.name and (old.alias or "." in old.module):
            new = self.respelt(old, importer, self.target, path)
            self.respell(path, found, new)
            package = split_spelling(old.module)[0]
            reaching = {each.span.start for each in self.accesses(path, [self._name])}
            others = [use for use in outline.uses_of(found) if use.start not in reaching]
            if not old.alias and others and not new.module.startswith(f"{package}."):
                self.add_beside(path, found, old._replace(module=package))
            return
        new, qualifier = self.qualifier_for(importer, old, old.alias)
        is_listed = any(each.binding.name == old.local for each in self.listed_in(path))
        if (
            qualifier != old.local
            and self.is_free(path, new.local)
            and not is_listed
            and not self.is_taken_from(path, old.local)
        ):
            for use in outline.uses_of(found):
                self.draft(path).replace(use.start, use.end, qualifier)
        elif qualifier != old.local:
            new = new._replace(alias=old.local)
        self.rewrite(path, statement, [found], [new])

    def _mend_dotted_names(self, path: str) -> None:
        """`shop.cart.total`, where `shop` is imported."""
        outline, name = self.outline(path), self._name
        for access in self.accesses(path, [self._name]):
            written = outline.text[access.span.start : access.span.end].decode()
            imports = outline.imports_of(access.through.binding.local, access.span.start)
            if not written.endswith(f".{name}"):
                continue
            if any(each.binding.module == written for each in imports):
                self.draft(path).replace(
                    *access.span, self.spelling_of(self.path_after(path), self.target, False)
                )
            elif not self._passes_through(path, access.through.binding, written):
                self.draft(path).replace(*access.span, self.qualifier_in(path, access.through))

    def _passes_through(self, path: str, root: Binding, written: str) -> bool:
        """Whether the last step is a name that some module imports, and so keeps."""
        *steps, name = written.split(".")[1:]
        meaning: Meaning | None = self.meaning_of(path, root)
        for step in steps:
            meaning = meaning and self.member(meaning.module, step)
        return bool(
            meaning and self.is_code(meaning.module) and self.outline(meaning.module).imports_of(name)
        )

    def spellings(self) -> list[Spelling]:
        """A name without a dot is too common a word, unless one of the module's own names follows."""
        old, new = self.full_name(self.origin, self.before), self.full_name(self.target, self.after)
        names = sorted(self.outline(self.origin).declared)
        endings = [""] if "." in old else [f"{mark}{name}" for name in names for mark in ".:"]
        return [Spelling(old + each, new + each) for each in endings if old != new]
