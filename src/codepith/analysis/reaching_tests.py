"""The tests that reach some symbols, picked out of a walk over their callers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codepith.analysis.budget import Budget
from codepith.analysis.callers import Caller, Walk, parent_of, walk_callers
from codepith.graph.edges import RANKS, Node, Reason
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol

# What a framework runs around each test of a class, so that no test is seen to call it.
_FIXTURE = re.compile(r"(?i)^_*(?:set_?up|tear_?down|before|after|init)|^TestMain$")


class ReachingTest(NamedTuple):
    file: File
    test: Symbol | None  # A test or a group of tests. None stands for the whole file.
    line: int  # Where it uses `via`, or the symbol itself.
    depth: int = 0
    via: str = ""  # Empty for a direct use.
    reason: Reason = Reason.NONE


class ReachingTests(NamedTuple):
    tests: list[ReachingTest]  # The certain ones first, nearest first.
    unfollowed: list[Symbol]  # The budget did not cover their uses.


def tests_reaching(
    view: IndexView, relations: Relations, symbols: Sequence[Symbol], budget: Budget
) -> ReachingTests:
    walk = walk_callers(view, relations, symbols, budget)
    tests = tests_in(view, walk, symbols)
    if not tests and not walk.unfollowed:
        # The language or a framework calls some methods unseen: operators, hooks, handlers.
        parents = (parent_of(view, each) for each in symbols if each.kind == Kind.METHOD and not each.is_test)
        owners = list({each: None for each in parents if each and each.kind in TYPE_KINDS})
        by_class = tests_in(view, walk_callers(view, relations, owners, budget, 1), owners)
        tests = [each._replace(reason=Reason.USES_CLASS) for each in by_class if not each.reason]
    return ReachingTests(tests, walk.unfollowed)


def tests_in(view: IndexView, walk: Walk, starts: Sequence[Symbol]) -> list[ReachingTest]:
    found: dict[Node, ReachingTest] = {}
    for caller in walk.callers:
        for test in _tests_running(view, caller):
            file, line, _ = caller.edge.location
            reaching = ReachingTest(file, test, line, caller.depth, caller.via, caller.edge.reason)
            found.setdefault(Node(file.id, test.ordinal if test else -1), reaching)
    words = _words(
        " ".join(f"{each.qualified} {each.path.rpartition('/')[2].partition('.')[0]}" for each in starts)
    )

    def nearness(each: ReachingTest) -> tuple[int, int, int]:
        """At one distance, a test that is named after the symbol is likelier to be about it."""
        shared = words & _words(f"{each.file.path} {each.test.qualified if each.test else ''}")
        return RANKS[each.reason], each.depth, -len(shared)

    return sorted(found.values(), key=nearness)


def _words(text: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]{3,}", text)}


def _tests_running(view: IndexView, caller: Caller) -> Iterator[Symbol | None]:
    """The test, the group of tests or (as None) the file to run so that this caller runs, if there is one."""
    user, file = caller.symbol, caller.edge.file
    if user is not None and user.kind == Kind.TEST:
        yield user
    elif file.is_test and (user is None or user.kind not in CALLABLE_KINDS or _FIXTURE.search(user.name)):
        groups = {each.parent for each in view.symbols_in(file) if each.kind == Kind.TEST}
        if user is None or (user.parent < 0 and user.kind in CALLABLE_KINDS):
            yield from [None] * bool(groups)
        elif user.ordinal in groups:
            yield user
        elif user.parent >= 0 and user.parent in groups:
            yield parent_of(view, user)
