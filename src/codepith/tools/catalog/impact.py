from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from codepith.analysis.lookup import likelihood
from codepith.graph.edges import EdgeKind
from codepith.model import TYPE_KINDS, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Range
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Choices, Name, choose_symbol
from codepith.tools.render.definitions import or_choices
from codepith.tools.render.paging import Limit
from codepith.tools.render.references import UNSEEN, grouped_by_reason, render_implicit, render_unfollowed
from codepith.tools.render.tests_to_run import Run, render_run, run_of
from codepith.tools.wording import counted, some_of

_NAMED_ROUTES = 6


@dataclass(frozen=True, kw_only=True)
class Impact:
    """What a change to a symbol could break: callers of callers, overrides, implementations, tests."""

    name: Name
    depth: Annotated[int, Range(most=10)] = 3
    limit: Limit = 20


@dataclass(frozen=True)
class Caller:
    path: str
    line: int
    name: str
    depth: int
    via: str
    doubt: str
    how: str = ""  # What a framework does between it and the next symbol.


@dataclass(frozen=True)
class Affected:
    symbol: Symbol
    callers: Sequence[Caller]  # Outside tests.
    certain: int
    possible: int
    files: int
    heirs: Sequence[Symbol]  # Subtypes, overrides or implementations. The name is a released key of `data`.
    total_heirs: int
    overridden: Sequence[Symbol]
    tests: Run
    depth: int
    goes_deeper: bool
    unfollowed: Sequence[str]
    routes: Sequence[str] = ()  # Those that it or one of its callers serves.

    def __bool__(self) -> bool:
        return bool(
            self.callers
            or self.routes
            or self.heirs
            or self.overridden
            or self.tests.certain
            or self.tests.possible
        )


def render(affected: Affected) -> Iterator[str]:
    symbol, total = affected.symbol, affected.certain + affected.possible
    possible = f", {affected.possible} possible" if affected.possible else ""
    files = f" in {counted(affected.files, 'file')}" if affected.files else ""
    callers = counted(affected.certain, "caller") if affected.certain else "no certain caller"
    yield (
        f"{symbol.qualified} {symbol.path}:{symbol.line}, to depth {affected.depth} outside tests: "
        f"{callers}{files}{possible}"
    )
    if affected.routes:
        yield f"runs for {some_of(affected.routes, _NAMED_ROUTES)}"
    elif not total:
        yield UNSEEN
    yield from grouped_by_reason(affected.callers, _caller_line)
    if len(affected.callers) < total:
        yield f"showing {len(affected.callers)} of {total}; raise limit for more"
    for heading, symbols, count in (
        (
            "subtypes" if symbol.kind in TYPE_KINDS else "overridden or implemented by",
            affected.heirs,
            affected.total_heirs,
        ),
        ("overrides or implements", affected.overridden, len(affected.overridden)),
    ):
        if symbols:
            yield heading + (f", showing {len(symbols)} of {count}:" if len(symbols) < count else ":")
            yield from (f"{each.path}:{each.line} {each.qualified}" for each in symbols)
    yield from render_run(affected.tests)
    if affected.goes_deeper:
        yield f"depth={affected.depth + 1} may find more"
    yield from render_unfollowed(affected.unfollowed)
    yield from render_implicit(symbol)


def _caller_line(caller: Caller) -> str:
    via, how = f" via {caller.via}" * (caller.via not in caller.how), f" ({caller.how})" * bool(caller.how)
    is_template = caller.path.endswith(f"/{caller.name}")  # Its path has named it.
    name = "" if is_template else f" {caller.name or '(top level)'}"
    return f"{caller.path}:{caller.line}{name}{via}{how}"


@tool(render=or_choices(render), group=Group.RELATE, example="Cart.total --depth 2")
def impact(call: Call, args: Impact) -> Affected | Choices:
    from codepith.analysis.budget import Budget
    from codepith.analysis.callers import walk_callers
    from codepith.analysis.reaching_tests import tests_in

    symbol = choose_symbol(call, args.name)
    if isinstance(symbol, Choices):
        return symbol
    view, relations = call.index, call.relations
    walk = walk_callers(view, relations, [symbol], Budget(view), args.depth)
    callers = [
        Caller(
            each.edge.file.path,
            each.edge.location.line,
            each.symbol.qualified if each.symbol else "",
            each.depth,
            each.via,
            str(each.edge.reason),
            each.edge.how,
        )
        for each in walk.callers
        if not (each.symbol or each.edge.file).is_test
    ]
    certain = [each for each in callers if not each.doubt]
    running = (each for each in walk.callers if each.edge.certain and each.edge.kind is not EdgeKind.LINK)
    reached = [symbol, *(each.symbol for each in running if each.symbol)]
    below = relations.descendants(symbol) if symbol.kind in TYPE_KINDS else relations.overrides(symbol)
    return Affected(
        symbol,
        callers[: args.limit],
        len(certain),
        len(callers) - len(certain),
        len({each.path for each in certain}),
        sorted(below, key=likelihood)[: args.limit],
        len(below),
        relations.overridden(symbol),
        run_of(call, tests_in(view, walk, [symbol], relations)),
        args.depth,
        walk.goes_deeper,
        [each.qualified for each in walk.unfollowed],
        list(
            dict.fromkeys(route.symbol.name for each in reached for route in relations.routes_served_by(each))
        ),
    )
