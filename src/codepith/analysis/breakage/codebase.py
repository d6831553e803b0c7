"""The code that the checks read."""

from codepith.facts.signatures import CallSite, Signature
from codepith.graph.edges import Edge
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import Symbol
from codepith.syntax.registry import detect_language, is_test_path
from codepith.syntax.source_file import SourceFile


class Codebase:
    """One snapshot of the index and its graph. It keeps each file that it parses, so make one for each review."""

    def __init__(self, view: IndexView, relations: Relations) -> None:
        self.view, self.relations = view, relations
        self._sources: dict[str, SourceFile] = {}

    def current_version(self, path: str) -> SourceFile:
        """Empty if the index does not hold the file."""
        if (file := self.view.files.get(path)) is None:
            return self.past_version(path, b"")
        if path not in self._sources:
            self._sources[path] = SourceFile(file, self.view.text(file), self.view.symbols_in(file))
        return self._sources[path]

    def past_version(self, path: str, text: bytes) -> SourceFile:
        language = detect_language(path, text, self.view.workspace.settings.languages)
        source = SourceFile.of(path, language, text, is_test_path(path, language))
        _ = source.symbols  # So that a `ParseTimeout` comes now, when the caller knows which file to blame.
        return source

    def signature_of(self, symbol: Symbol) -> Signature | None:
        return self.current_version(symbol.path).signature_of(symbol)

    def call_at(self, use: Edge) -> CallSite | None:
        source, (_, line, column) = self.current_version(use.file.path), use.location
        return source.call_at(source.offset_of(line, column))

    def line_at(self, use: Edge) -> str:
        return self.view.lines(use.file)[use.location.line - 1]
