from dataclasses import dataclass

from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.render.status import Status, render_status, status_of


@dataclass(frozen=True, kw_only=True)
class CodeSearchStatus:
    """READY once vectors are complete, else INDEXING; with progress, model, watcher and skipped files."""


@tool(render=render_status, group=Group.RUN)
def code_search_status(call: Call, args: CodeSearchStatus) -> Status:
    return status_of(call)
