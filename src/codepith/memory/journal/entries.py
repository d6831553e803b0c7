"""What the journal records, and the counts that follow from it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple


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
