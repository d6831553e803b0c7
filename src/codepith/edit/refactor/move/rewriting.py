"""Rewrites imports in a language whose modules are files, keeping each one's place and style."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count

from codepith.edit.refactor.move.drafts import with_line_end
from codepith.edit.refactor.move.modules import Meaning, ModuleMover
from codepith.syntax.questions.imports.records import Binding, Context, Import


class Rewriter(ModuleMover):
    own_folder: re.Pattern[bytes]  # What code says of its own folder, such as `__file__`.

    @abstractmethod
    def qualifier_for(self, importer: str, like: Binding, alias: str) -> tuple[Binding, str]:
        """An import of the whole target, and what to write before its members."""

    @cached_property
    def importers(self) -> list[str]:
        files = self.relations.dependents(self.view.files[self.origin])
        return [each.path for each in files if self.is_code(each.path)]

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
        outline = self.outline(path)
        if found.context is not Context.TOP or not found.binding.binds:
            return False
        starts = {each.statement.start for each in outline.imports if each.context is Context.TOP}
        above = (
            outline.source.code_after(each.start)
            for each in outline.statements
            if each.end < found.span.start
        )
        has_comment = outline.text[
            found.statement.end : with_line_end(outline.source, found.statement).end
        ].strip(b"; ")
        return not has_comment and all(start in starts or outline.text[start] in b"\"'" for start in above)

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
        outline = self.outline(path)
        for each in outline.imports:
            is_seen = (
                each.context is Context.TOP
                and each.binding.binds
                and each.binding.is_type <= through.binding.is_type
            )
            if (
                is_seen
                and self.meaning_of(path, each.binding) == Meaning(self.target)
                and each.span.start < self._first_code(path)
            ):
                return each.binding.local
        for alias in self._aliases():
            binding, qualifier = self.qualifier_for(path, through.binding, alias)
            is_root = not binding.name and not binding.alias and binding.local == through.binding.local
            if is_root or self.is_free(path, binding.local):
                self.add_beside(path, through, binding)
                return qualifier
        raise AssertionError

    def _first_code(self, path: str) -> int:
        outline = self.outline(path)
        return next((use.start for use in outline.uses if use.name != "require"), len(outline.text))

    def _aliases(self) -> Iterator[str]:
        stem = re.sub(
            r"\W+(\w?)", lambda match: match[1].upper(), self.target.rpartition("/")[2].partition(".")[0]
        )
        yield ""
        yield from (f"{stem}{number}" for number in count(2))

    def doubt_own_folder(self) -> None:
        """Paths that the moved code builds from its own place will lead elsewhere."""
        outline = self.outline(self.origin)
        for match in self.own_folder.finditer(outline.text) if self.changes_folder else ():
            if self.leaves(self.origin, match.start()) and not outline.source.comment_at(match.start()):
                self.doubt(self.origin, match.start())
