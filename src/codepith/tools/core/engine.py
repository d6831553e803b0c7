"""An open root with all that serves it. The library, the server and the CLI each wrap one."""

import threading
from collections.abc import Mapping
from typing import Any

from codepith.edit.store.recovery import recover
from codepith.index.index import Index, Progress
from codepith.tools.core.context import Services, Session
from codepith.tools.core.runner import Reply, run
from codepith.tools.core.start_prompt import start_text
from codepith.workspace.workspace import Workspace


class Engine:
    def __init__(
        self,
        workspace: Workspace,
        session: Session,
        *,
        background: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self.workspace = workspace
        self.session = session
        if not session.read_only:
            session.unsaid += recover(workspace)
        wanted = threading.Event()
        self.services = Services(
            Index(self.workspace, wake=wanted.set if background else None, progress=progress)
        )
        self._upkeep = None
        if background:
            from codepith.tools.core.upkeep import Upkeep

            self._upkeep = Upkeep(self.services, wanted)

    def run(self, tool: str, arguments: Mapping[str, Any]) -> Reply:
        return run(self.services, self.session, tool, arguments)

    def start_prompt(self, issue: str) -> str:
        return start_text(self.run("brief", {}).text, issue)

    def close(self) -> None:
        if self._upkeep:
            self._upkeep.stop()
        self.services.close()
