from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codepith.edit.store.snapshots import take_snapshot
from codepith.tools.core.context import Call
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.wording import counted, some_of


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """Save a copy of the uncommitted files. A server also does so hourly."""


@dataclass(frozen=True)
class Saved:
    id: str  # Empty if there was nothing to save.
    is_new: bool
    paths: Sequence[str]
    skipped: dict[str, str]

    def __bool__(self) -> bool:
        return bool(self.id)


def render(saved: Saved) -> Iterator[str]:
    if saved.id:
        verb = "holds" if saved.is_new else "already holds"
        files = counted(len(saved.paths), "uncommitted file")
        yield f"snapshot {saved.id} {verb} {files}; to restore: codepith snapshots restore {saved.id}"
    else:
        yield "nothing to save" + ("" if saved.skipped else ": no file holds uncommitted work")
    for reason in dict.fromkeys(saved.skipped.values()):
        paths = [path for path, its_reason in saved.skipped.items() if its_reason == reason]
        yield f"left out ({reason}): {some_of(paths, 5)}"


@tool(render=render, group=Group.CHANGE, effect=Effect.STORES)
def snapshot(call: Call, args: Snapshot) -> Saved:
    record, is_new, skipped = take_snapshot(call.workspace)
    if record is None:
        return Saved("", False, (), skipped)
    return Saved(record.id, is_new, [entry.path for entry in record.entries], skipped)
