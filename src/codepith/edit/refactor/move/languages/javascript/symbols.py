"""Moves the declarations of JavaScript and TypeScript, with their exports."""

import re
from collections.abc import Sequence
from functools import cached_property

from codepith.edit.refactor.move.languages.javascript.modules import (
    EXTENSION,
    JSX,
    MODULE_SYNTAX,
    Modules,
)
from codepith.edit.refactor.move.modules import Meaning
from codepith.edit.refactor.move.mover import refusal
from codepith.edit.refactor.move.symbols import SymbolMover
from codepith.edit.source_change import TextEdit, with_edits
from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Form, Import
from codepith.syntax.source_file import SourceFile

_DIRECTIVE = re.compile(rb"""(['"])use \w+\1;?""")


class Mover(Modules, SymbolMover):
    own_file = re.compile(rb"\b(?:__filename|require\.main)\b")

    def header(self) -> bytes:
        outline = self.outline(self.origin)
        directive = _DIRECTIVE.match(outline.text, outline.source.code_after(0))
        return super().header() + (directive[0] + b"\n\n" if directive else b"")

    def check_movable(self) -> None:
        origin, target = self.outline(self.origin), self.outline(self.target)
        if (
            self.is_typed(self.origin) != self.is_typed(self.target)
            or not EXTENSION.search(self.origin)
            or not EXTENSION.search(self.target)
        ):
            raise refusal(
                f"{self.origin} and {self.target} are not plain files of one language",
                "Choose a file of the same kind",
            )
        is_module = bool(MODULE_SYNTAX.search(origin.text))
        is_other = (
            MODULE_SYNTAX.search(target.text)
            if self.is_commonjs
            else re.search(rb"(?m)^(?:module\.)?exports\b", target.text)
        )
        if is_other or not (is_module or self.is_commonjs):
            raise refusal(
                f"{self.origin} and {self.target} are not modules of one kind, ES or CommonJS",
                "Choose another file",
            )
        for symbol in self.symbols:
            start = self.keyword_place(symbol)
            is_declaration = re.compile(
                rb"(?:export|declare|abstract|async|function|class|interface|type|enum|namespace|const|let|var)\b"
            ).match(origin.text, start)
            if (
                not is_declaration
                or not re.fullmatch(r"[\w$]+", symbol.name)
                or symbol.name == DEFAULT_EXPORT
                or WHOLE_EXPORT in self.offered
            ):
                raise refusal(
                    f"{symbol.name} is the module's own value, or has no declaration of its own",
                    "Move the file instead",
                )
        taken = self.exports(self.target)
        for name, local in self.offered.items():
            has_other = self.member(self.target, name) not in (None, Meaning(self.origin, local))
            if (
                has_other
                or WHOLE_EXPORT in taken
                or (
                    name == DEFAULT_EXPORT
                    and re.search(rb"(?m)^export default", target.text)
                    and name not in taken
                )
            ):
                what = "a default export" if name == DEFAULT_EXPORT else f"an export in the place of {name}"
                raise refusal(
                    f"{self.target} already has {what}",
                    "Choose another file",
                )
        has_jsx = any(JSX.search(origin.text, *span) for span in self.draft(self.origin).cuts)
        if has_jsx and origin.imports_of("React"):
            self.needs.setdefault("React", [])

    def import_of(self, name: str, importer: str, module: str) -> Binding | None:
        exported = [each for each, local in self.exports(self.origin).items() if local == name]
        if module == self.origin and not exported:
            return None
        form = Form.REQUIRE if self.is_commonjs else Form.IMPORT
        binding = Binding(
            self.spelling_for(importer, module), name, "", form, self.is_erased(name, self.origin)
        )
        if exported == [WHOLE_EXPORT]:
            return binding.named("")
        return binding if name in exported or not exported else binding.named(exported[0])

    def move_exports(self) -> None:
        origin, target = self.draft(self.origin), self.draft(self.target)
        listed = [
            each
            for each in origin.outline.imports
            if each.binding.form is Form.EXPORT and each.binding.name in self.names
        ]
        origin.dropped += listed
        wanted = [each.binding for each in listed]
        wanted += [
            Binding("", each.local, "", Form.EXPORT)
            for each in origin.added
            if each.local not in self.offered.values()
        ]
        passed = [
            each.binding
            for each in target.outline.imports
            if each.binding.form is Form.REEXPORT and each.binding.name
        ]
        for each in passed:
            meaning = self.meaning_of(self.target, each)
            if (
                meaning.module == self.origin
                and meaning.name in self.names
                and each.local not in self.offered
            ):
                wanted.append(
                    Binding(
                        "",
                        meaning.name,
                        "" if each.local == meaning.name else each.local,
                        Form.EXPORT,
                        each.is_type,
                    )
                )
        # The target's own list may export them already, as the names that it imported.
        repeated = [
            each
            for each in target.outline.imports
            if each.binding.form is Form.EXPORT and each.binding.local in self.offered
        ]
        target.dropped += repeated
        if self.is_commonjs:
            self._assign_exports(wanted)
            return
        for binding in wanted:
            symbols = [each for each in self.symbols if each.name == binding.name]
            if binding.alias:
                statement = self.written([binding], target.outline)
                self._closing.append(
                    f"export default {binding.name}{';' * statement.endswith(';')}"
                    if binding.alias == DEFAULT_EXPORT
                    else statement
                )
            for start in {self.keyword_place(each) for each in symbols if not binding.alias}:
                origin.replace(start, start, "export ")

    @cached_property
    def _closing(self) -> list[str]:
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
        elif re.search(rb"(?m)^(?:module\.)?exports\.", text or self.outline(self.origin).text):
            self._closing.extend(f"exports.{each.local} = {each.name}{end}" for each in wanted)
        else:
            self._closing.append(f"module.exports = {{ {', '.join(entries)} }}{end}")

    def with_added(self, source: SourceFile, bindings: Sequence[Binding]) -> SourceFile:
        if source.path == self.target and self._closing:
            end = len(source.text.rstrip())
            source = with_edits(source, TextEdit(end, end, b"\n\n" + "\n".join(self._closing).encode()))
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
