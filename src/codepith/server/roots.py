"""Chooses the server's roots, from its arguments, its working folder and what the client offers.

A root that the user named comes first. Next is the git work tree in which the server was started, until the client
leaves it. Then come the client's roots, and last the working folder, unless that is `/` or the home folder.
"""

import logging
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import urlsplit

import anyio
from mcp import MCPError
from mcp.server.session import ServerSession
from mcp_types import InputRequiredResult, InputResponseRequestParams, ListRootsRequest, ListRootsResult

from codepith.errors import UserError
from codepith.tools.projects.roots import Roots
from codepith.vcs.worktrees import other_worktrees
from codepith.workspace.git import repository_at
from codepith.workspace.root import existing_folder, find_root, is_too_broad, named_root

_ROOTS_REQUEST = "roots"
_ASK_SECONDS = 5

_log = logging.getLogger("codepith")


class RootChoice:
    def __init__(self, named: Sequence[str], start: Path, environ: Mapping[str, str]) -> None:
        named = [*filter(None, named)] or [named_root(environ)]
        written = [start / os.path.expanduser(each) for each in named if each]
        # A client that does not know `${workspaceFolder}` passes it on as it is.
        filled = [each for each in written if "${" not in str(each) or os.path.isdir(each)]
        self.environ = environ
        self._is_named = bool(filled)
        self._follows_client = filled != written
        self._own, self._problem = None, ""
        self._offered: list[Path] = []
        self._changes, self._changes_seen = 0, -1  # Of the client's roots.
        self._asking = anyio.Lock()
        try:
            self._own = existing_folder(filled[0]) if filled else _working_root(start)
        except UserError as error:
            self._problem = str(error)
        self._others: list[Path] = []
        for folder in filled[1:]:
            try:
                self._others.append(existing_folder(folder))
            except UserError as error:
                _log.warning("%s", error)

    def roots(self) -> Roots:
        return Roots(self._default(), [*self._others, *self._offered], self._problem, os.getppid())

    def depends_on_client(self, session: ServerSession | None = None) -> bool:
        """Whether the default root may be one of the client's. With no session, the client is not known yet."""
        if self._is_named or (session and not _offers_roots(session)):
            return False
        return self._follows_client or not (self._own and repository_at(self._own))

    def must_ask(self, session: ServerSession) -> bool:
        """A client that cannot tell us of a change may have moved before any request."""
        return self.depends_on_client(session) or not (self._is_named or session.can_send_request)

    def note_change(self) -> None:
        self._changes += 1
        self._follows_client = True

    async def ask_client(
        self, session: ServerSession, params: InputResponseRequestParams
    ) -> InputRequiredResult | None:
        """Newer protocol versions have no requests from the server, and no word of a change. There, the reply
        to each request carries the question, and the client sends the request again with its answer."""
        if not _offers_roots(session):
            return None
        if not session.can_send_request:
            if params.input_responses is None:
                return InputRequiredResult(input_requests={_ROOTS_REQUEST: ListRootsRequest()})
            # With no earlier answer to compare, another worktree of ours shows that the client has moved.
            earlier = self._offered
            self._take(params.input_responses.get(_ROOTS_REQUEST))
            if self._offered != earlier and (earlier or self._offers_a_worktree()):
                self._follows_client = True
            return None
        async with self._asking:
            if self._changes_seen != self._changes:
                changes = self._changes
                with anyio.move_on_after(_ASK_SECONDS), warnings.catch_warnings(action="ignore"):
                    try:
                        self._take(await session.list_roots())
                    except MCPError as error:
                        _log.warning("The client did not give its roots: %s", error)
                self._changes_seen = changes
        return None

    def _take(self, answer: object) -> None:
        from urllib.request import url2pathname

        if isinstance(answer, ListRootsResult):
            addresses = (urlsplit(str(root.uri)) for root in answer.roots)
            folders = (url2pathname(each.path) for each in addresses if each.netloc in ("", "localhost"))
            real = (Path(os.path.realpath(each)) for each in folders if os.path.isdir(each))
            self._offered = [folder for folder in real if not is_too_broad(folder)]

    def _offers_a_worktree(self) -> bool:
        trees = other_worktrees(self._own) if self._own else []
        return any(find_root(root, {}) in trees for root in self._offered)

    def _default(self) -> Path | None:
        own, offered = self._own, self._offered
        if self._is_named or not offered:
            return own
        around = [root for root in offered if own and own.is_relative_to(root)]
        if own is None or not repository_at(own):
            return (around or offered)[0]
        is_inside = any(not repository_at(root) for root in around)
        is_open = is_inside or any(os.path.isdir(root) and find_root(root, {}) == own for root in offered)
        return own if is_open or not self._follows_client else offered[0]


def _working_root(start: Path) -> Path:
    root = find_root(start, {})
    if is_too_broad(root):
        raise UserError(
            f"codepith was started in {root}, which is too broad to index, and the client named no project. "
            "Add the project's folder to the server's arguments (codepith serve ROOT), or set CODEPITH_ROOT."
        )
    return root


def _offers_roots(session: ServerSession) -> bool:
    return bool(session.client_capabilities and session.client_capabilities.roots)
