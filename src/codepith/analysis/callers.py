"""Transitive callers: a breadth-first walk over incoming edges."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codepith.analysis.budget import Budget
from codepith.cancellation import checkpoint
from codepith.graph.edges import RANKS, Edge, EdgeKind, Node, Reason
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import Kind, Symbol

DEPTH = 3
_FOLLOWED = (Reason.NONE, Reason.DISPATCH, Reason.BUILT_URL)
_UNNAMED = (EdgeKind.CONTAINS, EdgeKind.POINTER)  # These run a function without being uses of its name.


class Caller(NamedTuple):
    """A symbol from which edges lead to where the walk began."""

    symbol: Symbol | None  # None for code outside every symbol.
    edge: Edge  # The first edge of that chain. It is certain only if all are.
    depth: int  # The chain's length.

    @property
    def via(self) -> str:
        """The name of the next symbol on the way. Empty for a direct use."""
        return self.edge.target.qualified if self.depth > 1 else ""


@dataclass
class Walk:
    callers: list[Caller] = field(default_factory=list)  # Each once: certain first, then nearest.
    unfollowed: list[Symbol] = field(default_factory=list)  # The budget did not cover their uses.
    goes_deeper: bool = False  # The last step found callers whose own callers were not looked for.


def walk_callers(
    view: IndexView, relations: Relations, starts: Sequence[Symbol], budget: Budget, depth: int = DEPTH
) -> Walk:
    """Follows certain uses and calls through a base. Other guesses count only at the first step, and end there.

    That step reads each start's account, so it has templates and strings too.
    A lone start is looked up whatever it costs. Leaving a nested function for the one around it costs no step.
    """
    walk = Walk()
    best: dict[Node, Caller] = {}
    origins = set(map(Node.of, starts))
    level = [(symbol, Reason.NONE) for symbol in starts]
    # These only name a route, so what calls them need not run its handler.
    linking: set[Symbol | None] = set()
    for step in range(1, depth + 1 + any(each.is_local for each in starts)):
        found: dict[Node, Caller] = {}
        for symbol, reason_so_far in _cheapest_first(level, budget):
            checkpoint()
            if not budget.spend(symbol) and (step > 1 or len(starts) > 1):
                walk.unfollowed.append(symbol)
                continue
            uses = relations.account(symbol).uses if step == 1 else relations.incoming(symbol)
            for edge in (*uses, *(relations.edges_to([symbol], _UNNAMED) if step == 1 else ())):
                # Naming a type in an annotation runs none of its code.
                is_dead_end = step > 1 and (edge.kind is EdgeKind.TYPE or edge.reason not in _FOLLOWED)
                if is_dead_end or not edge.kind.runs or (source := edge.source) in origins:
                    continue
                reason = reason_so_far or edge.reason
                if step > 1 and (edge.kind is EdgeKind.LINK or symbol in linking):
                    reason = Reason.LINKED
                if source not in best or RANKS[reason] < RANKS[best[source].edge.reason]:
                    caller = Caller(edge.source_symbol(view), edge._replace(reason=reason), step)
                    best[source] = found[source] = caller
        enclosing = _enclosing_functions(view, relations, list(found.values()))
        for node, caller in enclosing.items():
            if caller.edge.file.is_test:
                best.setdefault(node, caller)
        linking = {each.symbol for each in (enclosing | found).values() if each.edge.kind is EdgeKind.LINK}
        level = [
            (symbol, edge.reason)
            for symbol, edge, _ in (enclosing | found).values()
            if symbol and _is_followed(symbol) and Node.of(symbol) not in origins
            if edge.reason in _FOLLOWED or edge.reason is Reason.LINKED
        ]
    walk.goes_deeper = bool(level)
    followed = [each for each in best.values() if each.edge.reason in _FOLLOWED]
    followed.sort(
        key=lambda each: (RANKS[each.edge.reason], each.depth, each.edge.file.path, each.edge.location.line)
    )
    # The other guesses keep the account's order, likeliest first.
    walk.callers = followed + [each for each in best.values() if each.edge.reason not in _FOLLOWED]
    return walk


def _is_followed(symbol: Symbol) -> bool:
    """The uses of a nested function are all inside the enclosing one, which is followed in its place."""
    return symbol.kind == Kind.METHOD or not (symbol.is_local or symbol.kind in (Kind.TEST, Kind.MODULE))


def _enclosing_functions(
    view: IndexView, relations: Relations, callers: Sequence[Caller]
) -> dict[Node, Caller]:
    """The function around each nested caller. It counts as a caller too, by the nested one's edge."""
    nested = {each.symbol: each for each in callers if each.symbol and each.symbol.is_local}
    edges = relations.edges_to(list(nested), [EdgeKind.CONTAINS]) if nested else []
    return {edge.source: nested[edge.target]._replace(symbol=edge.source_symbol(view)) for edge in edges}


def _cheapest_first(level: list[tuple[Symbol, Reason]], budget: Budget) -> list[tuple[Symbol, Reason]]:
    """The certain before the possible, and overloads once. A field and a method of one name are both kept."""
    distinct = {(each.file.id, each.qualified, each.kind, reason): (each, reason) for each, reason in level}
    return sorted(distinct.values(), key=lambda each: (bool(each[1]), budget.cost(each[0])))


def parent_of(view: IndexView, symbol: Symbol) -> Symbol | None:
    return view.symbol(symbol.file, symbol.parent) if symbol.parent >= 0 else None
