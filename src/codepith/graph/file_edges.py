"""File dependencies: imports, names seen without one, and the edges of frameworks, summed up by file."""

from typing import NamedTuple

from codepith.graph.edges import REFERENCES, EdgeKind
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import File

_FRAMEWORKS = frozenset(EdgeKind) - REFERENCES


class Neighbour(NamedTuple):
    path: str
    certain: bool = True
    line: int = 0  # Of a framework's edge, in the file that needs the other.


class FileEdges:
    def __init__(self, view: IndexView, relations: Relations) -> None:
        self._view, self._relations = view, relations

    def needed_by(self, file: File) -> list[Neighbour]:
        edges = self._relations.edges_in(file, _FRAMEWORKS)
        found = [Neighbour(each.path) for each in self._relations.dependencies(file)]
        return self._ordered(file, found + [Neighbour(edge.target.path, edge.certain) for edge in edges])

    def needing(self, file: File) -> list[Neighbour]:
        edges = self._relations.edges_to(self._view.symbols_in(file), _FRAMEWORKS)
        found = [Neighbour(each.path) for each in self._relations.dependents(file)]
        found += [Neighbour(edge.file.path, edge.certain, edge.location.line) for edge in edges]
        return self._ordered(file, found)

    def libraries(self, file: File) -> list[str]:
        """The modules that it imports and that are not in this tree."""
        return list(dict.fromkeys(each.module for each in self._relations.imports(file) if not each.files))

    def _ordered(self, file: File, found: list[Neighbour]) -> list[Neighbour]:
        """Each file once: certain before possible, source before tests."""
        first: dict[str, Neighbour] = {}
        found.sort(key=lambda each: (not each.certain, self._view.files[each.path].is_test, each))
        for each in found:
            first.setdefault(each.path, each)
        return [each for each in first.values() if each.path != file.path]
