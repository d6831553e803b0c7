"""One consistent snapshot of the index. Everything above this layer reads through it."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

import apsw

from codepith.index.file_table import FileTable
from codepith.index.schema import ORDINAL_BITS, ORDINAL_MASK, SYMBOL_COLUMNS, mention_token, symbol_ids
from codepith.model import File, Symbol
from codepith.syntax.source_file import split_lines
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace


class ChangedMeanwhile(Exception):
    """A file changed between the refresh and the read. The request starts again."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path


class IndexView:
    """Files, symbols and text, all as of one moment. What it has read is cached until it is dropped."""

    def __init__(self, workspace: Workspace, db: apsw.Connection, table: FileTable) -> None:
        self.workspace = workspace
        self.db = db
        self.files: Mapping[str, File] = table.files
        self.files_by_id: Mapping[int, File] = table.files_by_id
        self.revision = table.counters.revision  # Moves when any file's content does.
        self.generation = table.counters.generation  # Moves when an interface or the set of paths does.
        self.problems: Mapping[str, str] = table.problems  # Why a file of a known language is text only.
        self._rows = table.rows
        self._symbols: dict[int, list[Symbol]] = {}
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

    def _select_symbols(self, condition: str, bindings: Sequence[Any]) -> list[Symbol]:
        files = self.files_by_id
        rows = self.db.execute(f"SELECT id, {SYMBOL_COLUMNS} FROM symbols WHERE {condition}", bindings)
        return [Symbol(files[row[0] >> ORDINAL_BITS], row[0] & ORDINAL_MASK, *row[1:]) for row in rows]

    def symbols_in(self, file: File) -> list[Symbol]:
        """In the file's order, so that `ordinal` and `parent` are positions in the list."""
        if file.id not in self._symbols:
            self._symbols[file.id] = self._select_symbols(
                "id BETWEEN ? AND ? ORDER BY id", symbol_ids(file.id)
            )
        return self._symbols[file.id]

    def symbol(self, file: File, ordinal: int) -> Symbol:
        return self._select_symbols("id = ?", (file.id << ORDINAL_BITS | ordinal,))[0]

    def symbols_named(self, name: str) -> list[Symbol]:
        found = self._select_symbols("name = ?", (name,))
        return sorted(found, key=lambda symbol: (symbol.file.path, symbol.ordinal))

    def files_using(self, name: str) -> Sequence[File]:
        """The files with `name` among their `FileFacts.names`, by path. Rarely, a few more."""
        if name not in self._users:
            query = '"' + mention_token(name).replace('"', '""') + '"'
            rows = self.db.execute("SELECT rowid FROM mentions WHERE mentions MATCH ?", (query,))
            self._users[name] = sorted(
                (self.files_by_id[each] for (each,) in rows), key=lambda file: file.path
            )
        return self._users[name]

    def uses(self, file: File) -> bytes:
        blob: bytes | None = self.db.execute("SELECT blob FROM uses WHERE file = ?", (file.id,)).get
        return blob or b""

    def text(self, file: File) -> bytes:
        """The clean text, read from disk and checked against the indexed hash."""
        if file.id not in self._texts:
            raw = self.raw(file)
            if content_hash(raw) != file.hash:
                raise ChangedMeanwhile(file.path)
            self._texts[file.id] = self.workspace.decode(file.path, raw).text
        return self._texts[file.id]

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
