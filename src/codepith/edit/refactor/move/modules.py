"""Names in a language whose modules are files: what an import stands for, through any re-exports."""

import re
from abc import abstractmethod
from collections.abc import Collection, Iterator
from typing import NamedTuple

from codepith.edit.refactor.move.mover import Mover
from codepith.graph.modules.lookup import ModuleLookup
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Context, Form, Import, NameUse
from codepith.syntax.source_file import Span


class Meaning(NamedTuple):
    module: str  # A path, or a library's spelling.
    name: str = ""  # Empty for the module itself.


class Access(NamedTuple):
    """A dotted name that reaches the module that code leaves: `shop.cart` in `shop.cart.total()`."""

    through: Import
    span: Span
    member: str  # Empty if the module is used whole, as in `patch.object(cart, …)`.
    member_start: int


def submodule_of(lookup: ModuleLookup, module: str, name: str) -> str:
    found = lookup.submodule(module, name)
    return found.paths[0] if found and found.paths else ""


class ModuleMover(Mover):
    closing: re.Pattern[bytes]  # A statement that ends a module, such as `if __name__ == "__main__":`.

    @abstractmethod
    def respelt(self, binding: Binding, importer: str, module: str, model: str) -> Binding:
        """The binding as `importer` will take it from the file `module`. `model` is the file that has it now."""

    @abstractmethod
    def exports(self, path: str) -> dict[str, str]:
        """The names by which other files take this one's own, each with what it is called inside."""

    @abstractmethod
    def passes_on(self, found: Import) -> bool:
        """Whether other files can take a name from the file that has this import."""

    def is_closing(self, statement: Span, outline: Outline) -> bool:
        """Whether declarations belong above it."""
        return bool(
            self.closing.match(outline.text[outline.source.code_after(statement.start) : statement.end])
        )

    def module_of(self, path: str, binding: Binding) -> str:
        """The path that an import leads to, or "" for a library."""
        return next(iter(self.before.find(binding.module, path).paths), "") if binding.module else ""

    def meaning_of(self, path: str, binding: Binding, seen: frozenset[Meaning] = frozenset()) -> Meaning:
        module = self.module_of(path, binding) or binding.module
        return (binding.name and self.member(module, binding.name, seen)) or Meaning(module, binding.name)

    def member(self, module: str, name: str, seen: frozenset[Meaning] = frozenset()) -> Meaning | None:
        """What `name` is when it is taken from a module."""
        if self.is_code(module) and Meaning(module, name) not in seen:
            seen |= {Meaning(module, name)}
            if local := self.exports(module).get(name):
                return self.meaning(module, local, seen)
            passed = [each.binding for each in self.outline(module).imports if self.passes_on(each)]
            if binding := next((each for each in passed if each.local == name), None):
                return self.meaning_of(module, binding, seen)
            if found := self._through_globs(module, passed, name, seen):
                return found
        submodule = submodule_of(self.before, module, name)
        return Meaning(submodule) if submodule else None

    def meaning(self, path: str, name: str, seen: frozenset[Meaning] = frozenset()) -> Meaning | None:
        """What a bare name is at the top level of a file. None for a built-in one."""
        outline = self.outline(path)
        if name in outline.declared:
            return Meaning(path, name)
        if imports := outline.imports_of(name):
            return self.meaning_of(path, imports[0].binding, seen)
        return self._through_globs(
            path, [each.binding for each in outline.imports if each.binding.form is Form.IMPORT], name, seen
        )

    def _through_globs(
        self, path: str, bindings: list[Binding], name: str, seen: frozenset[Meaning]
    ) -> Meaning | None:
        modules = (self.module_of(path, each) for each in bindings if each.name == GLOB)
        found = (self.member(each, name, seen) for each in modules if each and self.is_in_glob(each, name))
        return next(filter(None, found), None)

    def is_in_glob(self, module: str, name: str) -> bool:
        return True

    def accesses(self, path: str, names: Collection[str]) -> Iterator[Access]:
        """Those that start at an import of the origin itself, or have one of some names among their steps."""
        outline = self.outline(path)
        steps = re.compile(rf"\.\s*(?:{'|'.join(map(re.escape, names))})\b".encode())
        has_steps = bool(names and steps.search(outline.text))
        for found in (each for each in outline.imports if each.binding.binds):
            module, name = self.module_of(path, found.binding), found.binding.name
            is_direct = self.origin == (
                submodule_of(self.before, module, name) if name and module else module
            )
            for use in outline.uses_of(found) if module and (is_direct or has_steps) else ():
                is_wanted = is_direct or any(step in names for step, _ in outline.members_after(use.end))
                if is_wanted and (access := self._access(outline, found, use)):
                    yield access

    def _access(self, outline: Outline, found: Import, use: NameUse) -> Access | None:
        meaning: Meaning | None = self.meaning_of(outline.path, found.binding)
        end = use.end
        for name, span in [*outline.members_after(end), ("", Span(0, 0))]:
            if meaning is None or meaning.name:
                return None
            if meaning.module == self.origin and not (name and submodule_of(self.before, self.origin, name)):
                return Access(found, Span(use.start, end), name, span.start)
            meaning, end = self.member(meaning.module, name) if name else None, span.end
        return None

    def unused(self, outline: Outline) -> list[Import]:
        exported = {each.binding.name for each in outline.imports if each.binding.form is Form.EXPORT}
        return [
            each
            for each in outline.imports
            if each.binding.binds and each.binding.local not in exported and not outline.uses_of(each)
        ]

    # Loading.

    def imports_at_load(self, path: str) -> list[Import]:
        imports = (each for each in self.outline(path).imports if each.context is not Context.LOCAL)
        return [each for each in imports if each.binding.module and not each.binding.is_type]

    def loads(self, path: str, found: Import) -> list[str]:
        """The files that run when an import does, in that order."""
        return list(self.before.find(found.binding.module, path).paths[:1])

    def packages_above(self, path: str) -> list[str]:
        """The files that run before this one can, outermost first."""
        return []

    def is_hoisted(self, found: Import) -> bool:
        """Whether it runs before all other code of its file, and gives the variable itself instead of a copy."""
        return False
