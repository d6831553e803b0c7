"""The public API: opens a root and runs tools on it."""

import os
from pathlib import Path
from typing import Any, NamedTuple, Self

from codepith.errors import CodepithError
from codepith.tools.context import Session
from codepith.tools.engine import Engine
from codepith.workspace.workspace import Workspace


class Result(NamedTuple):
    text: str  # What an agent reads.
    data: Any  # What `--json` prints: dictionaries, lists, strings and numbers.


class Project:
    """A source tree. Thread-safe. Every call answers from the files as they are at that moment.

    With `background`, a thread watches the tree, indexes and embeds, as the MCP server's does.
    With `read_only`, tools that write to source are refused.
    """

    def __init__(
        self, root: str | os.PathLike[str], *, background: bool = False, read_only: bool = False
    ) -> None:
        workspace = Workspace(Path(os.path.expanduser(root)))
        self._root = workspace.root
        self._engine: Engine | None = Engine(workspace, Session(read_only=read_only), background=background)

    @property
    def root(self) -> Path:
        return self._root

    def call(self, tool: str, /, **arguments: Any) -> Result:
        """Runs a tool by its MCP name. Raises `CodepithError` if it fails."""
        engine = self._engine
        if engine is None:
            raise CodepithError("This Project is closed. Open a new one.")
        reply = engine.run(tool, arguments)
        return Result(reply.text, reply.data())

    def close(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
