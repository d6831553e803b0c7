"""The shortest chains of calls from one symbol to another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codepith.analysis.walks import DEPTH, Budget, Key, key_of
from codepith.cancellation import checkpoint
from codepith.graph.relations import Relations
from codepith.graph.results import Doubt, Link, Reference, Role
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Symbol


class Hop(NamedTuple):
    caller: Symbol
    file: File
    line: int
    column: int
    callee: Symbol
    doubt: str


@dataclass
class Chains:
    chains: list[list[Hop]] = field(default_factory=list)  # All of one length.
    total: int = 0
    searched: int = 0
    is_exhaustive: bool = False  # Every certain call from the source was followed to its end.
    ran_out: bool = False


_MOST_CHAINS = 3
_MOST_CALLERS = 1500
_AS_VALUE = "passed as a value"


def call_chains(view: IndexView, relations: Relations, source: Symbol, target: Symbol, depth: int) -> Chains:
    """The shortest chains of certain calls; failing those, the shortest with guesses in them."""
    search = _ChainSearch(view, relations, source, target)
    proved = search.run(depth, with_guesses=False)
    return proved if proved.chains else search.run(depth, with_guesses=True)


class _ChainSearch:
    def __init__(self, view: IndexView, relations: Relations, source: Symbol, target: Symbol) -> None:
        self._view, self._relations, self._target = view, relations, target
        self._sources = list(self._with_members(relations.declarations(source) or [source]))
        self._targets = set(map(key_of, self._with_members(relations.declarations(target) or [target])))

    def _with_members(self, symbols: Iterable[Symbol]) -> Iterator[Symbol]:
        for symbol in symbols:
            yield symbol
            if symbol.kind in TYPE_KINDS:
                yield from (
                    each for each in self._view.symbols_in(symbol.file) if each.parent == symbol.ordinal
                )

    def run(self, depth: int, *, with_guesses: bool) -> Chains:
        result = Chains()
        unproved = self._unproved_calls() if with_guesses else {}
        ways: dict[Key, tuple[int, list[list[Hop]]]] = {key_of(each): (1, [[]]) for each in self._sources}
        level = self._sources
        for _ in range(depth):
            found: dict[Key, tuple[int, list[list[Hop]]]] = {}
            callees: dict[Key, Symbol] = {}
            for caller in level:
                checkpoint()
                if result.searched == _MOST_CALLERS:
                    result.ran_out = True
                    break
                result.searched += 1
                count, chains = ways[key_of(caller)]
                for key, hop in self._hops(caller, with_guesses, unproved.get(key_of(caller), ())).items():
                    if key not in ways or key in self._targets:
                        known_count, known = found.get(key, (0, []))
                        longer = _best([*known, *([*chain, hop] for chain in chains)])
                        found[key], callees[key] = (known_count + count, longer), hop.callee
            # Overloads are reached by the same calls, so only one of them counts.
            reached = {callees[key].qualified: way for key, way in found.items() if key in self._targets}
            if arrived := list(reached.values()):
                result.total = sum(count for count, _ in arrived)
                result.chains = _best([each for _, chains in arrived for each in chains])
                return result
            ways |= found
            level = [each for each in callees.values() if each.kind not in TYPE_KINDS]
        result.is_exhaustive = not level and not result.ran_out
        return result

    def _unproved_calls(self) -> dict[Key, list[Link]]:
        """By caller. A call on a receiver of unknown type can only be found from the side of what it may mean."""
        calls: defaultdict[Key, list[Link]] = defaultdict(list)
        budget, level, seen = Budget(self._view), [self._target], {key_of(self._target)}
        has_tests = any(each.is_test for each in self._sources)
        for _ in range(DEPTH):
            callers = []
            for callee in sorted(level, key=budget.cost):
                for reference in self._relations.references(callee) if budget.spend(callee) else ():
                    key = reference.file.id, reference.enclosing
                    if (
                        reference.role is not Role.CALL
                        or key[1] < 0
                        or (reference.file.is_test and not has_tests)
                    ):
                        continue
                    if not reference.certain:
                        calls[key].append(Link(callee, reference))
                    if key not in seen:
                        seen.add(key)
                        callers.append(self._view.symbol(reference.file, reference.enclosing))
            level = callers
        return calls

    def _hops(self, caller: Symbol, with_guesses: bool, unproved: Sequence[Link]) -> dict[Key, Hop]:
        hops: dict[Key, Hop] = {}

        def add(reference: Reference, callee: Symbol, doubt: str) -> None:
            for each in self._relations.declarations(callee) or [callee]:
                hop = Hop(caller, reference.file, reference.line, reference.column, each, doubt)
                hops.setdefault(key_of(each), hop)

        calls = self._relations.callees(caller)
        for callee, reference in calls:
            if reference.certain:
                add(reference, callee, "")
        if with_guesses:
            for callee, reference in calls:
                add(reference, callee, reference.doubt)
                for override in self._relations.overrides(callee) if not reference.indirect else ():
                    if self._target.is_test or not override.is_test:
                        add(reference, override, Doubt.DISPATCH)
            for callee, reference in self._relations.callees(caller, roles=(Role.READ,)):
                if callee.kind in CALLABLE_KINDS:
                    add(reference, callee, _AS_VALUE)
            for callee, reference in unproved:
                add(reference, callee, reference.doubt)
        return hops


def _best(chains: list[list[Hop]]) -> list[list[Hop]]:
    """Those with the fewest guesses. One call that fits several overloads makes one chain."""
    distinct = {
        tuple((hop.file.id, hop.line, hop.column, hop.callee.qualified) for hop in each): each
        for each in chains
    }
    return sorted(distinct.values(), key=lambda chain: sum(bool(hop.doubt) for hop in chain))[:_MOST_CHAINS]
