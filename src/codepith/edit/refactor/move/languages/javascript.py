"""JavaScript and TypeScript: relative paths and aliases, `export`, re-exports and CommonJS."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from codepith.edit.refactor.move.modules import Meaning
from codepith.edit.refactor.move.mover import Spelling, refusal
from codepith.edit.refactor.move.symbols import SymbolMover
from codepith.edit.source_change import TextEdit, with_edits
from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT
from codepith.graph.modules.lookup import ancestors, joined
from codepith.model import Kind, Symbol
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Form, Import
from codepith.syntax.source_file import SourceFile

_EXTENSION = re.compile(r"(?:\.d)?\.[cm]?[jt]sx?$")
_INDEX = re.compile(r"(?:^|/)index$")
_COMPILED = {".ts": ".js", ".tsx": ".js", ".mts": ".mjs", ".cts": ".cjs"}
_EXPORT = re.compile(rb"export\s+(default\s+)?")
_ASSIGNED_EXPORT = re.compile(rb"(?:module\.)?exports\b")
_MODULE_SYNTAX = re.compile(rb"(?m)^(?:import|export)[\s{*]")
_DIRECTIVE = re.compile(rb"""(['"])use \w+\1;?""")
_JSX = re.compile(rb"</|/>")
_ERASED = (Kind.INTERFACE, Kind.TYPE)


class Mover(SymbolMover):
    own_file = re.compile(rb"\b(?:__filename|require\.main)\b")
    own_folder = re.compile(
        rb"\b(?:__dirname|import\.meta\.(?:url|dirname|glob)|require\.context)\b|\b(?:import|require)\(\s*(?:`\.|['\"]\.[^'\"]*['\"]\s*\+)"
    )

    # Spelling.

    def respelt(self, binding: Binding, importer: str, module: str, model: str) -> Binding:
        spelling, mark, query = binding.module.partition("?")
        old = self.module_of(model, binding)
        if not module and spelling.startswith("."):  # An asset, or a file that is built.
            return binding._replace(
                module=_relative(importer, joined(model, f"../{spelling}")) + mark + query
            )
        if not module or (module == old and module in self.after.find(spelling, importer).paths):
            return binding
        return binding._replace(module=self._spelling(importer, module, spelling, old) + mark + query)

    def _spelling(self, importer: str, module: str, like: str, its_file: str) -> str:
        """A specifier in the style of another, `like`, which names `its_file`."""
        stem, extension = _EXTENSION.sub("", module), posixpath.splitext(module)[1]
        if stem == module:
            endings = [module]
        elif written := _EXTENSION.search(like):
            is_compiled = written[0] in (".js", ".mjs", ".cjs") and (
                written[0] != posixpath.splitext(its_file)[1] or self._is_typed(importer)
            )
            endings = [stem + (_COMPILED.get(extension, extension) if is_compiled else extension)]
        else:
            endings = [stem, module] if _INDEX.search(like) else [_INDEX.sub("", stem), stem, module]
        candidates = [alias for each in endings for alias in _aliased(each, like, its_file)]
        if not like.startswith(".") and not any(
            module in self.after.find(each, importer).paths for each in candidates
        ):
            self._check_same_package(importer, module)
        candidates += [_relative(importer, each) for each in endings]
        return next(
            (each for each in candidates if module in self.after.find(each, importer).paths), candidates[-1]
        )

    def _check_same_package(self, importer: str, module: str) -> None:
        homes = [
            next((each for each in ancestors(path) if joined(each, "package.json") in self.view.files), "")
            for path in (importer, module)
        ]
        if homes[0] != homes[1]:
            raise refusal(
                f"{importer} is in another package, and has no name for {module}",
                "Choose a file that the package exports",
            )

    def _spelling_for(self, importer: str, module: str) -> str:
        """In the style of the import that leads nearest to the module."""
        for path in (
            importer,
            self.origin,
            *self.importers[:5],
            *self.files_in(posixpath.dirname(self.origin))[:5],
        ):
            imports = self.outline(path).imports if path in self.view.files else []
            models = {self.module_of(path, each.binding): each.binding.module for each in imports}
            if files := [
                each
                for each in models
                if _EXTENSION.search(each)
                and (models[each].startswith(".") or any(_aliased(module, models[each], each)))
            ]:
                nearest = max(
                    files, key=lambda each: (len(posixpath.commonpath([each, module])), -each.count("/"))
                )
                return self._spelling(importer, module, models[nearest], nearest)
        is_bare = self._is_typed(importer) or self._is_commonjs
        return self._spelling(importer, module, "./a" if is_bare else "./a.js", module)

    def _is_typed(self, path: str) -> bool:
        return path.endswith(tuple(_COMPILED))

    def written(self, bindings: Sequence[Binding], outline: Outline) -> str:
        first = bindings[0]
        models = [
            each
            for source in (outline, self.outline(self.origin))
            for each in [(source.text, found) for found in source.imports if found.binding.module]
        ]
        text, model = models[0] if models else (b"", None)
        whole = self.outline(self.origin).text
        quote = (
            chr(text[model.module_span.end])
            if model
            else "'"
            if whole.count(b"'") > whole.count(b'"')
            else '"'
        )
        end = ";" * (
            text[model.statement.end - 1 : model.statement.end + 1].count(b";") > 0
            if model
            else b";\n" in whole
        )
        space = "" if re.search(rb"(?m)^(?:import|export|const) (?:type )?\{\w", text) else " "
        module = f"{quote}{first.module}{quote}"
        is_type = all(each.is_type for each in bindings)
        whole_ones = [
            each
            for each in bindings
            if not each.name or (each.name == DEFAULT_EXPORT and each.form is Form.IMPORT)
        ]
        names = [
            "type " * (each.is_type and not is_type)
            + each.name
            + (": " if each.form is Form.REQUIRE else " as ").join(["", each.alias]) * bool(each.alias)
            for each in bindings
            if each not in whole_ones
        ]
        parts = [
            each.alias if each.name or each.form is Form.REQUIRE else f"* as {each.alias}"
            for each in whole_ones
        ]
        clause = ", ".join(parts + [f"{{{space}{', '.join(names)}{space}}}"] * bool(names))
        if first.form is Form.REQUIRE:
            return f"const {clause} = require({module}){end}"
        keyword = ("import" if first.form is Form.IMPORT else "export") + " type" * is_type
        return f"{keyword} {clause}{f' from {module}' if first.module else ''}{end}"

    def qualifier_for(self, importer: str, like: Binding, alias: str) -> tuple[Binding, str]:
        stem = posixpath.basename(_INDEX.sub("", _EXTENSION.sub("", self.target))) or "index"
        name = alias or re.sub(r"\W+(\w?)", lambda match: match[1].upper(), stem)
        name = name if name.isidentifier() and name not in _RESERVED else f"_{name}"
        is_direct = self.module_of(importer, like) == self.origin
        module = (
            self.respelt(like, importer, self.target, importer).module
            if is_direct
            else self._spelling_for(importer, self.target)
        )
        return like._replace(module=module, name="", alias=name), name

    def spellings(self) -> list[Spelling]:
        old, new = (_EXTENSION.sub("", each) for each in (self.origin, self.target))
        return [Spelling(old, new)] if "/" in old and not self.symbols else []

    def header(self) -> bytes:
        outline = self.outline(self.origin)
        directive = _DIRECTIVE.match(outline.text, outline.source.code_after(0))
        return super().header() + (directive[0] + b"\n\n" if directive else b"")

    # Names.

    @cached_property
    def _is_commonjs(self) -> bool:
        outline = self.outline(self.origin)
        return not _MODULE_SYNTAX.search(outline.text) and bool(
            re.search(rb"\brequire\(|\bexports\b", outline.text)
        )

    def _keyword_place(self, symbol: Symbol) -> int:
        """Where its `export` is, or would be."""
        outline = self.outline(symbol.path)
        start = outline.source.code_after(outline.statement_at(symbol.start).start)
        while start in outline.source.attributes:
            start = outline.source.code_after(outline.source.attributes[start])
        return start

    def exports(self, path: str) -> dict[str, str]:
        outline = self.outline(path)
        found = {
            each.binding.local: each.binding.name
            for each in outline.imports
            if each.binding.form is Form.EXPORT
        }
        for symbol in outline.source.symbols:
            if symbol.parent < 0 and (
                match := _EXPORT.match(outline.text, start := self._keyword_place(symbol))
            ):
                found[DEFAULT_EXPORT if match[1] else symbol.name] = symbol.name
            elif symbol.parent < 0 and _ASSIGNED_EXPORT.match(outline.text, start):
                found[symbol.name] = symbol.name
        return found

    def passes_on(self, found: Import) -> bool:
        return found.binding.form is Form.REEXPORT

    def _is_erased(self, name: str, path: str) -> bool:
        symbols = [
            each for each in self.view.symbols_named(name) if each.parent < 0 and path in ("", each.path)
        ]
        return bool(symbols) and all(each.kind in _ERASED for each in symbols)

    def loads(self, path: str, found: Import, is_after: bool) -> list[str]:
        return [] if self._is_erased(found.binding.name, "") else super().loads(path, found, is_after)

    def unused(self, outline: Outline) -> list[Import]:
        return [
            each
            for each in super().unused(outline)
            if not (each.binding.local == "React" and _JSX.search(outline.text))
        ]

    # Symbols.

    def check_movable(self) -> None:
        origin, target = self.outline(self.origin), self.outline(self.target)
        if (
            self._is_typed(self.origin) != self._is_typed(self.target)
            or not _EXTENSION.search(self.origin)
            or not _EXTENSION.search(self.target)
        ):
            raise refusal(
                f"{self.origin} and {self.target} are not plain files of one language",
                "Choose a file of the same kind",
            )
        is_module = bool(_MODULE_SYNTAX.search(origin.text))
        is_other = (
            _MODULE_SYNTAX.search(target.text)
            if self._is_commonjs
            else re.search(rb"(?m)^(?:module\.)?exports\b", target.text)
        )
        if is_other or not (is_module or self._is_commonjs):
            raise refusal(
                f"{self.origin} and {self.target} are not modules of one kind, ES or CommonJS",
                "Choose another file",
            )
        for symbol in self.symbols:
            start = self._keyword_place(symbol)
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
        has_jsx = any(_JSX.search(origin.text, *span) for span in self.draft(self.origin).cuts)
        if has_jsx and origin.imports_of("React"):
            self.needs.setdefault("React", [])

    def import_of(self, name: str, importer: str, module: str) -> Binding | None:
        exported = [each for each, local in self.exports(self.origin).items() if local == name]
        if module == self.origin and not exported:
            return None
        form = Form.REQUIRE if self._is_commonjs else Form.IMPORT
        binding = Binding(
            self._spelling_for(importer, module), name, "", form, self._is_erased(name, self.origin)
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
        if self._is_commonjs:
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
            for start in {self._keyword_place(each) for each in symbols if not binding.alias}:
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
                is_type = binding.is_type or self._is_erased(local, self.origin)
                self.draft(path).insert_below(
                    found, self.written([binding._replace(name=name, is_type=is_type)], outline)
                )

    def is_closing(self, statement: bytes) -> bool:
        return bool(
            re.match(
                rb"module\.exports\s*=|export (?:default )?\{[^}]*\};?$|export default [\w$]+;?$", statement
            )
        )

    def tidied(self, outline: Outline) -> bytes:
        """A TypeScript file with no import or export would be a script, whose names are global."""
        text = outline.text
        if (
            self._is_commonjs
            or not self.symbols
            or not self._is_typed(outline.path)
            or _MODULE_SYNTAX.search(text)
        ):
            return text
        return text.rstrip() + b"\n\n" * bool(text.strip()) + b"export {};\n"

    # Files.

    def move_file(self) -> None:
        for path in (self.origin, *self.importers, *self._mentioning()):
            for found in self.outline(path).imports:
                module = self.module_of(path, found.binding)
                if found.binding.module and self.origin in (path, module):
                    self.respell(
                        path,
                        found,
                        self.respelt(found.binding, self.path_after(path), self.path_after(module), path),
                    )
        stem = _EXTENSION.sub("", self.target)
        if twins := [
            each
            for each in self.after.tree.view.files
            if each != self.target and _INDEX.sub("", _EXTENSION.sub("", each)) == stem != each
        ]:
            raise refusal(f"An import could not tell {self.target} from {twins[0]}", "Choose another path")

    def _mentioning(self) -> Iterator[str]:
        """The files that may name the origin in a call that the index does not follow, such as `jest.mock`."""
        name = posixpath.basename(_INDEX.sub("", _EXTENSION.sub("", self.origin)))
        return filter(
            self.is_code, (each.file.path for each in self.words.find(self.view, f"/{name}").matches)
        )


def _relative(importer: str, path: str) -> str:
    spelling = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{importer}"))
    return spelling if re.match(r"\.\.?(?:/|$)", spelling) else f"./{spelling}"


def _aliased(path: str, like: str, its_file: str) -> Iterator[str]:
    """`@/b` for src/b, if `@/a` is src/a.ts."""
    if like.startswith("."):
        return
    written = _INDEX.sub("", _EXTENSION.sub("", like)).split("/")
    real = _INDEX.sub("", _EXTENSION.sub("", its_file)).split("/")
    while True:
        folder = "".join(f"{each}/" for each in real)
        if path.startswith(folder):
            yield "/".join([*written, path.removeprefix(folder)])
        if not (written and real) or written.pop() != real.pop():
            return


_RESERVED = frozenset(
    [
        "await",
        "break",
        "case",
        "catch",
        "class",
        "const",
        "continue",
        "debugger",
        "default",
        "delete",
        "do",
        "else",
        "enum",
        "export",
        "extends",
        "false",
        "finally",
        "for",
        "function",
        "if",
        "implements",
        "import",
        "in",
        "instanceof",
        "interface",
        "let",
        "new",
        "null",
        "package",
        "private",
        "protected",
        "public",
        "return",
        "static",
        "super",
        "switch",
        "this",
        "throw",
        "true",
        "try",
        "typeof",
        "var",
        "void",
        "while",
        "with",
        "yield",
    ]
)
