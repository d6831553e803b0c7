"""What the journal records, and the counts and summaries that follow from it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from codepith.memory.records import timestamp


class Action(StrEnum):
    READ = "read"
    SEARCH = "search"
    CHECK = "check"  # Asked what depends on something.
    EDIT = "edit"
    OTHER = "other"
    FAILED = "failed"
    # The rest are not calls.
    OUTSIDE = "outside"  # Files changed by something other than our tools.
    CHECKPOINT = "checkpoint"
    RESET = "reset"


NOT_CALLS = (Action.OUTSIDE, Action.CHECKPOINT, Action.RESET)


class Entry(NamedTuple):
    """One call or event. It holds names, paths, short queries and sizes, never a reply, a body or a note."""

    at: float
    session: str
    is_conversation: bool
    action: str
    tool: str = ""
    amount: int = 0  # The reply's characters; for OUTSIDE, the number of files.
    names: tuple[str, ...] = ()
    query: str = ""
    files: Mapping[str, int] = {}  # Each with its length in characters, if the reply showed part of it.

    @property
    def conversation(self) -> str:
        """A day's terminal commands count as one."""
        return self.session if self.is_conversation else f"day {int(self.at // 86400)}"


def tally(entries: Iterable[Entry]) -> Counter[str]:
    """Counts for `stats`, such as `{"calls read_lines": 3, "chars read_lines": 900, "edits": 1}`.

    The journal stores these keys when it prunes, so they may not change.
    A file's whole length counts once a conversation, because nobody would have read it twice.
    """
    counts: Counter[str] = Counter()
    credited: set[tuple[str, str]] = set()
    has_checked: set[str] = set()
    for entry in entries:
        if entry.action in NOT_CALLS:
            counts["outside"] += entry.amount
            continue
        conversation, tool = entry.conversation, entry.tool
        counts[f"calls {tool}"] += 1
        counts[f"chars {tool}"] += entry.amount
        if entry.action == Action.FAILED:
            counts[f"failed {tool}"] += 1
        elif entry.action == Action.CHECK:
            counts["checks"] += 1
            has_checked.add(conversation)
        elif entry.action == Action.EDIT:
            counts["edits"] += 1
            counts["edited symbols"] += len(entry.names)
            counts["checked edits"] += conversation in has_checked
            has_checked.discard(conversation)
        elif entry.action == Action.READ and entry.files:
            counts["shown"] += entry.amount
            for path, length in entry.files.items():
                if (conversation, path) not in credited:
                    credited.add((conversation, path))
                    counts["whole"] += length
                    counts["files"] += 1
    return counts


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
