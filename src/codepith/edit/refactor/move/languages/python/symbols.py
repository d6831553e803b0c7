"""Moves Python's functions, classes and variables."""

import builtins
import posixpath
import re
from collections.abc import Iterator, Sequence

from codepith.edit.refactor.move.languages.python.modules import (
    ANNOTATIONS,
    INIT,
    Modules,
    providing,
)
from codepith.edit.refactor.move.modules import Meaning
from codepith.edit.refactor.move.mover import Spelling, refusal
from codepith.edit.refactor.move.symbols import SymbolMover
from codepith.syntax.questions.imports.records import GLOB, Binding, Import, NameUse

_TYPE_IN_STRING = re.compile(rb"""(?:\bcast\(\s*|\bbound ?= ?|\bTypeAlias = )["']([^"'\n]+)""")


class Mover(Modules, SymbolMover):
    own_file = re.compile(rb"\b(?:__name__|__doc__|globals\(\))(?<!\.__name__)(?<!\.__doc__)")

    def plan(self) -> None:
        self.prepare_target()
        super().plan()

    def check_movable(self) -> None:
        source = self.outline(self.origin).source
        for symbol in self.symbols:
            if source.indent_at(symbol.start) or re.fullmatch(r"__\w+__", symbol.name):
                raise refusal(
                    f"{symbol.name} belongs to its module, or is defined under a condition",
                    "Move the file instead",
                )
        is_annotated = any(
            re.search(rb"->|\w: *[\w\"']", source.text[start:end])
            for start, end in self.draft(self.origin).cuts
        )
        if is_annotated and any(each.binding == ANNOTATIONS for each in self.outline(self.origin).imports):
            self.draft(self.target).add(ANNOTATIONS)

    def implied_needs(self) -> Iterator[NameUse]:
        outline = self.outline(self.origin)
        for string in _TYPE_IN_STRING.finditer(outline.text):
            for word in re.compile(rb"(?<![\w.])\w+").finditer(outline.text, *string.span(1)):
                if self.meaning(self.origin, name := word[0].decode()):
                    yield NameUse(name, word.start())

    def is_private(self, name: str) -> bool:
        return name.startswith("_") and not self._is_shared(name)

    def import_of(self, name: str, importer: str, module: str) -> Binding:
        return Binding(self.spelling_of(importer, module, self._prefers_relative(importer)), name)

    def _prefers_relative(self, importer: str) -> bool:
        for path in (importer, self.origin) if importer == self.target else (importer,):
            outline = self.outline(path if path in self.view.files else self.origin)
            own = [each.binding for each in outline.imports if self.module_of(outline.path, each.binding)]
            if own:
                return 2 * sum(each.module.startswith(".") for each in own) > len(own)
        others = (each.binding for path in self.importers[:5] for each in self.outline(path).imports)
        return self.is_package(posixpath.dirname(importer)) and any(
            each.module.startswith(".") for each in others
        )

    def _is_shared(self, name: str) -> bool:
        """A name that other modules import already is not private, whatever it starts with."""
        imports = (
            (path, each.binding) for path in self.files_naming(name) for each in self.outline(path).imports
        )
        return any(each.name == name and self.module_of(path, each) == self.origin for path, each in imports)

    def needed_of(self, imports: Sequence[Import], uses: Sequence[NameUse]) -> Sequence[Import]:
        return providing(self.outline(self.origin), imports, uses)

    def assigns(self, use: NameUse) -> bool:
        source = self.outline(self.origin).source
        return use.is_write or bool(
            re.match(rb"\s*(?:global|del) [\w, ]*$", source.text[source.line_start(use.start) : use.start])
        )

    def carry_unbound(self, name: str) -> None:
        globs = [each.binding for each in self.outline(self.origin).imports if each.binding.name == GLOB]
        if meaning := self.meaning(self.origin, name):
            if not self.claim(name, meaning):
                modules = {self.module_of(self.origin, each): each for each in globs}
                module = next(each for each in modules if each and self.member(each, name) == meaning)
                self.draft(self.target).add(
                    self.respelt(modules[module]._replace(name=name), self.target, module, self.origin)
                )
        elif hasattr(builtins, name) or name.startswith("__"):
            self.claim(name, None)
        else:
            for each in globs:
                self.draft(self.target).add(
                    self.respelt(each, self.target, self.module_of(self.origin, each), self.origin)
                )

    def move_exports(self) -> None:
        """A package goes on offering what its `__all__` lists. A module's list gives the name up."""
        moved = [each for each in self.listed_in(self.origin) if each.binding.name in self.names]
        if self.origin.endswith(INIT):
            for each in moved:
                self.import_back(each.binding.name)
        else:
            self.draft(self.origin).dropped += moved
        listed = self.listed_in(self.target)
        source = self.outline(self.target).source
        for name in (
            sorted({each.binding.name for each in moved} - {each.binding.name for each in listed})
            if listed
            else ()
        ):
            start, end = listed[-1].span
            quote, indent = chr(source.text[end - 1]), source.text[source.line_start(start) : start]
            gap = " " if indent.strip() else "\n" + indent.decode()
            self.draft(self.target).replace(end, end, f",{gap}{quote}{name}{quote}")

    def mend_glob(self, path: str, found: Import) -> None:
        outline = self.outline(path)
        for name in sorted(self.names) if path != self.target else ():
            is_ours = self.is_in_glob(self.origin, name) and self.meaning(path, name) == Meaning(
                self.origin, name
            )
            is_listed = any(each.binding.name == name for each in self.listed_in(path))
            if is_ours and (outline.uses_named(name) or is_listed or self.is_taken_from(path, name)):
                binding = self.respelt(found.binding._replace(name=name), path, self.target, path)
                self.draft(path).insert_below(found, self.written([binding], outline))

    def spellings(self) -> list[Spelling]:
        """A patch reaches only the code that looks a name up in that module, so some cannot just be respelt."""
        old, new = self.full_name(self.origin, self.before), self.full_name(self.target, self.after)
        still_bound = {each.local for each in self.draft(self.origin).added}
        moved = [
            Spelling(f"{old}{mark}{name}", "" if name in still_bound else f"{new}{mark}{name}")
            for name in sorted(self.names)
            for mark in ".:"
        ]
        return moved + [Spelling(f"{old}.{name}") for name in self.needs if self.meaning(self.origin, name)]
