"""What the index is told of one file, and the settings that decide it. It loads no parser."""

import os
import time
import zlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from codepith.workspace.stamps import Stamp, is_recent, read_regular, stamp_of

if TYPE_CHECKING:
    from codepith.workspace.workspace import Workspace


class ReadOptions(NamedTuple):
    """The settings that an entry depends on. Plain values only: it crosses to a worker."""

    root: str
    languages: Mapping[str, str]
    search_suffixes: tuple[str, ...]
    encodings: tuple[str, ...]

    @classmethod
    def of(cls, workspace: "Workspace") -> "ReadOptions":
        settings = workspace.settings
        return cls(
            str(workspace.root), dict(settings.languages), settings.search_suffixes, settings.encodings
        )

    def settings(self) -> str:
        """Equal for equal settings, in any root."""
        return repr((sorted(self.languages.items()), sorted(self.search_suffixes), self.encodings))

    def digest(self) -> int:
        return zlib.crc32(self.settings().encode())


class Content(NamedTuple):
    raw: bytes
    stamp: Stamp | None  # None if it is too recent to trust.


class Part:
    """The parts of an entry, as bits, cheapest first. A large change gets them in three passes."""

    TEXT: Final = 1  # The file's row and its gram filter. It needs no parser.
    DECLARATIONS: Final = 2  # Symbols and search terms.
    USES: Final = 4  # The interface, the occurrences and their names.
    PARSED: Final = DECLARATIONS | USES
    ALL: Final = TEXT | PARSED


class Job(NamedTuple):
    """A request for parts of one file's entry."""

    path: str
    size: int
    parts: int
    hash: bytes = b""  # The content that is expected, if that is known.


class Entry(NamedTuple):
    """What the index keeps of one file. Plain values only: it crosses from a worker through `marshal`."""

    path: str
    parts: int = Part.ALL  # Those that are filled in.
    stamp: Stamp | None = None
    hash: bytes = b""
    size: int = 0
    skipped: str = ""
    problem: str = ""
    language: str = ""
    lines: int = 0
    is_test: bool = False
    interface_hash: int = 0
    symbol_rows: tuple[tuple[Any, ...], ...] = ()  # Each symbol without its file and ordinal.
    mentions: str = ""
    uses: bytes = b""
    grams: bytes = b""
    terms: Any = None


FIELDS_OF_PART = {
    Part.TEXT: ("size", "skipped", "language", "lines", "is_test", "grams"),
    Part.DECLARATIONS: ("symbol_rows", "terms"),
    Part.USES: ("interface_hash", "mentions", "uses"),
}


def merged(entry: Entry, other: Entry) -> Entry:
    """`entry`, with the parts that only `other` has. Both are of the same content."""
    added = other.parts & ~entry.parts
    names = [name for part, fields in FIELDS_OF_PART.items() if part & added for name in fields]
    return entry._replace(parts=entry.parts | added, **{name: getattr(other, name) for name in names})


def read_content(root: str, path: str) -> Content:
    """The stamp is taken first, so a write during the read shows as a change later."""
    now, stamp = time.time_ns(), stamp_of(os.lstat(f"{root}/{path}"))
    return Content(read_regular(f"{root}/{path}"), None if is_recent(stamp, now) else stamp)


def count_lines(text: bytes) -> int:
    return text.count(b"\n") + (not text.endswith(b"\n") and text != b"")
