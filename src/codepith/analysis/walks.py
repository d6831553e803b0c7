"""Follows calls over several steps, under a budget of work that does not depend on the clock or on caches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.graph.relations import Relations
from codepith.graph.results import RANKS, Doubt, Reference, Role
from codepith.index.view import IndexView
from codepith.model import Kind, Symbol
from codepith.syntax.rules import rules_of

DEPTH = 3
WORK = 1500
MAX_RELATIVES = 2000

Key = tuple[int, int]  # A file's id and an ordinal in it.


def key_of(symbol: Symbol) -> Key:
    return symbol.file.id, symbol.ordinal


def enclosing_symbol(view: IndexView, reference: Reference) -> Symbol | None:
    return view.symbol(reference.file, reference.enclosing) if reference.enclosing >= 0 else None


def parent_of(view: IndexView, symbol: Symbol) -> Symbol | None:
    return view.symbol(symbol.file, symbol.parent) if symbol.parent >= 0 else None


class Budget:
    """Counts the files that must be searched for a name."""

    def __init__(self, view: IndexView, work: int = WORK) -> None:
        self._view, self._left = view, work
        self._costs: dict[str, int] = {}

    def cost(self, symbol: Symbol) -> int:
        names = {symbol.name}
        if symbol.name in rules_of(symbol.file.language).constructors:
            names.add(symbol.qualified.rpartition(".")[0].rpartition(".")[2])
        for name in names - self._costs.keys():
            self._costs[name] = len(self._view.files_using(name))
        return 1 + sum(self._costs[name] for name in names)

    def spend(self, symbol: Symbol) -> bool:
        """False, and nothing is spent, if finding its uses would cost more than is left."""
        if (cost := self.cost(symbol)) > self._left:
            return False
        self._left -= cost
        return True


class Reach(NamedTuple):
    """A place that leads to one of the symbols where the walk began."""

    user: Symbol | None  # None for code outside every symbol.
    reference: Reference
    used: Symbol
    depth: int  # 1 for a direct use.
    doubt: Doubt  # The first on the way.


@dataclass
class Walk:
    reached: list[Reach] = field(default_factory=list)  # Each user once: certain first, then nearest.
    unfollowed: list[Symbol] = field(default_factory=list)  # The budget did not cover their uses.
    goes_deeper: bool = False  # The last step found users whose own users were not looked for.


def walk_callers(
    view: IndexView, relations: Relations, starts: Sequence[Symbol], budget: Budget, depth: int = DEPTH
) -> Walk:
    """Follows certain uses and calls through a base. Other guesses count only at the first step, and end there.

    A lone start is looked up whatever it costs.
    """
    walk = Walk()
    best: dict[Key, Reach] = {}
    origins = set(map(key_of, starts))
    level = [(symbol, Doubt.NONE) for symbol in starts]
    for step in range(1, depth + 1):
        found: dict[Key, Reach] = {}
        # Overloads have the same uses, but a field and a method of one name do not.
        distinct = {(each.file.id, each.qualified, each.kind, doubt): (each, doubt) for each, doubt in level}
        for symbol, doubt in sorted(
            distinct.values(), key=lambda each: (bool(each[1]), budget.cost(each[0]))
        ):
            checkpoint()
            if not budget.spend(symbol) and (step > 1 or len(starts) > 1):
                walk.unfollowed.append(symbol)
                continue
            for reference in relations.references(symbol):
                key = reference.file.id, reference.enclosing
                if not reference.role.runs or key in origins:
                    continue
                # Naming a type in an annotation runs none of its code.
                if step > 1 and (reference.role is Role.TYPE or not _is_followed(reference.doubt)):
                    continue
                its_doubt = doubt or reference.doubt
                if key not in best or RANKS[its_doubt] < RANKS[best[key].doubt]:
                    reach = Reach(enclosing_symbol(view, reference), reference, symbol, step, its_doubt)
                    best[key] = found[key] = reach
        level = [
            (reach.user, reach.doubt)
            for reach in found.values()
            if reach.user and reach.user.kind not in (Kind.TEST, Kind.MODULE) and _is_followed(reach.doubt)
        ]
    walk.goes_deeper = bool(level)
    walk.reached = sorted(
        best.values(),
        key=lambda each: (RANKS[each.doubt], each.depth, each.reference.file.path, each.reference.line),
    )
    return walk


def _is_followed(doubt: Doubt) -> bool:
    return doubt in (Doubt.NONE, Doubt.DISPATCH)


def descendants(relations: Relations, symbol: Symbol, most: int = MAX_RELATIVES) -> list[Symbol]:
    """Its subtypes at any distance, nearest first."""
    return _relatives(symbol, relations.subtypes, most)


def ancestors(relations: Relations, symbol: Symbol) -> list[Symbol]:
    """Its supertypes at any distance, nearest first."""
    return _relatives(symbol, relations.supertypes, MAX_RELATIVES)


def _relatives(symbol: Symbol, next_of: Callable[[Symbol], list[Symbol]], most: int) -> list[Symbol]:
    seen, found = {key_of(symbol)}, [symbol]
    for known in found:
        for each in next_of(known) if len(found) <= most else ():
            if key_of(each) not in seen:
                seen.add(key_of(each))
                found.append(each)
    return found[1:]
