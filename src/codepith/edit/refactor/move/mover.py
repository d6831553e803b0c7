"""The base of every language's mover: the project before and after, and a draft for each file that changes."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from codepith.cancellation import checkpoint
from codepith.edit.refactor.imports import with_imports
from codepith.edit.refactor.move.companions import Companions
from codepith.edit.refactor.move.drafts import Draft, cut, edited, with_line_end
from codepith.edit.source_change import FileEdit, Move, TextEdit, with_edits
from codepith.errors import UserError
from codepith.graph.edges import Location
from codepith.graph.modules import lookup_for
from codepith.graph.modules.lookup import ModuleLookup
from codepith.graph.relations import Relations
from codepith.graph.units import Units, family_of
from codepith.index.planned import PlannedFile, PlannedView
from codepith.index.text.words import WordSearch
from codepith.index.view import IndexView
from codepith.model import File, Symbol
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import Binding, Import
from codepith.syntax.source_file import SourceFile, Span

_LICENCE = re.compile(rb"(?i)copyright|spdx-|licensed (?:under|to)|@licen[sc]e")
_FOR_THE_INTERPRETER = re.compile(rb"(?m)^#(?:!|.*coding[:=]).*\n")


class Spelling(NamedTuple):
    """How a string or a setting names what moves."""

    old: str
    new: str = ""  # Empty if it is not ours to rewrite.


class Mover(ABC):
    """Plans one move. With no symbols, the whole file moves."""

    gap = b"\n\n"  # Between two declarations.

    def __init__(
        self,
        view: IndexView,
        relations: Relations,
        words: WordSearch,
        origin: File,
        target: File,
        symbols: Sequence[Symbol],
        has_leave: bool = False,
    ) -> None:
        self.view, self.relations, self.words, self.symbols = view, relations, words, symbols
        self.origin, self.target = origin.path, target.path
        self.family, self.target_file = family_of(origin.language), target
        self.is_new = target.path not in view.files
        self.names = {each.name for each in symbols}
        self.has_leave = has_leave  # The caller has agreed to public names, and to a harmless cycle.
        self.along: list[str] = []  # Private helpers that move too.
        self.exposed: list[str] = []  # What stays, and becomes public or exported.
        self.cycle: list[str] = []  # A new one that is harmless.
        self.followers: list[Move] = []  # Files that are named after what moves.
        self.drafts: dict[str, Draft] = {}
        self.created: list[str] = []  # Empty files that the new path needs.
        self.doubts: list[Location] = []  # Code that the move may break, and that cannot be mended.
        self.warnings: list[str] = []
        self.insert_at: int | None = None  # Where the target takes the code, if not at its end.
        self._outlines: dict[str, Outline] = {}

    # What each language provides.

    @abstractmethod
    def plan(self) -> None:
        """Fills in the drafts, or raises `UserError`."""

    @abstractmethod
    def written(self, bindings: Sequence[Binding], outline: Outline) -> str:
        """The statement for some names of one module, in a file's style."""

    @abstractmethod
    def unused(self, outline: Outline) -> list[Import]:
        """The imports that nothing needs."""

    def spellings(self) -> list[Spelling]:
        """What to look for in strings and settings, besides a moved file's path."""
        return []

    def check(self, results: dict[str, Outline], planned: IndexView) -> None:  # noqa: B027
        """Raises `UserError` if the new texts are unsound together. `results` has them by their old paths."""

    def tidied(self, outline: Outline) -> bytes:
        """A changed file's text, with what the language needs once its imports are settled."""
        return outline.text

    def header(self) -> bytes:
        """What a new file starts with: the licence of the file that its code comes from."""
        source = self.outline(self.origin).source
        comments = _FOR_THE_INTERPRETER.sub(b"", source.text[: source.code_after(0)])
        if not (mark := _LICENCE.search(comments)):
            return b""
        end = re.compile(rb"\*/" if comments.startswith(b"/*") else rb"\n\n").search(comments, mark.end())
        return comments[: end.end()].strip() + b"\n\n" if end else b""

    # The project.

    @cached_property
    def before(self) -> ModuleLookup:
        return lookup_for(self.family)(Units(self.view).tree)

    @cached_property
    def after(self) -> ModuleLookup:
        """Module lookup among the paths that there will be."""
        return lookup_for(self.family)(Units(self.planned({} if self.symbols else {self.origin: b""})).tree)

    def planned(self, texts: Mapping[str, bytes]) -> IndexView:
        """The index with the new files, and with these texts, by their paths before the move."""
        added = [*self.created, *([self.target] if self.symbols and self.is_new else [])]
        first_id = max(self.view.files_by_id) + 1
        files = {
            path: self.target_file._replace(id=number, path=path)
            for number, path in enumerate(added, first_id)
        }
        return PlannedView(
            self.view,
            (
                PlannedFile(
                    files.get(path) or self.view.files[path], self.path_after(path), texts.get(path, b"")
                )
                for path in {*added, *texts}
            ),
        )

    def reading(self, planned: IndexView, changed: Collection[str]) -> Self:
        """A mover that plans nothing, and reads the project as it will be."""
        target = planned.files[self.target]
        reader = type(self)(planned, self.relations, self.words, target, target, ())
        reader._outlines = {path: each for path, each in self._outlines.items() if path not in changed}
        return reader

    def path_after(self, path: str) -> str:
        return self.target if path == self.origin and not self.symbols else path

    def outline(self, path: str) -> Outline:
        if path not in self._outlines:
            checkpoint()
            if file := self.view.files.get(path):
                source = SourceFile(file, self.view.text(file), self.view.symbols_in(file))
            else:
                source = SourceFile(self.target_file, self.header())
            self._outlines[path] = Outline(source)
        return self._outlines[path]

    def draft(self, path: str) -> Draft:
        return self.drafts.setdefault(path, Draft(self.outline(path)))

    def is_code(self, path: str) -> bool:
        """Whether it is a parsed file of this family of languages."""
        file = self.view.files.get(path)
        return bool(file and family_of(file.language) == self.family and path not in self.view.problems)

    def files_naming(self, *names: str) -> list[str]:
        paths = {file.path for name in names for file in self.view.files_using(name)}
        return sorted(filter(self.is_code, paths))

    def files_in(self, folder: str) -> list[str]:
        return list(filter(self.is_code, self.before.tree.in_folder(folder)))

    def leaves(self, path: str, offset: int) -> bool:
        """Whether the code at an offset moves."""
        if not self.symbols:
            return path == self.origin
        return path in self.drafts and self.drafts[path].is_cut(offset)

    @property
    def givers(self) -> list[str]:
        """The files that code leaves. A Go type's methods can be in several."""
        return [path for path, draft in self.drafts.items() if draft.cuts] or [self.origin]

    @property
    def receiver(self) -> str:
        """The file, by its path before the move, that takes the imports of the moved code."""
        return self.target if self.symbols else self.origin

    @property
    def changes_folder(self) -> bool:
        return posixpath.dirname(self.origin) != posixpath.dirname(self.target)

    def is_free(self, path: str, name: str) -> bool:
        """Whether no code in the file has a variable of this name."""
        outline = self.outline(path)
        words = re.finditer(rb"(?<![\w$.])%b(?![\w$])" % re.escape(name.encode()), outline.text)
        return not outline.imports_of(name) and not any(outline.is_identifier(each.start()) for each in words)

    def offset_of(self, location: Location) -> int:
        return self.outline(location.file.path).source.offset_of(location.line, location.column)

    def place(self, path: str, offset: int) -> str:
        return f"{path}:{self.outline(path).source.line_of(offset)}"

    def doubt(self, path: str, offset: int) -> None:
        source = self.outline(path).source
        column = len(source.text[source.line_start(offset) : offset].decode()) + 1
        self.doubts.append(Location(source.file, source.line_of(offset), column))

    def together_with(self, names: Sequence[str]) -> str:
        """The argument that moves these names too."""
        return f'name="{",".join(dict.fromkeys([*(each.name for each in self.symbols), *names]))}"'

    @cached_property
    def _companions(self) -> Companions:
        return Companions(self.outline(self.origin), self.is_one_declaration)

    def companions(self, is_wanted: Callable[[str], bool] = bool) -> list[str]:
        """The origin's other symbols that would have to move too."""
        return self._companions.needed([each.name for each in self.symbols], is_wanted)

    def take_along(self, is_private: Callable[[str], bool]) -> None:
        """Adds the private symbols that only the moved code uses."""
        self.along = self._companions.helpers(self.names, is_private)
        symbols = self.outline(self.origin).source.symbols
        self.symbols = [*self.symbols, *(each for each in symbols if each.qualified in self.along)]
        self.names.update(self.along)

    def inseparable(self) -> list[str]:
        """The companions without which this language refuses the move."""
        return []

    def is_one_declaration(self, statement: Span) -> bool:
        """Whether the names that it declares cannot be parted."""
        return True

    # What a language may do its own way, as `assembly` makes text of the drafts.

    def arriving(self, path: str, span: Span, edits: Sequence[TextEdit]) -> bytes:
        """The text that a cut span has in the target."""
        return edited(self.outline(path).source, edits, span)

    def with_added(self, source: SourceFile, bindings: Sequence[Binding]) -> SourceFile:
        style = Outline(source) if source.path in self.view.files else self.outline(self.origin)
        statements = [self.written([each], style) for each in bindings]
        return with_edits(source, *with_imports(FileEdit(source, []), statements).edits)

    def without_statement(self, outline: Outline, found: Import) -> TextEdit:
        return cut(with_line_end(outline.source, found.statement))


def clash(name: str, where: str) -> UserError:
    return refusal(f"{name} means something else in {where}", "Rename one of the two, or choose another file")


def refusal(cause: str, way_out: str) -> UserError:
    return UserError(f"{cause}, so nothing was changed. {way_out}.")
