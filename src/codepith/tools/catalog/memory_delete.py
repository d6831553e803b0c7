from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from codepith.tools.core.context import Call
from codepith.tools.core.notebook import note_with_id, open_notes
from codepith.tools.core.parameters import Positional
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.render.notes import preview


@dataclass(frozen=True, kw_only=True)
class MemoryDelete:
    """Delete one note for good."""

    id: Annotated[str, Positional]


@dataclass(frozen=True)
class Deleted:
    id: str
    text: str


def render(deleted: Deleted) -> Iterator[str]:
    yield f"deleted {deleted.id}: {preview(deleted.text)}"


@tool(render=render, group=Group.REMEMBER, effect=Effect.ERASES, example="a1b2c3d4")
def memory_delete(call: Call, args: MemoryDelete) -> Deleted:
    with open_notes(call).writing() as store:
        note = note_with_id(store, args.id)
        store.delete(note.id)
    return Deleted(note.id, note.text)
