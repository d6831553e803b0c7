from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from codepith.graph.edges import Edge
from codepith.model import Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Positional, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Choices, choose_symbol
from codepith.tools.render.definitions import or_choices
from codepith.tools.render.references import listed_edge
from codepith.tools.wording import counted


@dataclass(frozen=True, kw_only=True)
class CallPath:
    """How one symbol reaches another: the shortest call chains, with each call's line."""

    source: Annotated[str, Positional]
    target: Annotated[str, Positional]
    depth: Annotated[int, Range(most=20)] = 6


@dataclass(frozen=True)
class Step:
    path: str
    line: int
    caller: str
    callee: str
    code: str
    doubt: str
    how: str = ""  # What a framework does at this step.


@dataclass(frozen=True)
class Paths:
    source: Symbol
    target: Symbol
    chains: Sequence[Sequence[Step]]
    total: int
    depth: int
    searched: int
    is_exhaustive: bool
    ran_out: bool

    def __bool__(self) -> bool:
        return bool(self.chains)


def render(paths: Paths) -> Iterator[str]:
    ends = f"{paths.source.qualified} to {paths.target.qualified}"
    if not paths.chains:
        if paths.ran_out:
            why = "The budget of work ran out; start nearer the target."
        elif paths.is_exhaustive:
            why = "Callbacks and some calls by a framework are not followed; impact lists what reaches the target."
        else:
            why = f"Raise depth, now {paths.depth}, to look further."
        yield f"No chain of calls from {ends}, in {counted(paths.searched, 'symbol')} searched. {why}"
        return
    yield f"{ends} {paths.target.path}:{paths.target.line}, {counted(len(paths.chains[0]), 'call')}"
    for number, chain in enumerate(paths.chains):
        if any(step.doubt for step in chain):
            yield "possible (the steps marked ? are not proved)"
        elif number:
            yield "or"
        for step in chain:
            doubt = f" ? {step.callee}, {step.doubt}" if step.doubt else ""
            how = f" ({step.how})" if step.how else ""
            yield f"{step.path}:{step.line} in {step.caller}: {step.code}{how}{doubt}"
    if paths.total > len(paths.chains):
        yield f"showing {len(paths.chains)} of {paths.total} chains of this length"


def _step(call: Call, caller: Symbol, edge: Edge) -> Step:
    site = listed_edge(call, edge)
    return Step(
        site.path, site.line, caller.qualified, edge.target.qualified, site.code, site.doubt, edge.how
    )


@tool(render=or_choices(render), group=Group.RELATE, by_name=True, example="checkout Cart.total")
def call_path(call: Call, args: CallPath) -> Paths | Choices:
    from codepith.analysis.call_paths import call_paths

    source, target = choose_symbol(call, args.source), choose_symbol(call, args.target)
    if isinstance(source, Choices):
        return source
    if isinstance(target, Choices):
        return target
    found = call_paths(call.index, call.relations, source, target, args.depth)
    chains = [[_step(call, caller, edge) for caller, edge in chain.steps()] for chain in found.chains]
    return Paths(
        source, target, chains, found.total, args.depth, found.searched, found.is_exhaustive, found.ran_out
    )
