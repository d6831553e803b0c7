from collections.abc import Iterator
from dataclasses import dataclass

from codepith.memory.journal.entries import Activity, summarise
from codepith.memory.journal.store import Journal
from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.render.notes import JournalLimit, activity_lines
from codepith.tools.wording import counted

_LISTED = 12


@dataclass(frozen=True, kw_only=True)
class Recap:
    """What recent conversations read, searched and edited. Needs no saved notes."""

    limit: JournalLimit = 200


def render(activity: Activity) -> Iterator[str]:
    if not activity:
        yield "Nothing has been read, searched or edited through codepith here yet."
        return
    first, last = (stamp[:16].replace("T", " ") for stamp in (activity.first, activity.last))
    conversations = counted(activity.conversations, "conversation")
    yield f"{counted(activity.calls, 'call')} in {conversations}, {first} to {last} UTC"
    yield from activity_lines(activity, _LISTED)


@tool(render=render, group=Group.REMEMBER, example="--limit 50")
def recap(call: Call, args: Recap) -> Activity:
    return summarise(call.service(Journal).latest_work(args.limit))
