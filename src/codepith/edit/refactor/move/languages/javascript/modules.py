"""JavaScript's and TypeScript's imports: relative paths, aliases and extensions, in ES modules and CommonJS."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from codepith.edit.refactor.move.languages.javascript.statements import statement_for, style_of
from codepith.edit.refactor.move.mover import refusal
from codepith.edit.refactor.move.rewriting import Rewriter
from codepith.facts.records import DEFAULT_EXPORT
from codepith.graph.modules.lookup import ancestors, joined, nearest
from codepith.model import Kind, Symbol
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import Binding, Form, Import

EXTENSION = re.compile(r"(?:\.d)?\.[cm]?[jt]sx?$")
INDEX = re.compile(r"(?:^|/)index$")
_COMPILED = {".ts": ".js", ".tsx": ".js", ".mts": ".mjs", ".cts": ".cjs"}
_EXPORT = re.compile(rb"export\s+(default\s+)?")
_ASSIGNED_EXPORT = re.compile(rb"(?:module\.)?exports\b")
MODULE_SYNTAX = re.compile(rb"(?m)^(?:/\*.*\*/ *)?(?:import|export)[\s{*]")
_BARE_EXPORT = re.compile(rb"export\b[\w\s{,]*")  # Before an exported name, with no call on the way.
JSX = re.compile(rb"</|/>")
_ERASED = (Kind.INTERFACE, Kind.TYPE)
_MODELS = 5  # Files that are read for a style, of each kind.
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


class Modules(Rewriter):
    closing = re.compile(rb"module\.exports\s*=|export (?:default )?\{[^}]*\};?$|export default [\w$]+;?$")
    own_folder = re.compile(
        rb"\b(?:__dirname|import\.meta\.(?:url|dirname|glob)|require\.context)\b|\b(?:import|require)\(\s*(?:`\.|['\"]\.[^'\"]*['\"]\s*\+)"
    )

    # Spelling.

    def doubt_own_folder(self) -> None:
        """An export that is itself a route, as in Next.js, has its URL from its file's path."""
        super().doubt_own_folder()
        outline = self.outline(self.origin)
        for route in (each for each in self.relations.routes() if each.symbol.path == self.origin):
            start, handler = route.symbol.start, route.handler
            head = outline.text[outline.source.code_after(outline.statement_at(start).start) : start]
            is_moved = self.leaves(self.origin, start) or self.leaves(handler.path, handler.start)
            if is_moved and _BARE_EXPORT.fullmatch(head or outline.text[start : start + len(b"export")]):
                self.doubt(self.origin, start)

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
        stem, extension = EXTENSION.sub("", module), posixpath.splitext(module)[1]
        if stem == module:
            endings = [module]
        elif written := EXTENSION.search(like):
            is_compiled = written[0] in (".js", ".mjs", ".cjs") and (
                written[0] != posixpath.splitext(its_file)[1] or self.is_typed(importer)
            )
            endings = [stem + (_COMPILED.get(extension, extension) if is_compiled else extension)]
        else:
            endings = [stem, module] if INDEX.search(like) else [INDEX.sub("", stem), stem, module]
        candidates = [alias for each in endings for alias in _aliased(each, like, its_file)]
        if not like.startswith(".") and not any(
            module in self.after.find(each, importer).paths for each in candidates
        ):
            self._check_same_package(importer, module)
            # An alias does not show whether a relative path needs an ending here.
            for path in filter(self.is_code, (importer, self.origin)):
                for binding in (each.binding for each in self.outline(path).imports):
                    if binding.module.startswith(".") and EXTENSION.search(
                        file := self.module_of(path, binding)
                    ):
                        return self._spelling(importer, module, binding.module, file)
        candidates += [spelling for each in endings if (spelling := _relative(importer, each)).strip("./")]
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

    def spelling_for(self, importer: str, module: str) -> str:
        """In the style of the import that leads nearest to the module, in this file or else in one like it."""
        neighbours = self.files_in(posixpath.dirname(self.origin))
        for path in filter(
            self.is_code, (importer, self.origin, *self.importers[:_MODELS], *neighbours[:_MODELS])
        ):
            models = {
                file: like
                for binding in (each.binding for each in self.outline(path).imports)
                if EXTENSION.search(file := self.module_of(path, binding))
                if (like := binding.module).startswith(".") or any(_aliased(module, like, file))
            }
            if models:
                file = nearest(list(models), module)
                return self._spelling(importer, module, models[file], file)
        is_bare = self.is_typed(importer) or self.is_commonjs
        return self._spelling(importer, module, "./a" if is_bare else "./a.js", module)

    def written(self, bindings: Sequence[Binding], outline: Outline) -> str:
        return statement_for(bindings, style_of(outline, self.outline(self.origin)))

    def qualifier_for(self, importer: str, like: Binding, alias: str) -> tuple[Binding, str]:
        stem = posixpath.basename(INDEX.sub("", EXTENSION.sub("", self.target))) or "index"
        name = alias or re.sub(r"\W+(\w?)", lambda match: match[1].upper(), stem)
        name = name if name.isidentifier() and name not in _RESERVED else f"_{name}"
        is_direct = self.module_of(importer, like) == self.origin
        module = (
            self.respelt(like, importer, self.target, importer).module
            if is_direct
            else self.spelling_for(importer, self.target)
        )
        return like._replace(module=module, name="", alias=name), name

    # Names.

    def is_typed(self, path: str) -> bool:
        return path.endswith(tuple(_COMPILED))

    @cached_property
    def is_commonjs(self) -> bool:
        outline = self.outline(self.origin)
        return not MODULE_SYNTAX.search(outline.text) and bool(
            re.search(rb"\brequire\(|\bexports\b", outline.text)
        )

    def keyword_place(self, symbol: Symbol) -> int:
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
                match := _EXPORT.match(outline.text, start := self.keyword_place(symbol))
            ):
                found[DEFAULT_EXPORT if match[1] else symbol.name] = symbol.name
            elif symbol.parent < 0 and _ASSIGNED_EXPORT.match(outline.text, start):
                found[symbol.name] = symbol.name
        return found

    def passes_on(self, found: Import) -> bool:
        return found.binding.form is Form.REEXPORT

    def is_erased(self, name: str, path: str) -> bool:
        symbols = [
            each for each in self.view.symbols_named(name) if each.parent < 0 and path in ("", each.path)
        ]
        return bool(symbols) and all(each.kind in _ERASED for each in symbols)

    def loads(self, path: str, found: Import) -> list[str]:
        return [] if self.is_erased(found.binding.name, "") else super().loads(path, found)

    def is_hoisted(self, found: Import) -> bool:
        return found.binding.form in (Form.IMPORT, Form.REEXPORT)

    def unused(self, outline: Outline) -> list[Import]:
        return [
            each
            for each in super().unused(outline)
            if not (each.binding.local == "React" and JSX.search(outline.text))
        ]


def _relative(importer: str, path: str) -> str:
    spelling = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{importer}"))
    return spelling if re.match(r"\.\.?(?:/|$)", spelling) else f"./{spelling}"


def _aliased(path: str, like: str, its_file: str) -> Iterator[str]:
    """`@/b` for src/b, if `@/a` is src/a.ts."""
    if like.startswith("."):
        return
    written = INDEX.sub("", EXTENSION.sub("", like)).split("/")
    real = INDEX.sub("", EXTENSION.sub("", its_file)).split("/")
    while True:
        folder = "".join(f"{each}/" for each in real)
        if path.startswith(folder):
            yield "/".join([*written, path.removeprefix(folder)])
        if not (written and real) or written.pop() != real.pop():
            return
