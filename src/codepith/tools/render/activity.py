"""The lines that tell what recent calls were about."""

from collections.abc import Iterator
from typing import Annotated

from codepith.memory.journal.activity import Activity
from codepith.memory.journal.store import KEPT_ENTRIES
from codepith.tools.core.parameters import Help, Range
from codepith.tools.wording import some_of

JournalLimit = Annotated[int, Help("Recent calls to sum up"), Range(most=KEPT_ENTRIES)]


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
