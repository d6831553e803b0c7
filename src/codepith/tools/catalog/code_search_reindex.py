from dataclasses import dataclass
from typing import Annotated

from codepith.index.index import Wait
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help
from codepith.tools.core.table import Group, tool
from codepith.tools.render.status import Status, render_status, status_of


@dataclass(frozen=True, kw_only=True)
class CodeSearchReindex:
    """Waits for symbols and terms; vectors follow in the background. Rarely needed."""

    force: Annotated[bool, Help("Parse every file again")] = False
    force_full: Annotated[bool, Help("Same as force")] = False


@tool(render=render_status, group=Group.RUN, example="--force")
def code_search_reindex(call: Call, args: CodeSearchReindex) -> Status:
    call.release_index()
    call.services.index.refresh(Wait.TO_THE_END, force=args.force or args.force_full)
    return status_of(call)
