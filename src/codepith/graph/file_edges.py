"""Which files a file needs, and which need it: imports, names seen without one, and XML wiring."""

from typing import TYPE_CHECKING, NamedTuple

from codepith.index.view import IndexView
from codepith.model import File

if TYPE_CHECKING:
    from codepith.graph.frameworks.wiring import Wiring
    from codepith.graph.relations import Relations


class Neighbour(NamedTuple):
    path: str
    certain: bool = True
    line: int = 0  # In the XML file, for wiring.


class FileEdges:
    def __init__(self, view: IndexView, relations: "Relations", wiring: "Wiring") -> None:
        self._view, self._relations, self._wiring = view, relations, wiring

    def needed_by(self, file: File) -> list[Neighbour]:
        wires = self._wiring.wires_from(self._view, self._relations, file)
        found = [Neighbour(each.path) for each in self._relations.dependencies(file)]
        return self._ordered(file, found + [Neighbour(wire.target.path, wire.certain) for wire in wires])

    def needing(self, file: File) -> list[Neighbour]:
        wires = self._wiring.wires_to(self._view, self._relations, file)
        found = [Neighbour(each.path) for each in self._relations.dependents(file)]
        return self._ordered(
            file, found + [Neighbour(wire.file.path, wire.certain, wire.line) for wire in wires]
        )

    def libraries(self, file: File) -> list[str]:
        """The modules that it imports and that are not in this tree."""
        return list(dict.fromkeys(each.module for each in self._relations.imports(file) if not each.files))

    def _ordered(self, file: File, found: list[Neighbour]) -> list[Neighbour]:
        """Each file once: certain before possible, source before tests."""
        first: dict[str, Neighbour] = {}
        for each in sorted(
            found, key=lambda each: (not each.certain, self._view.files[each.path].is_test, each)
        ):
            first.setdefault(each.path, each)
        return [each for each in first.values() if each.path != file.path]
