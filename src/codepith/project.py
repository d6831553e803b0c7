"""The public API: opens a root and runs tools on it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from codepith.errors import CodepithError
from codepith.tools.core.context import Session
from codepith.tools.projects.pool import ProjectPool
from codepith.tools.projects.request import Request
from codepith.tools.projects.roots import Roots
from codepith.workspace.root import existing_folder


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
        self._pool = ProjectPool(partial(Session, read_only=read_only), background=background)
        self._engine = self._pool.open(existing_folder(Path(os.path.expanduser(root))))
        self._state = threading.Condition()
        self._callers: list[int] = []  # The thread of each running call.
        self._is_closed = False

    @property
    def root(self) -> Path:
        return self._engine.workspace.root

    def call(self, tool: str, /, **arguments: Any) -> Result:
        """Runs a tool by its MCP name. Raises `CodepithError` if it fails.

        No call leaves the root, unless its `project` names another worktree of the same repository.
        """
        with self._running():
            request = replace(Request.read(tool, arguments), paths=[])
            reply = self._pool.run(Roots(self.root), request)
        return Result(reply.text, reply.data())

    def close(self) -> None:
        """Refuses new calls, waits for those that are running, and releases files, threads and workers."""
        with self._state:
            self._is_closed = True
            # A signal handler cannot wait for the call that it interrupted. That call closes as it ends.
            if threading.get_ident() not in self._callers:
                self._state.wait_for(lambda: not self._callers)
                self._pool.close()

    @contextmanager
    def _running(self) -> Iterator[None]:
        with self._state:
            if self._is_closed:
                raise CodepithError("This Project is closed. Open a new one.")
            self._callers.append(threading.get_ident())
        try:
            yield
        finally:
            with self._state:
                self._callers.remove(threading.get_ident())
                self._state.notify_all()
                if self._is_closed and not self._callers:
                    self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
