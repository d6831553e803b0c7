"""Go: a package is a folder. Within one only imports change. Between two, names gain or lose a qualifier."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from codepith.edit.refactor.move import mover
from codepith.edit.refactor.move.cycles import route
from codepith.edit.refactor.move.drafts import with_line_end
from codepith.edit.refactor.move.mover import Spelling, refusal
from codepith.edit.refactor.move.parcel import cut_out
from codepith.edit.source_change import TextEdit
from codepith.graph.edges import REFERENCES
from codepith.graph.modules.lookup import ancestors, joined
from codepith.model import Kind, Symbol
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Form, Import, NameUse
from codepith.syntax.source_file import Span

_SYSTEMS = (
    "aix|android|darwin|dragonfly|(?:free|net|open)bsd|illumos|ios|js|linux|plan9|solaris|wasip1|windows|zos"
)
_PROCESSORS = (
    "386|amd64|arm|arm64|loong64|mips|mipsle|mips64|mips64le|ppc64|ppc64le|riscv64|s390x|sparc64|wasm"
)
_SUFFIX = re.compile(rf"(?:_(?:{_SYSTEMS}))?(?:_(?:{_PROCESSORS}))?(?:_test)?\.go$")
_CONSTRAINT = re.compile(rb"(?m)^// ?(?:go:|\+)build .*\n")
_PACKAGE = re.compile(rb"(?m)^package +(\w+)")
_GROUP = re.compile(rb"(const|var|type) *\(")
_BOUND_TO_FOLDER = re.compile(rb'(?m)^\s*//go:(?:embed|linkname) |^import "C"')
_UNNAMED = ("_", "init")


class Mover(mover.Mover):
    def plan(self) -> None:
        self._check_constraints()
        if self.symbols:
            self._cut()
        else:
            self.names = set(self.outline(self.origin).declared)
        self.names -= set(_UNNAMED)
        if self._crosses and not self.symbols:
            match = _PACKAGE.search(self.outline(self.origin).text)
            assert match
            self.draft(self.origin).replace(*match.span(1), self._new_package)
        if self.symbols or self._crosses:
            for path in [path for path, draft in self.drafts.items() if draft.cuts] or [self.origin]:
                self._carry_needs(path)
        if self._crosses:
            self._check_names()
            self._check_members()
            for path in self.files_naming(*self.names):
                self._mend_user(path)

    # Packages.

    def _package_of(self, path: str) -> str:
        match = _PACKAGE.search(self.view.text(self.view.files[path]))
        return match[1].decode() if match else ""

    def _package_in(self, folder: str) -> str:
        """The one that an import of the folder gives. A generator's `main` may lie beside it."""
        names = [self._package_of(path).removesuffix("_test") for path in self.files_in(folder)]
        return max(names, key=lambda name: (name != "main", names.count(name)), default="")

    @cached_property
    def _old_package(self) -> str:
        return self._package_of(self.origin)

    @cached_property
    def _new_package(self) -> str:
        if not self.is_new:
            return self._package_of(self.target)
        if not self.changes_folder:
            return self._old_package
        folder = posixpath.dirname(self.target)
        is_program = self._old_package == "main" and "main" in {each.name for each in self._moved}
        name = self._package_in(folder) or (
            "main" if is_program else re.sub(r"\W", "", posixpath.basename(folder))
        )
        if not name.isidentifier():
            raise refusal(f"The folder {folder or '.'} gives no name for a package", "Choose another path")
        return name + "_test" * self._old_package.endswith("_test")

    @property
    def _crosses(self) -> bool:
        return self.changes_folder or self._old_package != self._new_package

    def _fellows(self, path: str, package: str) -> list[str]:
        return [each for each in self.files_in(posixpath.dirname(path)) if self._package_of(each) == package]

    @cached_property
    def _old_files(self) -> list[str]:
        return self._fellows(self.origin, self._old_package)

    @cached_property
    def _new_files(self) -> list[str]:
        return self._fellows(self.target, self._new_package)

    def _symbols_of(self, paths: Sequence[str]) -> list[Symbol]:
        return [each for path in paths for each in self.view.symbols_in(self.view.files[path])]

    def _names_in(self, paths: Sequence[str]) -> set[str]:
        return {
            each.name for each in self._symbols_of(paths) if each.parent < 0 and "." not in each.qualified
        }

    @cached_property
    def _new_names(self) -> set[str]:
        return self._names_in(self._new_files)

    @property
    def _moved(self) -> Sequence[Symbol]:
        return self.symbols or self._symbols_of([self.origin])

    def _import_path(self, path: str) -> str:
        folder = posixpath.dirname(path)
        for home in ancestors(path):
            if match := re.search(
                r'(?m)^\s*module\s+"?([^\s"]+)', self.before.tree.read(joined(home, "go.mod"))
            ):
                return posixpath.join(match[1], folder.removeprefix(home).strip("/")).rstrip("/")
        raise refusal(f"No go.mod gives {folder or '.'} an import path", "Move it within its folder")

    def _folder_of(self, module: str) -> str | None:
        """None for a library."""
        namespace = (
            self.after.find(module, self.origin).namespace or self.before.find(module, self.origin).namespace
        )
        return namespace[1:] if namespace else None

    def _local(self, binding: Binding) -> str:
        """A library's package is taken to be named as goimports assumes."""
        folder = self._folder_of(binding.module)
        if binding.alias or folder is not None:
            return binding.alias or self._package_in(folder or "") or self._new_package
        last = re.sub(r"/v\d+$", "", binding.module).rpartition("/")[2]
        return re.split(r"\W", last.removeprefix("go-"))[0]

    def _imports(self, outline: Outline) -> dict[str, Import]:
        return {self._local(each.binding): each for each in outline.imports if each.binding.binds}

    def _check_constraints(self) -> None:
        def conditions(path: str) -> tuple[list[str], list[bytes]]:
            text = self.outline(path if path in self.view.files else self.origin).text
            return _SUFFIX.findall(path), _CONSTRAINT.findall(text)[:1]

        if conditions(self.origin) != conditions(self.target) or posixpath.basename(self.target)[0] in "_.":
            raise refusal(
                f"{self.origin} and {self.target} are not built under the same conditions",
                "Choose a file with the same build constraints, and the same ending, such as _test.go",
            )

    def header(self) -> bytes:
        constraints = b"".join(_CONSTRAINT.findall(self.outline(self.origin).text))
        return (
            super().header()
            + constraints
            + b"\n" * bool(constraints)
            + f"package {self._new_package}\n".encode()
        )

    def written(self, bindings: Sequence[Binding], outline: Outline) -> str:
        return f'import {bindings[0].alias} "{bindings[0].module}"'.replace("  ", " ")

    def unused(self, outline: Outline) -> list[Import]:
        return [found for name, found in self._imports(outline).items() if not self._qualified(outline, name)]

    def _qualified(self, outline: Outline, name: str) -> list[NameUse]:
        return [use for use in outline.uses_named(name) if outline.members_after(use.end)]

    def tidied(self, outline: Outline) -> bytes:
        return re.sub(rb"\n+import \(\s*\)(?=\n)", b"", outline.text, count=1)

    def spellings(self) -> list[Spelling]:
        """As in a linker's `-X` flag."""
        if not self._crosses or self._old_package == "main":
            return [Spelling(f"main.{name}") for name in self.names if self._crosses and name != "main"]
        old, new = self._import_path(self.origin), self._import_path(self.target)
        return [Spelling(f"{old}.{name}", f"{new}.{name}") for name in sorted(self.names)]

    # The code that moves.

    def _cut(self) -> None:
        self.names = {each.name for each in self.symbols if "." not in each.qualified}
        candidates = self._symbols_of(self._old_files if self._crosses else [self.origin])
        methods = [
            each for each in candidates if each.parent < 0 and each.qualified.rpartition(".")[0] in self.names
        ]
        whole = []
        for symbol in dict.fromkeys([*self.symbols, *methods]):
            if self._can_leave_group(symbol):
                draft = self.draft(symbol.path)
                draft.cuts = sorted(
                    [*draft.cuts, with_line_end(draft.outline.source, Span(symbol.doc_start, symbol.end))]
                )
            else:
                whole.append(symbol)
        cut_out(self, whole)

    def _can_leave_group(self, symbol: Symbol) -> bool:
        """Whether it is in `const ( … )` or the like, with others that stay, and no value depends on a position."""
        outline = self.outline(symbol.path)
        statement = outline.statement_at(symbol.start)
        group = _GROUP.match(outline.text, outline.source.code_after(statement.start))
        fellows = outline.source.defined_in(*statement)
        if not group or all(each.name in self.names for each in fellows):
            return False
        texts = {each: outline.text[each.start : each.end] for each in fellows}
        is_counted = group[1] == b"const" and any(
            b"=" not in text or b"iota" in text for text in texts.values()
        )
        return not is_counted and texts[symbol] != symbol.name.encode()

    def arriving(self, path: str, span: Span, edits: Sequence[TextEdit]) -> bytes:
        outline = self.outline(path)
        statement, start = outline.statement_at(span.start), outline.source.code_after(span.start)
        group = _GROUP.match(outline.text, outline.source.code_after(statement.start))
        if not group or start == group.start():
            return super().arriving(path, span, edits)
        text = super().arriving(path, span, [TextEdit(start, start, group[1] + b" "), *edits])
        pieces = re.split(rb"(`[^`]*`)", text)  # A raw string keeps its tabs.
        text = b"".join(each if each.startswith(b"`") else each.replace(b"\n\t", b"\n") for each in pieces)
        return re.sub(rb"(?m)^(%b \w+) +" % group[1], rb"\1 ", text, count=1)

    def _real_uses(self, path: str) -> Iterator[NameUse]:
        """Without the keys of struct literals."""
        outline = self.outline(path)
        for use in outline.uses:
            if not use.is_key or self._is_variable(path, use):
                yield use

    def _is_variable(self, path: str, key: NameUse) -> bool:
        if key.name not in self._old_names:
            return False
        if not any(each.kind == Kind.FIELD for each in self.view.symbols_named(key.name)):
            return True
        source = self.outline(path).source
        line = source.line_of(key.start)
        edges = self.relations.edges_in(source.file, REFERENCES, range(line, line + 1))
        return any(
            each.certain and each.target.parent < 0 and source.offset_of(*each.location[1:]) == key.start
            for each in edges
        )

    @cached_property
    def _old_names(self) -> set[str]:
        return self._names_in(self._old_files)

    def _carry_needs(self, path: str) -> None:
        outline, draft = self.outline(path), self.draft(path)
        imports, private = self._imports(outline), []
        if match := next(
            (
                m
                for m in _BOUND_TO_FOLDER.finditer(outline.text)
                if self.leaves(path, m.end()) or b'"C"' in m[0]
            ),
            None,
        ):
            raise refusal(
                f"{self.place(path, match.end())} ties the code to its file", "Move it with an ordinary edit"
            )
        unknown = [each for each in outline.imports if each.binding.name == GLOB] + self.unused(outline)
        if unknown and self.symbols:
            raise refusal(
                f"It is not known which names {self.place(path, unknown[0].span.start)} imports",
                "Give that import a name first",
            )
        for use in self._real_uses(path):
            if not self.leaves(path, use.start) or use.name in self.names:
                continue
            if use.name in imports:
                self._carry_import(path, use, imports[use.name].binding)
            elif self._crosses and use.name in self._old_names and not use.name[0].isupper():
                private.append(use.name)
            elif self._crosses and use.name in self._old_names:
                if any(
                    each.qualified.startswith(f"{use.name}.")
                    and each.start < use.start < self._name_offset(each)
                    for each in outline.source.symbols
                ):
                    raise refusal(
                        f"The methods of {use.name} must stay in its package",
                        f'Move the type with them, as name="{use.name}"',
                    )
                draft.replace(
                    use.start,
                    use.start,
                    self._qualifier(self._receiver, self.origin, self._old_package) + ".",
                )
            elif self._crosses and use.name in self._new_names:
                self._refuse_clash(use.name)
        if private:
            self._refuse_private(list(dict.fromkeys(private)), "The code uses")

    def _name_offset(self, symbol: Symbol) -> int:
        return self.outline(symbol.path).source.offset_of(symbol.line, symbol.column)

    @property
    def _receiver(self) -> str:
        """The draft that takes the imports of the moved code."""
        return self.target if self.symbols else self.origin

    def _carry_import(self, path: str, use: NameUse, binding: Binding) -> None:
        draft, members = self.draft(path), self.outline(path).members_after(use.end)
        if (
            members
            and self._folder_of(binding.module) == posixpath.dirname(self.target)
            and not self._new_package.endswith("_test")
        ):
            self._unqualify(path, use, members[0])
            return
        self._check_internal(self.target, binding.module)
        present = self._imports(self.outline(self._receiver))
        if own := next(
            (name for name, each in present.items() if each.binding.module == binding.module), None
        ):
            if own != use.name and self.is_free(path, own):
                draft.replace(use.start, use.end, own)
            if own == use.name or self.is_free(path, own):
                return
        if use.name in present or use.name in self._new_names:
            self._refuse_clash(use.name)
        self.draft(self._receiver).add(binding)

    def _unqualify(self, path: str, use: NameUse, member: tuple[str, Span]) -> None:
        name, span = member
        outline = self.outline(path)
        statement = outline.statement_at(use.start)
        if re.search(
            rb"(?<![\w.])%b(?:, \w+)* :=|\bvar %b\b" % (name.encode(), name.encode()),
            outline.text[statement.start : statement.end],
        ):
            raise refusal(
                f"A variable would hide {name} at {self.place(path, use.start)}", "Rename the variable first"
            )
        self.draft(path).replace(use.start, span.start, "")

    def _qualifier(self, path: str, file_in_package: str, package: str) -> str:
        """The name by which a file knows a package. It is imported if need be."""
        if package == "main" or package.endswith("_test"):
            raise refusal(
                f"{self.path_after(path)} would have to import the package {package}, which Go forbids",
                "Choose another file",
            )
        module, present = self._import_path(file_in_package), self._imports(self.outline(path))
        self._check_internal(self.path_after(path), module)
        if own := next((name for name, each in present.items() if each.binding.module == module), None):
            return own
        is_receiver = path == self._receiver
        texts = [path, *(each for each, draft in self.drafts.items() if draft.cuts and is_receiver)]
        taken = {
            *present,
            *(
                self._new_names
                if is_receiver
                else self._names_in(self._fellows(path, self._package_of(path)))
            ),
        }
        name = next(
            each
            for each in (package, f"{package}pkg", f"{package}pkg2")
            if each not in taken and all(self._is_unbound(text, each) for text in texts)
        )
        self.draft(path).add(Binding(module, "", name * (name != _last(module))))
        return name

    def _is_unbound(self, path: str, name: str) -> bool:
        outline = self.outline(path)
        words = re.finditer(rb"(?<![\w.])(?<!package )%b\b" % name.encode(), outline.text)
        return not any(outline.is_identifier(each.start()) for each in words)

    def _check_internal(self, importer: str, module: str) -> None:
        folder = self._folder_of(module) or ""
        owner, mark, _ = f"/{folder}/".rpartition("/internal/")
        if mark and not f"/{importer}".startswith(f"{owner}/"):
            raise refusal(
                f"{importer} would have to import {module}, which is internal", "Choose another file"
            )

    # Between packages.

    def _refuse_clash(self, name: str) -> None:
        raise refusal(
            f"{name} means something else in {self.target}", "Rename one of the two, or choose another file"
        )

    def _refuse_private(self, names: Sequence[str], subject: str) -> None:
        together = (
            f"Move them together, with {self.together_with(names)}, or export"
            if self.symbols and subject.startswith("The")
            else "Export"
        )
        raise refusal(
            f"{subject} {', '.join(names)}, private to the package {self._old_package}",
            f"{together} that first, with rename_symbol",
        )

    def _check_names(self) -> None:
        taken = self._new_names | {
            name for path in self._new_files for name in self._imports(self.outline(path))
        }
        for name in sorted(self.names & taken):
            self._refuse_clash(name)
        if self._old_package == "main" and "main" in self.names and self._new_package != "main":
            raise refusal("main must be in a package main", "Choose another file")
        if any(each.name == "init" for each in self._moved):
            self.warnings.append(f"init now runs only if {self._new_package} is imported")

    def _check_members(self) -> None:
        """An unexported field or method cannot be named, implemented or set by position from another package."""
        members = [
            each
            for each in self._symbols_of(self._old_files)
            if "." in each.qualified and not each.name[0].isupper()
        ]
        sides: dict[str, set[bool]] = {}
        for member in members:
            sides.setdefault(member.name, set()).add(self.leaves(member.path, member.start))
        for member in members:
            side = self.leaves(member.path, member.start)
            is_shared = len(sides[member.name]) > 1
            if is_shared and member.kind == Kind.METHOD and member.parent >= 0:
                self._refuse_private([member.qualified], "An interface needs")
            for edge in self.relations.incoming(member):
                if edge.file.path in self._old_files and (edge.certain or not is_shared):
                    offset = self.outline(edge.file.path).source.offset_of(*edge.location[1:])
                    if self.leaves(edge.file.path, offset) != side:
                        self._refuse_private([member.qualified], f"{self.place(edge.file.path, offset)} uses")
        for member in members:
            owner = member.qualified.partition(".")[0]
            for path in self.files_naming(owner) if member.kind == Kind.FIELD else ():
                for use in self.outline(path).uses_named(owner) if path in self._old_files else ():
                    is_positional = re.compile(rb"\{\s*(?!\s|\}|//|\w+:|\{\s*\w+:|&?\w+\{)").match(
                        self.outline(path).text, use.end
                    )
                    if is_positional and self.leaves(path, use.start) != self.leaves(
                        member.path, member.start
                    ):
                        self._refuse_private([member.qualified], f"{self.place(path, use.start)} sets")

    def _mend_user(self, path: str) -> None:
        outline = self.outline(path)
        if path in self._old_files:
            for use in self._real_uses(path):
                if use.name in self.names and not self.leaves(path, use.start):
                    if not use.name[0].isupper():
                        self._refuse_private([use.name], f"{self.place(path, use.start)} uses")
                    if any(
                        each.qualified.startswith(f"{use.name}.")
                        and each.start < use.start < self._name_offset(each)
                        for each in outline.source.symbols
                    ):
                        raise refusal(
                            f"{path} has methods of {use.name}, which must stay in its package",
                            f'Move the type with them, as name="{use.name}"',
                        )
                    self.draft(path).replace(
                        use.start, use.start, self._qualifier(path, self.target, self._new_package) + "."
                    )
            return
        for found in outline.imports:
            if (
                self._folder_of(found.binding.module) != posixpath.dirname(self.origin)
                or found.binding.form is Form.MENTION
            ):
                continue
            if found.binding.name == GLOB and any(map(outline.uses_named, self.names)):
                raise refusal(
                    f"{self.place(path, found.span.start)} imports the package with a dot",
                    "Give that import a name first",
                )
            for use in self._qualified(outline, self._local(found.binding)):
                if (member := outline.members_after(use.end)[0])[0] not in self.names:
                    continue
                if path in self._new_files:
                    self._unqualify(path, use, member)
                else:
                    self.draft(path).replace(
                        use.start, use.end, self._qualifier(path, self.target, self._new_package)
                    )

    def check(self, results: dict[str, Outline]) -> None:
        planned = {self.path_after(path): outline for path, outline in results.items()}

        def folders(outline: Outline) -> set[str]:
            match = _PACKAGE.search(outline.text)
            imports = outline.imports if match and not match[1].endswith(b"_test") else ()
            return {
                folder for each in imports if (folder := self._folder_of(each.binding.module)) is not None
            }

        def imported_by(folder: str) -> set[str]:
            paths = [
                each for each in self.after.tree.in_folder(folder) if each in planned or self.is_code(each)
            ]
            return {each for path in paths for each in folders(planned.get(path) or self.outline(path))}

        for path, outline in planned.items() if self._crosses else ():
            home = posixpath.dirname(path)
            for folder in sorted(
                folders(outline) - (folders(self.outline(path)) if path in self.view.files else set())
            ):
                if cycle := route(folder, home, imported_by):
                    packages = " -> ".join(each or "." for each in [home, *cycle])
                    raise refusal(
                        f"The move would close an import cycle, {packages}",
                        "Move what it needs too, or choose another package",
                    )


def _last(module: str) -> str:
    return module.rpartition("/")[2]
