"""The lines about what is remembered: notes, their freshness, and recent activity."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Annotated

from codepith.memory.freshness import CheckedAnchor, CheckedNote, Freshness, Status
from codepith.memory.journal.entries import Activity
from codepith.memory.journal.store import KEPT_ENTRIES
from codepith.memory.records import UNKNOWN_TIME, Note
from codepith.tools.core.parameters import Help, Range
from codepith.tools.wording import some_of

PREVIEW_CHARS = 150
_REASONS_SHOWN = 3
_TAG_CHARS = 60
_FULL_REPLY_CHARS, _HEADING_CHARS = 40_000, 200
JournalLimit = Annotated[int, Help("Recent calls to sum up", for_agents=False), Range(most=KEPT_ENTRIES)]


def truncated_notes(notes: Sequence[Note]) -> Sequence[Note]:
    """As many whole notes as one reply should hold, and always the first."""
    totals = accumulate(len(note.text) + _HEADING_CHARS for note in notes)
    return notes[: sum(total <= _FULL_REPLY_CHARS for total in totals) or 1]


def preview(text: str, length: int = PREVIEW_CHARS) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def target_of(anchor: CheckedAnchor) -> str:
    return f"{anchor.path}:{anchor.symbol}" if anchor.symbol else anchor.path


def freshness_of(note: CheckedNote) -> str:
    """`current`, `stale (Cart.total changed)`, or nothing for a note that names no code."""
    if note.freshness is Freshness.CURRENT:
        return "current since import" if note.since_import else "current"
    statuses = (Status.CHANGED, Status.GONE) if note.freshness is Freshness.STALE else (Status.UNCHECKED,)
    words = {Status.CHANGED: "changed", Status.GONE: "is gone", Status.UNCHECKED: "is not indexed here"}
    reasons = [
        f"{each.symbol or each.path} {words[each.fate]}" for each in note.about if each.fate in statuses
    ]
    return f"{note.freshness} ({some_of(reasons, _REASONS_SHOWN)})" if reasons else note.freshness


def heading_of(note: CheckedNote, tag_chars: int = _TAG_CHARS) -> str:
    day = "undated" if note.updated == UNKNOWN_TIME else note.updated[:10]
    tags = f"[{preview(', '.join(note.tags), tag_chars)}]" if note.tags else ""
    return " ".join(filter(None, [note.id, day, freshness_of(note), tags]))


def note_line(note: CheckedNote, length: int = PREVIEW_CHARS) -> str:
    return f"{heading_of(note)}: {preview(note.text, length)}"


def render_notes(notes: Iterable[CheckedNote], *, full: bool) -> Iterator[str]:
    for note in notes:
        yield f"{heading_of(note)}: {note.text}" if full else note_line(note)


def digest_freshness(statuses: Iterable[Status]) -> str:
    """`stale (2 changed, 1 added, 40 unchanged)`"""
    counts = Counter(statuses)
    if counts.keys() & {Status.CHANGED, Status.GONE, Status.ADDED}:
        freshness = Freshness.STALE
    else:
        freshness = Freshness.CURRENT if counts.keys() == {Status.UNCHANGED} else Freshness.UNCHECKED
    return f"{freshness} (files: {', '.join(f'{count} {fate}' for fate, count in counts.items()) or 'none'})"


def activity_lines(activity: Activity, most: int) -> Iterator[str]:
    sections = {
        "edited": activity.symbols_edited,
        "edited files": activity.files_edited,
        "changed outside codepith": activity.changed_outside,
        "looked up": activity.symbols,
        "read": activity.files_read,
        "searched": [f'"{query}"' for query in activity.searches],
    }
    return (f"{label}: {some_of(items, most)}" for label, items in sections.items() if items)
