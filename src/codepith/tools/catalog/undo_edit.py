from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from codepith.edit.undo import undo
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Positional
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.render.edits import note_written
from codepith.tools.wording import counted


@dataclass(frozen=True, kw_only=True)
class UndoEdit:
    """Take back your last edit, rename or move, or the one with id."""

    id: Annotated[str, Help("Default: your last edit", for_agents=False), Positional] = ""


@dataclass(frozen=True)
class Undone:
    id: str
    summary: str
    paths: Sequence[str]
    redo: str  # Undoing this id applies the edit again.


def render(undone: Undone) -> Iterator[str]:
    files = undone.paths[0] if len(undone.paths) == 1 else counted(len(undone.paths), "file")
    yield f"undid {undone.id} ({undone.summary}): {files} restored; to redo, undo {undone.redo}"


@tool(render=render, group=Group.CHANGE, effect=Effect.WRITES_SOURCE, lean=True, example="u3fa91c")
def undo_edit(call: Call, args: UndoEdit) -> Undone:
    own = call.session.edits
    call.has_written = True
    record, undoing = undo(call.workspace, args.id.strip().removeprefix("undo=") or (own[-1] if own else ""))
    if record.id in own:
        own.remove(record.id)
    elif record.summary.startswith("undo "):
        own.append(undoing.undo_id)  # A redo is an edit again.
    note_written(call, undoing)
    return Undone(record.id, record.summary, [entry.path for entry in record.entries], undoing.undo_id)
