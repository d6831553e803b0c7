"""Call paths: the shortest chains of calls from one symbol to another, by a walk over outgoing edges."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codepith.analysis.budget import Budget
from codepith.analysis.callers import DEPTH
from codepith.cancellation import checkpoint
from codepith.graph.edges import CALLS, Edge, EdgeKind, Node, Reason
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, Symbol

_MOST_CHAINS = 3
_MOST_CALLERS = 1500
_IN_CODE = (Reason.TEMPLATE, Reason.NAME_STRING, Reason.UNRECORDED)


class Chain(NamedTuple):
    start: Symbol
    edges: tuple[Edge, ...] = ()

    @property
    def end(self) -> Symbol:
        return self.edges[-1].target if self.edges else self.start

    def steps(self) -> Iterator[tuple[Symbol, Edge]]:
        """Each edge, after the symbol that holds it. The edge's own source may be nested in that."""
        return zip((self.start, *(edge.target for edge in self.edges)), self.edges, strict=False)


@dataclass
class CallPaths:
    chains: list[Chain] = field(default_factory=list)  # The best few, all of one length.
    total: int = 0
    searched: int = 0
    is_exhaustive: bool = False  # Every certain call from the source was followed to its end.
    ran_out: bool = False


class _Ways(NamedTuple):
    """The shortest chains to one symbol."""

    total: int
    best: list[Chain]


def call_paths(
    view: IndexView, relations: Relations, source: Symbol, target: Symbol, depth: int
) -> CallPaths:
    """The shortest chains of certain calls; failing those, the shortest with guesses in them."""
    search = _Search(view, relations, source, target)
    proved = search.run(depth, with_guesses=False)
    return proved if proved.chains else search.run(depth, with_guesses=True)


class _Search:
    def __init__(self, view: IndexView, relations: Relations, source: Symbol, target: Symbol) -> None:
        self._view, self._relations, self._target = view, relations, target
        self._sources = list(self._with_members(relations.declarations(source)))
        self._targets = set(map(Node.of, self._with_members(relations.declarations(target))))

    def _with_members(self, symbols: Iterable[Symbol]) -> Iterator[Symbol]:
        for symbol in symbols:
            yield symbol
            members = self._view.symbols_in(symbol.file) if symbol.kind in TYPE_KINDS else ()
            yield from (each for each in members if each.parent == symbol.ordinal)

    def run(self, depth: int, *, with_guesses: bool) -> CallPaths:
        result = CallPaths()
        unproved = self._unproved_calls() if with_guesses else {}
        ways = {Node.of(each): _Ways(1, [Chain(each)]) for each in self._sources}
        level = self._sources
        for _ in range(depth):
            found: dict[Node, _Ways] = {}
            for caller in level:
                checkpoint()
                if result.searched == _MOST_CALLERS:
                    result.ran_out = True
                    break
                result.searched += 1
                total, chains = ways[Node.of(caller)]
                edges = self._calls(caller, with_guesses, unproved.get(Node.of(caller), ()))
                for callee, edge in self._by_callee(edges).items():
                    if callee not in ways or callee in self._targets:
                        known = found.get(callee, _Ways(0, []))
                        longer = [Chain(chain.start, (*chain.edges, edge)) for chain in chains]
                        found[callee] = _Ways(known.total + total, _best(known.best + longer))
            # Overloads are reached by the same calls, so only one of them counts.
            arrived = {way.best[0].end.qualified: way for node, way in found.items() if node in self._targets}
            if arrived:
                result.total = sum(way.total for way in arrived.values())
                result.chains = _best([chain for way in arrived.values() for chain in way.best])
                return result
            ways |= found
            level = [way.best[0].end for way in found.values() if way.best[0].end.kind not in TYPE_KINDS]
        result.is_exhaustive = not level and not result.ran_out
        return result

    def _calls(self, caller: Symbol, with_guesses: bool, unproved: Sequence[Edge]) -> Iterator[Edge]:
        """The edges that may be calls, the surest first."""
        calls = self._relations.outgoing(caller)
        yield from (edge for edge in calls if edge.certain)
        if not with_guesses:
            return
        for edge in calls:
            yield edge
            for override in self._relations.overrides(edge.target) if not edge.indirect else ():
                if self._target.is_test or not override.is_test:
                    yield edge._replace(target=override, reason=Reason.DISPATCH)
        for edge in self._relations.outgoing(caller, (EdgeKind.READ,)):
            if edge.target.kind in CALLABLE_KINDS:
                yield edge._replace(reason=Reason.AS_VALUE)
        yield from self._relations.outgoing(caller, (EdgeKind.POINTER,))
        yield from unproved

    def _by_callee(self, edges: Iterable[Edge]) -> dict[Node, Edge]:
        """The first edge to each symbol. A call leads to every overload."""
        found: dict[Node, Edge] = {}
        for edge in edges:
            for callee in self._relations.declarations(edge.target):
                found.setdefault(Node.of(callee), edge._replace(target=callee))
        return found

    def _unproved_calls(self) -> dict[Node, list[Edge]]:
        """By caller. A call on a receiver of unknown type can only be found from the side of what it may mean."""
        calls: defaultdict[Node, list[Edge]] = defaultdict(list)
        budget, level, seen = Budget(self._view), [self._target], {Node.of(self._target)}
        has_tests = any(each.is_test for each in self._sources)
        for _ in range(DEPTH):
            callers = []
            for callee in sorted(level, key=budget.cost):
                for edge in self._relations.account(callee).uses if budget.spend(callee) else ():
                    may_call = edge.kind in CALLS or (
                        edge.kind is EdgeKind.MENTION and edge.reason in _IN_CODE
                    )
                    if not may_call or (edge.file.is_test and not has_tests):
                        continue
                    for caller in self._with_holder(edge.source_symbol(self._view)):
                        if not edge.certain:
                            calls[Node.of(caller)].append(edge)
                        if Node.of(caller) not in seen:
                            seen.add(Node.of(caller))
                            callers.append(caller)
            level = callers
        return calls

    def _with_holder(self, symbol: Symbol | None) -> list[Symbol]:
        """A nested function's calls are also those of the function around it."""
        edges = self._relations.edges_to([symbol], [EdgeKind.CONTAINS]) if symbol and symbol.is_local else []
        return list(filter(None, [symbol, *(edge.source_symbol(self._view) for edge in edges)]))


def _best(chains: list[Chain]) -> list[Chain]:
    """Those with the fewest guesses. One call that fits several overloads makes one chain."""
    distinct = {tuple((edge.location, edge.target.qualified) for edge in each.edges): each for each in chains}
    ranked = sorted(distinct.values(), key=lambda chain: sum(not edge.certain for edge in chain.edges))
    return ranked[:_MOST_CHAINS]
