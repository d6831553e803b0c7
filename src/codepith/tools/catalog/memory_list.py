from collections.abc import Iterator
from dataclasses import dataclass

from codepith.memory.freshness import CheckedNote
from codepith.tools.core.context import Call
from codepith.tools.core.notebook import check_notes, open_notes
from codepith.tools.core.table import Group, tool
from codepith.tools.render.notes import render_notes, truncated_notes
from codepith.tools.render.paging import Limit, Page, Paged, render_rest


@dataclass(frozen=True, kw_only=True)
class MemoryList(Paged):
    """Saved notes, newest first, as previews."""

    limit: Limit = 50
    full: bool = False


@dataclass(frozen=True, kw_only=True)
class Listing(Page[CheckedNote]):
    _full: bool


def render(listing: Listing) -> Iterator[str]:
    if not listing:
        yield "No notes are saved. memory_save adds one."
    yield from render_notes(listing.items, full=listing._full)
    yield from render_rest(listing)


@tool(render=render, group=Group.REMEMBER, example="--limit 10")
def memory_list(call: Call, args: MemoryList) -> Listing:
    with open_notes(call).reading() as store:
        notes, total = store.newest(args.limit, args.offset), store.count()
    shown = truncated_notes(notes) if args.full else notes
    return Listing(check_notes(call, shown), total, args.offset, _full=args.full)
