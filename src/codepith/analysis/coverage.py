"""Picks the tests out of a walk over callers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codepith.analysis.walks import DEPTH, Budget, Key, Reach, Walk, parent_of, walk_callers
from codepith.graph.relations import Relations
from codepith.graph.results import RANKS
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol

# What a framework runs around each test of a class, so that no test is seen to call it.
_FIXTURE = re.compile(r"(?i)^_*(?:set_?up|tear_?down|before|after|init)|^TestMain$")
_BY_CLASS = "uses its class"


class Covering(NamedTuple):
    """A test, a group of tests, or a whole file of them."""

    file: File
    test: Symbol | None
    line: int  # Where it uses `via`, or the symbol itself.
    depth: int
    via: str  # Empty for a direct use.
    doubt: str


@dataclass
class Coverage:
    tests: list[Covering]  # The certain ones first, nearest first.
    unfollowed: list[Symbol]


def coverage_of(
    view: IndexView, relations: Relations, symbols: Sequence[Symbol], budget: Budget, depth: int = DEPTH
) -> Coverage:
    walk = walk_callers(view, relations, symbols, budget, depth)
    tests = tests_in(view, walk, symbols)
    if not tests and not walk.unfollowed:
        # The language or a framework calls some methods unseen: operators, hooks, handlers.
        parents = (parent_of(view, each) for each in symbols if each.kind == Kind.METHOD and not each.is_test)
        owners = list({each: None for each in parents if each and each.kind in TYPE_KINDS})
        by_class = tests_in(view, walk_callers(view, relations, owners, budget, 1), owners)
        tests = [each._replace(doubt=_BY_CLASS) for each in by_class if not each.doubt]
    return Coverage(tests, walk.unfollowed)


def tests_in(view: IndexView, walk: Walk, starts: Sequence[Symbol]) -> list[Covering]:
    found: dict[Key, Covering] = {}
    for reach in walk.reached:
        for test in _run_with(view, reach):
            file = reach.reference.file
            via = reach.used.qualified if reach.depth > 1 else ""
            covering = Covering(file, test, reach.reference.line, reach.depth, via, reach.doubt)
            found.setdefault((file.id, test.ordinal if test else -1), covering)
    words = _words(
        " ".join(f"{each.qualified} {each.path.rpartition('/')[2].partition('.')[0]}" for each in starts)
    )

    def nearness(each: Covering) -> tuple[int, int, int]:
        """At one distance, a test that is named after the symbol is likelier to be about it."""
        shared = words & _words(f"{each.file.path} {each.test.qualified if each.test else ''}")
        return RANKS[each.doubt], each.depth, -len(shared)

    return sorted(found.values(), key=nearness)


def _words(text: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]{3,}", text)}


def _run_with(view: IndexView, reach: Reach) -> Iterator[Symbol | None]:
    """What to run so that this place runs, if it is in a test: None stands for its whole file."""
    user, file = reach.user, reach.reference.file
    if user is not None and user.kind == Kind.TEST:
        yield user
    elif file.is_test and (user is None or user.kind not in CALLABLE_KINDS or _FIXTURE.search(user.name)):
        tests = [each for each in view.symbols_in(file) if each.kind == Kind.TEST]
        holders = {each.parent for each in tests}
        if user is None or (user.parent < 0 and user.kind in CALLABLE_KINDS):
            yield from [None] * bool(tests)
        elif user.ordinal in holders:
            yield user
        elif user.parent >= 0 and user.parent in holders:
            yield parent_of(view, user)
