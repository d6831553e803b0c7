"""Python's imports: relative and absolute names, submodules, `__all__` and `TYPE_CHECKING`."""

import keyword
import posixpath
import re
from collections.abc import Sequence
from functools import cached_property

from codepith.edit.refactor.move.drafts import cut
from codepith.edit.refactor.move.modules import Meaning, submodule_of
from codepith.edit.refactor.move.mover import refusal
from codepith.edit.refactor.move.rewriting import Rewriter
from codepith.edit.source_change import TextEdit, with_edits
from codepith.graph.modules.lookup import ModuleLookup, ancestors
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Context, Form, Import, NameUse
from codepith.syntax.source_file import SourceFile

INIT = "__init__.py"
_IMPORT = re.compile(rb"""import |from |if [\w.]*TYPE_CHECKING|r?["']""")
_DEFINITION = re.compile(rb"@|(?:async|class|def) ")
ANNOTATIONS = Binding("__future__", "annotations")
_TYPE_CHECKING = Binding("typing", "TYPE_CHECKING")


class Modules(Rewriter):
    gap = b"\n\n\n"

    closing = re.compile(rb"if __name__")
    own_folder = re.compile(rb"(?<![.\w])(?:__file__|__package__)\b")

    def prepare_target(self) -> None:
        """Makes packages of new folders, and refuses a path that no import could name."""
        folders = [each for each in ancestors(self.target) if each not in self.before.tree.folders]
        holder = posixpath.dirname(folders[-1]) if folders else ""
        if folders and (self.is_package(holder) or self.is_package(posixpath.dirname(self.origin))):
            self.created = [path for each in folders if (path := f"{each}/{INIT}") != self.target]
        parts = self.full_name(self.target, self.after).split(".")
        bad = [each for each in parts if not each.isidentifier() or keyword.iskeyword(each)]
        if bad and (self.symbols or self.importers):
            raise refusal(f"Python cannot import a module under the name {bad[0]}", "Choose another path")
        twin = stem_of(self.target)
        if self.is_new and twin in self.before.tree.folders and not self.target.endswith(INIT):
            raise refusal(f"The folder {twin} has that module's name", "Choose another path")
        if hidden := next((f"{each}.py" for each in folders if f"{each}.py" in self.after.tree), None):
            raise refusal(f"The new folder would have the name of {hidden}", "Choose another path")

    # Spelling.

    def is_package(self, folder: str) -> bool:
        return f"{folder}/{INIT}" in self.view.files or f"{folder}/{INIT}" in self.created

    def full_name(self, path: str, lookup: ModuleLookup, importer: str = "") -> str:
        """A module's full name. It starts where the project's imports do, or else above its outermost package."""
        stem = stem_of(path)
        packages = [each for each in ancestors(path) if self.is_package(each)]
        roots = list(ancestors(packages[-1] if packages else stem))
        names = {root: stem.removeprefix(root).strip("/").replace("/", ".") for root in roots}
        preferred = sorted(roots, key=lambda root: root != self._root)
        found = (
            names[root]
            for root in preferred
            if path in lookup.find(names[root], importer or self.origin).paths
        )
        return next(found, names[roots[0]] if roots else "")

    @cached_property
    def _root(self) -> str | None:
        """The folder that the full names of the origin and its neighbours start at, where an import shows it."""
        for path in (self.origin, *self.importers[:1]):
            for found in self.outline(path).imports:
                module, spelling = self.module_of(path, found.binding), found.binding.module
                if module and not spelling.startswith("."):
                    return stem_of(module).removesuffix(spelling.replace(".", "/")).rstrip("/")
        return None

    def spelling_of(self, importer: str, module: str, is_relative: bool) -> str:
        here, there = posixpath.dirname(importer), stem_of(module)
        shared = posixpath.commonpath(
            [
                here,
                there if module.endswith(INIT) or not module.endswith(".py") else posixpath.dirname(there),
            ]
        )
        if is_relative and (self.is_package(shared) or shared == here == posixpath.dirname(module)):
            dots = "." * (1 + here.removeprefix(shared).strip("/").count("/") + (here != shared))
            return dots + there.removeprefix(shared).strip("/").replace("/", ".")
        spelling = self.full_name(module, self.after, importer)
        if list(self.after.find(spelling, importer).paths) != [module]:
            raise refusal(
                f"{importer} could not import {module}", "Choose a path in a package that it can reach"
            )
        return spelling

    def respelt(self, binding: Binding, importer: str, module: str, model: str) -> Binding:
        is_relative = binding.module.startswith(".")
        if not module and is_relative:  # A module that is built, or not indexed.
            level = len(binding.module) - len(binding.module.lstrip("."))
            module = posixpath.normpath(
                posixpath.join(model, "../" * level, binding.module[level:].replace(".", "/"))
            )
            module += ".py"
        elif not module or (not is_relative and self._still_leads(binding.module, model, importer, module)):
            return binding
        return binding._replace(module=self.spelling_of(importer, module, is_relative))

    def _still_leads(self, spelling: str, model: str, importer: str, module: str) -> bool:
        """As surely as it did. Lookup guesses that `import a` may mean an `a.py` in any folder."""
        found = self.after.find(spelling, importer)
        return (
            list(found.paths) == [module] and found.is_proved >= self.before.find(spelling, model).is_proved
        )

    def written(self, bindings: Sequence[Binding], outline: Outline) -> str:
        names = ", ".join(
            (each.name or each.module) + f" as {each.alias}" * bool(each.alias) for each in bindings
        )
        return f"from {bindings[0].module} import {names}" if bindings[0].name else f"import {names}"

    def qualifier_for(self, importer: str, like: Binding, alias: str) -> tuple[Binding, str]:
        spelling = self.spelling_of(importer, self.target, like.module.startswith("."))
        if not spelling.strip("."):
            spelling = self.spelling_of(importer, self.target, False)
        package, name = split_spelling(spelling)
        if package and (like.name or like.alias):
            binding = Binding(package, name, alias, is_type=like.is_type)
            return binding, binding.local
        return Binding(spelling, "", alias, is_type=like.is_type), alias or spelling

    # Names.

    def meaning_of(self, path: str, binding: Binding, seen: frozenset[Meaning] = frozenset()) -> Meaning:
        is_dotted = not binding.name and not binding.alias  # `import a.b` binds `a`.
        return super().meaning_of(
            path, binding._replace(module=binding.local) if is_dotted else binding, seen
        )

    def exports(self, path: str) -> dict[str, str]:
        return {name: name for name in self.outline(path).declared}

    def passes_on(self, found: Import) -> bool:
        return found.binding.form is Form.IMPORT and not found.scope

    def listed_in(self, path: str) -> list[Import]:
        """The names in `__all__`."""
        return [each for each in self.outline(path).imports if each.binding.form is Form.EXPORT]

    def is_in_glob(self, module: str, name: str) -> bool:
        listed = [each.binding.name for each in self.listed_in(module)] if self.is_code(module) else []
        return name in listed if listed else not name.startswith("_")

    def is_taken_from(self, path: str, name: str) -> bool:
        """Whether another file gets a name that this one only imports, if only to patch it."""
        if (
            path.endswith(INIT)
            or self.words.find(self.view, f"{posixpath.basename(stem_of(path))}.{name}").matches
        ):
            return True
        imports = (
            (user, each.binding) for user in self.files_naming(name) for each in self.outline(user).imports
        )
        return any(each.name in (name, GLOB) and self.module_of(user, each) == path for user, each in imports)

    def unused(self, outline: Outline) -> list[Import]:
        found = [each for each in super().unused(outline) if each.binding.module != ANNOTATIONS.module]
        dotted = [
            each
            for each in outline.imports
            if each.binding.binds and not each.binding.name and not each.binding.alias
        ]
        for each in dotted:  # `import a.b` is not needed for `a.c`, if `import a.c` is there.
            others = [
                other for other in dotted if other != each and other.binding.local == each.binding.local
            ]
            if (
                others
                and each not in found
                and each not in providing(outline, [each, *others], outline.uses_of(each))
            ):
                found.append(each)
        return [
            each for each in found if each.scope or not self.is_taken_from(outline.path, each.binding.local)
        ]

    def loads(self, path: str, found: Import) -> list[str]:
        """Each package above the module runs first, unless it is loading already."""
        binding, modules = found.binding, super().loads(path, found)
        if not modules or (not binding.name and "." not in binding.module and self._holds(modules[0], path)):
            return []
        module = (binding.name and submodule_of(self.before, modules[0], binding.name)) or modules[0]
        return [
            *(each for each in self.packages_above(module) if each not in self.packages_above(path)),
            module,
        ]

    def packages_above(self, path: str) -> list[str]:
        return [init for each in ancestors(path) if (init := f"{each}/{INIT}") in self.before.tree][::-1]

    def _holds(self, package: str, path: str) -> bool:
        """Whether it is a package above the file, which names none of its members while it loads."""
        if not package.endswith(INIT) or not path.startswith(package.removesuffix(INIT)):
            return False
        outlines = [self.outline(each) for each in {path, self.origin} if self.is_code(each)]
        name = posixpath.basename(stem_of(package))
        return not any(each.runs_at_load(use.start) for each in outlines for use in each.uses_named(name))

    # Text.

    def without_statement(self, outline: Outline, found: Import) -> TextEdit:
        if found.block is None:
            return super().without_statement(outline, found)
        is_all = found.context is Context.TYPE_CHECKING and found.block.end <= outline.source.line_end(
            found.statement.end
        )
        return cut(found.block) if is_all else TextEdit(*found.statement, b"pass")

    def with_added(self, source: SourceFile, bindings: Sequence[Binding]) -> SourceFile:
        deferred = [each for each in bindings if each.is_type]
        has_block = any(each.context is Context.TYPE_CHECKING for each in Outline(source).imports)
        plain = [each for each in bindings if not each.is_type] + [_TYPE_CHECKING] * bool(
            deferred and not has_block
        )
        outline = Outline(super().with_added(source, plain))
        lines = "".join(f"\n    {self.written([each], outline)}" for each in deferred).encode()
        if blocks := [each for each in outline.imports if each.context is Context.TYPE_CHECKING]:
            end = outline.source.line_end(blocks[0].statement.end)
            indent = outline.source.indent_at(blocks[0].statement.start)
            return with_edits(outline.source, TextEdit(end, end, lines.replace(b"    ", indent)))
        if deferred:
            first_code = next((each.start for each in outline.source.symbols), len(outline.text))
            last = [
                each
                for each in outline.imports
                if each.context is Context.TOP and each.binding.module and each.span.start < first_code
            ][-1]
            end = outline.source.line_end(last.statement.end)
            outline = Outline(
                with_edits(outline.source, TextEdit(end, end, b"\n\nif TYPE_CHECKING:" + lines))
            )
        return outline.source

    def tidied(self, outline: Outline) -> bytes:
        """Two blank lines part a file's first imports from a definition."""
        text, had = outline.text, self.outline(outline.path).imports
        has_new_block = {each.context for each in outline.imports} - {
            each.context for each in had if each.binding.module
        }
        first = next(
            (
                each.start
                for each in outline.statements
                if not _IMPORT.match(text, outline.source.code_after(each.start))
            ),
            0,
        )
        if has_new_block and first and _DEFINITION.match(text, outline.source.code_after(first)):
            return text[:first].rstrip(b"\n") + self.gap + text[first:]
        return text


def stem_of(path: str) -> str:
    """`shop/cart` for shop/cart.py and for shop/cart/__init__.py."""
    return re.sub(r"(?:/?\b__init__)?\.pyi?$", "", path)


def split_spelling(spelling: str) -> tuple[str, str]:
    """The package and the name: `..` and `cart` for `..cart`."""
    package, dot, name = spelling.rpartition(".")
    return package if package.strip(".") else package + dot, name


def providing(outline: Outline, imports: Sequence[Import], uses: Sequence[NameUse]) -> list[Import]:
    """Of `import a.b` and `import a.c`, those that some use of `a` goes through."""
    found: list[Import] = []
    for use in uses:
        dotted = ".".join([use.name, *(name for name, _ in outline.members_after(use.end)), ""])
        fitting = [each for each in imports if dotted.startswith(f"{each.binding.module}.")]
        found += fitting or imports
    return list(dict.fromkeys(found))
