"""An open root with all that serves it. The library, the server and the CLI each wrap one."""

import threading
from collections.abc import Mapping
from typing import Any

from codepith.edit.store.recovery import recover
from codepith.index.index import Index, Progress
from codepith.tools.core.context import Services, Session
from codepith.tools.core.runner import Reply, run
from codepith.workspace.workspace import Workspace

_ADVICE = """Work in this repository through codepith. Its brief follows, so there is no need to call `brief`.
Trust a note marked current; check one marked stale against the code, then correct it with memory_save and its id.
Find with code_search or search_code, read with get_file_skeleton and get_symbol_context, not whole files.
Ask find_references before changing a symbol, edit with replace_symbol, and review with changed_files.
Before you finish, keep what the next conversation should know with memory_save."""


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

    def start_prompt(self, issue: str) -> str:
        """The text of the prompt that opens a conversation."""
        task = f"\n\nThe task: {issue.strip()}" if issue.strip() else ""
        return f"{_ADVICE}\n\n{self.run('brief', {}).text}{task}"

    def close(self) -> None:
        if self._background:
            self._background.stop()
        self.services.close()
