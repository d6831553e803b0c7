from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from codepith.errors import UserError
from codepith.memory.freshness import CheckedNote
from codepith.memory.records import MAX_NOTE_CHARS
from codepith.tools.core.context import Call
from codepith.tools.core.notebook import check_notes, open_notes
from codepith.tools.core.parameters import Longest, Positional
from codepith.tools.core.table import Group, tool
from codepith.tools.render.notes import heading_of, target_of, truncated_notes


@dataclass(frozen=True, kw_only=True)
class MemoryGet:
    """Whole notes by id, with the state of the code that each names."""

    ids: Annotated[tuple[str, ...], Longest(50), Positional]


@dataclass(frozen=True)
class Notes:
    items: list[CheckedNote]
    unknown: list[str]
    not_shown: list[str]  # Past the cap on a reply's size.


def render(notes: Notes) -> Iterator[str]:
    for note in notes.items:
        yield heading_of(note, tag_chars=MAX_NOTE_CHARS)
        yield note.text
        if note.about:
            yield "about: " + ", ".join(f"{target_of(finding)} {finding.fate}" for finding in note.about)
        if note.context:
            yield f"saved while looking at: {note.context}"
    if notes.unknown:
        yield f"no such note: {', '.join(notes.unknown)}"
    if notes.not_shown:
        yield f"the reply is full; ask again for: {', '.join(notes.not_shown)}"


@tool(render=render, group=Group.REMEMBER, example="a1b2c3d4")
def memory_get(call: Call, args: MemoryGet) -> Notes:
    with open_notes(call).reading() as store:
        by_id = {note_id: store.note(note_id.strip()) for note_id in args.ids}
    found = [note for note in by_id.values() if note]
    unknown = [note_id for note_id, note in by_id.items() if note is None]
    if not found:
        raise UserError(f"There is no note {' or '.join(unknown)}. memory_list and memory_search show ids.")
    shown = truncated_notes(found)
    return Notes(check_notes(call, shown), unknown, [note.id for note in found[len(shown) :]])
