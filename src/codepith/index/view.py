"""One consistent snapshot of the index. Everything above this layer reads through it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Any

import apsw

from codepith.index.file_table import ChangedMeanwhile as ChangedMeanwhile
from codepith.index.file_table import FileTable
from codepith.index.on_demand import OnDemand
from codepith.index.refresh.entries import Part
from codepith.index.schema import ORDINAL_BITS, ORDINAL_MASK, SYMBOL_COLUMNS, mention_token, symbol_ids
from codepith.model import File, Symbol
from codepith.syntax.possible_names import always_has_uses, may_have_uses
from codepith.syntax.source_file import split_lines
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace


class NeedsDeclarations(Exception):
    """A request that began by name asks about every file. It starts again, and waits for them."""


class IndexView:
    """Files, symbols and text, all as of one moment. What it has read is cached until it is dropped.

    A file that the index has not parsed yet is parsed when an answer may depend on it, so answers are the same
    either way. The exception is a view opened `by_name`, in which `File.symbols` is 0 for such a file.
    """

    def __init__(
        self,
        workspace: Workspace,
        db: apsw.Connection,
        table: FileTable,
        on_demand: OnDemand,
        with_word: Callable[["IndexView", str], list[File]],
        stored_symbols: dict[int, list[Symbol]],
        by_name: bool,
    ) -> None:
        self.workspace = workspace
        self.db = db
        self.files: Mapping[str, File] = table.files
        self.files_by_id: Mapping[int, File] = table.files_by_id
        self.revision = table.counters.revision  # Moves when any file's content does.
        self.generation = table.counters.generation  # Moves when an interface or the set of paths does.
        self.problems: Mapping[str, str] = on_demand.problems  # Why a file of a known language is text only.
        self.is_whole = not table.lacking  # Every file has been parsed.
        self._on_demand, self._with_word, self._by_name = on_demand, with_word, by_name
        self._rows = table.rows
        self._symbols: dict[int, list[Symbol]] = {}
        self._stored_symbols = stored_symbols  # By file id. Other views of the index share them.
        self._users: dict[str, list[File]] = {}
        self._texts: dict[int, bytes] = {}
        self._lines: dict[int, list[str]] = {}

    def file_by_id(self, file_id: int) -> File:
        return self.files_by_id[file_id]

    def skipped(self) -> dict[str, str]:
        """The files left out for their content, with the reason."""
        return {path: row.skipped for path, row in self._rows.items() if row.skipped}

    def is_intact(self) -> bool:
        """Whether the index's file passes SQLite's integrity check, which reads all of it."""
        return bool(self.db.execute("PRAGMA quick_check(1)").get == "ok")

    def count_lacking(self, parts: int) -> int:
        """How many files the index has yet to give one of these `Part`s."""
        return sum(1 for lacking in self._on_demand.lacking.values() if lacking & parts)

    def require_declarations(self) -> None:
        """Call it before reading the tables of symbols or terms as a whole."""
        if self._by_name and self.count_lacking(Part.DECLARATIONS):
            raise NeedsDeclarations

    def load(self, files: Iterable[File], *, uses: bool = True) -> None:
        """Parses together those that are not parsed yet, which is faster than one by one as they are read."""
        if not self.is_whole:
            self._on_demand.load(files, Part.PARSED if uses else Part.DECLARATIONS)

    def _spelling(self, word: str) -> list[File]:
        return self._with_word(self, word)

    def _select_symbols(self, condition: str, bindings: Sequence[Any]) -> list[Symbol]:
        files = self.files_by_id
        rows = self.db.execute(f"SELECT id, {SYMBOL_COLUMNS} FROM symbols WHERE {condition}", bindings)
        make = Symbol._make
        return [make((files[row[0] >> ORDINAL_BITS], row[0] & ORDINAL_MASK, *row[1:])) for row in rows]

    def symbols_in(self, file: File) -> list[Symbol]:
        """In the file's order, so that `ordinal` and `parent` are positions in the list. Do not change it."""
        if file.id not in self._symbols:
            if entry := self._on_demand.entry(file, Part.DECLARATIONS):
                file = self.files_by_id[file.id]
                found = [Symbol(file, ordinal, *fields) for ordinal, fields in enumerate(entry.symbol_rows)]
            elif not (found := self._stored_symbols.get(file.id, [])):
                found = self._select_symbols("id BETWEEN ? AND ? ORDER BY id", symbol_ids(file.id))
                if found:
                    self._stored_symbols[file.id] = found
            self._symbols[file.id] = found
        return self._symbols[file.id]

    def symbol(self, file: File, ordinal: int) -> Symbol:
        if file.id in self._stored_symbols or self._on_demand.lacks(file, Part.DECLARATIONS):
            return self.symbols_in(file)[ordinal]
        return self._select_symbols("id = ?", (file.id << ORDINAL_BITS | ordinal,))[0]

    def symbols_named(self, name: str) -> list[Symbol]:
        found = self._select_symbols("name = ?", (name,))
        for file, entry in self._on_demand.holding(name, Part.DECLARATIONS, self._spelling):
            rows = enumerate(entry.symbol_rows)  # Each starts with its name.
            found += [Symbol(file, ordinal, *fields) for ordinal, fields in rows if fields[0] == name]
        return sorted(found, key=lambda symbol: (symbol.file.path, symbol.ordinal))

    def files_using(self, name: str) -> Sequence[File]:
        """The files with `name` among their `FileFacts.names`, by path."""
        if name not in self._users:
            token = mention_token(name)
            rows = self.db.execute("SELECT rowid FROM mentions WHERE mentions MATCH ?", (f'"{token}"',))
            found = [self.files_by_id[each] for (each,) in rows]
            unstored = self._on_demand.holding(name, Part.USES, self._spelling)
            found += [file for file, entry in unstored if f" {token} " in f" {entry.mentions} "]
            self._users[name] = sorted(found, key=lambda file: file.path)
        return self._users[name]

    def has_uses(self, file: File) -> bool:
        """Whether `uses` gives any. For most languages that takes no parsing."""
        if always_has_uses(file.language):
            return file.id in self.files_by_id and file.path not in self.problems
        return may_have_uses(file.language) and bool(self.uses(file))

    def uses(self, file: File) -> bytes:
        if entry := self._on_demand.entry(file, Part.USES):
            return entry.uses
        blob: bytes | None = self.db.execute("SELECT blob FROM uses WHERE file = ?", (file.id,)).get
        return blob or b""

    def text(self, file: File, *, keep: bool = True) -> bytes:
        """The clean text, read from disk and checked against the indexed hash. `keep` spares the next call that."""
        if (text := self._texts.get(file.id)) is None:
            raw = self.raw(file)
            if content_hash(raw) != file.hash:
                raise ChangedMeanwhile(file.path)
            text = self.workspace.decode(file.path, raw).text
            if keep:
                self._texts[file.id] = text
        return text

    def raw(self, file: File) -> bytes:
        """The bytes on disk, unchecked and not kept: for scanning many files."""
        try:
            return read_regular(f"{self.workspace.root}/{file.path}")
        except OSError as error:
            raise ChangedMeanwhile(file.path) from error

    def lines(self, file: File) -> list[str]:
        """Line 1 is at position 0."""
        if file.id not in self._lines:
            self._lines[file.id] = split_lines(self.text(file))
        return self._lines[file.id]

    def enclosing(self, file: File, offset: int) -> Symbol | None:
        """The innermost symbol whose span or doc comment holds the offset."""
        symbols = self.symbols_in(file)
        position = bisect_right(symbols, offset, key=lambda symbol: symbol.doc_start) - 1
        while position >= 0 and symbols[position].end <= offset:
            position = symbols[position].parent
        return symbols[position] if position >= 0 else None


def file_hash(digest: bytes) -> str:
    """The `hash=` shown with a file's lines, from its content hash. An edit by line must quote it."""
    return digest.hex()[:8]


def symbol_hash(text: bytes, symbol: Symbol) -> str:
    """The `hash=` shown with a symbol's code. An edit that quotes it is refused if the code has changed."""
    return blake2b(text[symbol.doc_start : symbol.end], digest_size=4).hexdigest()
