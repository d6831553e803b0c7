"""What a handler may reach: the project, this connection's state, and one snapshot of the index."""

import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from codepith.cancellation import checkpoint
from codepith.index.document import Document
from codepith.index.index import Index, Wait
from codepith.index.view import IndexView
from codepith.model import Symbol
from codepith.tools.core.shown import Places, as_places, log_place, logged_places
from codepith.workspace.foreign_paths import local_counterpart
from codepith.workspace.workspace import Workspace

if TYPE_CHECKING:  # A tool that only looks up a name does not load the graph.
    from codepith.graph.relations import Relations

Service = TypeVar("Service")


@dataclass
class Session:
    """One connection: an MCP client, a `Project` in a program, or a single terminal command."""

    id: str = field(default_factory=lambda: os.urandom(6).hex())
    read_only: bool = False
    is_conversation: bool = False  # The caller still holds earlier replies, so a repeat can be spared.
    profile: str = ""  # The tools that were listed to it. Empty outside MCP.
    pending_notices: list[str] = field(default_factory=list)  # For the next reply, from outside any call.
    edits: list[str] = field(default_factory=list)  # The ids of those it has not undone, oldest first.
    shown: dict[str, bytes] = field(default_factory=dict)  # By path, the content hash when it was last read.
    ever_shown: set[tuple[str, bytes]] = field(default_factory=set)  # Those pairs, with the outdated ones.
    shown_symbols: Places = field(default_factory=dict)
    replies_sent: set[int] = field(default_factory=set)

    def hashes_shown(self) -> Places:
        """Of files and symbols. Another thread may be adding to them."""
        return as_places([*self.ever_shown.copy(), *self.shown.copy().items()]) | self.shown_symbols


class Services:
    """The long-lived objects of a project, each built on first use from its `Index`."""

    def __init__(self, index: Index) -> None:
        self.index = index
        # Calls take turns at the index, so that services need no locks of their own.
        self.turn = threading.RLock()
        self._built: dict[object, Any] = {}
        self._building = threading.RLock()

    def get(self, build: Callable[[Index], Service]) -> Service:
        with self._building:
            if build not in self._built:
                self._built[build] = build(self.index)
            return cast(Service, self._built[build])

    def close(self) -> None:
        """A service that is used after this is built again, and needs another `close`."""
        with self._building:
            while self._built:
                _, service = self._built.popitem()
                if hasattr(service, "close"):
                    service.close()
            self.index.close()


class Edited(NamedTuple):
    paths: list[str]
    symbols: list[str]  # Qualified names.


class Call:
    """One request. A `batch` shares it among its calls."""

    def __init__(self, services: Services, session: Session) -> None:
        self.services = services
        self.session = session
        self.workspace: Workspace = services.index.workspace
        self.notices: list[str] = []  # Lines that go above the reply.
        self.only_reads = False  # Then a path from another machine is looked for in the project.
        self.by_name = False  # Then the index need not have parsed every file.
        self.has_written = False  # Set before writing source, so that the call is never run again.
        self.edited: Edited | None = None  # Set afterwards, for the journal.
        self.files_pending = 0  # What the snapshot lacks, because a first index is running.
        self._view: IndexView | None = None
        self._document: Document | None = None
        self._logged: Places | None = None
        self._held = ExitStack()

    @property
    def index(self) -> IndexView:
        """The index, brought up to date on first use."""
        return self.open_index(Wait.A_WHILE)

    def open_index(self, wait: Wait) -> IndexView:
        if self._view is None:
            index, self.files_pending = self.services.index, 0
            pending = index.refresh(wait, by_name=self.by_name).pending
            while not self.services.turn.acquire(timeout=0.05):
                checkpoint()
            self._held.callback(self.services.turn.release)
            on_partial = self._note_partial if self.only_reads else None
            self._view = self._held.enter_context(index.snapshot(by_name=self.by_name, on_partial=on_partial))
            if pending:
                self._note_partial(pending)
        return self._view

    def _note_partial(self, files_pending: int) -> None:
        if not self.files_pending:
            self.files_pending = files_pending
            self.notice(f"partial: the first index is still running, with {files_pending} files to go")

    def begin(self, *, only_reads: bool, by_name: bool) -> None:
        """Starts on a tool. In a batch, a snapshot that was opened on other terms may not do for it."""
        if (
            self._view
            and not self._view.is_whole
            and (only_reads, by_name) != (self.only_reads, self.by_name)
        ):
            self.release_index()
        self.only_reads, self.by_name = only_reads, by_name

    @property
    def relations(self) -> "Relations":
        """The graph over this call's snapshot."""
        from codepith.graph.relations import Graph

        return self.service(Graph).over(self.index)

    @property
    def is_partial(self) -> bool:
        return self.files_pending > 0

    @property
    def has_background_work(self) -> bool:
        """Whether indexing and embedding go on in the background, unasked."""
        return self.services.index.wake is not None

    @property
    def held_index(self) -> IndexView | None:
        """The snapshot, if this call has taken one."""
        return self._view

    def release_index(self) -> None:
        """Ends the snapshot. After a write, this makes the next use of `index` or `document` see it."""
        self._view = self._document = None
        self._held.close()

    def document(self, user_path: str) -> Document:
        """One file as it is on disk now. Waits for no other file. Asking again gives the same version."""
        path = self.guarded(user_path)
        if self._document is None or self._document.path != path:
            self._document = self.services.index.document(path)
        if self.only_reads:
            self.session.shown[path] = self._document.hash
        return self._document

    def note_shown(self, symbol: Symbol, digest: str) -> None:
        """For a reply that prints a symbol's hash."""
        self.session.shown_symbols[symbol.path, digest] = symbol.doc_line
        if not self.session.is_conversation:
            log_place(self.workspace, symbol.path, digest, symbol.doc_line)

    def hashes_shown(self) -> Places:
        """Every hash that the caller may hold, of a file or a symbol."""
        if self._logged is None:
            self._logged = {} if self.session.is_conversation else logged_places(self.workspace)
        return self._logged | self.session.hashes_shown()

    def guarded(self, user_path: str) -> str:
        """The path from the root, or a refusal."""
        if self._document is not None and self._document.path == user_path:
            return user_path  # It has been through the guard.
        if self.only_reads and (local := local_counterpart(self.workspace, user_path)):
            self.notice(f"{user_path} is not on this machine; read as {local}")
            user_path = local
        return self.workspace.relative(user_path)

    def skipped_paths(self) -> dict[str, str]:
        """The paths that are not indexed, with the reason, whether that lies in the name or in the content."""
        for_content = self.index.skipped()  # First, since it refreshes.
        return {**self.services.index.planner.disk_status().skipped, **for_content}

    def service(self, build: Callable[[Index], Service]) -> Service:
        return self.services.get(build)

    def notice(self, line: str) -> None:
        if line not in self.notices:
            self.notices.append(line)
