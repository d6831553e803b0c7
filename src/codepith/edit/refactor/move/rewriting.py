"""Rewrites imports in a language whose modules are files, keeping each one's place and style."""

import os
import posixpath
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count

from codepith.edit.refactor.move.cycles import check_cycles
from codepith.edit.refactor.move.drafts import with_line_end
from codepith.edit.refactor.move.modules import Meaning, ModuleMover
from codepith.index.view import IndexView
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import Binding, Context, Import

_PATH = re.compile(rb"""["'`]((?:[\w.@-]+/)*[\w.@-]+\.\w+)["'`]""")


class Rewriter(ModuleMover):
    own_folder: re.Pattern[bytes]  # What code says of its own folder, such as `__file__`.

    @abstractmethod
    def qualifier_for(self, importer: str, like: Binding, alias: str) -> tuple[Binding, str]:
        """An import of the whole target, and what to write before its members."""

    @cached_property
    def importers(self) -> list[str]:
        files = self.relations.dependents(self.view.files[self.origin])
        return [each.path for each in files if self.is_code(each.path)]

    def check(self, results: dict[str, Outline], planned: IndexView) -> None:
        check_cycles(self, self.reading(planned, results), results)

    def rewrite(
        self, path: str, statement: Sequence[Import], old: Sequence[Import], new: Sequence[Binding]
    ) -> None:
        """Replaces some names of a statement with those of one other module."""
        draft, first = self.draft(path), old[0]
        joins = any(
            each.is_listed
            and each.binding.name
            and each.binding.module == new[0].module
            and self.is_leading(path, each)
            for each in draft.outline.imports
        )
        is_whole = len(old) == len(statement)
        is_renamed = any(
            each.binding._replace(module=binding.module) != binding
            for each, binding in zip(old, new, strict=True)
        )
        if self.is_leading(path, first) and (joins or not is_whole):
            draft.dropped += old
            draft.added += new
        elif is_whole and not is_renamed:
            self.respell(path, first, new[0])
        elif is_whole:
            draft.replace(*first.statement, self.written(new, draft.outline))
        else:
            draft.dropped += old
            draft.insert_below(first, self.written(new, draft.outline))

    def is_leading(self, path: str, found: Import) -> bool:
        """Whether it is one of the plain imports that open its file, where their order says nothing."""
        outline, end = self.outline(path), found.statement.end
        comment = outline.text[end : with_line_end(outline.source, found.statement).end].strip(b"; ")
        if comment or found.context is not Context.TOP or not found.binding.binds:
            return False
        imports = {each.statement.start for each in outline.imports if each.context is Context.TOP}
        starts = (outline.source.code_after(each.start) for each in outline.statements if each.end < end)
        return all(start in imports or outline.text[start] in b"\"'" for start in starts)

    def respell(self, path: str, found: Import, binding: Binding) -> None:
        if binding.module != found.binding.module:
            self.draft(path).replace(*found.module_span, binding.module)

    def add_beside(self, path: str, found: Import, binding: Binding) -> None:
        """Adds an import that is seen wherever another is."""
        if self.is_leading(path, found):
            self.draft(path).add(binding)
        else:
            self.draft(path).insert_below(found, self.written([binding], self.outline(path)))

    def qualifier_in(self, path: str, through: Import) -> str:
        """A name for the whole target, where `through` is seen. It is imported if need be."""
        for found in self.outline(path).imports:
            binding = found.binding
            is_seen = self.is_leading(path, found) and (through.binding.is_type or not binding.is_type)
            if is_seen and self.meaning_of(path, binding) == Meaning(self.target):
                return binding.local
        importer = self.path_after(path)
        binding, qualifier = self.qualifier_for(importer, through.binding, "")
        # `import shop.prices` binds `shop`, as `import shop.cart` does.
        shares_root = not binding.name and not binding.alias and binding.local == through.binding.local
        if not shares_root and not self.is_free(path, binding.local):
            aliases = (f"{qualifier.rpartition('.')[2]}{number}" for number in count(2))
            alias = next(each for each in aliases if self.is_free(path, each))
            binding, qualifier = self.qualifier_for(importer, through.binding, alias)
        self.add_beside(path, through, binding)
        return qualifier

    def doubt_own_folder(self) -> None:
        """Paths that the moved code builds from its own place will lead elsewhere."""
        outline = self.outline(self.origin)
        for match in self.own_folder.finditer(outline.text) if self.changes_folder else ():
            if self.leaves(self.origin, match.start()) and not outline.source.comment_at(match.start()):
                self.doubt(self.origin, match.start())
        for start in self._paths_to_neighbours() if self.changes_folder else ():
            self.doubt(self.origin, start)

    def _paths_to_neighbours(self) -> Iterator[int]:
        """Strings of the moved code that name a file from its folder, as a component's `templateUrl` does."""
        outline, (folder, name) = self.outline(self.origin), posixpath.split(self.origin)
        imported = {each.module_span.start for each in outline.imports}
        for match in _PATH.finditer(outline.text):
            start, written = match.start(1), match[1].decode()
            path = posixpath.normpath(posixpath.join(folder, written))
            # Without a dot before it, a name is most likely read from the working folder.
            is_relative = written.startswith((".", f"{posixpath.splitext(name)[0]}."))
            if not is_relative or path == self.origin or path.startswith("../") or start in imported:
                continue
            is_moved = self.leaves(self.origin, start) and not outline.source.comment_at(start)
            if is_moved and os.path.lexists(self.view.workspace.root / path):
                yield start
