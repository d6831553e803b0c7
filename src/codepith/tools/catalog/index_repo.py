from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from codepith.index.index import Wait
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help
from codepith.tools.core.table import Group, tool
from codepith.tools.render.status import Health, health_of, render_health
from codepith.tools.wording import counted


@dataclass(frozen=True, kw_only=True)
class IndexRepo:
    """Waits for the index, then gives counts, settings and skipped files. Other tools refresh it themselves."""

    force: Annotated[bool, Help("Parse every file again")] = False


@dataclass(frozen=True)
class Indexed:
    files_read: int
    files_removed: int
    index: Health


def render_indexed(indexed: Indexed) -> Iterator[str]:
    yield f"Index is fresh: {counted(indexed.files_read, 'file')} read, {indexed.files_removed} removed."
    yield from render_health(indexed.index)


@tool(render=render_indexed, group=Group.RUN, example="--force")
def index_repo(call: Call, args: IndexRepo) -> Indexed:
    call.release_index()
    refreshed = call.services.index.refresh(Wait.TO_THE_END, force=args.force)
    return Indexed(refreshed.read, refreshed.removed, health_of(call))
