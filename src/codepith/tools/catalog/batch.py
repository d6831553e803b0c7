from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from codepith.cancellation import checkpoint
from codepith.errors import UserError
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Longest, Positional
from codepith.tools.core.runner import FAILURES, failure_text, run_within
from codepith.tools.core.table import Effect, Group, find_tool, tool
from codepith.tools.wording import truncated

_REPLY_CHARS = 60_000


@dataclass(frozen=True, kw_only=True)
class Step:
    tool: str
    args: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Batch:
    """Several calls in one, to unlisted tools too. Only in core may they edit."""

    calls: Annotated[tuple[Step, ...], Longest(50), Positional]


@dataclass(frozen=True)
class Outcome:
    tool: str
    failed: bool
    data: Any
    text: str


@dataclass(frozen=True)
class Outcomes:
    items: Sequence[Outcome]
    not_run: int

    def __bool__(self) -> bool:
        return any(outcome.data for outcome in self.items)


def render(outcomes: Outcomes) -> Iterator[str]:
    for number, outcome in enumerate(outcomes.items, 1):
        yield f"[{number}] {outcome.tool}{' failed' * outcome.failed}"
        yield outcome.text
    if outcomes.not_run:
        yield f"the reply is full, so the calls from number {len(outcomes.items) + 1} on were not run"


@tool(
    render=render,
    group=Group.RUN,
    effect=Effect.STORES,
    lean=True,
    runs_others=True,
    example="""'[{"tool": "find_definition", "args": {"name": "Cart"}}]'""",
)
def batch(call: Call, args: Batch) -> Outcomes:
    outcomes, room = [], _REPLY_CHARS
    for step in args.calls:
        checkpoint()
        if room <= 0:
            break
        failed, data, text = _run(call, step)
        if len(text) > room:
            call.session.replies_sent.discard(hash(text))
            kept = truncated(text.split("\n"), room)
            text, room = "\n".join([*kept, "cut, because the reply is full; make this call alone"]), 0
        outcomes.append(Outcome(step.tool, failed, data, text))
        room -= len(text)
    return Outcomes(outcomes, len(args.calls) - len(outcomes))


def _run(call: Call, step: Step) -> tuple[bool, Any, str]:
    try:
        # As a client shows it (`mcp__codepith__brief`), or as a terminal does.
        chosen = find_tool(step.tool.rpartition("__")[2].replace("-", "_"))
        writes = chosen.effect is Effect.WRITES_SOURCE
        profile = call.session.profile or call.workspace.settings.profile
        # Elsewhere a client has been told that batch leaves source alone, and may not ask its user.
        if chosen.runs_others or (writes and profile != "core"):
            raise UserError(f"{step.tool} cannot run inside batch. Call it directly.")
        call.edited = None
        if writes:
            call.release_index()
        reply = run_within(call, chosen, step.args)
    except FAILURES as error:
        return True, None, failure_text(error)
    return False, reply.result, reply.text
