"""Runs one request: arguments, handler, text. The one place where an error becomes a reply."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

import apsw

from codepith.cancellation import checkpoint
from codepith.errors import CodepithError, UserError
from codepith.index.store import DAMAGE
from codepith.index.view import ChangedMeanwhile, NeedsDeclarations
from codepith.tools.core import journaling
from codepith.tools.core.arguments import parse_arguments
from codepith.tools.core.columns import aligned
from codepith.tools.core.context import Call, Services, Session
from codepith.tools.core.failures import explain
from codepith.tools.core.plain import plain
from codepith.tools.core.table import Effect, Tool, find_tool
from codepith.tools.wording import some_of

# What can go wrong through no fault of the code. Anything else is a bug.
FAILURES = (CodepithError, ChangedMeanwhile, OSError, apsw.FullError, apsw.BusyError, *DAMAGE)

_RETRIES = 3
_ALWAYS_SENT_CHARS = 1500
_REMEMBERED_REPLIES = 10_000


class Reply(NamedTuple):
    text: str
    result: Any
    notices: tuple[str, ...] = ()

    def data(self) -> Any:
        data = plain(self.result)
        return {**data, "notices": list(self.notices)} if self.notices and isinstance(data, dict) else data


def run(services: Services, session: Session, name: str, given: Mapping[str, Any]) -> Reply:
    """Raises `CodepithError`, worded, when the call fails."""
    call = Call(services, session)
    # A missing root would read as empty, and a note be saved for no project.
    if not os.path.isdir(call.workspace.root):
        raise CodepithError(
            f"The root {call.workspace.root} was moved or deleted. Restore it, or start codepith where it is now."
        )
    call.notices, session.pending_notices = session.pending_notices, []
    try:
        reply = run_within(call, find_tool(name), given)
    except FAILURES as error:
        raise CodepithError("\n".join([*call.notices, failure_text(error)])) from error
    finally:
        call.release_index()
    return Reply("\n".join([*call.notices, reply.text]), reply.result, tuple(call.notices))


def run_within(call: Call, tool: Tool, given: Mapping[str, Any]) -> Reply:
    if tool.effect is Effect.WRITES_SOURCE and call.session.read_only:
        raise UserError(f"{tool.name} writes to source, and codepith was started read-only.")
    call.begin(only_reads=tool.effect is Effect.READS, by_name=tool.by_name)
    call.session.ever_shown.update(call.session.shown.copy().items())
    try:
        args = parse_arguments(tool.arguments, given, tool.name)
        result = _handle(call, tool, args)
    except FAILURES as error:
        journaling.record(call, tool, None, None, failure_text(error), failed=True)
        raise
    text = "\n".join(tool.render(result))
    _add_caveats(call, text)
    if call.workspace.settings.pretty:
        text = aligned(text)
    if tool.suppress_repeats and _is_repeat(call, text):
        text = f"Unchanged since your identical {tool.name} call. Ask again to get the text."
    journaling.record(call, tool, args, result, text)
    return Reply(text, result)


def _handle(call: Call, tool: Tool, args: Any) -> Any:
    """Starts again if a file changed under the handler, or the index turned out to be damaged.

    An edit holds the turn throughout, and so does a second attempt, which our own edits thus cannot spoil.
    """
    attempt = 0
    while True:
        with _turn(call) if attempt or tool.effect is Effect.WRITES_SOURCE else nullcontext():
            try:
                return tool.handler(call, args)
            except NeedsDeclarations:
                call.begin(only_reads=call.only_reads, by_name=False)
                continue
            except (ChangedMeanwhile, *DAMAGE) as error:
                if attempt == _RETRIES:
                    raise
                call.release_index()
                call.services.index.recover_from(error)
                if call.has_written:
                    raise
        attempt += 1


@contextmanager
def _turn(call: Call) -> Iterator[None]:
    while not call.services.turn.acquire(timeout=0.05):
        checkpoint()
    try:
        yield
    finally:
        call.services.turn.release()


def _add_caveats(call: Call, text: str) -> None:
    by_caveat: dict[str, list[str]] = {}
    for path, caveat in call.workspace.caveats(text).items():
        by_caveat.setdefault(caveat, []).append(path)
    for caveat, paths in by_caveat.items():
        subject = f"{some_of(paths, 3)} {'is' if len(paths) == 1 else 'are'}"
        call.notice(f"{subject} {caveat}")


def failure_text(error: Exception) -> str:
    if isinstance(error, CodepithError):
        return "\n".join(explain(error))
    if isinstance(error, ChangedMeanwhile):
        return f"{error.path} keeps changing while it is read. Call again once it is saved."
    return (
        f"A file could not be read or written ({error}). Check permissions and free space, then call again."
    )


def _is_repeat(call: Call, text: str) -> bool:
    """Whether this conversation already holds the text.

    Only the second of three identical calls is a repeat: a caller who asks again may have lost the text.
    """
    if len(text) < _ALWAYS_SENT_CHARS or not (
        call.session.is_conversation and call.workspace.settings.dedupe
    ):
        return False
    sent, key = call.session.replies_sent, hash(text)
    if key in sent:
        sent.discard(key)
        return True
    if len(sent) >= _REMEMBERED_REPLIES:
        sent.clear()
    sent.add(key)
    return False
