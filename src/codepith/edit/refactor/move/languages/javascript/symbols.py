"""Moves the declarations of JavaScript and TypeScript, with their exports."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from codepith.edit.refactor.move.languages.javascript.modules import (
    EXTENSION,
    JSX,
    MODULE_SYNTAX,
    Modules,
)
from codepith.edit.refactor.move.languages.javascript.statements import style_of
from codepith.edit.refactor.move.modules import Meaning
from codepith.edit.refactor.move.mover import refusal
from codepith.edit.refactor.move.symbols import SymbolMover
from codepith.edit.source_change import TextEdit, with_edits
from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT
from codepith.graph.modules.javascript.lookup import Lookup
from codepith.model import Kind, Symbol
from codepith.syntax.questions.imports.javascript import states_type
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Form, Import, NameUse
from codepith.syntax.source_file import SourceFile

_DECLARATION = re.compile(
    rb"(?:export|declare|abstract|async|function|class|interface|type|enum|namespace|const|let|var)\b"
)
_NEED_NO_TYPE = (Kind.INTERFACE, Kind.TYPE, Kind.ENUM)
_DEFAULT = re.compile(rb"(?m)^export default")
_EXPORTS = re.compile(rb"(?m)^(?:module\.)?exports\b")
_DIRECTIVE = re.compile(rb"""(['"])use \w+\1;?""")
_GLOBAL = re.compile(rb"^declare global\b", re.MULTILINE)
_SIDE = re.compile(rb"""['"]use (?!strict)(\w+)['"]""")


class Mover(Modules, SymbolMover):
    own_file = re.compile(rb"\b(?:__filename|require\.main)\b")

    def header(self) -> bytes:
        outline = self.outline(self.origin)
        directive = _DIRECTIVE.match(outline.text, outline.source.code_after(0))
        return super().header() + (directive[0] + b"\n\n" if directive else b"")

    def check_movable(self) -> None:
        self._check_kinds()
        self._doubt_directives()
        origin = self.outline(self.origin)
        declared = {
            each.name for each in self.symbols if _DECLARATION.match(origin.text, self.keyword_place(each))
        }
        for name in sorted(self.names):
            if name not in origin.declared and name != DEFAULT_EXPORT:
                raise refusal(f"{name} is an import or a global", "Move it with an ordinary edit")
            if name not in declared or not re.fullmatch(r"[\w$]+", name) or WHOLE_EXPORT in self.offered:
                cause = f"{name} is the module's own value, or has no declaration of its own"
                raise refusal(cause, "Move the file instead")
        for name, local in self.offered.items():
            present = self.member(self.target, name)
            if name == DEFAULT_EXPORT and _DEFAULT.search(self.outline(self.target).text):
                present = present or Meaning(self.target, name)
            if present not in (None, Meaning(self.origin, local)) or WHOLE_EXPORT in self.exports(
                self.target
            ):
                raise refusal(
                    f"{self.target} has another export in the place of {name}", "Choose another file"
                )

    def implied_needs(self) -> Iterator[NameUse]:
        outline = self.outline(self.origin)
        if outline.imports_of("React"):
            yield from (NameUse("React", tag.start()) for tag in JSX.finditer(outline.text))

    def _doubt_directives(self) -> None:
        """`"use server"` or `"use client"` decides where a whole file's code runs.

        `declare global` holds only while something imports its file, and no name shows who needs it.
        """
        if augmentation := _GLOBAL.search(self.outline(self.origin).text):
            self.doubt(self.origin, augmentation.start())
        found = {}
        for path in () if self.is_new else (self.origin, self.target):
            outline = self.outline(path)
            if directive := _SIDE.match(outline.text, outline.source.code_after(0)):
                found[path] = directive
        if len(found) == 1 or len({each[1] for each in found.values()}) > 1:
            for path, directive in found.items():
                self.doubt(path, directive.start())

    def _check_kinds(self) -> None:
        both, target = f"{self.origin} and {self.target}", self.outline(self.target).text
        are_plain = EXTENSION.search(self.origin) and EXTENSION.search(self.target)
        if not are_plain or self.is_typed(self.origin) != self.is_typed(self.target):
            raise refusal(f"{both} are not plain files of one language", "Choose a file of the same kind")
        if self.is_commonjs:
            are_alike = not MODULE_SYNTAX.search(target)
        else:
            are_alike = bool(
                MODULE_SYNTAX.search(self.outline(self.origin).text) and not _EXPORTS.search(target)
            )
        if not are_alike:
            raise refusal(f"{both} are not modules of one kind, ES or CommonJS", "Choose another file")

    @property
    def copies_imports(self) -> bool:
        return self.is_commonjs

    def is_private(self, name: str) -> bool:
        return name not in self._exported.values()

    @cached_property
    def _exported(self) -> dict[str, str]:
        return self.exports(self.origin)

    def expose(self, name: str) -> bool:
        """Not where an `export *` would pass it on, to the users of a package or into a clash."""
        is_passed_on = any(
            each.binding.name == GLOB and self.module_of(path, each.binding) == self.origin
            for path in self.importers
            for each in self.outline(path).imports
        )
        if self.is_commonjs or is_passed_on or name in self._exported or not self._export(name):
            return False
        self.exposed.append(name)
        return True

    def _is_only_a_type(self, name: str, importer: str) -> bool:
        """In the code that will be there. A decorator can keep a type for run time, as Angular's do."""
        outline, is_leaving = self.outline(self.origin), importer == self.target
        uses = [
            each for each in outline.uses_named(name) if self.leaves(self.origin, each.start) == is_leaving
        ]
        is_erased = all(outline.is_type_name(each.start) for each in uses) and not outline.source.attributes
        return self.is_erased(name, self.origin) or (bool(uses) and is_erased)

    def import_of(self, name: str, importer: str, module: str) -> Binding:
        exported = [each for each, local in self._exported.items() if local == name]
        form = Form.REQUIRE if self.is_commonjs else Form.IMPORT
        binding = Binding(
            self.spelling_for(importer, module), name, "", form, self._is_only_a_type(name, importer)
        )
        if exported == [WHOLE_EXPORT]:
            return binding.named("")
        return binding if name in exported or not exported else binding.named(exported[0])

    def move_exports(self) -> None:
        """An `export` on the declaration moves with it. The rest are written anew."""
        origin, target = self.draft(self.origin), self.draft(self.target)
        listed = [each for each in _own_exports(origin.outline) if each.binding.name in self.names]
        origin.dropped += listed
        # The target may export them already, as names that it imported.
        target.dropped += [
            each for each in _own_exports(target.outline) if each.binding.local in self.offered
        ]
        private = {each.local for each in origin.added} - set(self.offered.values())
        # `var a, b` is exported as a whole, by one keyword.
        wanted = [each.binding for each in listed] + [
            Binding("", name, form=Form.EXPORT) for name in sorted(private)
        ]
        wanted += self._reexported()
        if self.is_commonjs:
            self._assign_exports(wanted)
            return
        semicolon = style_of(target.outline, origin.outline).semicolon
        for binding in wanted:
            if binding.alias == DEFAULT_EXPORT:
                self._ending.append(f"export default {binding.name}{semicolon}")
            elif binding.alias:
                self._ending.append(self.written([binding], target.outline))
            else:
                self._export(binding.name)

    def _export(self, name: str) -> bool:
        """Puts the keyword before its declarations. False if it has none."""
        draft = self.draft(self.origin)
        symbols = [each for each in draft.outline.source.symbols if each.qualified == name]
        symbols = [
            each for each in symbols if _DECLARATION.match(draft.outline.text, self.keyword_place(each))
        ]
        keyword = "/* @internal */ export " if self._needs_hiding(symbols) else "export "
        for start in map(self.keyword_place, symbols):
            draft.replace(start, start, keyword)
        return bool(symbols)

    def _needs_hiding(self, symbols: Sequence[Symbol]) -> bool:
        """With `isolatedDeclarations` a new export must state its type, unless `stripInternal` leaves it out."""
        assert isinstance(self.before, Lookup)
        outline = self.outline(self.origin)
        if not self.before.has_option("isolatedDeclarations", self.origin):
            return False
        untyped = (
            each
            for each in symbols
            if each.kind not in _NEED_NO_TYPE and not states_type(outline.source, each)
        )
        name = next((each.name for each in untyped if self.is_private(each.name)), "")
        is_in_a_type = any(outline.is_type_name(each.start) for each in outline.uses_named(name))
        if name and (is_in_a_type or not self.before.has_option("stripInternal", self.origin)):
            raise refusal(
                f"{name} would be exported, and under isolatedDeclarations an export must state its type",
                "Annotate it first",
            )
        return bool(name)

    def _reexported(self) -> Iterator[Binding]:
        """The other names under which the target passes the moved symbols on."""
        for binding in (each.binding for each in self.outline(self.target).imports if self.passes_on(each)):
            module, name = self.meaning_of(self.target, binding)
            if module == self.origin and name in self.names and binding.local not in self.offered:
                yield binding._replace(module="", form=Form.EXPORT).named(name)

    @cached_property
    def _ending(self) -> list[str]:
        """The statements that go at the end of the target."""
        return []

    def _assign_exports(self, wanted: Sequence[Binding]) -> None:
        if not wanted:
            return
        draft = self.draft(self.target)
        text, end = draft.outline.text, ";" * (b";\n" in self.outline(self.origin).text)
        entries = [f"{each.alias}: {each.name}" if each.alias else each.name for each in wanted]
        if opening := re.search(rb"(?m)^module\.exports\s*=\s*\{(\s*)(\}?)", text):
            gap = opening[1].decode() if opening[1] and not opening[2] else " "
            added = "".join(f"{gap}{each}," for each in entries)
            draft.replace(opening.start(1), opening.start(1), f"{added[:-1]} " if opening[2] else added)
        elif re.search(rb"(?m)^module\.exports\s*=", text):
            raise refusal(
                f"{self.target} exports one value, so it has no place for another", "Choose another file"
            )
        elif re.search(rb"(?m)^(?:module\.)?exports\.", text + self.outline(self.origin).text):
            self._ending.extend(f"exports.{each.local} = {each.name}{end}" for each in wanted)
        else:
            self._ending.append(f"module.exports = {{ {', '.join(entries)} }}{end}")

    def with_added(self, source: SourceFile, bindings: Sequence[Binding]) -> SourceFile:
        if source.path == self.target and self._ending:
            end = len(source.text.rstrip())
            source = with_edits(source, TextEdit(end, end, b"\n\n" + "\n".join(self._ending).encode()))
        return super().with_added(source, bindings)

    def mend_glob(self, path: str, found: Import) -> None:
        """`export *` goes on offering the names."""
        outline = self.outline(path)
        globs = {self.module_of(path, each.binding) for each in outline.imports if each.binding.name == GLOB}
        if path == self.target or self.target in globs:
            return
        binding = self.respelt(found.binding, path, self.target, path)
        for name, local in self.offered.items():
            is_shadowed = name in self.exports(path) or any(
                each.binding.local == name and self.passes_on(each) for each in outline.imports
            )
            if name != DEFAULT_EXPORT and not is_shadowed:
                is_type = binding.is_type or self.is_erased(local, self.origin)
                self.draft(path).insert_below(
                    found, self.written([binding._replace(name=name, is_type=is_type)], outline)
                )

    def tidied(self, outline: Outline) -> bytes:
        """A TypeScript file with no import or export would be a script, whose names are global."""
        text = outline.text
        if (
            self.is_commonjs
            or not self.symbols
            or not self.is_typed(outline.path)
            or MODULE_SYNTAX.search(text)
        ):
            return text
        return text.rstrip() + b"\n\n" * bool(text.strip()) + b"export {};\n"


def _own_exports(outline: Outline) -> list[Import]:
    return [each for each in outline.imports if each.binding.form is Form.EXPORT]
