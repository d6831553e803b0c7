"""Moves Go's declarations and files."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count

from codepith.edit.refactor.move.drafts import with_line_end
from codepith.edit.refactor.move.languages.go.members import check_members, private
from codepith.edit.refactor.move.languages.go.packages import PACKAGE, Packages
from codepith.edit.refactor.move.mover import clash, refusal
from codepith.edit.refactor.move.parcel import cut_out
from codepith.edit.source_change import TextEdit
from codepith.errors import UserError
from codepith.graph.edges import REFERENCES
from codepith.index.view import IndexView
from codepith.model import Kind, Symbol
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Import, NameUse
from codepith.syntax.source_file import Span

_GROUP = re.compile(rb"(const|var|type) *\(")
_BOUND_TO_FILE = re.compile(rb'(?m)^\s*//go:(?:embed|linkname) |^import "C"')
_UNNAMED = ("_", "init")


class Mover(Packages):
    def plan(self) -> None:
        self.check_constraints()
        if self.symbols:
            self._cut()
        else:
            self.names = set(self.outline(self.origin).declared)
        self.names -= set(_UNNAMED)
        if self.crosses and not self.symbols:
            match = PACKAGE.search(self.outline(self.origin).text)
            assert match
            self.draft(self.origin).replace(*match.span(1), self.new_package)
        if self.symbols or self.crosses:
            for path in self.givers:
                self._carry_needs(path)
        if self.crosses:
            self._check_names()
            for path in self.files_naming(*self.names):
                (self._mend_fellow if path in self.old_files else self._mend_importer)(path)

    def check(self, results: dict[str, Outline], planned: IndexView) -> None:
        """A cycle is named first, since exporting a name would not help against it."""
        super().check(results, planned)
        if self._unexported:
            place, name = self._unexported[0]
            others = self.companions(lambda name: not name[0].isupper())
            together = f"Move it too, with {self.together_with(others)}, or export"
            raise private(self, f"{place} uses", name, together if name in others else "Export")
        if self.crosses:
            check_members(self)

    @cached_property
    def _unexported(self) -> list[tuple[str, str]]:
        """The place and the name of each use that would be out of reach."""
        return []

    # The code that moves.

    def _cut(self) -> None:
        self.names = {each.name for each in self.symbols if "." not in each.qualified}
        if self.crosses:
            self.take_along(self._is_files_own)
        candidates = self.symbols_of(self.old_files if self.crosses else [self.origin])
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

    def _is_files_own(self, name: str) -> bool:
        """Whether it is unexported, and no other file of the package names it."""
        return not name[0].isupper() and {*self.files_naming(name)} & {*self.old_files} <= {self.origin}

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

    def is_one_declaration(self, statement: Span) -> bool:
        source = self.outline(self.origin).source
        return not any(map(self._can_leave_group, source.defined_in(*statement)))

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
        if key.name not in self.old_names:
            return False
        if not any(each.kind == Kind.FIELD for each in self.view.symbols_named(key.name)):
            return True
        source = self.outline(path).source
        line = source.line_of(key.start)
        edges = self.relations.edges_in(source.file, REFERENCES, range(line, line + 1))
        return any(
            each.certain and each.target.parent < 0 and self.offset_of(each.location) == key.start
            for each in edges
        )

    def _carry_needs(self, path: str) -> None:
        self._check_portable(path)
        imports = self.imports_by_name(self.outline(path))
        for use in self._real_uses(path):
            if not self.leaves(path, use.start) or use.name in self.names:
                continue
            if use.name in imports:
                self._carry_import(path, use, imports[use.name].binding)
            elif self.crosses and use.name in self.old_names:
                self._check_reachable(path, use)
                qualifier = self._qualifier(self.receiver, self.origin, self.old_package)
                self.draft(path).replace(use.start, use.start, f"{qualifier}.")
            elif self.crosses and use.name in self.new_names:
                raise clash(use.name, self.target)

    def _check_portable(self, path: str) -> None:
        outline = self.outline(path)
        for match in _BOUND_TO_FILE.finditer(outline.text):
            if self.leaves(path, match.end()) or b'"C"' in match[0]:
                place = self.place(path, match.end())
                raise refusal(f"{place} ties the code to its file", "Move it with an ordinary edit")
        unknown = [each for each in outline.imports if each.binding.name == GLOB] + self.unused(outline)
        if unknown and self.symbols:
            raise self._unknown_names(path, unknown[0])

    def _unknown_names(self, path: str, found: Import) -> UserError:
        place = self.place(path, found.span.start)
        return refusal(
            f"It is not known which names {place} imports", "Give that import a name first, or drop it"
        )

    def _check_reachable(self, path: str, use: NameUse) -> None:
        """The use and its declaration will be in different packages."""
        place, source = self.place(path, use.start), self.outline(path).source
        methods = (each for each in source.symbols if each.qualified.startswith(f"{use.name}."))
        if any(each.start < use.start < source.offset_of(each.line, each.column) for each in methods):
            raise refusal(
                f"The method at {place} must be in the package of {use.name}",
                f"Move the type {use.name}, which takes its methods along",
            )
        if not use.name[0].isupper():
            self._unexported.append((place, use.name))

    def _carry_import(self, path: str, use: NameUse, binding: Binding) -> None:
        is_home = self.folder_of(binding.module) == posixpath.dirname(self.target)
        if is_home and not self.new_package.endswith("_test"):
            self._unqualify(path, use)
            return
        self.check_internal(self.target, binding.module)
        own = self._name_in(self.receiver, binding.module)
        if own and (own == use.name or self._is_unbound(path, own)):
            self.draft(path).replace(use.start, use.end, own)
        elif use.name in self.imports_by_name(self.outline(self.receiver)) or use.name in self.new_names:
            raise clash(use.name, self.target)
        else:
            self.draft(self.receiver).add(binding)

    def _name_in(self, path: str, module: str) -> str:
        """The name by which a file imports a package, or ""."""
        imports = self.imports_by_name(self.outline(path))
        return next((name for name, each in imports.items() if each.binding.module == module), "")

    # Between packages.

    def _unqualify(self, path: str, use: NameUse) -> None:
        outline = self.outline(path)
        name, span = outline.members_after(use.end)[0]
        variable = re.compile(rf"(?<![\w.]){name}(?:, \w+)* :=|\bvar {name}\b".encode())
        if variable.search(outline.text, *outline.statement_at(use.start)):
            raise refusal(f"A variable would hide {name} at {self.place(path, use.start)}", "Rename it first")
        self.draft(path).replace(use.start, span.start, "")

    def _qualifier(self, path: str, file_in_package: str, package: str) -> str:
        """The name by which a file knows a package. It is imported if need be."""
        importer, module = self.path_after(path), self.import_path(file_in_package)
        if package == "main" or package.endswith("_test"):
            raise refusal(
                f"{importer} would have to import the package {package}, which Go forbids",
                "Choose another file",
            )
        self.check_internal(importer, module)
        if own := self._name_in(path, module):
            return own
        if path == self.receiver:
            holders, taken = [path, *self.givers], self.new_names
        else:
            holders, taken = [path], self.names_in(self.fellows(path, self.package_of(path)))
        taken = taken.union(self.imports_by_name(self.outline(path)))
        candidates = chain([package], (f"{package}pkg{number or ''}" for number in count()))
        name = next(
            each
            for each in candidates
            if each not in taken and all(self._is_unbound(holder, each) for holder in holders)
        )
        self.draft(path).add(Binding(module, "", "" if name == posixpath.basename(module) else name))
        return name

    def _is_unbound(self, path: str, name: str) -> bool:
        outline = self.outline(path)
        words = re.finditer(rb"(?<![\w.])(?<!package )%b\b" % name.encode(), outline.text)
        return not any(outline.is_identifier(each.start()) for each in words)

    def _check_names(self) -> None:
        taken = self.new_names | {
            name for path in self.new_files for name in self.imports_by_name(self.outline(path))
        }
        for name in sorted(self.names & taken):
            raise clash(name, self.target)
        if self.old_package == "main" and "main" in self.names and self.new_package != "main":
            raise refusal("main must be in a package main", "Choose another file")
        if any(each.name == "init" for each in self.moved_symbols):
            self.warnings.append(f"init now runs only if {self.new_package} is imported")

    def _mend_fellow(self, path: str) -> None:
        """A file of the package that the code leaves."""
        for use in self._real_uses(path):
            if use.name in self.names and not self.leaves(path, use.start):
                self._check_reachable(path, use)
                qualifier = self._qualifier(path, self.target, self.new_package)
                self.draft(path).replace(use.start, use.start, f"{qualifier}.")

    def _mend_importer(self, path: str) -> None:
        outline, folder = self.outline(path), posixpath.dirname(self.origin)
        for found in (each for each in outline.imports if self.folder_of(each.binding.module) == folder):
            if found.binding.name == GLOB and any(map(outline.uses_named, self.names)):
                raise self._unknown_names(path, found)
            for use in self.qualified_uses(outline, self.name_of(found.binding)):
                if outline.members_after(use.end)[0][0] not in self.names:
                    continue
                if path in self.new_files:
                    self._unqualify(path, use)
                else:
                    self.draft(path).replace(
                        use.start, use.end, self._qualifier(path, self.target, self.new_package)
                    )
