"""The index as it would be after a change that is not written yet."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codepith.index.view import IndexView
from codepith.model import File, FileFacts, Symbol
from codepith.syntax.extract import extract


class PlannedFile(NamedTuple):
    was: File
    path: str
    text: bytes


class PlannedView(IndexView):
    """A snapshot with some files edited or moved, in memory. It serves the graph, and not search.

    A planned file keeps its id, so give this view a `Graph` of its own.
    """

    def __init__(self, view: IndexView, planned: Iterable[PlannedFile]) -> None:
        vars(self).update(vars(view))
        self._view, self._symbols, self._lines = view, {}, {}
        self._texts, self._users = dict(view._texts), {}
        self._facts: dict[int, FileFacts] = {}
        self._planned_users: dict[str, list[File]] = {}
        self._planned_symbols: dict[str, list[Symbol]] = {}
        by_id = dict(view.files_by_id)
        for was, path, text in planned:
            file = by_id[was.id] = was._replace(path=path)
            facts = self._facts[file.id] = extract(text, file.language, is_test=file.is_test, path=path)
            self._texts[file.id] = text
            self._symbols[file.id] = [each._replace(file=file) for each in facts.symbols]
            for name in facts.names:
                self._planned_users.setdefault(name, []).append(file)
            for symbol in self._symbols[file.id]:
                self._planned_symbols.setdefault(symbol.name, []).append(symbol)
        self.files_by_id, self.files = by_id, {file.path: file for file in by_id.values()}

    def symbol(self, file: File, ordinal: int) -> Symbol:
        return self._symbols[file.id][ordinal] if file.id in self._facts else super().symbol(file, ordinal)

    def symbols_named(self, name: str) -> list[Symbol]:
        kept = [each for each in self._view.symbols_named(name) if each.file.id not in self._facts]
        return sorted(kept + self._planned_symbols.get(name, []), key=lambda each: (each.path, each.ordinal))

    def files_using(self, name: str) -> Sequence[File]:
        if name not in self._users:
            kept = [each for each in self._view.files_using(name) if each.id not in self._facts]
            self._users[name] = sorted(kept + self._planned_users.get(name, []), key=lambda each: each.path)
        return self._users[name]

    def uses(self, file: File) -> bytes:
        return self._facts[file.id].uses if file.id in self._facts else super().uses(file)
