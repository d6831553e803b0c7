"""One version of a file, old or current, with its symbols and its parse."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.index.view import IndexView
from codepith.model import File, Kind, Symbol
from codepith.syntax.registry import detect_language, is_test_path
from codepith.workspace.workspace import Workspace

if TYPE_CHECKING:
    from tree_sitter import Node


class Version:
    def __init__(self, file: File, text: bytes, symbols: Sequence[Symbol]) -> None:
        self.file, self.text, self.symbols = file, text, symbols

    @cached_property
    def _roots(self) -> "list[Node]":
        from codepith.syntax.parsing import parse

        return [layer.root for layer in parse(self.text, self.file.language)]

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split(b"\n"):
            starts.append(starts[-1] + len(line) + 1)
        return starts

    @cached_property
    def _bases(self) -> dict[int, set[str]]:
        """By the ordinal of each type."""
        from codepith.syntax.extract import extract

        uses = extract(self.text, self.file.language, is_test=self.file.is_test).uses
        bases: dict[int, set[str]] = {}
        if not uses:
            return bases
        places = blob.read_places(uses)
        for name, marked, offsets in blob.read_body(uses).uses():
            for offset in offsets.split() if marked[0].lower() == terms.EXTENDS else ():
                ordinal = places.locate(int(offset))[2]
                if ordinal >= 0 and self.symbols[ordinal].kind == Kind.FIELD:  # Go's embedded types.
                    ordinal = self.symbols[ordinal].parent
                bases.setdefault(ordinal, set()).add(name)
        return bases

    def bases_of(self, symbol: Symbol) -> set[str]:
        """The last name of each base, interface or mixin, as written."""
        return self._bases.get(symbol.ordinal, set())

    def node_at(self, line: int, column: int) -> "Node | None":
        """The smallest node there. An embedded block's tree wins over its host's."""
        start, end = self._line_starts[line - 1 : line + 1]
        before = self.text[start:end].decode(errors="surrogateescape")[: column - 1]
        offset = start + len(before.encode(errors="surrogateescape"))
        for root in reversed(self._roots):
            if root.start_byte <= offset < root.end_byte:
                return root.descendant_for_byte_range(offset, offset + 1)
        return None

    def text_of(self, node: "Node") -> str:
        return self.text[node.start_byte : node.end_byte].decode(errors="replace")


def current_version(view: IndexView, path: str) -> Version:
    """Without symbols if the index does not hold the file."""
    if file := view.files.get(path):
        return Version(file, view.text(file), view.symbols_in(file))
    return past_version(view.workspace, path, b"")


def past_version(workspace: Workspace, path: str, text: bytes) -> Version:
    """Raises `ParseTimeout` if a grammar gets stuck."""
    from codepith.syntax.extract import extract

    language = detect_language(path, text, workspace.settings.languages)
    is_test = is_test_path(path, language)
    definitions = extract(text, language, is_test=is_test, with_uses=False).definitions if text else ()
    file = File(0, path, language, b"", len(text), text.count(b"\n"), len(definitions), is_test, 0)
    return Version(file, text, [Symbol(file, ordinal, *each) for ordinal, each in enumerate(definitions)])
