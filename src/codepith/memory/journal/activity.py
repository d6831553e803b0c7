"""Sums up a stretch of the journal: where the work was."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from codepith.memory.journal.entries import Action, Entry
from codepith.memory.records import timestamp


@dataclass(frozen=True)
class Activity:
    """A summary of recent calls. `files_read` and `symbols` are ordered by frequency, the rest newest first."""

    calls: int
    conversations: int
    first: str
    last: str
    files_read: list[str]
    symbols: list[str]
    searches: list[str]
    symbols_edited: list[str]
    files_edited: list[str]
    changed_outside: list[str]

    def __bool__(self) -> bool:
        return self.calls > 0


def summarise(entries: Sequence[Entry]) -> Activity:
    """`entries` are newest first, as `Journal.latest_work` returns them."""
    outside = [entry for entry in entries if entry.action == Action.OUTSIDE]
    work = [entry for entry in entries if entry.action != Action.OUTSIDE]
    looks = [entry for entry in work if entry.action != Action.EDIT]
    edits = [entry for entry in work if entry.action == Action.EDIT]
    return Activity(
        calls=len(work),
        conversations=len({entry.conversation for entry in work}),
        first=timestamp(work[-1].at) if work else "",
        last=timestamp(work[0].at) if work else "",
        files_read=_by_frequency(path for entry in looks for path in entry.files),
        symbols=_by_frequency(name for entry in looks for name in entry.names),
        searches=list(dict.fromkeys(entry.query for entry in looks if entry.query)),
        symbols_edited=list(dict.fromkeys(name for entry in edits for name in entry.names)),
        files_edited=list(dict.fromkeys(path for entry in edits for path in entry.files)),
        changed_outside=list(dict.fromkeys(path for entry in outside for path in entry.files)),
    )


def since_checkpoint(entries: Sequence[Entry], session: str, is_conversation: bool) -> list[Entry]:
    """A session's entries since its checkpoint. In a terminal each command is a session, so there a
    checkpoint holds for the commands that follow it."""
    is_one_command = not is_conversation and not any(e.session == session and e.tool for e in entries)
    own = [
        entry
        for entry in entries
        if (not entry.is_conversation if is_one_command else entry.session == session)
    ]
    marks = [
        position for position, entry in enumerate(own) if entry.action in (Action.CHECKPOINT, Action.RESET)
    ]
    if marks:
        return own[marks[-1] + 1 :]
    return [entry for entry in own if entry.session == session]


def _by_frequency(items: Iterable[str]) -> list[str]:
    return [item for item, _ in Counter(items).most_common()]
