from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from codepith.memory.journal.entries import Action, since_checkpoint, tally
from codepith.memory.journal.store import Journal
from codepith.tools.core import journaling
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.wording import counted


@dataclass(frozen=True, kw_only=True)
class Stats:
    """Calls and characters per tool, against reading those files whole; and how edits were made."""

    reset: Annotated[bool, Help("Zero all counts")] = False
    checkpoint: Annotated[bool, Help("Zero the session's counts")] = False
    session: Annotated[bool, Help("Only this connection, since its checkpoint")] = False


@dataclass(frozen=True)
class Usage:
    calls: int
    failed: int
    characters: int


@dataclass(frozen=True, kw_only=True)
class Report:
    scope: str  # "all", "session", or what was just done: "reset" or "checkpoint".
    tools: dict[str, Usage] = field(default_factory=dict)
    files_read: int = 0
    characters_read: int = 0  # Of the replies that showed parts of those files.
    characters_whole: int = 0
    edits: int = 0
    symbols_edited: int = 0
    checks: int = 0
    edits_after_a_check: int = 0
    changed_outside: int = 0


def render(report: Report) -> Iterator[str]:
    if report.scope == "reset":
        yield "All counts are zero again."
    elif report.scope == "checkpoint":
        yield "Checkpoint set. stats session=true counts from here."
    else:
        yield from _counts(report)


def _counts(report: Report) -> Iterator[str]:
    calls = sum(usage.calls for usage in report.tools.values())
    characters = sum(usage.characters for usage in report.tools.values())
    scope = "this session" if report.scope == "session" else "all sessions"
    yield f"{scope}: {counted(calls, 'call')}, {characters} characters returned"
    for name, usage in report.tools.items():
        failed = f" ({usage.failed} failed)" if usage.failed else ""
        yield f"{name}: {counted(usage.calls, 'call')}{failed}, {usage.characters} characters"
    if report.characters_whole:
        share = report.characters_read / report.characters_whole
        yield (
            f"reading: {report.characters_read} characters returned, against {report.characters_whole} for "
            f"{counted(report.files_read, 'file')} read whole ({share:.0%}). "
            "A file counts once a conversation; searches claim no saving."
        )
    yield "write discipline:"
    yield f"edits by name: {counted(report.edits, 'call')}, {counted(report.symbols_edited, 'symbol')}"
    yield f"changed outside codepith: {counted(report.changed_outside, 'file')} (by anyone, git included)"
    checked = f"{report.edits_after_a_check} of the edits followed one"
    yield f"checks before edits: {counted(report.checks, 'call')}; {checked}"


@tool(render=render, group=Group.RUN, effect=Effect.ERASES, example="--session")
def stats(call: Call, args: Stats) -> Report:
    journal = call.service(Journal)
    if call.index:  # Refreshed, so that changes from outside are counted up to now.
        journaling.record_outside_changes(call)
    if args.reset:
        journal.reset(journaling.mark(call, Action.RESET))
        return Report(scope="reset")
    if args.checkpoint:
        journal.add(journaling.mark(call, Action.CHECKPOINT))
        return Report(scope="checkpoint")
    if args.session:
        entries = since_checkpoint(journal.entries(), call.session.id, call.session.is_conversation)
        return _report("session", tally(entries))
    return _report("all", journal.totals())


def _report(scope: str, counts: Counter[str]) -> Report:
    names = [
        key.removeprefix("calls ") for key, count in counts.items() if key.startswith("calls ") and count
    ]
    names.sort(key=lambda name: (-counts[f"chars {name}"], name))
    return Report(
        scope=scope,
        tools={
            name: Usage(*(counts[f"{key} {name}"] for key in ("calls", "failed", "chars"))) for name in names
        },
        files_read=counts["files"],
        characters_read=counts["shown"],
        characters_whole=counts["whole"],
        edits=counts["edits"],
        symbols_edited=counts["edited symbols"],
        checks=counts["checks"],
        edits_after_a_check=counts["checked edits"],
        changed_outside=counts["outside"],
    )
