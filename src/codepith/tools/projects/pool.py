"""Keeps a few projects open for one connection, and runs each call in its own."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.index.index import Progress
from codepith.tools.core.context import Session
from codepith.tools.core.engine import Engine
from codepith.tools.core.runner import Reply
from codepith.tools.core.table import Effect, find_tool, tool_names
from codepith.tools.projects.request import Request
from codepith.tools.projects.roots import Roots
from codepith.tools.wording import some_of
from codepith.workspace.workspace import Workspace

MAX_OPEN_PROJECTS = 6  # Each has a watcher, workers and caches. Its index stays on disk when it is closed.
_LISTED = 5


class ProjectPool:
    """Thread-safe. A project's session, with the edits that it can undo, outlasts its closing."""

    def __init__(
        self,
        new_session: Callable[[], Session],
        environ: Mapping[str, str] = os.environ,
        *,
        background: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self._new_session, self._environ = new_session, environ
        self._background, self._progress = background, progress
        self._sessions: dict[Path, Session] = {}
        self._engines: dict[Path, Engine] = {}  # The least recently used comes first.
        self._users: Counter[Path] = Counter()
        self._state = threading.Condition()
        self._assumed: Path | None = None  # The default root, as the caller last knew it.
        self._default: Path | None = None  # As it was for the last call.
        self._left_behind: dict[Path, set[str]] = {}  # The hashes that a root gave until the client left it.

    def run(self, roots: Roots, request: Request) -> Reply:
        """A reply names its project whenever the caller could take it for another's."""
        self._note_default(roots.default)
        writes = bool(_writers(request.tools))
        root = roots.choose(request) or (self._continued(roots, request) if writes else None) or roots.default
        if root is None:
            raise UserError(roots.problem)
        if writes:
            _refuse_a_stray_write(roots, request, root)
        with self._in_use(root, roots.default) as engine:
            reply = engine.run(request.tool, request.arguments)
        is_unsure = root != (self._assumed or roots.default)
        is_unsure |= writes and not request.paths and len(roots.allowed) > 1
        is_unsure |= not request.paths and bool(roots.occupied)
        if root == roots.default:
            self._assumed = root
        if is_unsure and (request.unplaced or not request.projects) and f" {root})" not in reply.text:
            notice = f"in project={root}"
            return reply._replace(text=f"{notice}\n{reply.text}", notices=(notice, *reply.notices))
        return reply

    def open(self, default: Path) -> Engine:
        """Opens the default root ahead of any call. It stays open for as long as it is the default."""
        with self._in_use(default, default) as engine:
            return engine

    @property
    def engines(self) -> list[Engine]:
        return list(self._engines.values())

    def close(self) -> None:
        for engine in self.engines:
            engine.close()

    @contextmanager
    def _in_use(self, root: Path, keep: Path | None) -> Iterator[Engine]:
        """Waits if every open project is in use. `keep` is never closed to make room."""
        with self._state:
            self._close_idle(lambda each: each != keep and not os.path.isdir(each))
            while root not in self._engines and len(self._engines) >= MAX_OPEN_PROJECTS:
                oldest = next(
                    (each for each in self._engines if not self._users[each] and each != keep), None
                )
                if oldest:
                    self._engines.pop(oldest).close()
                else:
                    self._state.wait(0.05)
                    checkpoint()
            engine = self._engines.pop(root) if root in self._engines else self._start(root)
            self._engines[root] = engine
            self._users[root] += 1
        try:
            yield engine
        finally:
            with self._state:
                self._users[root] -= 1
                self._state.notify_all()

    def _start(self, root: Path) -> Engine:
        workspace = Workspace(root, self._environ)
        session = self._sessions.setdefault(root, self._new_session())
        return Engine(workspace, session, background=self._background, progress=self._progress)

    def _close_idle(self, is_unwanted: Callable[[Path], bool]) -> None:
        for root in [each for each in self._engines if not self._users[each] and is_unwanted(each)]:
            self._engines.pop(root).close()

    def _note_default(self, default: Path | None) -> None:
        """An agent that reads a file and then enters a worktree means to edit the worktree's copy."""
        with self._state:
            left, self._default = self._default, default
            if left and left != default and left in self._sessions:
                self._left_behind[left] = self._hashes_given(left)
            if default:
                self._left_behind.pop(default, None)

    def _continued(self, roots: Roots, request: Request) -> Path | None:
        """For a write that names no project: the one that gave its hash or id, or that has an edit to undo.

        Worktrees hold many identical files, so a hash can fit several. To guess would be to edit the wrong tree.
        """
        is_undo = "undo_edit" in request.tools and not request.tokens
        fitting = [
            root
            for root, session in self._sessions.copy().items()
            if (session.edits if is_undo else request.tokens and self._given(root) & {*request.tokens})
            and root in roots.allowed
        ]
        if len(fitting) > 1:
            raise UserError(
                f"This could mean {fitting[0]} or {fitting[1]}, so nothing was changed. Give project."
            )
        return fitting[0] if fitting else None

    def _given(self, root: Path) -> set[str]:
        """The hashes and ids that lead to this project."""
        return self._hashes_given(root).difference(self._left_behind.get(root, ())) | {
            *self._sessions[root].edits
        }

    def _hashes_given(self, root: Path) -> set[str]:
        return {digest for _, digest in self._sessions[root].hashes_shown()}


def _refuse_a_stray_write(roots: Roots, request: Request, root: Path) -> None:
    strays = _writers(request.unplaced if request.names_a_place else request.tools)
    if strays and root != roots.default and request.names_a_place:
        raise UserError(
            f"A call in this batch names {root}, and {strays[0]} names no project, so nothing was run. "
            "Give project to the batch, or make a call for each."
        )
    if strays and root == roots.default and roots.occupied:
        others = some_of(list(map(str, roots.occupied)), _LISTED)
        raise UserError(
            "Agents on this connection work in several worktrees, so nothing was changed. "
            f"Give project, your working directory, with every call: {root} or {others}."
        )


def _writers(tools: Iterable[str]) -> list[str]:
    return [name for name in tools if name in tool_names() and find_tool(name).effect is Effect.WRITES_SOURCE]
