"""Answers MCP requests, each tool call on a thread of its own."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

import anyio
import anyio.to_thread
import mcp_types as types
from mcp import MCPError
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server

from codepith import __version__
from codepith.cancellation import Cancelled, cancellable
from codepith.errors import CodepithError
from codepith.server.listing import instructions, listed_tools
from codepith.server.prompt import start_prompt
from codepith.server.roots import RootChoice
from codepith.tools.core.table import tool_names
from codepith.tools.projects.request import Request
from codepith.workspace.settings import load_settings

if TYPE_CHECKING:
    from codepith.tools.projects.pool import ProjectPool

Context = ServerRequestContext[Any]

_PROMPTS = ("codepith_start", "slimdex_start")
_ROOTS_CHANGED = "notifications/roots/list_changed"
_CLOSE_SECONDS = 1.5

_log = logging.getLogger("codepith")


class _Connection:
    def __init__(self, choice: RootChoice, read_only: bool) -> None:
        self._choice = choice
        self._read_only = read_only
        self._pool: ProjectPool | None = None
        self._opening = threading.Lock()
        roots = choice.roots()
        if (
            roots.default is None
        ):  # The client may yet name one. If it does not, its log is where people look.
            _log.warning("%s", roots.problem)
        named_profile = choice.environ.get("CODEPITH_PROFILE", "lean")
        self._profile = (
            load_settings(roots.default, choice.environ).profile if roots.default else named_profile
        )

    def server(self) -> Server[Any]:
        server: Server[Any] = Server(
            "codepith",
            version=__version__,
            instructions=instructions(self._profile, read_only=self._read_only),
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_prompts=_list_prompts,
            on_get_prompt=self._get_prompt,
            on_list_resources=_list_resources,
            on_list_resource_templates=_list_resource_templates,
        )
        server.add_notification_handler(_ROOTS_CHANGED, types.NotificationParams, self._roots_changed)
        return server

    def pool(self) -> "ProjectPool":
        # Imported here, after the handshake.
        from codepith.tools.core.context import Session
        from codepith.tools.projects.pool import ProjectPool

        with self._opening:
            if self._pool is None:
                new_session = partial(
                    Session, read_only=self._read_only, is_conversation=True, profile=self._profile
                )
                self._pool = ProjectPool(new_session, self._choice.environ, background=True)
            return self._pool

    def start_indexing(self, session: ServerSession | None = None) -> None:
        """Leaves alone a folder that may turn out to be the wrong one."""
        root = self._choice.roots().default
        if root and not self._choice.depends_on_client(session):
            # Delayed, so that the handshake does not compete with it.
            starter = threading.Timer(0.05, lambda: self.pool().open(root))
            starter.daemon = True
            starter.start()

    def close(self) -> None:
        if self._pool:
            self._pool.close()

    async def _roots_changed(self, ctx: Context, params: object) -> None:
        self._choice.note_change()

    async def _list_tools(self, ctx: Context, params: object) -> types.ListToolsResult:
        if self._pool is None:
            self.start_indexing(ctx.session)
        tools = listed_tools(self._profile, read_only=self._read_only)
        return types.ListToolsResult(tools=[types.Tool.model_validate(tool) for tool in tools])

    async def _call_tool(
        self, ctx: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        if params.name not in tool_names():
            raise MCPError(
                types.INVALID_PARAMS, f"There is no tool {params.name!r}. Tools: {', '.join(tool_names())}."
            )
        request = Request.read(params.name, params.arguments or {})
        needs_roots = request.names_a_place or self._choice.must_ask(ctx.session)
        if needs_roots and (question := await self._choice.ask_client(ctx.session, params)):
            return question
        roots = self._choice.roots()
        failed, text = await _in_thread(lambda: self.pool().run(roots, request).text)
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=failed)

    async def _get_prompt(
        self, ctx: Context, params: types.GetPromptRequestParams
    ) -> types.GetPromptResult | types.InputRequiredResult:
        if params.name not in _PROMPTS:
            raise MCPError(types.INVALID_PARAMS, f"There is no prompt {params.name!r}. Use {_PROMPTS[0]}.")
        needs_roots = self._choice.must_ask(ctx.session)
        if needs_roots and (question := await self._choice.ask_client(ctx.session, params)):
            return question
        roots = self._choice.roots()
        failed, text = await _in_thread(lambda: self.pool().run(roots, Request("brief")).text)
        if not failed:
            text = start_prompt(self._profile, text, (params.arguments or {}).get("issue", ""))
        message = types.PromptMessage(role="user", content=types.TextContent(type="text", text=text))
        return types.GetPromptResult(messages=[message])


async def _list_prompts(ctx: Context, params: object) -> types.ListPromptsResult:
    description = "Start a conversation: the repository, work in progress and saved notes."
    issue = types.PromptArgument(name="issue", description="What to work on", required=False)
    return types.ListPromptsResult(
        prompts=[types.Prompt(name=name, description=description, arguments=[issue]) for name in _PROMPTS]
    )


async def _list_resources(ctx: Context, params: object) -> types.ListResourcesResult:
    return types.ListResourcesResult(resources=[])


async def _list_resource_templates(ctx: Context, params: object) -> types.ListResourceTemplatesResult:
    return types.ListResourceTemplatesResult(resource_templates=[])


async def _in_thread(job: Callable[[], str]) -> tuple[bool, str]:
    """Returns whether it failed, and the text. If the request is cancelled, the job stops at its next checkpoint."""
    stop = threading.Event()

    def guarded() -> tuple[bool, str]:
        try:
            with cancellable(stop):
                return False, job()
        except CodepithError as error:
            return True, str(error)
        except Cancelled:
            return True, "Cancelled."
        except Exception as error:
            _log.exception("A call failed")
            return (
                True,
                f"codepith hit a bug: {error!r}. The server's log has the traceback. Other tools still work.",
            )

    try:
        failed, text = await anyio.to_thread.run_sync(guarded, abandon_on_cancel=True)
    finally:
        stop.set()
    return failed, text.encode(errors="replace").decode()


def serve(choice: RootChoice, *, read_only: bool) -> NoReturn:
    logging.basicConfig(stream=sys.stderr, level=logging.WARNING, format="codepith: %(message)s")
    if sys.platform == "win32":  # There, importing it in a thread hangs while another thread reads stdin.
        import numpy  # noqa: F401
    connection = _Connection(choice, read_only)
    server = connection.server()

    async def run() -> None:
        async with stdio_server() as (reader, writer):
            connection.start_indexing()
            await server.run(reader, writer, server.create_initialization_options())
            await anyio.sleep(0.02)  # Lets the last reply reach the pipe.
            _leave(connection)

    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: _leave(connection))
    try:
        anyio.run(run)
    finally:
        _leave(connection)


def _leave(connection: _Connection) -> NoReturn:
    """Exits without waiting for threads: one may be blocked on stdin or the network, and all state is crash-safe."""
    closer = threading.Thread(target=connection.close, daemon=True)
    closer.start()
    closer.join(_CLOSE_SECONDS)
    os._exit(0)
