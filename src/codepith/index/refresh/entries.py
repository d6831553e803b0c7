"""What the index is told of one file, and the settings that decide it. It loads no parser."""

import os
import time
import zlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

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

    def digest(self) -> int:
        settings = sorted(self.languages.items()), sorted(self.search_suffixes), self.encodings
        return zlib.crc32(repr(settings).encode())


class Content(NamedTuple):
    raw: bytes
    stamp: Stamp | None  # None if it is too recent to trust.


class Entry(NamedTuple):
    """All that the index keeps of one file. Plain values only: it crosses from a worker through `marshal`."""

    path: str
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


def read_content(root: str, path: str) -> Content:
    """The stamp is taken first, so a write during the read shows as a change later."""
    now, stamp = time.time_ns(), stamp_of(os.lstat(f"{root}/{path}"))
    return Content(read_regular(f"{root}/{path}"), None if is_recent(stamp, now) else stamp)


def count_lines(text: bytes) -> int:
    return text.count(b"\n") + (not text.endswith(b"\n") and text != b"")
