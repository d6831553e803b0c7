"""An open root with all that serves it. The library, the server and the CLI each wrap one."""

import threading
from collections.abc import Mapping
from typing import Any

from codepith.edit.store.recovery import recover
from codepith.index.index import Index, Progress
from codepith.tools.core.context import Services, Session
from codepith.tools.core.runner import Reply, run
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
            session.pending_notices += recover(workspace)
        wanted = threading.Event()
        self.services = Services(
            Index(self.workspace, wake=wanted.set if background else None, progress=progress)
        )
        self._background = None
        if background:
            from codepith.tools.core.background import BackgroundWork

            self._background = BackgroundWork(self.services, wanted)

    def run(self, tool: str, arguments: Mapping[str, Any]) -> Reply:
        return run(self.services, self.session, tool, arguments)

    def close(self) -> None:
        if self._background:
            self._background.stop()
        self.services.close()
