"""Chooses the server's root. Some clients start a server in `/` or the home folder."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import anyio
from mcp import MCPError
from mcp.server.session import ServerSession
from mcp_types import InputRequiredResult, ListRootsRequest, ListRootsResult

from codepith.errors import UserError
from codepith.workspace.root import find_root, is_too_broad, named_root
from codepith.workspace.workspace import Workspace

ROOTS_REQUEST = "roots"

_ASK_SECONDS = 5


@dataclass(frozen=True)
class RootChoice:
    named: str | None
    start: Path
    environ: Mapping[str, str]

    def workspace(self) -> Workspace:
        if self.named:
            return Workspace(Path(os.path.expanduser(self.named)), self.environ)
        root = find_root(self.start, self.environ)
        if is_too_broad(root) and not named_root(self.environ):
            raise UserError(
                f"codepith was started in {root}, which is too broad to index, and the client named no project. "
                "Add the project's folder to the server's arguments (codepith serve ROOT), or set CODEPITH_ROOT."
            )
        return Workspace(root, self.environ)

    def may_ask_client(self) -> bool:
        """A root that was named and is wrong is an error to show, unless it is a client's unfilled variable."""
        named = self.named or named_root(self.environ)
        return not named or "${" in named

    def among(self, offered: ListRootsResult) -> Workspace | None:
        from urllib.request import url2pathname

        for root in offered.roots:
            folder = Path(url2pathname(urlsplit(str(root.uri)).path))
            if folder.is_dir() and not is_too_broad(folder):
                return Workspace(folder, self.environ)
        return None


async def ask_for_roots(session: ServerSession) -> ListRootsResult | InputRequiredResult | None:
    """Newer protocol versions have no requests from the server: there, a tool's reply carries the question."""
    if not (session.client_capabilities and session.client_capabilities.roots):
        return None
    if not session.can_send_request:
        return InputRequiredResult(input_requests={ROOTS_REQUEST: ListRootsRequest()})
    with anyio.move_on_after(_ASK_SECONDS), warnings.catch_warnings(action="ignore"):
        try:
            return await session.list_roots()
        except MCPError:
            return None
    return None
