"""What the note store holds. Paths are from the store's top: git's, or the root outside git."""

import time
from collections.abc import Iterable, Mapping
from typing import NamedTuple

MAX_NOTE_CHARS = 20_000
UNKNOWN_TIME = "1970-01-01T00:00:00.000Z"  # Of a note that came from a file with no date.


class Anchor(NamedTuple):
    """A symbol or file that a note names, and its content at the time."""

    path: str
    symbol: str  # A qualified name. Empty for the whole file.
    hash: str
    lines: int = 0  # Of a file: narrows the search for it after a move.
    copies: int = 1  # Files with this name and content. If there are fewer later, it was deleted, not moved.
    late: bool = False  # Taken after the note was written, from a file that was modified in between.


class Note(NamedTuple):
    id: str
    text: str
    tags: tuple[str, ...]
    created: str  # ISO 8601, in UTC.
    updated: str
    context: str = ""  # What the conversation had been looking at.
    anchors: tuple[Anchor, ...] | None = (
        None  # None until the note is anchored, which needs a complete index.
    )


class Digest(NamedTuple):
    text: str
    covers: tuple[str, ...]  # Files and folders, from the root. Empty for all of it.
    saved: str
    hashes: Mapping[str, str] | None  # By path from the root. None until taken from a complete index.


def timestamp(seconds: float | None = None) -> str:
    """In one width and zone, so that text order is time order."""
    whole, thousandths = divmod(round((time.time() if seconds is None else seconds) * 1000), 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(whole))}.{thousandths:03}Z"


def seconds_of(stamp: str) -> float:
    """Raises `ValueError`. A time with no zone is in UTC."""
    from datetime import UTC, datetime

    moment = datetime.fromisoformat(stamp)
    return max((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp(), 0)


def clean_tags(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in tags))))
