"""The forms of an edit, and the refusals that show what a second try needs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from codepith.edit.source_change import Intent
from codepith.errors import UserError
from codepith.index.view import file_hash
from codepith.model import Symbol
from codepith.syntax.source_file import SourceFile


class SymbolEdit(NamedTuple):
    path: str
    intent: Intent
    line: int = (
        0  # If this alone chose the target. Then a symbol round it may be meant, or the line be stale.
    )


class Fragment(NamedTuple):
    """How a patch's old text is matched. It is written line by line, so its ends are less sure than a string's."""

    lines: range | None  # It must touch these.
    is_removal: bool  # Then lines that it would leave empty go too.


class ReplaceText(NamedTuple):
    path: str
    old: str
    new: str
    everywhere: bool = False
    within: Symbol | None = None
    line: int = 0  # Chooses among several occurrences.
    hash: str = ""
    fragment: Fragment | None = None


class ReplaceLines(NamedTuple):
    path: str
    start: int
    end: int  # One below `start` to insert.
    new: str
    hash: str


class AddImports(NamedTuple):
    path: str
    statements: Sequence[str]
    hash: str = ""


class CreateFile(NamedTuple):
    path: str
    body: str


class RemoveFile(NamedTuple):
    path: str
    hash: str


Request: TypeAlias = SymbolEdit | ReplaceText | ReplaceLines | AddImports | CreateFile | RemoveFile


class Shown(NamedTuple):
    """What the caller last saw, so far as that is known."""

    files: Mapping[str, bytes] = {}  # Content hashes, by path.
    symbols: Mapping[tuple[str, str], int] = {}  # First lines, by path and symbol hash.


class Current(NamedTuple):
    """A file as it is under the edit lock."""

    source: SourceFile
    digest: bytes

    @property
    def hash(self) -> str:
        return file_hash(self.digest)


class StaleSymbol(UserError):
    def __init__(self, symbol: Symbol, text: bytes) -> None:
        super().__init__(symbol.qualified)
        self.symbol, self.text = symbol, text


class Mismatch(UserError):
    """The file is not as the edit expects. `places` are the lines that show how it is."""

    def __init__(self, problem: str, file: Current, places: Sequence[range] = ()) -> None:
        super().__init__(problem)
        self.file, self.places = file, places
