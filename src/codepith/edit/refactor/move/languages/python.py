"""Python: relative and absolute imports, submodules, `__all__` and `TYPE_CHECKING`."""

import builtins
import keyword
import posixpath
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from codepith.edit.refactor.move.drafts import cut
from codepith.edit.refactor.move.modules import Meaning
from codepith.edit.refactor.move.mover import Spelling, refusal
from codepith.edit.refactor.move.symbols import SymbolMover
from codepith.edit.source_change import TextEdit, with_edits
from codepith.graph.modules.lookup import ModuleLookup, ancestors
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import GLOB, Binding, Context, Form, Import, NameUse
from codepith.syntax.source_file import SourceFile

_INIT = "__init__.py"
_FOUND_BY_NAME = (_INIT, "__main__.py", "conftest.py")
_IMPORT = re.compile(rb"""import |from |if [\w.]*TYPE_CHECKING|r?["']""")
_DEFINITION = re.compile(rb"@|(?:async|class|def) ")
_ANNOTATIONS = Binding("__future__", "annotations")
_TYPE_CHECKING = Binding("typing", "TYPE_CHECKING")


class Mover(SymbolMover):
    gap = b"\n\n\n"
    own_file = re.compile(rb"\b(?:__name__|__doc__|globals\(\))(?<!\.__name__)(?<!\.__doc__)")
    own_folder = re.compile(rb"(?<![.\w])(?:__file__|__package__)\b")

    def plan(self) -> None:
        folders = [each for each in ancestors(self.target) if each not in self.before.tree.folders]
        holder = posixpath.dirname(folders[-1]) if folders else ""
        if folders and (self._is_package(holder) or self._is_package(posixpath.dirname(self.origin))):
            self.created = [path for each in folders if (path := f"{each}/{_INIT}") != self.target]
        parts = self._dotted(self.target, self.after).split(".")
        bad = [each for each in parts if not each.isidentifier() or keyword.iskeyword(each)]
        if bad and (self.symbols or self.importers):
            raise refusal(f"Python cannot import a module under the name {bad[0]}", "Choose another path")
        twin = _stem(self.target)
        if self.is_new and twin in self.before.tree.folders and not self.target.endswith(_INIT):
            raise refusal(f"The folder {twin} has that module's name", "Choose another path")
        if hidden := next((f"{each}.py" for each in folders if f"{each}.py" in self.after.tree), None):
            raise refusal(f"The new folder would have the name of {hidden}", "Choose another path")
        super().plan()

    # Spelling.

    def _is_package(self, folder: str) -> bool:
        return f"{folder}/{_INIT}" in self.view.files or f"{folder}/{_INIT}" in self.created

    def _dotted(self, path: str, lookup: ModuleLookup, importer: str = "") -> str:
        """A module's full name. It starts where the project's imports do, or else above its outermost package."""
        stem = _stem(path)
        packages = [each for each in ancestors(path) if self._is_package(each)]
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
                    return _stem(module).removesuffix(spelling.replace(".", "/")).rstrip("/")
        return None

    def _spelling(self, importer: str, module: str, is_relative: bool) -> str:
        here, there = posixpath.dirname(importer), _stem(module)
        shared = posixpath.commonpath(
            [
                here,
                there if module.endswith(_INIT) or not module.endswith(".py") else posixpath.dirname(there),
            ]
        )
        if is_relative and (self._is_package(shared) or shared == here == posixpath.dirname(module)):
            dots = "." * (1 + here.removeprefix(shared).strip("/").count("/") + (here != shared))
            return dots + there.removeprefix(shared).strip("/").replace("/", ".")
        spelling = self._dotted(module, self.after, importer)
        if list(self.after.find(spelling, importer).paths) != [module]:
            raise refusal(
                f"{importer} could not import {module}", "Choose a path in a package that it can reach"
            )
        return spelling

    def _prefers_relative(self, importer: str) -> bool:
        for path in (importer, self.origin) if importer == self.target else (importer,):
            outline = self.outline(path if path in self.view.files else self.origin)
            own = [each.binding for each in outline.imports if self.module_of(outline.path, each.binding)]
            if own:
                return 2 * sum(each.module.startswith(".") for each in own) > len(own)
        others = (each.binding for path in self.importers[:5] for each in self.outline(path).imports)
        return self._is_package(posixpath.dirname(importer)) and any(
            each.module.startswith(".") for each in others
        )

    def respelt(self, binding: Binding, importer: str, module: str, model: str) -> Binding:
        is_relative = binding.module.startswith(".")
        if not module and is_relative:  # A module that is built, or not indexed.
            level = len(binding.module) - len(binding.module.lstrip("."))
            module = posixpath.normpath(
                posixpath.join(model, "../" * level, binding.module[level:].replace(".", "/"))
            )
            module += ".py"
        elif not module or (
            not is_relative and list(self.after.find(binding.module, importer).paths) == [module]
        ):
            return binding
        return binding._replace(module=self._spelling(importer, module, is_relative))

    def written(self, bindings: Sequence[Binding], outline: Outline) -> str:
        names = ", ".join(
            (each.name or each.module) + f" as {each.alias}" * bool(each.alias) for each in bindings
        )
        return f"from {bindings[0].module} import {names}" if bindings[0].name else f"import {names}"

    def qualifier_for(self, importer: str, like: Binding, alias: str) -> tuple[Binding, str]:
        spelling = self._spelling(importer, self.target, like.module.startswith("."))
        if not spelling.strip("."):
            spelling = self._spelling(importer, self.target, False)
        package, name = _split(spelling)
        if package and (like.name or like.alias):
            binding = Binding(package, name, alias, is_type=like.is_type)
            return binding, binding.local
        return Binding(spelling, "", alias, is_type=like.is_type), alias or spelling

    def spellings(self) -> list[Spelling]:
        old, new = self._dotted(self.origin, self.before), self._dotted(self.target, self.after)
        if not self.symbols:
            return (
                [Spelling(old, new)]
                if "." in old
                else [
                    Spelling(f"{old}{mark}{name}", f"{new}{mark}{name}")
                    for name in self.outline(self.origin).declared
                    for mark in ".:"
                ]
            )
        # A patch reaches only the code that looks the name up in that module.
        still_bound = {each.local for each in self.draft(self.origin).added}
        found = [
            Spelling(f"{old}{mark}{name}", "" if name in still_bound else f"{new}{mark}{name}")
            for name in sorted(self.names)
            for mark in ".:"
        ]
        return found + [Spelling(f"{old}.{name}") for name in self.needs if self.meaning(self.origin, name)]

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

    def _listed(self, path: str) -> list[Import]:
        """The names in `__all__`."""
        return [each for each in self.outline(path).imports if each.binding.form is Form.EXPORT]

    def is_in_glob(self, module: str, name: str) -> bool:
        listed = [each.binding.name for each in self._listed(module)] if self.is_code(module) else []
        return name in listed if listed else not name.startswith("_")

    def assigns(self, use: NameUse) -> bool:
        source = self.outline(self.origin).source
        return use.is_write or bool(
            re.match(rb"\s*(?:global|del) [\w, ]*$", source.text[source.line_start(use.start) : use.start])
        )

    def is_taken_from(self, path: str, name: str) -> bool:
        """Whether another file gets a name that this one only imports."""
        if path.endswith(_INIT):
            return True
        for user in self.files_naming(name):
            outline = self.outline(user)
            for found in outline.imports if user != path else ():
                if found.binding.name in (name, GLOB) and self.module_of(user, found.binding) == path:
                    return True
            if re.search(
                rb"\b%b\.%b\b" % (posixpath.basename(_stem(path)).encode(), name.encode()), outline.text
            ):
                return True
        return False

    def unused(self, outline: Outline) -> list[Import]:
        found = [each for each in super().unused(outline) if each.binding.module != _ANNOTATIONS.module]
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
                and each not in _providing(outline, [each, *others], outline.uses_of(each))
            ):
                found.append(each)
        return [
            each for each in found if each.scope or not self.is_taken_from(outline.path, each.binding.local)
        ]

    def needed_of(self, imports: Sequence[Import], uses: Sequence[NameUse]) -> Sequence[Import]:
        return _providing(self.outline(self.origin), imports, uses)

    # Symbols.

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
        if is_annotated and any(each.binding == _ANNOTATIONS for each in self.outline(self.origin).imports):
            self.draft(self.target).add(_ANNOTATIONS)

    def import_of(self, name: str, importer: str, module: str) -> Binding | None:
        if name.startswith("_") and module == self.origin and not self._is_shared(name):
            return None
        return Binding(self._spelling(importer, module, self._prefers_relative(importer)), name)

    def _is_shared(self, name: str) -> bool:
        """A name that other modules import already is not private, whatever it starts with."""
        imports = (
            (path, each.binding) for path in self.files_naming(name) for each in self.outline(path).imports
        )
        return any(each.name == name and self.module_of(path, each) == self.origin for path, each in imports)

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
        moved = [each for each in self._listed(self.origin) if each.binding.name in self.names]
        if self.origin.endswith(_INIT):
            for each in moved:
                self.import_back(each.binding.name)
        else:
            self.draft(self.origin).dropped += moved
        listed = self._listed(self.target)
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
            is_listed = any(each.binding.name == name for each in self._listed(path))
            if is_ours and (outline.uses_named(name) or is_listed or self.is_taken_from(path, name)):
                binding = self.respelt(found.binding._replace(name=name), path, self.target, path)
                self.draft(path).insert_below(found, self.written([binding], outline))

    def is_closing(self, statement: bytes) -> bool:
        return statement.startswith(b"if __name__")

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

    def loads(self, path: str, found: Import, is_after: bool) -> list[str]:
        """Each package above the module runs first, unless it is loading already."""
        lookup = self.after if is_after else self.before
        modules = super().loads(path, found, is_after)
        if modules and found.binding.name and (submodule := lookup.submodule(modules[0], found.binding.name)):
            modules = [submodule]
        folders = [
            each for module in modules for each in ancestors(module) if not path.startswith(f"{each}/")
        ]
        return modules + [init for each in folders if (init := f"{each}/{_INIT}") in lookup.tree]

    # Files.

    def move_file(self) -> None:
        for name in (posixpath.basename(self.origin), posixpath.basename(self.target)):
            if name in _FOUND_BY_NAME:
                raise refusal(
                    f"Python gives {name} its meaning by its name and place", "Move its symbols instead"
                )
        if (stub := f"{self.origin}i") in self.view.files:
            self.warnings.append(f"{stub} stays where it is")
        old_name = posixpath.basename(_stem(self.origin))
        for path in sorted({self.origin, *self.importers, *self.files_naming(old_name)}):
            self._mend_imports(path)
            self._mend_dotted_names(path)
        if self.is_code(package := posixpath.join(posixpath.dirname(self.origin), _INIT)):
            outline = self.outline(package)
            places = [each.span.start for each in self._listed(package) if each.binding.name == old_name]
            places += [use.start for use in outline.uses_named(old_name)]
            for start in (
                places if not outline.imports_of(old_name) and old_name not in outline.declared else ()
            ):
                self.doubt(
                    package, start
                )  # A package has its submodules as names, once any code imports them.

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
        is_submodule = bool(module) and self.before.submodule(module, binding.name) == self.origin
        return is_submodule and self.meaning_of(path, binding) == Meaning(self.origin)

    def _import_whole(self, path: str, statement: Sequence[Import], found: Import) -> None:
        old, outline, importer = found.binding, self.outline(path), self.path_after(path)
        if not old.name and (old.alias or "." in old.module):
            new = self.respelt(old, importer, self.target, path)
            self.respell(path, found, new)
            package = _split(old.module)[0]
            reaching = {each.span.start for each in self.accesses(path)}
            others = [use for use in outline.uses_of(found) if use.start not in reaching]
            if not old.alias and others and not new.module.startswith(f"{package}."):
                self.add_beside(path, found, old._replace(module=package))
            return
        new, qualifier = self.qualifier_for(importer, old, old.alias)
        is_listed = any(each.binding.name == old.local for each in self._listed(path))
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
        outline, name = self.outline(path), posixpath.basename(_stem(self.origin))
        for access in self.accesses(path):
            written = outline.text[access.span.start : access.span.end].decode()
            imports = outline.imports_of(access.through.binding.local, access.span.start)
            if not written.endswith(f".{name}"):
                continue
            if any(each.binding.module == written for each in imports):
                self.draft(path).replace(
                    *access.span, self._spelling(self.path_after(path), self.target, False)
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


def _stem(path: str) -> str:
    """`shop/cart` for shop/cart.py and for shop/cart/__init__.py."""
    return re.sub(r"(?:/?\b__init__)?\.pyi?$", "", path)


def _split(spelling: str) -> tuple[str, str]:
    """The package and the name: `..` and `cart` for `..cart`."""
    package, dot, name = spelling.rpartition(".")
    return package if package.strip(".") else package + dot, name


def _providing(outline: Outline, imports: Sequence[Import], uses: Sequence[NameUse]) -> list[Import]:
    """Of `import a.b` and `import a.c`, those that some use of `a` goes through."""
    found: list[Import] = []
    for use in uses:
        dotted = ".".join([use.name, *(name for name, _ in outline.members_after(use.end)), ""])
        fitting = [each for each in imports if dotted.startswith(f"{each.binding.module}.")]
        found += fitting or imports
    return list(dict.fromkeys(found))
