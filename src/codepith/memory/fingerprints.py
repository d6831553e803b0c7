"""Hashes of code that stay the same when it moves: to other lines, another margin, another file."""

import os
from collections.abc import Sequence
from functools import cached_property

from codepith.index.view import IndexView
from codepith.model import File, Symbol
from codepith.workspace.text import content_hash


class Fingerprints:
    """Fingerprints in one snapshot of the index. Stored notes hold them, so the algorithm may never change."""

    def __init__(self, view: IndexView) -> None:
        self.view = view
        self._of_files: dict[int, str] = {}
        self._of_symbols: dict[tuple[int, str], str] = {}

    def of_file(self, file: File) -> str:
        if file.id not in self._of_files:
            self._of_files[file.id] = content_hash(self.view.text(file)).hex()
        return self._of_files[file.id]

    def file_matches(self, file: File, fingerprint: str) -> bool:
        # Most files are clean text already, and need not be read.
        return fingerprint == file.hash.hex() or fingerprint == self.of_file(file)

    def of_symbol(self, file: File, qualified: str) -> str:
        """One fingerprint for all overloads of the name, or "" if the file has no such symbol."""
        key = (file.id, qualified)
        if key not in self._of_symbols:
            parts = [symbol for symbol in self.view.symbols_in(file) if symbol.qualified == qualified]
            self._of_symbols[key] = _hash_spans(self.view.text(file), parts) if parts else ""
        return self._of_symbols[key]

    def files_holding(self, path: str, symbol: str, fingerprint: str, lines: int) -> list[File]:
        """Every file with this symbol in this state; or, with no symbol, every file with this content."""
        if symbol:
            return [
                file for file in self.files_defining(symbol) if self.of_symbol(file, symbol) == fingerprint
            ]
        suffix = os.path.splitext(path)[1]
        return [
            file
            for file in self._by_length.get(lines, ())
            if file.hash.hex() == fingerprint
            or (file.path.endswith(suffix) and self.of_file(file) == fingerprint)
        ]

    def files_defining(self, qualified: str) -> list[File]:
        # A name can itself hold dots, as a test's title or a CSS rule does.
        parts = qualified.split(".")
        names = (".".join(parts[start:]) for start in range(len(parts)))
        symbols = (symbol for name in names for symbol in self.view.symbols_named(name))
        return list(dict.fromkeys(symbol.file for symbol in symbols if symbol.qualified == qualified))

    @cached_property
    def _by_length(self) -> dict[int, list[File]]:
        files: dict[int, list[File]] = {}
        for file in self.view.files.values():
            files.setdefault(file.lines, []).append(file)
        return files


def _hash_spans(text: bytes, symbols: Sequence[Symbol]) -> str:
    lines = []
    for symbol in symbols:
        before = text[text.rfind(b"\n", 0, symbol.start) + 1 : symbol.start]
        margin = before[: len(before) - len(before.lstrip())]
        lines += [line.removeprefix(margin).rstrip() for line in text[symbol.start : symbol.end].split(b"\n")]
    return content_hash(b"\n".join(lines).strip()).hex()
